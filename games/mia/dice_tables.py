"""Dice from a file. Their table has a row for each value, lowest first: its name and its chance."""

import re
from collections.abc import Sequence
from math import lcm
from typing import Any

from formats.saves import rows_of
from formats.sheets import Sheet
from games.mia.dice import Dice
from model.errors import Invalid, TooLarge, cite
from model.game import Reading
from model.limits import VALUES_IN_A_FILE
from model.numbers import Q, total
from model.numerals import counted, decimal, probability
from model.words import check_names

LONGEST_DENOMINATOR = 40  # digits, of all the probabilities together


def read_dice(text: str, header: bool | None = None) -> tuple[Any, Reading]:
    sheet = Sheet(text, header, labels=True)
    headings = [cell.casefold() for cell in sheet.heading.cells] if sheet.heading else []
    names_at, chances_at, width = 0, 1, 2
    if {"value", "probability"} <= set(headings):
        names_at, chances_at = headings.index("value"), headings.index("probability")
        width = len(headings)
    else:
        sheet.heading = None  # any other heading is ignored, and may have any width
    sheet.check_widths(width)
    names = [row.cells[names_at] for row in sheet.rows]
    chances = [
        sheet.probability(row, row.cells[chances_at])
        for row in sheet.rows[: VALUES_IN_A_FILE.most + 1]
    ]
    if chances[-1] == 1 == total(chances[:-1]):
        sheet.notes.append(f"Line {sheet.rows[-1].line} sums up the others, so it is left out.")
        del names[-1], chances[-1]
    reading = sheet.reading(counted(len(names), "value"), f"named {names[0]} to {names[-1]}")
    return [(name, str(chance)) for name, chance in zip(names, chances)], reading


def dice_from(name: str, table: Any) -> Dice:
    rows = rows_of(table, width=2)
    VALUES_IN_A_FILE.check("a file of dice", len(rows))
    names = [value for value, _ in rows]
    check_names("value", names, reserved=["x0"])
    if odd := next((value for value in names if re.search("[=:]", value)), None):
        raise Invalid(f"the value {cite(odd)} has a = or : in its name; rename it")
    chances = [probability(chance) for _, chance in rows]
    return Dice(f"Mia on the dice of {name}", names, weights(chances))


def weights(chances: Sequence[Q]) -> list[int]:
    common = 1
    for chance in chances:
        common = lcm(common, int(chance.denominator))
        if common > 10**LONGEST_DENOMINATOR:
            raise TooLarge(
                f"the probabilities need a denominator of over {LONGEST_DENOMINATOR} digits; "
                "use simpler ones"
            )
    if (found := total(chances)) != 1:
        raise Invalid(
            f"the probabilities sum to {found} ({decimal(found, 6)}), not 1; "
            "mend them, with fractions such as 1/6 where decimals do not end"
        )
    return [int(chance * common) for chance in chances]
