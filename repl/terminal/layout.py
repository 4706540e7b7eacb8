"""Paragraphs and tables, laid out as lines of styled text.

A word is never cut, so a long fraction stays whole and can be copied. A table that is too wide
continues below, with its first column repeated. A column that does not fit even beside the first
gets a line of its own in each row.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from model.numbers import Q

GAP = 2
HEAT = ("#1b2a41", "#24476b", "#2f6f8f", "#8a7a3a", "#b0602c", "#a83232")
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Styled(NamedTuple):
    text: str
    style: str = ""  # in rich's notation


Cell = str | Styled
Line = list[Styled]


class Table(NamedTuple):
    headings: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    align: str = "<>"  # for each column; the last mark serves the rest
    gap: int = GAP


class Picture(NamedTuple):
    """Lines that are shown just as they are."""

    lines: Sequence[Sequence[Cell]]


Block = Cell | Table | Picture


def dim(text: str) -> Styled:
    return Styled(text, "dim")


def bold(text: str) -> Styled:
    return Styled(text, "bold")


def heat(text: str, level: Q) -> Styled:
    """Text on a background colour that shows a level from 0 to 1."""
    return Styled(text, f"#f0f0f0 on {HEAT[-(-level * (len(HEAT) - 1) // 1)]}")


def harmless(text: str) -> str:
    """Text with its control characters escaped, so that it cannot steer the terminal."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def styled(cell: Cell, style: str = "") -> Styled:
    text, style = (cell, style) if isinstance(cell, str) else cell
    return Styled(harmless(text), style)


def measure(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def wrap(text: str, width: int) -> list[str]:
    """Lines that break at spaces, but not between a word and the bracket that follows it."""
    if measure(text) <= width:
        return [text]
    items = re.findall(r"\S+(?: \([^ )]{1,20}\)\S*)? *", text)
    lines = [""]
    for item in items:
        if lines[-1] and measure(lines[-1] + item.rstrip()) > width:
            lines.append("")
        lines[-1] += item
    return [line.rstrip() for line in lines]


def as_text(line: Line) -> str:
    return "".join(text for text, _ in line).rstrip() + "\n"


def lay_out(block: Block, width: int) -> Iterator[Line]:
    if isinstance(block, Picture):
        yield from ([styled(cell) for cell in line] for line in block.lines)
    elif isinstance(block, Table):
        yield from _table(block, width)
    else:
        text, style = styled(block)
        yield from ([Styled(line, style)] for line in wrap(text, width))


def unwrapped(block: Block) -> list[str]:
    """A block's lines as plain text, without wrapping, for JSON."""
    return [as_text(line)[:-1] for line in lay_out(block, 10**4)]


def _table(table: Table, width: int) -> Iterator[Line]:
    grid = [[styled(cell) for cell in row] for row in table.rows]
    if table.headings:
        grid[:0] = _heading_lines(table, grid, width)
    widths = [max(measure(cell.text) for cell in column) for column in zip(*grid)]
    if not widths:
        return
    aligns = table.align.ljust(len(widths), table.align[-1])
    if aligns[len(widths) - 1] == "<":  # prose comes last, and can wrap
        room = width - sum(widths[:-1]) - table.gap * (len(widths) - 1)
        room = room if room >= 20 else width - widths[0] - table.gap
        words = (measure(word) for row in grid for word in row[-1].text.split())
        widths[-1] = min(widths[-1], max([room, *(size for size in words if size < width)]))
    for at, (*head, last) in enumerate(_parts(widths, width, table.gap)):
        if at:
            yield []
        margin = sum(widths[c] + table.gap for c in head)
        has_own_line = widths[last] + table.gap <= width < widths[last] + margin
        indent = Styled(" " * (table.gap if has_own_line else margin))
        for row in grid:
            line = [_padded(row[c], widths[c], aligns[c], table.gap) for c in head]
            if has_own_line and row[last].text:
                yield from [line] if row[0].text else []
                line = [indent]
            if aligns[last] == ">" and widths[last] + len(indent.text) <= width:
                cells = [_padded(row[last], widths[last], ">", 0)]
            else:
                cells = [
                    Styled(text, row[last].style) for text in wrap(row[last].text, widths[last])
                ]
            for cell in cells:
                yield [*line, cell]
                line = [indent]


def _heading_lines(table: Table, rows: Sequence[Line], width: int) -> list[Line]:
    """The headings take several lines if that keeps the table in one piece."""
    headings = [styled(heading, "bold") for heading in table.headings]
    cells = [max(measure(cell.text) for cell in column) for column in zip(*rows)]
    for most in range(max(measure(heading.text) for heading in headings), 0, -1) if rows else ():
        stacks = [wrap(each.text, max(most, size)) for each, size in zip(headings, cells)]
        widths = [max(size, *map(measure, stack)) for size, stack in zip(cells, stacks)]
        if sum(widths) + table.gap * (len(widths) - 1) <= width:
            height = max(map(len, stacks))
            lines = zip(*([""] * (height - len(stack)) + stack for stack in stacks))
            return [[Styled(text, h.style) for text, h in zip(line, headings)] for line in lines]
    return [headings]


def _parts(widths: Sequence[int], width: int, gap: int) -> Iterator[list[int]]:
    """Split the columns into groups that fit the width. Each group starts with column 0."""
    part = [0]
    for column in range(1, len(widths)):
        if len(part) > 1 and sum(widths[c] + gap for c in part) + widths[column] > width:
            yield part
            part = [0]
        part.append(column)
    yield part


def _padded(cell: Styled, width: int, align: str, gap: int) -> Styled:
    padding = " " * (width - measure(cell.text))
    text = cell.text + padding if align == "<" else padding + cell.text
    return Styled(text + " " * gap, cell.style)
