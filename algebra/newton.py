"""Roots of a few smooth equations by Newton's method, in floats of any precision.

Newton's method replaces the equations by their tangents, and solves those. For x² = 2 it goes from
1.5 to 1.417 to 1.414216. Far from a root the step can overshoot, so there are two safer forms:
`descend` shortens the step until the error falls, and `follow` walks along a curve of roots.
"""

from collections.abc import Callable, Sequence
from typing import Any

Vector = list[Any]
Equations = Callable[[Vector], Vector]
# Given x and f(x): a function from the damping to the Newton step
DampedSteps = Callable[[Vector, Vector], Callable[[float], Vector]]

NUDGE = 1e-7  # for a slope by differences: about the root of a float's precision
MOST_DESCENTS = 40  # steps; after that a new start is the better bet
MOST_STEPS = 600  # along a curve


def slopes(equations: Equations, x: Vector, at_x: Vector, step: Any) -> list[Vector]:
    """The Jacobian by finite differences, as one column for each unknown."""
    nudged = (equations([*x[:i], x[i] + step, *x[i + 1 :]]) for i in range(len(x)))
    return [[(after - before) / step for after, before in zip(f, at_x)] for f in nudged]


def eliminate(rows: Sequence[Sequence[Any]], right: Vector, negligible: float) -> Vector:
    """An x with rows·x = right. Unknowns that the equations leave free are 0."""
    table = [[*row, value] for row, value in zip(rows, right)]
    spare, free, solved = set(range(len(table))), set(range(len(table[0]) - 1)), {}
    while spare and free:
        size, row, column = max((abs(table[i][j]), i, j) for i in spare for j in free)
        if size <= negligible:
            break
        lead = table[row] = [entry / table[row][column] for entry in table[row]]
        for at, other in enumerate(table):
            if at != row and (factor := other[column]):
                table[at] = [entry - factor * above for entry, above in zip(other, lead)]
        spare.remove(row)
        free.remove(column)
        solved[column] = row
    return [table[solved[j]][-1] if j in solved else 0 for j in range(len(table[0]) - 1)]


def dot(a: Vector, b: Vector) -> Any:
    return sum([x * y for x, y in zip(a, b)])


def damped_steps(equations: Equations, x: Vector, f: Vector) -> Callable[[float], Vector]:
    columns = slopes(equations, x, f, NUDGE)
    normal = [[dot(a, b) for b in columns] for a in columns]

    def step(shift: float) -> Vector:
        damped = [[*row[:i], row[i] + shift, *row[i + 1 :]] for i, row in enumerate(normal)]
        return eliminate(damped, [dot(column, f) for column in columns], 0)

    return step


def plain_steps(equations: Equations, nudge: Any, negligible: float) -> DampedSteps:
    """Undamped steps, for close to a root. Unknowns that the equations leave free do not move."""

    def steps(x: Vector, f: Vector) -> Callable[[float], Vector]:
        step = eliminate([*zip(*slopes(equations, x, f, nudge))], f, negligible)
        return lambda _: [type(old)(change) for old, change in zip(x, step)]

    return steps


def descend(
    equations: Equations, x: Vector, steps: DampedSteps | None = None, enough: Any = 1e-26
) -> tuple[Vector, Any]:
    """Newton's steps until the squared error is small `enough`. Returns x and that error.

    Unless other `steps` are given they are Levenberg and Marquardt's damped ones, which work from
    afar.
    """
    f, damping = equations(x), 0.1
    errors = [dot(f, f)]
    while len(errors) <= MOST_DESCENTS and errors[-1] > enough:
        if len(errors) > 6 and errors[-1] > 0.8 * errors[-6]:
            break  # stuck in a local minimum that is no root
        damped = steps(x, f) if steps else damped_steps(equations, x, f)
        for _ in range(8):
            step = damped(damping * min(1, errors[-1] ** 0.5))
            moved = [old - change for old, change in zip(x, step)]
            if dot(g := equations(moved), g) < errors[-1]:
                x, f, damping = moved, g, damping / 4
                errors.append(dot(f, f))
                break
            damping *= 6
        else:
            break
    return x, errors[-1]


def follow(equations: Equations, start: Vector, end: float, nudge: Any) -> Vector | None:
    """Follow the curve of roots from `start` until its last coordinate reaches `end`.

    There is one unknown more than there are equations. Each step goes along the tangent and
    then back onto the curve, so it can turn round where the last coordinate does.
    """
    x, tangent, step = start, [0] * (len(start) - 1) + [1], 0.5
    for _ in range(MOST_STEPS):
        if x[-1] >= end:
            return _settled(equations, x, nudge)
        rows = [*zip(*slopes(equations, x, at_x := equations(x), nudge)), tangent]
        tangent = eliminate(rows, [0] * len(at_x) + [1], 0)
        rows[-1] = tangent = [part / dot(tangent, tangent) ** 0.5 for part in tangent]
        while (ahead := _corrected(equations, rows, x, step)) is None:
            if (step := step / 2) < 1e-6:
                return None
        x, step = ahead, min(1.5 * step, 4)
    return None


def _settled(equations: Equations, x: Vector, nudge: Any) -> Vector:
    """The root with the same last coordinate. The corrections on the way only served to go on."""

    def at_the_end(others: Vector) -> Vector:
        return equations([*others, x[-1]])

    steps = plain_steps(at_the_end, nudge, 0)
    return [*descend(at_the_end, x[:-1], steps, nudge**2)[0], x[-1]]


def _corrected(equations: Equations, rows: list[Any], x: Vector, step: float) -> Vector | None:
    """The root a step ahead, if corrections by the old slopes shrink fast enough to trust."""
    x, allowed = [old + step * part for old, part in zip(x, rows[-1])], step / 3
    while allowed > 1e-7:
        change = eliminate(rows, [*equations(x), 0], 0)
        if (size := dot(change, change) ** 0.5) > allowed:
            return None
        x, allowed = [old - part for old, part in zip(x, change)], size / 2
    return x
