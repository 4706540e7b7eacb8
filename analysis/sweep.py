"""One game solved across a range of one option."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.catalogue import read_dial, tuned
from model.errors import Invalid, TooLarge, located
from model.game import Game
from model.numbers import Q
from model.numerals import exact, in_decimals
from model.progress import track
from model.words import spell
from solve import solve
from verify import values_of

MOST_SETTINGS = 1_000


class Point(NamedTuple):
    setting: Q
    values: dict[str, Q]
    rounded: bool

    @property
    def spread(self) -> Q:
        return max(self.values.values()) - min(self.values.values())


def sweep(game: Game, dial: str, first: Q, last: Q, step: Q | None = None) -> list[Point]:
    """Both ends are included, even if the last step is then a short one."""
    dial, first, last = read_dial(game, str(dial)), exact(first), exact(last)
    step = game.dials[dial] if step is None else abs(exact(step))
    if not step:
        raise Invalid("a step of 0 gets nowhere; give a larger one")

    def variant(setting: Q) -> Game:
        with located(f"at {dial}={setting}"):
            return tuned(game, dial, setting)

    for setting in first, last:  # refuse a bad range before any work
        variant(setting)
    steps = -(-abs(last - first) // step)
    if steps >= MOST_SETTINGS:
        raise TooLarge(f"a sweep may have {MOST_SETTINGS:,} settings; take a larger step")
    step = step if last > first else -step
    settings = [*(first + step * at for at in range(steps)), last]

    return [_solved(at, variant(at)) for at in track(settings, "Sweeping", len(settings))]


def _solved(setting: Q, game: Game) -> Point:
    strategy = solve(game)
    return Point(
        setting, dict(zip(game.players, values_of(strategy)[game.start])), strategy.rounded
    )


def fairest(points: Sequence[Point]) -> Point:
    return min(points, key=lambda point: (point.spread, point.setting))


def all_players(points: Sequence[Point]) -> list[str]:
    """A sweep of `players` has more of them at some points."""
    return max((list(point.values) for point in points), key=len)


def sweep_rows(dial: str, points: Sequence[Point]) -> Iterator[list[str | Q]]:
    players = all_players(points)
    yield [dial, "rounded", *(name + kind for name in players for kind in ("", " decimal"))]
    for setting, values, rounded in points:
        row: list[str | Q] = [setting, spell(rounded)]
        for value in values.values():
            row += value, in_decimals(value)
        yield row
