"""Roots of a few smooth equations, in floats of any precision."""

from collections.abc import Callable, Sequence
from typing import Any

Vector = list[Any]
Equations = Callable[[Vector], Vector]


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


def descend(equations: Equations, x: Vector, steps: int) -> tuple[Vector, float]:
    """Levenberg and Marquardt's damped Newton steps, from afar. Returns x and its squared error."""
    f, damping = equations(x), 0.1
    errors = [dot(f, f)]
    while len(errors) <= steps and errors[-1] > 1e-26:
        if len(errors) > 6 and errors[-1] > 0.8 * errors[-6]:
            break  # stuck in a hollow that holds no root
        columns = slopes(equations, x, f, 1e-7)
        normal = [[dot(a, b) for b in columns] for a in columns]
        for _ in range(8):
            shift = damping * min(1, errors[-1] ** 0.5)
            damped = [[*row[:i], row[i] + shift, *row[i + 1 :]] for i, row in enumerate(normal)]
            step = eliminate(damped, [dot(column, f) for column in columns], 0)
            moved = [old - change for old, change in zip(x, step)]
            if dot(g := equations(moved), g) < errors[-1]:
                x, f, damping = moved, g, damping / 4
                errors.append(dot(f, f))
                break
            damping *= 6
        else:
            break
    return x, errors[-1]
