"""A figure for each pair of hands, as whole numbers in one array. It is exact, and quick in bulk.

With a thousand hands each there are a million deals, but only a few different figures.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import lcm
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.numbers import Q

SMALL = 2**24  # a sum of products of such numbers fits in 64 bits


def in_wholes(figures: Iterable[Q]) -> tuple[list[int], Q]:
    """Whole numbers, and the unit in which they count."""
    figures = list(figures)
    parts = lcm(*(int(each.denominator) for each in figures))
    return [int(each * parts) for each in figures], Q(1, parts)


class Dense(NamedTuple):
    counts: NDArray[Any]  # by the first player's hand, and then the second's
    unit: Q

    @classmethod
    def coded(cls, figures: Iterable[Q], codes: NDArray[np.intp]) -> "Dense":
        """Each cell has the figure in the place that its code gives."""
        wholes, unit = in_wholes(figures)
        return cls(np.array(wholes, int if max(map(abs, wholes)) < SMALL else object)[codes], unit)

    @classmethod
    def of(cls, matrix: Sequence[Sequence[Q]]) -> "Dense":
        rows = {id(row): row for row in matrix}  # they are often all one
        codes = {figure: at for at, figure in enumerate(set().union(*rows.values()))}
        coded = {key: np.array([*map(codes.__getitem__, row)]) for key, row in rows.items()}
        return cls.coded(codes, np.array([coded[id(row)] for row in matrix]))

    def mapped(self, change: Callable[[Q], Q]) -> "Dense":
        wholes, codes = np.unique(self.counts, return_inverse=True)
        figures = (change(each * self.unit) for each in wholes.tolist())
        return self.coded(figures, codes.reshape(self.counts.shape))

    def times(self, other: "Dense") -> "Dense":
        return Dense(self.counts * other.counts, self.unit * other.unit)

    def facing(self, player: int) -> "Dense":
        """With a row for each of this player's hands."""
        return Dense(self.counts.T, self.unit) if player else self

    def ends(self) -> tuple[Q, Q]:
        return int(self.counts.min()) * self.unit, int(self.counts.max()) * self.unit

    def row_sums(self) -> list[Q]:
        return [each * self.unit for each in self.counts.sum(axis=1).tolist()]

    def rows_unlike(self, figure: Q, chances: "Dense") -> list[bool]:
        """Whether each row has another figure than this, in some cell that has a chance."""
        count = figure / self.unit
        is_unlike = count.denominator != 1 or self.counts != int(count)
        return [*map(bool, (is_unlike & (chances.counts != 0)).any(axis=1))]

    def against(self, weights: Mapping[int, Q], rows: Sequence[int]) -> list[Q]:
        """For each of some rows, the weighted sum of its columns."""
        wholes, unit = in_wholes(weights.values())
        part = self.counts[np.ix_(rows, [*weights])].astype(object)
        return [each * unit * self.unit for each in part @ np.array(wholes, object)]

    def floats(self, scale: Q) -> NDArray[np.float64]:
        """Divided by `scale`."""
        factor = self.unit / scale
        return np.array(
            self.counts * (factor if self.counts.dtype == object else float(factor)), float
        )
