"""The JSON of a save: its envelope, its layout on the page, and checked access to its parts."""

import json
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import Any, TypeVar, cast

from model.errors import Invalid, cite

T = TypeVar("T")
FORMAT, VERSION = "mia-shell", 3

_KINDS = {
    dict: "an object",
    list: "a list",
    str: "text",
    int: "a whole number",
    bool: "true or false",
}

_on_one_line = json.JSONEncoder(ensure_ascii=False, default=str).encode


class OneLine(dict[str, Any]):
    """An object that is written on one line, as tuples are."""


def write_save(content: dict[str, Any], version: int) -> Iterator[str]:
    """`version` is the oldest that can say all this, so that older releases open what they can."""
    yield from _laid_out({"format": FORMAT, "version": version, **content}, "")
    yield "\n"


def _laid_out(value: Any, indent: str) -> Iterator[str]:
    if isinstance(value, dict) and not isinstance(value, OneLine):
        brackets, parts = "{}", zip((f"{json.dumps(key)}: " for key in value), value.values())
    elif isinstance(value, list):
        brackets, parts = "[]", zip(repeat(""), value)
    else:
        yield _on_one_line(value)
        return
    yield brackets[0]
    for index, (key, part) in enumerate(parts):
        yield f"{',' if index else ''}\n{indent} {key}"
        yield from _laid_out(part, indent + " ")
    yield f"\n{indent}{brackets[1]}" if value else brackets[1]


def read_save(text: str) -> dict[str, Any]:
    try:
        content = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Invalid(
            f"the JSON breaks at line {error.lineno}, column {error.colno}; "
            "the file is cut short, or is no save (a game's file goes with 'load game')"
        ) from None
    except (RecursionError, ValueError):
        content = None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise Invalid("this is not a mia-shell save; load a file that 'store file' wrote")
    version = field(content, "version", int)
    if version > VERSION:
        raise Invalid(f"this save is in a newer format ({version}); upgrade mia-shell to open it")
    if version < 1:
        raise Invalid(f"there is no save format {version}; store the file again")
    return content


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twice = next(key for key, following in pairwise(keys) if key == following)
        raise Invalid(f"the key {cite(twice)} comes twice in one object; keep one")
    return found


def checked(value: Any, kind: type[T], what: str) -> T:
    if type(value) is not kind and not (kind is list and type(value) is tuple):
        raise Invalid(f"{what} must be {_KINDS[kind]}; mend the file or store it again")
    return cast(T, value)


def field(parent: Any, key: str, kind: type[T]) -> T:
    holder = checked(parent, dict, f'the entry that holds "{key}"')
    return checked(holder.get(key), kind, f'"{key}"')


def texts(value: Any, what: str) -> list[str]:
    return [checked(item, str, f"each of {what}") for item in checked(value, list, what)]


def rows_of(table: Any, width: int | None = None) -> list[list[str]]:
    """At least one row of texts, and all of one length."""
    rows = [texts(row, "a row") for row in checked(table, list, "the table")]
    if not rows or not rows[0] or {len(row) for row in rows} != {width or len(rows[0])}:
        raise Invalid("the table is empty or its rows differ in length; store the file again")
    return rows


def require(holds: bool) -> None:
    if not holds:
        raise Invalid("the parts of this game do not fit together; store the file again")
