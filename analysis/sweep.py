"""One game solved across the settings of one or two options."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import prod
from time import monotonic
from typing import NamedTuple

from analysis.balance import Balance, balance
from analysis.contest import Contest, contest
from games.variants import read_dial, varied
from model.errors import Invalid, MiaError, TooLarge, Unsolved
from model.game import Game, Recipe
from model.limits import SETTINGS
from model.numbers import Q
from model.numerals import exact, in_decimals
from model.progress import track
from model.words import spell
from solve import solve
from verify import values_of

PATIENCE = 1.0  # other cores are started once the rest is expected to take this many seconds

KILLED = TooLarge("its process was killed, perhaps for lack of memory; try smaller settings")

AxisValue = Q | str


class Axis(NamedTuple):
    option: str
    settings: Sequence[AxisValue]


class Point(NamedTuple):
    settings: tuple[AxisValue, ...]  # one for each axis
    values: dict[str, Q]  # empty if it failed
    rounded: bool = False
    chances: bool = False  # whether the values are chances to win
    error: MiaError | None = None
    contest: Contest = Contest()
    balance: Balance | None = None  # if it was asked for
    within: Q | None = None  # if it was only solved to this gap

    @property
    def setting(self) -> AxisValue | list[AxisValue]:
        return list(self.settings) if self.settings[1:] else self.settings[0]

    @property
    def spread(self) -> Q:
        return max(self.values.values()) - min(self.values.values())


def span(game: Game, dial: str, first: Q, last: Q, step: Q | None = None) -> Axis:
    """Both ends are included, even if the last step is then a short one."""
    dial, first, last = read_dial(game, str(dial)), exact(first), exact(last)
    step = game.dials[dial] if step is None else abs(exact(step))
    if not step:
        raise Invalid("a step of 0 gets nowhere; give a larger one")
    steps = -(-abs(last - first) // step)
    if steps >= SETTINGS.most:
        varied(game.recipe, {dial: last})  # a range that is out of bounds says so first
    SETTINGS.check("a sweep", steps + 1)
    step = step if last > first else -step
    return Axis(dial, [*(first + step * at for at in range(steps)), last])


def sweep(game: Game, dial: str, first: Q, last: Q, step: Q | None = None) -> list[Point]:
    """Across one numeric option. The first setting that fails raises its error."""
    found = []
    for point in survey(game, [span(game, dial, first, last, step)], cores=1):
        if point.error:
            raise point.error
        found.append(point)
    return found


def survey(
    game: Game, axes: Sequence[Axis], cores: int | None = None, with_balance: bool = False
) -> Iterator[Point]:
    """Every combination of settings, as each is done."""
    SETTINGS.check("a sweep", count := prod(len(axis.settings) for axis in axes))
    work = partial(solved, game.recipe, options := [axis.option for axis in axes], with_balance)
    waiting = list(product(*(axis.settings for axis in axes)))
    cores = cores or os.cpu_count() or 1

    def points() -> Iterator[Point]:
        start = monotonic()
        for done, settings in enumerate(waiting):
            left, each_takes = count - done, (monotonic() - start) / (done or 1)
            if (workers := min(cores, left)) > 1 and left * each_takes > PATIENCE:
                from analysis.workers import in_parallel

                for settings, point in in_parallel(work, waiting[done:], workers):
                    yield point or failed(options, settings, KILLED)
                return
            yield work(settings)

    return iter(track(points(), "Sweeping", count))


def solved(
    recipe: Recipe, options: Sequence[str], with_balance: bool, settings: tuple[AxisValue, ...]
) -> Point:
    try:
        strategy = solve(game := varied(recipe, dict(zip(options, settings))))
        if strategy.missed:
            raise Unsolved("no equilibrium was found; 'solve' shows the nearest play")
        counts = balance(strategy) if with_balance else None
    except MiaError as error:
        return failed(options, settings, error)
    values = dict(zip(game.players, values_of(strategy)[game.start]))
    return Point(
        settings,
        values,
        strategy.rounded,
        game.chances,
        None,
        contest(strategy),
        counts,
        strategy.within,
    )


def failed(options: Sequence[str], settings: tuple[AxisValue, ...], error: MiaError) -> Point:
    place = " ".join(f"{option}={setting}" for option, setting in zip(options, settings))
    return Point(settings, {}, error=type(error)(f"at {place}: {error}"))


def fairest(points: Sequence[Point]) -> Point:
    """The point whose values lie closest. A tie goes to the lowest number, or the first word."""

    def rank(point: Point) -> tuple[Q | int, ...]:
        return point.spread, *(0 if isinstance(each, str) else each for each in point.settings)

    return min((point for point in points if point.values), key=rank)


def all_players(points: Sequence[Point]) -> list[str]:
    """A sweep of `players` has more of them at some points."""
    return list(dict.fromkeys(player for point in points for player in point.values))


def sweep_rows(options: Sequence[str], points: Sequence[Point]) -> Iterator[list[str | Q]]:
    players = all_players(points)
    yield [*options, "rounded", *(name + kind for name in players for kind in ("", " decimal"))]
    for point in points:
        row: list[str | Q] = [*point.settings, "" if point.error else spell(point.rounded)]
        for value in point.values.values():
            row += value, in_decimals(value)
        yield row
