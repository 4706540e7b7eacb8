"""A table's layout: its titles, its heading, its labels and its decimal mark.

One rule serves every table. The first row is the heading if it cannot be figures: it holds no
number, or its corner is empty or names both sides. The first column holds labels on the same
terms. Numbers that merely count up could be either, so they are taken for figures, with a note.
"""

import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from formats.cells import Row, is_figure, pair_parts, split_rows
from model.errors import Invalid, cite, listing, located
from model.game import Reading
from model.numbers import Q
from model.numerals import counted, number, probability
from model.words import switch

HEADER = switch("header", "whether the file's first row is a heading")

MOST_TITLES = 4  # lines that one of two stacked tables may have more than the other
_ONE_MARK = re.compile(r"[-+−]?\d*([.,])\d+(?:[eE][-+]?\d+)?\s*%?")
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")
_KNOWN_HEADING = re.compile(r"value|probability|burn|round ?\d*", re.IGNORECASE)


class Sheet:
    """A table of cells, with its layout worked out.

    `header` says whether the first row is a heading, and `labels` whether the first column names
    the rows. Either is guessed if it is None.
    """

    def __init__(self, text: str, header: bool | None = None, labels: bool | None = None) -> None:
        self.delimiter, rows = split_rows(text)
        self.notes: list[str] = []
        self.titles: list[int] = []
        self._read = cache(lambda cell: number(self._plain(cell)))
        while rows[1:] and _is_title(rows, header):
            self.titles.append(rows.pop(0).line)
        if not rows:
            raise Invalid("the file is empty; fill in its table")
        used = [index for row in rows for index, cell in enumerate(row.cells) if cell]
        first, last = min(used), max(used)
        top, *rest = rows = [Row(row.line, row.cells[first : last + 1]) for row in rows]
        headed = self._has_heading(top, rest, labels) if header is None else header
        self.rows = rest if headed else rows
        if not self.rows:
            raise Invalid(f"line {top.line} is a heading with no figures below it; add its rows")
        self.width = len(self.rows[0].cells)
        self.heading = top if headed else None
        self.labelled = self._has_labels() if labels is None else labels
        if headed and self.labelled and len(top.cells) == self.width - 1 and top.cells[0]:
            self.heading = Row(top.line, ["", *top.cells])  # as R and pandas write it
        self.decimal_marks = {
            match[1]
            for cell in set[str]().union(*(row.cells[self.labelled :] for row in self.rows))
            for part in (pair_parts(cell) if cell.startswith("(") else [cell])
            if (match := _ONE_MARK.fullmatch(part)) and not _MAYBE_THOUSANDS.fullmatch(part)
        }

    def _has_heading(self, top: Row, rest: Sequence[Row], labels: bool | None) -> bool:
        corner, *others = top.cells
        side = [row.cells[0] for row in rest]
        if not any(map(is_figure, top.cells)):
            return True
        if not rest:
            return False
        if _names_both_sides(corner) and (not corner or not any("\\" in cell for cell in side)):
            return True
        if counts_up(top.cells) and all(len(row.cells) == len(top.cells) + 1 for row in rest):
            return True
        if not is_figure(corner) and all(map(is_figure, side)):  # so the corner is no label
            if counts_up(others, least=1) and (labels or counts_up(side)):
                return True
            raise Invalid(
                f"line {top.line}: {cite(corner)} is no number; mend it, or add header=yes "
                "if that line is a heading"
            )
        if counts_up(others if labels or not is_figure(corner) else top.cells):
            self.notes.append(
                f"Line {top.line} is read as figures; if it numbers the columns, add header=yes."
            )
        return False

    def _has_labels(self) -> bool:
        side = [row.cells[0] for row in self.rows]
        if not any(map(is_figure, side)):
            return True
        if self.heading:
            corner, *others = self.heading.cells
            if _names_both_sides(corner) and len(others) == self.width - 1:
                if self.width == 2 and not is_figure(others[0]) and all(map(is_figure, side)):
                    self.notes.append(
                        f"Line {self.heading.line} is read as a heading; "
                        "if it is a title, add header=no."
                    )
                return True
            if len(others) == self.width - 2:
                return True
            if others and all(map(is_figure, others)) and not is_figure(corner):
                return True
        if self.width > 2 and counts_up(side, least=2 if self.heading else 3):
            self.notes.append(
                "The first column is read as figures; if it numbers the rows, add labels=yes."
            )
        return False

    def gap_in_the_middle(self) -> int | None:
        """The line where the lower half starts, if the rows have one gap and it is halfway down."""
        gaps = [at for at, (a, b) in enumerate(pairwise(self.rows), 1) if b.line > a.line + 1]
        halved = len(self.rows) > 2 and [2 * at for at in gaps] == [len(self.rows)]
        return self.rows[gaps[0]].line if halved else None

    def check_widths(self, width: int) -> None:
        for row in (*self.rows, *filter(None, [self.heading])):
            if len(row.cells) != width:
                raise Invalid(
                    f"line {row.line} has {counted(len(row.cells), 'cell')} where {width} "
                    "are expected; give every row the same length"
                )

    def number(self, row: Row, cell: str) -> Q:
        with located(f"line {row.line}"):
            return number(self._plain(cell))

    def numbers(self, row: Row) -> list[Q]:
        """A large table has few different cells, so each is read once."""
        with located(f"line {row.line}"):
            return list(map(self._read, row.cells))

    def probability(self, row: Row, cell: str) -> Q:
        with located(f"line {row.line}"):
            return probability(self._plain(cell))

    def _plain(self, cell: str) -> str:
        marks = self.decimal_marks or ({"."} if self.delimiter in ", " else set())
        if (match := _MAYBE_THOUSANDS.fullmatch(cell)) and {match[1]} != marks:
            whole = cell.replace(match[1], "")
            raise Invalid(f"{cite(cell)} is ambiguous; write {whole}, or {cell}0 for the decimal")
        return cell.replace(",", ".") if _ONE_MARK.fullmatch(cell) else cell

    def reading(self, size: str, labels: str) -> Reading:
        """What was read, in one line, and what could have been read otherwise."""
        marks = sorted({".": "points", ",": "commas"}[mark] for mark in self.decimal_marks)
        parts = [size, labels, f"decimal {listing(marks, 'and')}" if marks else "no decimals"]
        if self.titles:
            parts.append(f"title in line {listing(map(str, self.titles), 'and', 3)}")
        return Reading(f"Read {'; '.join(parts)}.", self.notes)


