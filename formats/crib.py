"""A crib sheet as one self-contained web page."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple


class Pick(NamedTuple):
    move: str
    numbers: str = ""  # the random numbers on which to make it, such as 1–3; empty if it is certain


Instruction = str | Sequence[Pick]
# A heading, and rows of a condition and a move
Group = tuple[str, Sequence[tuple[str, Instruction]]]


class Section(NamedTuple):
    title: str
    headings: Sequence[str]
    groups: Sequence[Group]
    remark: str = ""


class CribSheet(NamedTuple):
    title: str
    introduction: Sequence[str]
    pages: Sequence[Sequence[Section]]
    footer: str
    columns: bool = False  # whether a printed page is set in two columns


def write_crib(sheet: CribSheet) -> Iterator[str]:
    from jinja2 import Environment, FileSystemLoader

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template("crib.html").generate(sheet._asdict())
