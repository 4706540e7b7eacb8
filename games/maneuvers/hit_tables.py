"""Hit chances from a file.

Their table has a row for each burn: its size, then its chance in each round, or a blank.
"""

import re
from collections.abc import Sequence
from typing import Any

from formats.cells import is_number
from formats.saves import rows_of
from formats.sheets import Sheet
from games.maneuvers.game import MOST_FUEL, MOST_ROUNDS, HitChances
from model.errors import Illegal, Invalid, TooLarge, cite, located
from model.game import Reading
from model.numerals import counted, probability, whole

_NUMBERED = re.compile(r"(\D*?) ?(\d{1,3})")


def read_hits(text: str, header: bool | None = None, down: str = "") -> tuple[Any, Reading]:
    sheet = Sheet(text, header, labels=True)
    sheet.check_widths(len((sheet.heading or sheet.rows[0]).cells))
    corner, *top = sheet.heading.cells if sheet.heading else [""]
    side = [row.cells[0] for row in sheet.rows]
    chances = [
        [cell and str(sheet.probability(row, cell)) for cell in row.cells[1:]] for row in sheet.rows
    ]
    if not chances[0]:
        raise Invalid("there is no table; give each burn a row, with a hit chance for each round")
    down = down or _what_runs_down(sheet, corner, top, side)
    burns, lines, rounds = side, [row.line for row in sheet.rows], top
    if down == "rounds":
        if not sheet.heading:
            raise Invalid("the columns need their burns; add a heading, or header=yes")
        burns = [str(_numbers([cell])[0]) if _numbers([cell]) else cell for cell in top]
        lines, rounds, chances = [sheet.heading.line] * len(top), side, [*map(list, zip(*chances))]
    counted_rounds = all(is_number(cell) or _says("round", [cell]) for cell in rounds)
    if counted_rounds and _numbers(rounds) and not _from_one(rounds):
        raise Invalid("the rounds are out of order; put them after the burn, from round 1 on")
    table: dict[int, tuple[str, ...]] = {}
    for line, cell, row in zip(lines, burns, chances):
        with located(f"line {line}"):
            if not is_number(cell):
                raise Invalid(f"{cite(cell)} is no burn; give a number")
            if (burn := whole(cell.replace(",", "."), "a burn", 0, MOST_FUEL)) in table:
                raise Invalid(f"burn {burn} comes twice; give it one row")
        table[burn] = str(burn), *row
    size = f"{counted(len(table), 'burn')} by {counted(len(chances[0]), 'round')}"
    return [*table.values()], sheet.reading(size, f"{down} down the side")


def _what_runs_down(sheet: Sheet, corner: str, top: Sequence[str], side: Sequence[str]) -> str:
    if not _from_one(side) or _says("round", top) or _says("burn", [corner]):
        return "burns"
    if _says("round", side) or _says("burn", top) or (_numbers(top) and not _from_one(top)):
        return "rounds"
    if _says("round", [corner]):
        raise Invalid("the rows could be rounds or burns; add down=rounds or down=burns")
    sheet.notes.append("The rows are read as burns; if they are rounds, add down=rounds.")
    return "burns"


def _numbers(cells: Sequence[str]) -> list[int]:
    """The numbers that the cells end in, if all do."""
    matches = [match for cell in cells if (match := _NUMBERED.fullmatch(cell))]
    return [int(match[2]) for match in matches] if len(matches) == len(cells) else []


def _from_one(cells: Sequence[str]) -> bool:
    return _numbers(cells) == [*range(1, len(cells) + 1)]


def _says(word: str, cells: Sequence[str]) -> bool:
    return any(cell.casefold().startswith(word) for cell in cells)


def hits_from(table: Any) -> HitChances:
    rows = {whole(burn, "a burn", 0, MOST_FUEL): row for burn, *row in rows_of(table)}
    burns = sorted(rows)
    hits = [
        {burn: probability(cell) for burn, cell in zip(burns, column) if cell}
        for column in zip(*map(rows.__getitem__, burns))
    ]
    if not 0 < len(hits) <= MOST_ROUNDS:
        raise TooLarge(f"{len(hits)} rounds cannot be played; a table may have 1 to {MOST_ROUNDS}")
    if not all(hits):
        raise Illegal(f"no burn is possible in round {hits.index({}) + 1}; fill in its column")
    return hits
