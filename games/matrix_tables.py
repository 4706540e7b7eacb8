"""Reading a matrix's file. Its table has the players, their moves, and each one's payoffs."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

from formats.cells import Row, halves, is_figure, is_number
from formats.gambit import format_of
from formats.nfg import read_nfg
from formats.sheets import HEADER, Sheet
from model.errors import Illegal, Invalid, cite, listing
from model.game import Reading
from model.numbers import Q
from model.words import switch

SIDES = ("row", "column")
LAYOUT = {
    "header": HEADER,
    "labels": switch("labels", "whether the file's first column names the rows"),
    "pairs": switch("pairs", "whether a cell such as 3,0 holds both players' payoffs"),
    "totals": switch("totals", "whether the last row and column are sums, to be left out"),
}

Grid = list[list[Q]]


def read_matrix(text: str, **layout: bool) -> tuple[Any, Reading]:
    if format_of(text) == "efg":
        raise Invalid("this is a game tree; load it with 'load game tree'")
    if format_of(text) == "nfg":
        if layout:
            raise Illegal(f"{next(iter(layout))}= is for a CSV file; drop it")
        return from_nfg(text)
    return from_csv(text, **layout)


def table_of(players: Sequence[str], moves: Sequence[Sequence[str]], grids: Sequence[Grid]) -> Any:
    return {
        "players": tuple(players),
        "moves": list(map(tuple, moves)),
        "payoffs": [list(map(tuple, grid)) for grid in grids],
        **({"sum": "0"} if len(grids) < len(players) else {}),
    }


def from_nfg(text: str) -> tuple[Any, Reading]:
    _, players, moves, payoffs = read_nfg(text)
    strides = [prod(map(len, moves[:seat])) for seat in range(len(players))]
    steps = [range(0, len(side) * stride, stride) for side, stride in zip(moves, strides)]
    across = list(map(sum, product(*steps[1:])))
    grids = [
        [[payoffs[down + offset][seat] for offset in across] for down in steps[0]]
        for seat in range(len(players))
    ]
    size = " by ".join(str(len(side)) for side in moves)
    reading = Reading(f"Read {size} strategies of {listing(players, 'and')}.")
    return table_of(SIDES if len(players) == 2 else players, moves, grids), reading


def from_csv(
    text: str,
    header: bool | None = None,
    labels: bool | None = None,
    pairs: bool | None = None,
    totals: bool | None = None,
) -> tuple[Any, Reading]:
    sheet = Sheet(text, header, labels)
    first = 1 if sheet.labelled else 0
    if sheet.width <= first:
        raise Invalid("there are no payoffs; write one row of numbers for each of row's moves")
    sheet.check_widths(sheet.width)
    grids = payoffs_in(sheet, [Row(line, cells[first:]) for line, cells in sheet.rows], pairs)
    rows = [row.cells[0] if first else str(at) for at, row in enumerate(sheet.rows, 1)]
    columns = [str(at + 1) for at in range(sheet.width - first)]
    columns = sheet.heading.cells[first:] if sheet.heading else columns

    sums = {
        "row": all(ends_in_sums(grid) for grid in grids),
        "column": all(ends_in_sums([*zip(*grid)]) for grid in grids),
    }
    if totals:
        if not any(sums.values()):
            raise Invalid(
                "neither the last row nor the last column sums up the others; drop totals="
            )
        rows, columns = rows[: len(rows) - sums["row"]], columns[: len(columns) - sums["column"]]
        grids = [[row[: len(columns)] for row in grid[: len(rows)]] for grid in grids]
    elif totals is None and (which := [side for side in SIDES if sums[side]]):
        sheet.notes.append(
            f"The last {listing(which, 'and')} could be sums of the others, but "
            f"{'are played as moves' if which[1:] else 'is played as a move'}; "
            "totals=yes leaves sums out."
        )
    named = [f"{side}s" for side, has in zip(SIDES, (sheet.labelled, sheet.heading)) if has]
    size = f"{len(rows)} by {len(columns)} {'pairs' if grids[1:] else 'payoffs'}"
    reading = sheet.reading(size, f"labels on {listing(named, 'and')}" if named else "no labels")
    return table_of(SIDES, (rows, columns), grids), reading


def payoffs_in(sheet: Sheet, rows: Sequence[Row], pairs: bool | None) -> list[Grid]:
    """The row player's, or both players' if the cells are pairs."""
    cells = [cell for row in rows for cell in row.cells]
    could_be_pairs = all(len(halves(cell)) == 2 for cell in cells)
    bracketed = any(cell.startswith("(") and halves(cell)[1:] for cell in set(cells))
    if pairs or bracketed or (could_be_pairs and not all(map(is_number, cells))):
        for line, cell in ((row.line, cell) for row in rows for cell in row.cells):
            if len(halves(cell)) != 2:
                raise Invalid(f"line {line}: {cite(cell)} is no pair; write it like (3, 0)")
        if pairs:
            sheet.decimal_marks -= {","}
        return [
            [[sheet.number(row, halves(cell)[seat]) for cell in row.cells] for row in rows]
            for seat in (0, 1)
        ]
    if pair := next((c for c in dict.fromkeys(cells) if is_figure(c) and not is_number(c)), None):
        raise Invalid(f"{cite(pair)} is no number; for pairs, write every cell like (3, 0)")
    if could_be_pairs and pairs is None:
        if sheet.delimiter == ",":
            raise Invalid(f"{cite(cells[0])} could be a pair or a decimal; add pairs=yes or no")
        sheet.notes.append(
            f"Cells such as {cells[0]} are read as decimals; if they are pairs, add pairs=yes."
        )
    return [[sheet.numbers(row) for row in rows]]


def ends_in_sums(grid: Sequence[Sequence[Q]]) -> bool:
    """Whether the last row adds up two or more rows above it."""
    *others, last = grid
    sums = map(sum, zip(*others))
    return len(others) > 1 and any(map(any, others)) and all(a == b for a, b in zip(sums, last))