def stacked_halves(text: str) -> Iterator[tuple[str, str]]:
    """The ways to cut a file into two tables of about equal height, the likeliest first.

    Each half keeps its line numbers, so that errors can name them.
    """
    rows, lines = split_rows(text)[1], list(io.StringIO(text, newline=None))
    cuts = [at for at in range(1, len(rows)) if abs(2 * at - len(rows)) <= MOST_TITLES]

    def oddness(at: int) -> tuple[int, bool, int]:
        empty_lines = rows[at].line - rows[at - 1].line
        return -empty_lines, not any(map(is_figure, rows[at - 1].cells)), abs(2 * at - len(rows))

    for end in (rows[at].line - 1 for at in sorted(cuts, key=oddness)):
        yield "".join(lines[:end]), "\n" * end + "".join(lines[end:])


def _is_title(rows: Sequence[Row], header: bool | None) -> bool:
    """Whether the first row is words that do not head the columns below."""
    top, following, last = rows[0], rows[1], rows[-1]
    if any(map(is_figure, top.cells)):
        return False
    words_follow = not any(map(is_figure, following.cells))
    if len(top.filled) == 1:
        columns = len(last.filled)
        sole_heading = columns == 1 or (
            columns == 2 and top.cells[len(last.cells) - 1 :] == top.filled
        )
        if sole_heading and header is not False:
            return words_follow and len(following.filled) <= columns
        return True
    return (words_follow or not following.cells[0]) and (
        len(top.filled) + (not top.cells[0]) < len(following.cells)
        or any(map(_KNOWN_HEADING.fullmatch, following.cells))
    )


def _names_both_sides(corner: str) -> bool:
    r"""Whether a corner cell is like `row \ column`. An empty one counts too."""
    return not corner or "\\" in corner


def counts_up(cells: Sequence[str], least: int = 2) -> bool:
    """Whether cells look like a numbering: 0 1, or 1 2 3, or 10 20."""
    if len(cells) < least or not all(re.fullmatch(r"[0-9]{1,9}", cell) for cell in cells):
        return False
    numbers = list(map(int, cells))
    step, *others = {b - a for a, b in pairwise(numbers)} or {1}
    if step <= 0 or others:
        return False
    return len(numbers) > 2 or numbers[0] == step or (numbers[0], step) == (0, 1)
