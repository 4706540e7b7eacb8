"""A loop of two players with a constant sum, if play may stop after any round (Shapley, 1953).

Suppose a value for each layer. Then each is an ordinary game, and has optimal strategies. If both
keep to those for ever the layers have new values, and going straight to these is Newton's method
(Pollatschek and Avi-Itzhak). From afar it can circle, but from near enough it is sure to converge.
So we start from the values at a higher chance to stop, and where that fails, go half as far first.

All figures are the first player's, in floats of the current precision.
"""

from collections.abc import Sequence
from math import inf
from typing import Any

from algebra import small_matrix
from algebra.newton import Vector
from algebra.simplex import maximise
from model.numbers import Q, real
from solvers.extensive.minimax import first_moves, maximin, weights_in
from solvers.extensive.sequence_form import Side
from solvers.loops.form import Cells, LoopForm, converted, figures_of

Play = list[Vector]  # one player's weights, by layer and then by sequence

PATIENCE = 6  # of Newton's steps without a smaller error or a shorter step
SHORTEST_STEP = 1.0001  # a ratio of two chances to stop at which the halving ends, come what may


class Duel:
    def __init__(self, form: LoopForm, endless: Sequence[Q]) -> None:
        self.sides: list[list[Side]] = []  # by layer and seat; that of an onlooker has no decision
        self.exact_tables: list[Cells] = []
        for at, layer in enumerate(form.forms):
            by_seat = {side.seat: side for side in layer.sides}
            self.sides.append([by_seat.get(seat) or Side(seat) for seat in (0, 1)])
            self.exact_tables.append(
                {
                    (cell[0] if 0 in by_seat else 0, cell[-1] if 1 in by_seat else 0): worth
                    for cell, worth in form.cells(at, 0, tuple(endless)).items()
                }
            )
        self.matrices = list(map(as_matrix, self.sides, self.exact_tables))
        self.scale, self.steps = form.scale, 0
        self.leak, self.figures = real(1), [0] * form.size

    def solve(self, leak: Any) -> None:
        """Go on to a lower chance to stop, and find the `figures` and both seats' `plays` there."""
        self.tables = [converted(cells, real, self.scale) for cells in self.exact_tables]
        goals = [leak]
        while goals:
            if self.converges(goals[-1]) or self.leak < SHORTEST_STEP * goals[-1]:
                self.leak = goals.pop()
            else:
                goals.append((self.leak * goals[-1]) ** 0.5)

    def converges(self, leak: Any) -> bool:
        keep, grid, figures = 1 - leak, int(10**6 / leak**2), self.figures
        least_error, least_step, idle = inf, inf, 0
        while idle < PATIENCE:
            self.steps += 1
            later = [keep * figure for figure in figures]
            rounds = (self.one_round(at, later, grid) for at in range(len(later)))
            values, *self.plays = zip(*rounds)
            if (error := distance(values, figures)) <= leak**2:
                self.figures = figures
                return True
            before, figures = figures, figures_of(self.tables, [*zip(*self.plays)], keep)
            step = distance(before, figures)
            idle = 0 if error < 0.9 * least_error or step < 0.9 * least_step else idle + 1
            least_error, least_step = min(least_error, error), min(least_step, step)
        return False

    def one_round(self, at: int, later: Vector, grid: int) -> tuple[Any, Vector, Vector]:
        """A layer's value and optimal weights, with its payoffs cut to multiples of 1/grid."""
        payoffs = {cell: int(grid * worth.at(later)) for cell, worth in self.tables[at].items()}
        if matrix := self.matrices[at]:
            value, *mixes, whole = small_matrix.solved([[payoffs[x] for x in r] for r in matrix])
            unit = 1 / real(whole)
            mine, theirs = ([1, *(share * unit for share in mix)] for mix in mixes)
            return value * unit / grid, mine, theirs
        first, second = self.sides[at]
        exact = {(mine, theirs): Q(x, grid) for (mine, theirs), x in payoffs.items() if x}
        program = maximin(first, second, exact)
        optimum = maximise(program, first_moves(first, second))
        found = weights_in(optimum, first), optimum.prices[: second.size]
        mine, theirs = ([*map(real, each)] for each in found)
        return real(optimum.x.get(first.size, 0)), mine, theirs

    def guarantee(self, seat: int, play: Play, leak: Any) -> Vector:
        """The figures if one seat keeps to its play, and the other finds its best reply.

        That is by policy iteration, from the other's optimal play.
        """
        keep, other, sign = 1 - leak, 1 - seat, 1 if seat else -1
        plays, has_changed = [*map(list, self.plays)], True
        plays[seat] = play
        while has_changed:
            figures, has_changed = figures_of(self.tables, [*zip(*plays)], keep), False
            later = [keep * figure for figure in figures]
            for at, cells in enumerate(self.tables):
                side, fixed = self.sides[at][other], plays[seat][at]
                gains = [0] * side.size
                for cell, worth in cells.items():
                    if weight := fixed[cell[seat]]:
                        gains[cell[other]] += sign * weight * worth.at(later)
                reply = side.best_weights(gains)
                if gains[0] > sign * figures[at] + leak**2:
                    plays[other][at], has_changed = reply, True
        return figures


def distance(one: Sequence[Any], other: Sequence[Any]) -> Any:
    return max(abs(a - b) for a, b in zip(one, other))


def as_matrix(sides: Sequence[Side], cells: Cells) -> list[list[tuple[int, int]]]:
    """A layer's cells row by row, if it is a plain matrix. Otherwise empty."""
    rows, columns = (range(1, side.size) or [0] for side in sides)
    matrix = [[(row, column) for column in columns] for row in rows]
    is_plain = all(len(side.branchings) < 2 for side in sides)
    return matrix if is_plain and cells.keys() == {x for row in matrix for x in row} else []
