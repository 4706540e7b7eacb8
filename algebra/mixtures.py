"""Two small linear programs whose unknown is a probability distribution x."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.linear_program import Program, Sign
from algebra.lu import Column
from algebra.simplex import Optimum, maximise
from model.numbers import ONE, ZERO, Q

Rows = Sequence[Sequence[Q]]


class Maximin(NamedTuple):
    value: Q
    x: list[Q]  # every row · x is at least the value
    y: list[Q]  # weights of the rows under which no x gets more, which proves it the best


def maximin(rows: Rows) -> Maximin:
    """The x for which the least row · x is highest. For [[3, 1], [0, 2]] that is (1/4, 3/4)."""
    width, scale = len(rows[0]), max(abs(entry) for row in rows for entry in row) or ONE
    columns = [*_columns([[entry / scale for entry in row] for row in rows], width)]
    columns.append(dict.fromkeys(range(len(rows)), ONE))
    optimum = _maximised(columns, [*[Sign.PLUS] * width, Sign.FREE], {width: ONE}, len(rows))
    x = [optimum.x.get(at, ZERO) for at in range(width)]
    return Maximin(optimum.x.get(width, ZERO) * scale, x, optimum.prices[: len(rows)])


def best_mixture(gains: Sequence[Q], rows: Rows) -> list[Q]:
    """The x with the highest gains · x, among those with no row · x below 0. One must exist."""
    scaled = [[entry / most for entry in row] for row in rows if (most := max(map(abs, row)))]
    columns, signs = [*_columns(scaled, len(gains))], [Sign.PLUS] * len(gains)
    optimum = _maximised(columns, signs, dict(enumerate(gains)), len(scaled))
    return [optimum.x.get(at, ZERO) for at in range(len(gains))]


def _columns(rows: Rows, width: int) -> Iterator[Column]:
    """The columns of x. Each row sets its slack to row · x, and one more makes the x sum to 1."""
    for at in range(width):
        yield {**{number: -row[at] for number, row in enumerate(rows) if row[at]}, len(rows): ONE}


def _maximised(columns: list[Column], signs: list[Sign], gains: Column, last: int) -> Optimum:
    units: list[Column] = [{row: ONE} for row in range(last + 1)]
    signs = [*signs, *[Sign.PLUS] * last, Sign.NONE]
    program = Program(columns + units, signs, gains, {last: ONE}, last + 1)
    return maximise(program, [*range(len(columns), len(columns) + last), 0])
