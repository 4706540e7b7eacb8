"""Reading a matrix's file. Its table has the players, their moves, and each one's payoffs."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

from formats.cells import Row, is_figure, is_number, pair_parts
from formats.gambit import format_of, usable_title
from formats.nfg import read_nfg
from formats.sheets import HEADER, Sheet, stacked_halves
from model.errors import Illegal, Invalid, cite, listing
from model.game import Reading
from model.numbers import Q
from model.words import check_names, plain, switch

SIDES = ("row", "column")
LAYOUT = {
    "header": HEADER,
    "labels": switch("labels", "whether the file's first column names the rows"),
    "pairs": switch("pairs", "whether a cell such as 3,0 holds both players' payoffs"),
    "stacked": switch(
        "stacked", "whether the file has a table for each player, one under the other"
    ),
    "totals": switch("totals", "whether the last row and column are sums, to be left out"),
}

PayoffRows = list[list[Q]]


def read_matrix(text: str, **layout: bool) -> tuple[Any, Reading]:
    if format_of(text) == "efg":
        raise Invalid("this is a game tree; load it with 'load game tree'")
    if format_of(text) == "nfg":
        if layout:
            raise Illegal(f"{next(iter(layout))}= is for a CSV file; drop it")
        return from_nfg(text)
    if (stacked := layout.pop("stacked", None)) is not None:
        return from_two_tables(text, layout) if stacked else from_csv(text, **layout)
    try:
        table, reading = from_csv(text, **layout, hint_at_two=True)
        check_names("move", table["moves"][0])
    except Invalid as error:
        try:
            from_two_tables(text, layout)
        except Invalid:
            raise error from None
        raise Invalid(f"{error}, or add stacked=yes if each player has a table") from None
    return table, reading


def table_of(
    players: Sequence[str], moves: Sequence[Sequence[str]], grids: Sequence[PayoffRows]
) -> Any:
    return {
        "players": tuple(players),
        "moves": list(map(tuple, moves)),
        "payoffs": [list(map(tuple, grid)) for grid in grids],
        **({"sum": "0"} if len(grids) < len(players) else {}),
    }


def from_nfg(text: str) -> tuple[Any, Reading]:
    title, players, moves, payoffs = read_nfg(text)
    strides = [prod(map(len, moves[:seat])) for seat in range(len(players))]
    steps = [range(0, len(side) * stride, stride) for side, stride in zip(moves, strides)]
    across = list(map(sum, product(*steps[1:])))
    grids = [
        [[payoffs[down + offset][seat] for offset in across] for down in steps[0]]
        for seat in range(len(players))
    ]
    size = " by ".join(str(len(side)) for side in moves)
    reading = Reading(f"Read {size} strategies of {listing(players, 'and')}.")
    table = table_of(SIDES if len(players) == 2 else players, moves, grids)
    return {**table, "title": usable_title(title)}, reading


def from_two_tables(text: str, layout: dict[str, bool]) -> tuple[Any, Reading]:
    """The row player's payoffs, and below them the column player's, laid out in the same way."""
    errors = []
    for texts in stacked_halves(text):
        try:
            (upper, reading), (lower, _) = (from_csv(half, **layout) for half in texts)
            table = table_of(SIDES, common_moves(upper, lower), upper["payoffs"] + lower["payoffs"])
        except Invalid as error:
            errors.append(error)
        else:
            summary = reading.summary.replace(
                "Read ", "Read two tables, row's and column's, of ", 1
            )
            return table, reading._replace(summary=summary)
    raise errors[0] if errors else Invalid("there is only one row; drop stacked=yes")


def common_moves(upper: Any, lower: Any) -> list[Sequence[str]]:
    """Either table may leave out the labels."""
    if upper["payoffs"][1:] or lower["payoffs"][1:]:
        raise Invalid("the cells are pairs, so one table holds both players; drop stacked=yes")
    sizes = [" by ".join(str(len(side)) for side in table["moves"]) for table in (upper, lower)]
    if sizes[0] != sizes[1]:
        raise Invalid(f"the two tables are {sizes[0]} and {sizes[1]}; give them the same size")
    moves = []
    for side, both in zip(SIDES, zip(upper["moves"], lower["moves"])):
        labels = [each for each in both if each != numbered(len(each))] or both
        if list(map(plain, labels[0])) != list(map(plain, labels[-1])):
            one, other = (cite(", ".join(each)) for each in labels)
            raise Invalid(f"the tables' {side}s are {one} and {other}; lay both out alike")
        moves.append(labels[0])
    return moves


def numbered(count: int) -> tuple[str, ...]:
    return tuple(str(at + 1) for at in range(count))


def from_csv(
    text: str,
    header: bool | None = None,
    labels: bool | None = None,
    pairs: bool | None = None,
    totals: bool | None = None,
    hint_at_two: bool = False,
) -> tuple[Any, Reading]:
    sheet = Sheet(text, header, labels)
    first = 1 if sheet.labelled else 0
    if sheet.width <= first:
        raise Invalid("there are no payoffs; write one row of numbers for each of row's moves")
    sheet.check_widths(sheet.width)
    grids = payoffs_in(sheet, [Row(line, cells[first:]) for line, cells in sheet.rows], pairs)
    rows = [row.cells[0] if first else str(at) for at, row in enumerate(sheet.rows, 1)]
    columns = sheet.heading.cells[first:] if sheet.heading else numbered(sheet.width - first)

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
    if hint_at_two and not grids[1:] and (line := sheet.gap_in_the_middle()):
        sheet.notes.append(
            f"All rows are read as one table; if column's payoffs start in line {line}, "
            "add stacked=yes."
        )
    named = [f"{side}s" for side, has in zip(SIDES, (sheet.labelled, sheet.heading)) if has]
    size = f"{len(rows)} by {len(columns)} {'pairs' if grids[1:] else 'payoffs'}"
    reading = sheet.reading(size, f"labels on {listing(named, 'and')}" if named else "no labels")
    return table_of(SIDES, (rows, columns), grids), reading


def payoffs_in(sheet: Sheet, rows: Sequence[Row], pairs: bool | None) -> list[PayoffRows]:
    """The row player's, or both players' if the cells are pairs."""
    cells = [cell for row in rows for cell in row.cells]
    could_be_pairs = all(len(pair_parts(cell)) == 2 for cell in cells)
    bracketed = any(cell.startswith("(") and pair_parts(cell)[1:] for cell in set(cells))
    if pairs or bracketed or (could_be_pairs and not all(map(is_number, cells))):
        for line, cell in ((row.line, cell) for row in rows for cell in row.cells):
            if len(pair_parts(cell)) != 2:
                raise Invalid(f"line {line}: {cite(cell)} is no pair; write it like (3, 0)")
        if pairs:
            sheet.decimal_marks -= {","}
        return [
            [[sheet.number(row, pair_parts(cell)[seat]) for cell in row.cells] for row in rows]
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
