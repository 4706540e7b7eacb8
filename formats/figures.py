"""Figures as plain data. `formats.drawing` turns them into files."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from model.numbers import ONE, ZERO, Q

FORMATS = ("svg", "png", "pdf")


def unit_of(values: Iterable[Q]) -> tuple[Q, str]:
    """What to divide by so that the values fit in floats, and how an axis then says so."""
    largest = max(map(abs, values), default=ZERO)
    power = len(str(largest.numerator)) - len(str(largest.denominator))
    return (Q(10) ** power, f" (× 1e{power})") if abs(power) > 100 else (ONE, "")


class Curves(NamedTuple):
    title: str
    across: str
    up: str
    points: Sequence[float] | Sequence[str]
    curves: Mapping[str, Sequence[float | None]]
    marked: int | None  # the point that is fairest
    margins: Mapping[str, Sequence[float]] | None = None  # of the curves, if they are estimates


class Heat(NamedTuple):
    title: str
    across: str
    down: str
    scale: str
    columns: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[Sequence[tuple[float | None, str]]]  # a shade and a text
    centre: float | None = None  # the shade of a fair game, if there is one


class Bars(NamedTuple):
    """Each bar is shared out among named parts."""

    title: str
    along: str
    down: str
    bars: Mapping[str, Mapping[str, float]]


class Branch(NamedTuple):
    """A node of a tree, in a list with each parent before its children."""

    parent: int | None
    move: str  # that leads here, with its chance
    text: str  # who moves here, or what is paid
    information_set: int | None = None
    weight: float | None = None  # the chance of the move, if the solution is shown


class Diagram(NamedTuple):
    title: str
    nodes: Sequence[Branch]
    players: str  # in the order of the payoffs


class Grid(NamedTuple):
    """A game's table."""

    title: str
    across: str
    down: str
    columns: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[Sequence[tuple[str, bool]]]  # a text, and whether it stands out


class Square(NamedTuple):
    """Paths through the unit square, and points on it that stand out."""

    title: str
    across: str
    up: str
    paths: Mapping[str, Sequence[tuple[float, float]]]  # an empty one fills the square
    points: Sequence[tuple[float, float]]


Figure = Curves | Heat | Bars | Diagram | Grid | Square
