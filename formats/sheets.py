"""CSV as spreadsheets save it, and CSV that is safe for them to open."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from model.errors import Invalid, cite, located
from model.numbers import Q, number, probability

_ONE_MARK = re.compile(r"[-+−]?\d*([.,])\d+(?:[eE][-+]?\d+)?\s*%?")
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet:
    """The rows of a table, without title lines, comments, empty rows and empty columns."""

    def __init__(self, text: str) -> None:
        self.delimiter, rows = _split(text)
        if any(sum(map(bool, row.cells)) > 1 for row in rows):
            while not any(rows[0].cells[1:]) and not is_number(rows[0].cells[0]):
                del rows[0]
        if not rows:
            raise Invalid("the file is empty; fill in its table")
        used = [index for row in rows for index, cell in enumerate(row.cells) if cell]
        first, last = min(used), max(used)
        self.rows = [Row(row.line, row.cells[first : last + 1]) for row in rows]
        for row, cell in (self.rows[-1], self.rows[-1].cells[0]), (rows[0], self.rows[0].cells[-1]):
            if cell.casefold() in ("total", "totals", "sum"):
                raise Invalid(
                    f"line {row.line}: {cite(cell)} is no part of a game; delete the sums"
                )
        marks = {
            match[1]
            for row in self.rows
            for cell in row.cells
            if (match := _ONE_MARK.fullmatch(cell)) and not _MAYBE_THOUSANDS.fullmatch(cell)
        }
        self.decimal_marks = marks or ({"."} if self.delimiter == "," else set())

    def number(self, row: Row, column: int) -> Q:
        with located(f"line {row.line}"):
            return number(self._plain(row.cells[column]))

    def probability(self, row: Row, column: int) -> Q:
        with located(f"line {row.line}"):
            return probability(self._plain(row.cells[column]))

    def _plain(self, cell: str) -> str:
        if (match := _MAYBE_THOUSANDS.fullmatch(cell)) and {match[1]} != self.decimal_marks:
            whole = cell.replace(match[1], "")
            raise Invalid(f"{cite(cell)} is ambiguous; write {whole}, or {cell}0 for the decimal")
        return cell.replace(",", ".") if _ONE_MARK.fullmatch(cell) else cell


def _split(text: str) -> tuple[str, list[Row]]:
    """The first delimiter that splits most lines, and the rows it gives."""
    text = re.sub(r"\Asep=.", "", text)  # Excel's hint, which is easier to find out than to trust
    for delimiter in "\t;":
        try:
            rows = _rows(text, delimiter)
        except Invalid:
            continue
        if rows and (
            len(rows[-1].cells) > 1 or 2 * sum(len(r.cells) > 1 for r in rows) > len(rows)
        ):
            return delimiter, rows
    return ",", _rows(text, ",")


def _rows(text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise Invalid(f"line {reader.line_num}: {error}; save the table as plain CSV") from None
    return [row for row in rows if any(row.cells) and not _is_comment(row.cells)]


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not any(map(is_number, cells[1:]))


def is_number(cell: str) -> bool:
    try:
        number(cell.replace(",", "."))
    except Invalid:
        return False
    return True


def check_width(rows: Iterable[Row], width: int) -> None:
    for row in rows:
        if len(row.cells) != width:
            raise Invalid(
                f"line {row.line} has {len(row.cells)} cells where {width} are expected; "
                "give every row the same length"
            )


def write_rows(rows: Iterable[Iterable[str | Q]]) -> Iterator[str]:
    """CSV lines in which no cell can be taken for a formula or a date."""
    yield "\ufeff"  # or Excel takes UTF-8 for its local code page
    for cells in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(_harmless, cells))
        yield line.getvalue()


def _harmless(cell: str | Q) -> str:
    if not isinstance(cell, str):  # the space keeps a spreadsheet from reading 1/6 as a date
        return str(cell) if cell.denominator == 1 else f" {cell}"
    formula = cell.lstrip().startswith(("=", "+", "-", "@")) and not (
        re.fullmatch(r"-[\d.]+(e[-+]?\d+)?", cell)
    )
    return f"'{cell}" if formula else cell
