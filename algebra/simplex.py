"""An exact linear program, by the revised simplex method.

A basis picks one variable for each row; the others are 0. The basis is optimal if its solution is
feasible and no other variable is worth raising. To maximise 2x + y with x + y = 1, try the basis
{y}. Raising x by 1 costs one y and so gains 2 - 1, and x enters. With the basis {x} nothing gains
any more.

For a large program HiGHS proposes the basis. That is nearly always optimal, and one exact solve
proves so. Where floats have misled, exact pivots go on from there: first to a feasible basis, then
to the best. After a pivot that gains nothing we use Bland's rule, which cannot circle.
"""

from collections.abc import Sequence
from typing import NamedTuple

from algebra.linear_program import Program, Sign
from algebra.lu import Factors
from model.errors import TooLarge
from model.numbers import ONE, ZERO, Q

SMALL = 40  # rows; up to here exact pivots are quicker than calling HiGHS
MOST_WORK = 100_000_000  # pivots times entries, which takes a minute or two
MOST_EXCHANGES = 40  # before the basis is factored anew


class Optimum(NamedTuple):
    basis: list[int]
    x: dict[int, Q]  # the variables that are not 0
    prices: list[Q]  # of the rows
    costly: set[int]  # the variables that are 0 in every optimum, as raising them loses


def maximise(program: Program, basis: Sequence[int], *, feasible: bool = False) -> Optimum:
    """The program must have an optimum. The basis is only where the search begins."""
    if program.height > SMALL:
        from algebra.highs import proposed_basis

        basis = proposed_basis(program, basis if feasible else ()) or basis
    return Simplex(program, basis).run()


class Simplex:
    def __init__(self, program: Program, basis: Sequence[int]) -> None:
        self.program, self.basis = program, list(basis)
        self.factor()

    def factor(self) -> None:
        columns, _, _, right, height = self.program
        self.factors = Factors([columns[variable] for variable in self.basis])
        for at, row in self.factors.repairs.items():
            self.basis[at] = len(columns) - height + row
        self.x = self.factors.solve(right)

    def varied(self, program: Program, basis: Sequence[int]) -> "Simplex":
        """Go on with a program that has the same columns. The same basis keeps its factors."""
        self.program = program
        if set(basis) == set(self.basis):
            self.basis, self.x = list(self.basis), self.factors.solve(program.right)
        else:
            self.basis = list(basis)
            self.factor()
        return self

    def run(self) -> Optimum:
        stalled = False
        for _ in range(MOST_WORK // sum(map(len, self.program.columns)) + 1):
            faults = self.faults()
            prices, gains = self.reduced_gains(faults)
            signs = self.program.signs
            gainful = [v for v, gain in gains.items() if gain > 0 or signs[v] is Sign.FREE]
            if not gainful:
                assert not any(faults), "the program has no solution"
                x = {variable: x for variable, x in zip(self.basis, self.x) if x}
                return Optimum(self.basis, x, prices, set(gains))
            entering = gainful[0] if stalled else max(gainful, key=lambda v: abs(gains[v]))
            stalled = not self.pivot(entering, upwards=gains[entering] > 0)
        raise TooLarge("floats cannot steer this linear program; use payoffs of more equal sizes")

    def faults(self) -> list[Q]:
        """For each basic variable: 1 if it must rise to be feasible, -1 if it must fall, else 0."""
        signs, faults = self.program.signs, [ZERO] * len(self.basis)
        for at, (variable, x) in enumerate(zip(self.basis, self.x)):
            if x and (sign := signs[variable]) is not Sign.FREE:
                if x < 0:
                    faults[at] = ONE
                elif sign is Sign.NONE:
                    faults[at] = -ONE
        return faults

    def reduced_gains(self, faults: Sequence[Q]) -> tuple[list[Q], dict[int, Q]]:
        """The rows' prices, and what raising each variable outside the basis gains, if not 0.

        While there are faults, the gain is in feasibility (phase one), not in the objective.
        """
        columns, signs, gains, _, _ = self.program
        gains, basic = {} if any(faults) else gains, set(self.basis)
        wanted = faults if any(faults) else [gains.get(variable, ZERO) for variable in self.basis]
        prices, reduced = self.factors.solve_transposed(wanted), {}
        for variable, column in enumerate(columns):
            if variable not in basic and signs[variable] is not Sign.NONE:
                gain = gains.get(variable, ZERO)
                for row, entry in column.items():
                    if price := prices[row]:
                        gain -= price * entry
                if gain:
                    reduced[variable] = gain
        return prices, reduced

    def pivot(self, entering: int, upwards: bool) -> Q:
        """Move a variable until a basic one comes to 0, exchange the two, and say how far."""
        column, limits = self.factors.solve(self.program.columns[entering]), []
        for at, (variable, x, entry) in enumerate(zip(self.basis, self.x, column)):
            if entry and (sign := self.program.signs[variable]) is not Sign.FREE:
                falling = (entry > 0) == upwards
                # It limits the step if it moves towards 0, or is at 0 and may not move that way.
                if ((x > 0) == falling) if x else (falling or sign is Sign.NONE):
                    limits.append((abs(x / entry), variable, at))
        distance, _, at = min(limits)
        step = distance if upwards else -distance
        if step:
            self.x = [x - step * entry if entry else x for x, entry in zip(self.x, column)]
        self.basis[at], self.x[at] = entering, step
        self.factors.exchange(at, column)
        if len(self.factors.exchanges) > MOST_EXCHANGES:
            self.factor()
        return distance
