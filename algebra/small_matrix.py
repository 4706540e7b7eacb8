"""The value of a small constant-sum matrix of whole numbers, quickly, by the simplex method.

Make every entry positive. The column player then wants as much weight y in all as keeps each row's
payoff at 1 or less, and the value is 1 over that weight. For [[3, 1], [1, 2]], y = (1/5, 2/5), so
the value is 5/3 and the mix is (1/3, 2/3). The rows' prices give the other mix.

Each pivot divides out the one before, so all stays whole (Edmonds), and no fractions are needed.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Solved(NamedTuple):
    """The value and both mixes, all to be divided by `whole`."""

    value: int
    rows: list[int]
    columns: list[int]
    whole: int


def solved(matrix: Sequence[Sequence[int]]) -> Solved:
    """The rows are the moves of the player who gets these payoffs."""
    height, width, shift = len(matrix), len(matrix[0]), 1 - min(map(min, matrix))
    table = [[*(entry + shift for entry in row), 1] for row in matrix] + [[-1] * width + [0]]
    # Which variable each column and each row of the table stands for: weights, and then slacks
    across, down, last = [*range(width)], [*range(width, width + height)], 1
    while gainful := [at for at in range(width) if table[-1][at] < 0]:
        column = min(gainful, key=across.__getitem__)  # Bland's rule, which cannot circle
        row = leaving(table, column, down)
        lead, pivot = table[row], table[row][column]
        for at, other in enumerate(table):
            if at != row:
                factor = other[column]
                table[at] = [(pivot * x - factor * y) // last for x, y in zip(other, lead)]
                table[at][column] = -factor
        lead[column], last = last, pivot
        across[column], down[row] = down[row], across[column]
    weights, prices = dict(zip(down, (row[-1] for row in table))), dict(zip(across, table[-1]))
    whole = table[-1][-1]
    rows = [prices.get(width + at, 0) for at in range(height)]
    return Solved(last - shift * whole, rows, [weights.get(at, 0) for at in range(width)], whole)


def leaving(table: Sequence[Sequence[int]], column: int, down: Sequence[int]) -> int:
    """The row that first stops a column's variable from growing."""
    best, *others = (at for at in range(len(down)) if table[at][column] > 0)
    for at in others:
        excess = table[at][-1] * table[best][column] - table[best][-1] * table[at][column]
        if excess < 0 or (excess == 0 and down[at] < down[best]):
            best = at
    return best
