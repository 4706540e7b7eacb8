"""Paragraphs and tables, and how they are written as Markdown or CSV. Text in them stays text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from formats.cells import write_rows


class TextTable(NamedTuple):
    headings: Sequence[str]  # none, or one for each column
    rows: Sequence[Sequence[str]]
    align: str  # < or > for each column


class Mathematics(str):
    """A formula as plain text, which LaTeX sets in its own way."""

    tex: str


Part = str | TextTable


def write_markdown(parts: Sequence[Part]) -> Iterator[str]:
    def text(words: str) -> str:
        words = re.sub(r"[\\`*_\[\]<>|&~$#!]|(?<=\w):(?=//)|(?<=www)\.|@", r"\\\g<0>", words)
        return re.sub("^ +", lambda indent: "&nbsp;" * len(indent[0]), words)

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    for part in parts:
        if isinstance(part, str):
            yield re.sub(r"^(\d*)((?<!\d)[-+=]|(?<=\d)[.)](?!\S))", r"\1\\\2", text(part)) + "\n"
        else:
            yield line([*map(text, part.headings or [""] * len(part.align))])
            yield line([":--" if side == "<" else "--:" for side in part.align])
            yield from (line([*map(text, row)]) for row in part.rows)
        yield "\n"


def write_csv(parts: Sequence[Part]) -> Iterator[str]:
    """The tables alone, an empty row apart; or the paragraphs, if there is no table."""
    rows: list[Sequence[str]] = []
    for table in parts:
        if isinstance(table, TextTable):
            rows += [(), table.headings, *table.rows] if table.headings else [(), *table.rows]
    rows = rows[1:] or [[str(part)] for part in parts]
    return write_rows(map(str.lstrip, row) for row in rows)
