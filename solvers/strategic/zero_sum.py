"""A shortcut for a large constant-sum matrix that has just one equilibrium, as most do.

Floats name the moves in use. Each player must make the other indifferent among those, which is a
linear system: for [[3, 0], [1, 2]], 3p + (1 - p) = 2(1 - p) gives p = 1/4. FLINT solves it exactly.
If all those moves get a positive chance and all others do strictly worse, this is the only
equilibrium. Any other matrix goes to `solvers.extensive.minimax`.
"""

from collections.abc import Sequence
from operator import add, mul

from algebra.lu import DenseBlock
from algebra.simplex import SMALL
from games.matrix.layer import PayoffTable
from model.layer import Mix
from model.numbers import ONE, ZERO, Q, common_denominator
from solvers.extensive import minimax
from solvers.solution import Solution, Stage


def accepts(stage: Stage[PayoffTable]) -> bool:
    table = stage.layer
    if table.size != 2 or sum(map(len, table.moves)) <= SMALL:
        return False
    sums = list(map(add, *table.payoffs))
    return sums.count(sums[0]) == len(sums)


def solve(stage: Stage[PayoffTable]) -> list[Solution]:
    found = only_equilibrium(stage.layer)
    return [found] if found else minimax.solve(stage)


def only_equilibrium(table: PayoffTable) -> Solution | None:
    from algebra.supports import proposed_supports

    payoffs, width = table.payoffs[0], len(table.moves[1])
    rows, columns = proposed_supports(payoffs, width)
    if not (mixes := equalisers([[payoffs[r * width + c] for c in columns] for r in rows])):
        return None
    plan: list[Mix] = [
        {moves[at]: chance for at, chance in zip(support, mix)}
        for moves, support, mix in zip(table.moves, (rows, columns), mixes)
    ]
    grids = (
        [[payoffs[r * width + c] for c in columns] for r in range(len(table.moves[0]))],
        [[table.payoffs[1][r * width + c] for r in rows] for c in range(width)],
    )
    values = []
    for grid, support, mine, theirs in zip(grids, (rows, columns), mixes, reversed(mixes)):
        weights, whole = common_denominator(theirs)  # whole numbers spare a gcd in every term
        lines = map(common_denominator, grid)
        best = max(totals := [Q(sum(map(mul, weights, line)), scale) for line, scale in lines])
        if [at for at, each in enumerate(totals) if each == best] != support or min(mine) <= 0:
            return None
        values.append(best / whole)
    return Solution(plan, tuple(values), sole=True)


def equalisers(square: Sequence[Sequence[Q]]) -> tuple[list[Q], list[Q]] | None:
    """The mix of rows that makes all columns alike, and the other way round, if there is one."""
    size = len(square)
    bordered = [*([*row, ONE] for row in square), [ONE] * size + [ZERO]]
    system = DenseBlock(
        {at: dict(enumerate(row)) for at, row in enumerate(bordered)}, range(size + 1)
    )
    if not size or not system.is_regular():
        return None
    right, down, across = [ZERO] * size + [ONE], [ZERO] * (size + 1), [ZERO] * (size + 1)
    system.solve_transposed(right, down)
    system.solve(right, across)
    return down[:size], across[:size]
