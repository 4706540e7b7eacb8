"""Any two-player constant-sum matrix, by the simplex method on whole numbers.

With every payoff made positive, the column player maximises the sum of y subject to Ay ≤ 1.
That sum is 1/value, y is its mix to scale, and the dual prices are the row player's. Each pivot
divides by the one before, which always comes out even, so no fraction needs reducing. A pivot
that would gain nothing follows Bland's rule, so degenerate games cannot make it circle.
"""

from collections.abc import Sequence
from math import lcm

from model.layer import Simultaneous, Values, expectation, worth_to
from model.numbers import Q
from solvers.solution import Solution, valued


def solve_table(layer: Simultaneous, values: Values) -> Solution:
    worth, (rows, columns) = worth_to(0, values), layer.moves
    matrix = [[expectation(layer.lottery((r, c)), worth) for c in columns] for r in rows]
    plan = [
        {move: chance for move, chance in zip(moves, mix) if chance}
        for moves, mix in zip(layer.moves, solve_matrix(matrix))
    ]
    return valued(layer, plan, values, 2)


def solve_matrix(matrix: Sequence[Sequence[Q]]) -> tuple[list[Q], list[Q]]:
    """An optimal mix for the row player, who gets the payoffs, and one for the column player."""
    height, width = len(matrix), len(matrix[0])
    scale = lcm(*(payoff.denominator for row in matrix for payoff in row))
    least, one = min(map(min, matrix)), Q(1).numerator  # gmpy2's integers are the faster kind
    table = [[*(((x - least) * scale).numerator + 1 for x in row), one] for row in matrix]
    table.append([-one] * width + [0])
    free, basic, divisor = list(range(width)), list(range(width, width + height)), one

    def leaving(column: int) -> int:
        rows = (row for row in range(height) if table[row][column] > 0)
        return min(rows, key=lambda row: (Q(table[row][-1], table[row][column]), basic[row]))

    while gainful := [column for column in range(width) if table[-1][column] < 0]:
        column = min(gainful, key=table[-1].__getitem__)
        if not table[leaving(column)][-1]:
            column = min(gainful, key=free.__getitem__)
        row = leaving(column)
        divisor = pivot(table, row, column, divisor)
        free[column], basic[row] = basic[row], free[column]

    amounts = dict(zip(free, table[-1])), dict(zip(basic, (row[-1] for row in table)))
    return (
        [Q(amounts[0].get(width + row, 0), table[-1][-1]) for row in range(height)],
        [Q(amounts[1].get(column, 0), table[-1][-1]) for column in range(width)],
    )


def pivot(table: list[list[int]], row: int, column: int, divisor: int) -> int:
    """Exchange a row's variable for a column's; return the table's new common divisor."""
    lead, element = table[row], table[row][column]
    for at, other in enumerate(table):
        if at != row:
            factor = other[column]
            table[at] = [(x * element - y * factor) // divisor for x, y in zip(other, lead)]
            table[at][column] = -factor
    lead[column] = divisor
    return element
