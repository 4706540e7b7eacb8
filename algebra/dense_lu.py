"""A dense exact system of equations, which FLINT solves far faster than elimination in Python."""

from collections.abc import Mapping, Sequence
from typing import Any

from flint import fmpq, fmpq_mat, nmod_mat

from model.numbers import ZERO, Q

PRIME = 2**61 - 1


class Dense:
    """Some rows and columns of a larger matrix. Its solutions fill in those places of a vector."""

    def __init__(self, rows: Mapping[int, Mapping[int, Q]], columns: Sequence[int]) -> None:
        self.rows, self.columns = list(rows), columns
        self.matrix = _matrix([[row.get(at, ZERO) for at in columns] for row in rows.values()])

    def is_regular(self) -> bool:
        """True is certain. False could, very rarely, be wrong."""
        whole_numbers, _ = self.matrix.numer_denom()
        return bool(nmod_mat(whole_numbers, PRIME).det())

    def solve(self, right: Sequence[Q], into: list[Q]) -> None:
        _solve(self.matrix, [right[row] for row in self.rows], self.columns, into)

    def solve_transposed(self, right: Sequence[Q], into: list[Q]) -> None:
        _solve(self.matrix.transpose(), [right[at] for at in self.columns], self.rows, into)


def _matrix(rows: Sequence[Sequence[Q]]) -> Any:
    return fmpq_mat([[fmpq(int(x.numerator), int(x.denominator)) for x in row] for row in rows])


def _solve(matrix: Any, right: Sequence[Q], places: Sequence[int], into: list[Q]) -> None:
    for at, x in zip(places, matrix.solve(_matrix([[x] for x in right])).entries()):
        into[at] = Q(int(x.p), int(x.q))
