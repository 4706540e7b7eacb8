"""The correlated equilibrium with the highest sum of payoffs (Aumann, 1974).

A referee draws a cell of the table, and tells each player only their own move in it. That is an
equilibrium if nobody gains by disobeying. In Chicken, a light that shows (dare, yield), (yield,
dare) or (yield, yield) gives more in all than any Nash equilibrium. Each condition is linear in the
cells' chances, so one linear program finds the best.
"""

from itertools import permutations
from typing import NamedTuple

from algebra.mixtures import best_mixture
from analysis.classroom.table import GameTable, Profile
from model.layer import Payoffs
from model.limits import CORRELATED_CELLS, CORRELATED_SWAPS
from model.numbers import ZERO, Q, total
from proofs.credibility import dot, is_distribution


class Obedience(NamedTuple):
    """The condition that a side which is told one move gains nothing by playing another."""

    side: int
    told: int
    instead: int
    margin: Q  # how much more `told` pays than `instead`, times the chance of being told it


class Correlated(NamedTuple):
    chances: dict[Profile, Q]
    values: Payoffs
    conditions: list[Obedience]  # for every move that is ever advised


def best_correlated(table: GameTable) -> Correlated:
    cells, sizes = list(table.payoffs), list(map(len, table.names))
    swaps = [(side, *pair) for side, n in enumerate(sizes) for pair in permutations(range(n), 2)]
    CORRELATED_CELLS.check("a correlated equilibrium", len(cells))
    CORRELATED_SWAPS.check("a correlated equilibrium", len(swaps))

    def gain(side: int, told: int, instead: int, cell: Profile) -> Q:
        if cell[side] != told:
            return ZERO
        return table.payoffs[cell][side] - table.payoff(
            side, instead, cell[:side] + cell[side + 1 :]
        )

    rows = [[gain(*swap, cell) for cell in cells] for swap in swaps]
    found = best_mixture([total(table.payoffs[cell]) for cell in cells], rows)
    chances = {cell: chance for cell, chance in zip(cells, found) if chance}
    conditions = [
        Obedience(
            side, told, instead, total(p * gain(side, told, instead, c) for c, p in chances.items())
        )
        for side, told, instead in swaps
        if any(cell[side] == told for cell in chances)
    ]
    assert is_distribution(found) and all(each.margin >= 0 for each in conditions)
    values = tuple(dot(found, payoffs) for payoffs in zip(*table.payoffs.values()))
    return Correlated(chances, values, conditions)
