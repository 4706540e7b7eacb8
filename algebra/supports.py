"""Which moves are played in a large zero-sum matrix: a guess, by the simplex method in floats.

With payoffs from 1 to 2, the columns' weights are made as large as they can be while no row's total
passes 1. HiGHS is built for sparse programs, so a plain tableau beats it on one as dense as this.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from model.numbers import Q

TINY = 1e-11  # anything smaller is taken for 0
BATCH = 8  # pivots
MOST_PIVOTS = 5  # for each row and column; only ties, which spoil the guess anyway, need more


def proposed_supports(payoffs: Sequence[Q], width: int) -> tuple[list[int], list[int]]:
    """The rows and the columns in use, equally many of each. The payoffs are given row by row."""
    least = min(different := set(payoffs))
    span = max(different) - least or 1
    floats = {payoff: float((payoff - least) / span) + 1 for payoff in different}
    matrix = np.fromiter(map(floats.__getitem__, payoffs), float).reshape(-1, width)
    height = len(matrix)
    table = np.block([[matrix, np.ones((height, 1))], [-np.ones(width), 0]])
    free, basic = [*range(width)], [*range(width, width + height)]  # weights, then rows' slacks
    for _ in range(MOST_PIVOTS * (width + height) // BATCH + 1):
        if table[-1, :-1].min() > -TINY:
            break
        for row, column in pivot_several_times(table):
            free[column], basic[row] = basic[row], free[column]
    rows = sorted(at - width for at in free if at >= width)
    return rows, sorted(at for at in basic if at < width)


def pivot_several_times(table: NDArray[np.float64]) -> Iterator[tuple[int, int]]:
    """Each pivot subtracts a column times a row. Several at once are one quick matrix product."""
    downs, acrosses = np.zeros((len(table), BATCH)), np.zeros((BATCH, len(table.T)))
    lengths = np.sqrt(1 + np.einsum("ij,ij->j", table, table))
    for done in range(BATCH):
        slopes = ((table[-1] - downs[-1] @ acrosses) / lengths)[:-1]
        column = int(np.argmin(slopes))  # the steepest edge
        if slopes[column] >= 0:
            break
        entering, amounts = (table[:, at] - downs @ acrosses[:, at] for at in (column, -1))
        row = int(np.argmin(((amounts + TINY) / np.maximum(entering, TINY**2))[:-1]))
        lead = table[row] - downs[row] @ acrosses
        lead[column] += 1
        downs[:, done], acrosses[done] = entering, lead / entering[row]
        downs[row, done] -= 1
        yield row, column
    table -= downs @ acrosses
