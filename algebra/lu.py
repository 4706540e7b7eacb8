"""Exact LU factors of a square matrix, for solving linear systems with it.

Gaussian elimination subtracts multiples of one row from the others. We record those steps, so that
each new right-hand side only replays them. For x + y = 3 and x - y = 1, the step is "row 2 minus
row 1". Replaying it gives -2y = -2, and substituting back gives y = 1 and x = 2.

Our matrices are sparse. To keep them so, we eliminate columns with a single entry first, and then
the shortest row (a simple form of Markowitz's rule). If the rest has filled up anyway, FLINT solves
that part. When the simplex method exchanges a column, we note the exchange instead of starting
anew.
"""

from collections.abc import Mapping, Sequence
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

from model.numbers import ONE, ZERO, Q

Column = Mapping[int, Q]  # by row, without zeros
DENSE = 24  # once even the shortest row has this many entries, FLINT takes over
PRIME = 2**61 - 1  # a determinant that is not 0 modulo this is not 0


class Elimination(NamedTuple):
    row: int
    column: int
    pivot: Q
    rest: Sequence[tuple[int, Q]]  # of the row, by column
    multiples: Sequence[tuple[int, Q]]  # of the row that were taken from others


class Factors:
    def __init__(self, columns: Sequence[Column]) -> None:
        """A column that depends on the others is replaced by a unit column; see `repairs`."""
        self.size = len(columns)
        self.steps: list[Elimination] = []
        self.exchanges: list[tuple[int, Q, list[tuple[int, Q]]]] = []
        self.repairs: dict[int, int] = {}  # by replaced column, the row of its 1
        self.core: DenseBlock | None = None
        self._rows: dict[int, dict[int, Q]] = {row: {} for row in range(self.size)}
        self._holders = {at: set(column) for at, column in enumerate(columns)}
        for at, column in enumerate(columns):
            for row, entry in column.items():
                self._rows[row][at] = entry
        self._eliminate_all()

    def _eliminate_all(self) -> None:
        rows, holders, dense_tried = self._rows, self._holders, False
        lonely = [column for column in holders if len(holders[column]) == 1]
        shortest = [(len(entries), row) for row, entries in rows.items()]
        heapify(shortest)
        while lonely or shortest:
            if lonely:
                if len(holders.get(column := lonely.pop(), ())) != 1:
                    continue
                (row,) = holders[column]
            else:
                length, row = heappop(shortest)
                if not length or len(rows.get(row, ())) != length:
                    continue
                if length >= DENSE and 3 * length > len(rows) and not dense_tried:
                    dense_tried, core = True, DenseBlock(rows, list(holders))
                    if core.is_regular():
                        self.core = core
                        return
                column = min(rows[row], key=lambda column: len(holders[column]))
            step = self._eliminate(row, column)
            lonely += [other for other, _ in step.rest if len(holders[other]) == 1]
            for other, _ in step.multiples:
                heappush(shortest, (len(rows[other]), other))
        if rows:
            self.repairs = dict(zip(holders, rows))
            self.steps = [
                step._replace(rest=[pair for pair in step.rest if pair[0] not in self.repairs])
                for step in self.steps
            ] + [Elimination(row, column, ONE, (), ()) for column, row in self.repairs.items()]

    def _eliminate(self, row: int, column: int) -> Elimination:
        rows, holders = self._rows, self._holders
        lead = rows.pop(row)
        pivot, multiples = lead.pop(column), []
        for other in lead:
            holders[other].discard(row)
        for below in holders.pop(column) - {row}:
            entries = rows[below]
            multiples.append((below, multiple := entries.pop(column) / pivot))
            for other, entry in lead.items():
                if left := entries.get(other, ZERO) - multiple * entry:
                    entries[other] = left
                    holders[other].add(below)
                else:
                    del entries[other]
                    holders[other].discard(below)
        self.steps.append(step := Elimination(row, column, pivot, [*lead.items()], multiples))
        return step

    def solve(self, right: Column) -> list[Q]:
        """The x for which matrix · x = right."""
        b, x = [ZERO] * self.size, [ZERO] * self.size
        for row, entry in right.items():
            b[row] = entry
        for row, _, _, _, multiples in self.steps:
            if multiples and (lead := b[row]):
                for other, multiple in multiples:
                    b[other] -= multiple * lead
        if self.core:
            self.core.solve(b, x)
        for row, column, pivot, rest, _ in reversed(self.steps):
            left = b[row]
            for other, entry in rest:
                if known := x[other]:
                    left -= entry * known
            x[column] = left and left / pivot
        for column, pivot, others in self.exchanges:
            if x[column]:
                lead = x[column] = x[column] / pivot
                for other, entry in others:
                    x[other] -= entry * lead
        return x

    def solve_transposed(self, right: Sequence[Q]) -> list[Q]:
        """The y for which y · matrix = right."""
        c, y = list(right), [ZERO] * self.size
        for column, pivot, others in reversed(self.exchanges):
            c[column] = (c[column] - sum([entry * c[at] for at, entry in others if c[at]])) / pivot
        for row, column, pivot, rest, _ in self.steps:
            if c[column]:
                lead = y[row] = c[column] / pivot
                for other, entry in rest:
                    c[other] -= entry * lead
        if self.core:
            self.core.solve_transposed(c, y)
        for row, _, _, _, multiples in reversed(self.steps):
            for other, multiple in multiples:
                if known := y[other]:
                    y[row] -= multiple * known
        return y

    def exchange(self, column: int, solved: Sequence[Q]) -> None:
        """Put in a new column, given as `solve` expresses it by the old ones."""
        others = [(at, entry) for at, entry in enumerate(solved) if entry and at != column]
        self.exchanges.append((column, solved[column], others))


class DenseBlock:
    """Some rows and columns of a larger matrix, for FLINT. A solution fills in those places."""

    def __init__(self, rows: Mapping[int, Mapping[int, Q]], columns: Sequence[int]) -> None:
        self.rows, self.columns = list(rows), columns
        self.matrix = _matrix([[row.get(at, ZERO) for at in columns] for row in rows.values()])

    def is_regular(self) -> bool:
        """By the determinant modulo a prime: True is certain, and False very rarely wrong."""
        from flint import nmod_mat

        whole_numbers, _ = self.matrix.numer_denom()
        return bool(nmod_mat(whole_numbers, PRIME).det())

    def solve(self, right: Sequence[Q], into: list[Q]) -> None:
        _solve(self.matrix, [right[row] for row in self.rows], self.columns, into)

    def solve_transposed(self, right: Sequence[Q], into: list[Q]) -> None:
        _solve(self.matrix.transpose(), [right[at] for at in self.columns], self.rows, into)


def _matrix(rows: Sequence[Sequence[Q]]) -> Any:
    from flint import fmpq, fmpq_mat

    return fmpq_mat([[fmpq(int(x.numerator), int(x.denominator)) for x in row] for row in rows])


def _solve(matrix: Any, right: Sequence[Q], places: Sequence[int], into: list[Q]) -> None:
    for at, x in zip(places, matrix.solve(_matrix([[x] for x in right])).entries()):
        into[at] = Q(int(x.p), int(x.q))
