"""A short cut for a large constant-sum matrix that has just one equilibrium, as most do.

HiGHS names the moves in use, and FLINT makes each side indifferent among them. If all of those
get a positive chance and all others do strictly worse, that is the only equilibrium. Any other
matrix goes to the general linear program.
"""

from collections.abc import Sequence
from operator import add
from typing import cast

from algebra.simplex import SMALL
from model.layer import Mix
from model.matrix import PayoffTable
from model.numbers import ONE, ZERO, Q
from solvers.extensive import minimax
from solvers.solution import Solution, Stage


def accepts(stage: Stage) -> bool:
    table = stage.layers[0]
    if not isinstance(table, PayoffTable) or table.size != 2 or sum(map(len, table.moves)) <= SMALL:
        return False
    sums = list(map(add, *table.payoffs))
    return sums.count(sums[0]) == len(sums)


def solve(stage: Stage) -> list[Solution]:
    found = only_equilibrium(cast(PayoffTable, stage.layers[0]))
    return [found] if found else minimax.solve(stage)


def only_equilibrium(table: PayoffTable) -> Solution | None:
    from algebra.highs import proposed_supports

    payoffs, width = table.payoffs[0], len(table.moves[1])
    rows, columns = proposed_supports(payoffs, width)
    if not (mixes := equalisers([[payoffs[r * width + c] for c in columns] for r in rows])):
        return None
    plan: list[Mix] = [
        {moves[at]: chance for at, chance in zip(support, mix)}
        for moves, support, mix in zip(table.moves, (rows, columns), mixes)
    ]
    values = []
    for seat, mix in enumerate(plan):
        best = max(means := table.means(seat, seat, plan))
        replies = [move for move, mean in zip(table.moves[seat], means) if mean == best]
        if replies != list(mix) or min(mix.values()) <= 0:
            return None
        values.append(best)
    return Solution(plan, tuple(values))


def equalisers(square: Sequence[Sequence[Q]]) -> tuple[list[Q], list[Q]] | None:
    """The mix of rows that makes all columns alike, and the other way round, if there is one."""
    from algebra.dense_lu import Dense

    size = len(square)
    bordered = [*([*row, ONE] for row in square), [ONE] * size + [ZERO]]
    system = Dense({at: dict(enumerate(row)) for at, row in enumerate(bordered)}, range(size + 1))
    if not size or not system.is_regular():
        return None
    right, down, across = [ZERO] * size + [ONE], [ZERO] * (size + 1), [ZERO] * (size + 1)
    system.solve_transposed(right, down)
    system.solve(right, across)
    return down[:size], across[:size]
