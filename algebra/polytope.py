"""The vertices of the polytope {x ≥ 0 : limits · x ≤ 1}, by pivoting in whole numbers.

The variables are the x, and after them a slack for each limit. Ties are broken as if the limits
were slightly moved, so that every edge joins exactly two bases. An edge that we have met twice
therefore leads nowhere new. Most bases have only such edges, and need no tableau of their own.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from model.errors import TooLarge
from model.numbers import Q

Column = Sequence[int]
WholeMatrix = Sequence[Sequence[int]]


class Vertex(NamedTuple):
    amounts: dict[int, int]  # of the x that are not 0, to scale
    tight: tuple[int, ...]  # the limits that it reaches


class Basis(NamedTuple):
    basic: list[int]  # a variable for each row
    free: list[int]  # the others, which are 0: one for each column
    amounts: Column  # of the basic variables, times the divisor
    divisor: int


class Pivot(NamedTuple):
    """The step to a basis, from which its columns can be worked out if they are needed."""

    columns: WholeMatrix
    divisor: int
    row: int
    column: int

    def result(self) -> WholeMatrix:
        entering = self.columns[self.column]
        leaving = [-x for x in entering]
        leaving[self.row] = self.divisor
        return [
            leaving if at == self.column else pivoted(each, entering, self.row, self.divisor)
            for at, each in enumerate(self.columns)
        ]


def vertices(limits: WholeMatrix, budget: Iterator[int]) -> Iterator[Vertex]:
    """Every vertex but the origin. Each basis that is visited uses up one item of `budget`."""
    width, height = len(limits[0]), len(limits)
    origin = Basis([*range(width, width + height)], [*range(width)], [1] * height, 1)
    waiting: list[tuple[Basis, Pivot | None]] = [(origin, None)]
    unexplored, points = set(edges(origin)), set[int]()
    while waiting:
        basis, step = waiting.pop()
        positive = {variable: x for variable, x in zip(basis.basic, basis.amounts) if x}
        if (point := bits(positive)) not in points:
            points.add(point)
            if amounts := {variable: x for variable, x in positive.items() if variable < width}:
                tight = [at for at in range(height) if width + at not in positive]
                yield Vertex(amounts, tuple(tight))
        columns: WholeMatrix = ()
        for column, edge in enumerate(edges(basis)):
            if edge in unexplored:
                columns = columns or (step.result() if step else [*zip(*limits)])
                pivot = Pivot(columns, basis.divisor, leaving_row(basis, columns, column), column)
                waiting.append((onward := after(basis, pivot), pivot))
                unexplored.symmetric_difference_update(edges(onward))
        if not next(budget, 0):
            raise TooLarge(
                "this game has so many ties that the list would take too long; break some"
            )


def bits(numbers: Iterable[int]) -> int:
    return sum([1 << number for number in numbers])


def edges(basis: Basis) -> list[int]:
    """One for each column, named by the variables that stay 0 along it."""
    free = bits(basis.free)
    return [free ^ 1 << variable for variable in basis.free]


def after(basis: Basis, pivot: Pivot) -> Basis:
    basic, free, entering = basis.basic.copy(), basis.free.copy(), pivot.columns[pivot.column]
    basic[pivot.row], free[pivot.column] = free[pivot.column], basic[pivot.row]
    amounts = pivoted(basis.amounts, entering, pivot.row, basis.divisor)
    return Basis(basic, free, amounts, entering[pivot.row])


def leaving_row(basis: Basis, columns: WholeMatrix, column: int) -> int:
    """The minimum ratio test. The slacks' columns break ties, lexicographically."""
    entering, tied, top, bottom = columns[column], list[int](), 1, 0
    for at, (amount, entry) in enumerate(zip(basis.amounts, entering)):
        if entry > 0 and (order := amount * bottom - top * entry) <= 0:
            tied = [*tied, at] if order == 0 else [at]
            top, bottom = amount, entry  # the least ratio so far
    slack = len(columns)
    while tied[1:]:
        if slack in basis.free:
            ratios = [Q(columns[basis.free.index(slack)][at], entering[at]) for at in tied]
            tied = [at for at, ratio in zip(tied, ratios) if ratio == min(ratios)]
        else:
            tied = [at for at in tied if basis.basic[at] != slack]
        slack += 1
    return tied[0]


def pivoted(column: Column, entering: Column, row: int, divisor: int) -> Column:
    """A column after a pivot. Dividing by the pivot before leaves no remainder (Bareiss)."""
    element, factor = entering[row], column[row]
    new = [(x * element - y * factor) // divisor for x, y in zip(column, entering)]
    new[row] = factor
    return new
