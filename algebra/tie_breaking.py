"""Of all the optima of a large linear program, the best by a second measure; and so for its dual.

By complementary slackness, a solution is optimal just if it keeps at 0 all that optimal prices show
to be costly. So we maximise the second gains with those variables fixed. Likewise, prices are
optimal just if they leave no profit or loss on any variable that is in use. So we free those
variables, and take the prices for the second right-hand side.

HiGHS starts on the first program with a little of both second measures added. That optimum is
usually the one we want, so the later programs need few pivots.
"""

from collections.abc import Set

from algebra.highs import Variations
from algebra.linear_program import Program, Sign
from algebra.lu import Column
from algebra.simplex import Optimum, Simplex
from model.numbers import ZERO, Q

LITTLE = Q(1, 10**5)  # the weight of the second aim: slight, but above HiGHS's tolerance


def best_optimum(program: Program, gains: Column, right: Column, unlikely: Set[int]) -> Optimum:
    """Its `x` has the most of `gains`, and its `prices` put the lowest price on `right`.

    The search starts without the `unlikely` variables: columns at 0, and slacks of idle rows.
    """
    highs, width = Variations(program), len(program.columns) - program.height
    near = program._replace(gains=nudged(program.gains, gains), right=nudged(program.right, right))
    if unlikely:
        narrow = with_sign(near, Sign.NONE, {at for at in unlikely if at < width})
        highs.basis(with_sign(narrow, Sign.FREE, {at for at in unlikely if at >= width}))
        highs.basis(narrow)
    highs.basis(near, primal=bool(unlikely))
    first = (exact := Simplex(program, highs.basis(program))).run()
    fixed = with_sign(program, Sign.NONE, first.costly)._replace(gains=gains)
    x = exact.varied(fixed, highs.basis(fixed, primal=True)).run().x
    freed = with_sign(program, Sign.FREE, first.x.keys())._replace(right=scaled(right))
    return exact.varied(freed, highs.basis(freed)).run()._replace(x=x)


def with_sign(program: Program, sign: Sign, variables: Set[int]) -> Program:
    signs = [sign if at in variables else old for at, old in enumerate(program.signs)]
    return program._replace(signs=signs)


def scaled(line: Column) -> Column:
    largest = max(map(abs, line.values()), default=0) or 1
    return {at: x / largest for at, x in line.items() if x}


def nudged(line: Column, by: Column) -> Column:
    return {**line, **{at: line.get(at, ZERO) + LITTLE * x for at, x in scaled(by).items()}}
