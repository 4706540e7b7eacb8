"""Text to rows of cells as people save them, and rows to CSV that is safe to open."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from model.errors import Invalid, cite
from model.numbers import Q
from model.numerals import number

DELIMITERS = "\t", ";", ","  # on a tie the earlier wins

_SPREADSHEET_ERROR = re.compile(r"#(N/[AD]|I/T|NV|NB|#+|[A-ZÄÖÜÆØÅ/0]+[!?])")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_LIKE_A_DATE = re.compile(
    rf"-?\d+/\d+|\d+([-/:]\d+)+|\d+\.\d+\.\d*|\d+[-/ ]{_MONTH}|{_MONTH}[-/ ]\d+", re.IGNORECASE
)
_PAIR = re.compile(r"\([^()]*\)")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [*filter(None, self.cells)]


def is_number(cell: str) -> bool:
    try:
        number(cell.replace(",", "."))
    except Invalid:
        return False
    return True


def is_figure(cell: str) -> bool:
    """Whether a cell holds a number, or several, rather than a name."""
    return is_number(cell) or (len(pair_parts(cell)) > 1 and all(map(is_number, pair_parts(cell))))


def pair_parts(cell: str) -> list[str]:
    """The parts of a pair such as `(3, 0)`, `3,0` or `(0,5; 1)`."""
    inner = cell.removeprefix("(").removesuffix(")")
    mark = next((mark for mark in (";", ", ") if mark in inner), ",")
    return [part.strip() for part in inner.split(mark)]


def split_rows(text: str) -> tuple[str, list[Row]]:
    """The delimiter that sets a number apart in most lines, and the rows that it gives."""
    text = re.sub(r"\Asep=.", "", text)  # Excel's hint; the delimiter is detected without it
    if text.lstrip().startswith("[[["):  # an array of pairs
        text = re.sub(r"\[([^][]*)\]", r"(\1)", text)
    if text.lstrip().startswith("[["):  # an array as Python prints it
        text = re.sub(r"[][]", "", re.sub(r"\][ ,]*\[", "\n", text))
    if not re.search(r"(?<!,)\t", text):  # a tab after a comma is only spacing
        text = text.replace("\t", " ")
    lines = [line.strip(" \r\n") for line in io.StringIO(text, newline=None)]
    readings = {",": _rows(lines, ",")}
    for delimiter in *DELIMITERS, " ":
        if delimiter in text and delimiter not in readings:
            with suppress(Invalid):
                readings[delimiter] = _rows(lines, delimiter)

    def fit(delimiter: str) -> tuple[int, bool]:
        """In how many rows it sets a number apart, and whether it splits any row at all."""
        rows = readings.get(delimiter, [])
        split = [row for row in rows if row.filled[1:] and not is_number(lines[row.line - 1])]
        return sum(any(map(is_figure, row.filled)) for row in split), bool(split)

    best = max(DELIMITERS, key=fit) if any(any(fit(each)) for each in DELIMITERS) else ","
    if 2 * fit(best)[0] < len(readings[best]) <= 2 * fit(" ")[0]:  # spaces are the last resort
        best = " "
    for line, cells in readings[best]:
        if broken := next(filter(_SPREADSHEET_ERROR.fullmatch, cells if "#" in text else ()), None):
            raise Invalid(f"line {line}: {cite(broken)} is a spreadsheet's error; mend that cell")
    return best, readings[best]


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    strays = " \t;,".replace(delimiter, "")  # other delimiters, which are dropped at a line's end
    lines = [line.rstrip(strays) + "\n" for line in lines]
    if delimiter != "\t":  # a pair in brackets is one cell, also without quotes
        lines = [line if '"' in line else _with_pairs_quoted(line) for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, [*map(str.strip, cells)]) for cells in reader]
    except csv.Error as error:
        raise Invalid(f"line {reader.line_num}: {error}; save the table as plain CSV") from None
    return [row for row in rows if row.filled and not _is_comment(row, delimiter)]


def _with_pairs_quoted(line: str) -> str:
    def quoted(match: re.Match[str]) -> str:
        whole_cell = not line[: match.start()].strip()[-1:].isalpha()
        return f'"{match[0]}"' if whole_cell and is_figure(match[0]) else match[0]

    return _PAIR.sub(quoted, line)


def _is_comment(row: Row, delimiter: str) -> bool:
    first, *others = row.cells
    if not first.startswith("#") or _SPREADSHEET_ERROR.fullmatch(first):
        return False
    if delimiter == " ":
        return True
    return not any(is_number(cell) or cell.startswith("#") for cell in others)


def write_rows(rows: Iterable[Iterable[str | Q]]) -> Iterator[str]:
    """CSV lines in which no cell can be taken for a formula or a date."""
    yield "\ufeff"  # or Excel takes UTF-8 for its local code page
    for cells in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(_harmless, cells))
        yield line.getvalue()


def _harmless(cell: str | Q) -> str:
    if _LIKE_A_DATE.fullmatch(text := str(cell)):
        return f" {text}"  # the space keeps a spreadsheet from reading 1/6 as the first of June
    formula = text.lstrip().startswith(("=", "+", "-", "@")) and not (
        re.fullmatch(r"-[\d.]+(e[-+]?\d+)?%?", text)
    )
    return f"'{text}" if formula else text
