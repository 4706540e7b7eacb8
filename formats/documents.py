"""Paragraphs and tables as Markdown, LaTeX or CSV. Whatever is in them stays text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from formats.cells import write_rows
from model.numbers import Q
from model.numerals import number


class Grid(NamedTuple):
    headings: Sequence[str]  # none, or one for each column
    rows: Sequence[Sequence[str]]
    align: str  # < or > for each column


Part = str | Grid

LATEX = {
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"},
    **{"λ": r"$\lambda$", "·": r"$\cdot$", "×": r"$\times$", "–": "--", "`": r"\`{}", '"': "''"},
    "\0": "{}",  # keeps two hyphens from making a dash
}


def write_markdown(parts: Sequence[Part]) -> Iterator[str]:
    def text(words: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$#!]|(?<=\w):(?=//)|(?<=www)\.|@", r"\\\g<0>", words)

    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |\n"

    for part in parts:
        if isinstance(part, str):
            yield re.sub(r"^[-+=]", r"\\\g<0>", text(part)) + "\n"
        else:
            yield line([*map(text, part.headings or [""] * len(part.align))])
            yield line([":--" if side == "<" else "--:" for side in part.align])
            yield from (line([*map(text, row)]) for row in part.rows)
        yield "\n"


def write_latex(parts: Sequence[Part]) -> Iterator[str]:
    """To be read with \\input. It needs no package."""

    def text(words: str) -> str:
        escaped = re.sub("-(?=-)", "-\0", words).translate(str.maketrans(LATEX))
        return re.sub(r"(?<![\w}-])-(?=\d)", "$-$", escaped)

    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(text, cells)) + " \\\\\n"

    for part in parts:
        if isinstance(part, str):
            yield text(part) + "\n"
        else:
            columns = part.align.replace("<", "l").replace(">", "r")
            yield f"\\medskip\\noindent\n\\begin{{tabular}}{{{columns}}}\n\\hline\n"
            if part.headings:
                yield line(part.headings) + "\\hline\n"
            yield from map(line, part.rows)
            yield "\\hline\n\\end{tabular}\n\\medskip\n"
        yield "\n"


def write_csv(parts: Sequence[Part]) -> Iterator[str]:
    """The tables alone, an empty row apart; or the paragraphs, if there is no table."""

    def cell(text: str) -> str | Q:
        return number(text) if re.fullmatch(r"-?\d+/[1-9]\d*", text, re.ASCII) else text

    grids = [part for part in parts if isinstance(part, Grid)]
    rows = [row for grid in grids for row in ((), *filter(None, [grid.headings]), *grid.rows)][1:]
    return write_rows(map(cell, row) for row in rows or ([str(part)] for part in parts))


WRITERS = {"md": write_markdown, "tex": write_latex, "csv": write_csv}
