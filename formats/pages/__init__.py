"""Self-contained web pages: a crib sheet to print, and an adviser for a phone."""

from collections.abc import Iterator, Mapping
from pathlib import Path


def filled(template: str, fields: Mapping[str, object]) -> Iterator[str]:
    """Text in the fields stays text, in the page and in its script."""
    from jinja2 import Environment, FileSystemLoader

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates.get_template(template).generate(fields)
