"""One game solved across the settings of one or two options."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from time import monotonic
from typing import NamedTuple

from analysis import workers
from analysis.balance import Balance, balance
from analysis.contest import Contest, contest
from analysis.trials import Estimate, Trials, usual_games
from games.variants import read_dial, varied
from model.errors import Invalid, MiaError, TooLarge, Unsolved
from model.game import Game, Recipe
from model.limits import SETTINGS
from model.numbers import ZERO, Q, total
from model.numerals import exact, in_decimals
from model.progress import track
from model.words import spell
from solve import solve
from solvers.search.strategy import Searching, plain_search
from verify import start_values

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
    estimates: Mapping[str, Estimate] = {}  # if the values come from playing
    games: int = 0  # that were played for those

    @property
    def setting(self) -> AxisValue | list[AxisValue]:
        return list(self.settings) if self.settings[1:] else self.settings[0]

    @property
    def spread(self) -> Q:
        return max(self.values.values()) - min(self.values.values())

    @property
    def doubt(self) -> Q:
        """How far the spread may be off, by the two widest margins."""
        return total(sorted(each.margin or ZERO for each in self.estimates.values())[-2:])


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
    cores = cores or workers.cores()

    def points() -> Iterator[Point]:
        start = monotonic()
        for done, settings in enumerate(waiting):
            left, each_takes = count - done, (monotonic() - start) / (done or 1)
            if (helpers := min(cores, left)) > 1 and left * each_takes > PATIENCE:
                for settings, point in workers.in_parallel(work, waiting[done:], helpers):
                    yield point or failed(options, settings, KILLED)
                return
            yield work(settings)

    return iter(track(points(), "Sweeping", count))


def survey_by_playing(
    strategy: Searching, axes: Sequence[Axis], games: int | None, seed: int, with_balance: bool
) -> Iterator[Point]:
    """Every setting is searched as hard as the strategy does, and played on the same seeds."""
    SETTINGS.check("a sweep", prod(len(axis.settings) for axis in axes))
    options, games = [axis.option for axis in axes], games or usual_games(strategy)
    for settings in product(*(axis.settings for axis in axes)):
        try:
            game = varied(strategy.game.recipe, dict(zip(options, settings)))
            trial = Trials(plain_search(strategy, game), games, seed, named(options, settings))
        except MiaError as error:
            yield failed(options, settings, error)
            continue
        found, counts = trial.values(), trial.balance() if with_balance else None
        point = Point(settings, {name: each.mean for name, each in found.items()})
        yield point._replace(
            chances=game.chances, balance=counts, estimates=found, games=trial.games
        )
        if trial.is_cut_short:
            raise KeyboardInterrupt


def named(options: Sequence[str], settings: tuple[AxisValue, ...]) -> str:
    return " ".join(f"{option}={setting}" for option, setting in zip(options, settings))


def solved(
    recipe: Recipe, options: Sequence[str], with_balance: bool, settings: tuple[AxisValue, ...]
) -> Point:
    try:
        strategy = solve(game := varied(recipe, dict(zip(options, settings))).listed())
        if strategy.missed:
            raise Unsolved("no equilibrium was found; 'solve' shows the nearest play")
        counts = balance(strategy) if with_balance else None
    except MiaError as error:
        return failed(options, settings, error)
    point = Point(settings, start_values(strategy), strategy.rounded, game.chances)
    return point._replace(contest=contest(strategy), balance=counts, within=strategy.within)


def failed(options: Sequence[str], settings: tuple[AxisValue, ...], error: MiaError) -> Point:
    return Point(settings, {}, error=type(error)(f"at {named(options, settings)}: {error}"))


def fairest(points: Sequence[Point]) -> Point:
    """The point whose values lie closest. A tie goes to the lowest number, or the first word."""

    def rank(point: Point) -> tuple[Q | int, ...]:
        return point.spread, *(0 if isinstance(each, str) else each for each in point.settings)

    return min((point for point in points if point.values), key=rank)


def candidates(points: Sequence[Point]) -> list[Point]:
    """The fairest, and any other that its intervals leave in the running."""
    best = fairest(points)
    others = (point for point in points if point.games and point is not best)
    return [best, *(x for x in others if x.spread - x.doubt <= best.spread + best.doubt)]


def all_players(points: Sequence[Point]) -> list[str]:
    """A sweep of `players` has more of them at some points."""
    return list(dict.fromkeys(player for point in points for player in point.values))


def sweep_rows(options: Sequence[str], points: Sequence[Point]) -> Iterator[list[str | Q]]:
    players = all_players(points)
    if any(point.estimates for point in points):
        kinds = " estimated", " margin"
        yield [*options, "games", *(name + kind for name in players for kind in kinds)]
        for point in points:
            figures = (x for each in point.estimates.values() for x in each)
            cells = ("" if x is None else f"{float(x):.6g}" for x in figures)
            yield [*point.settings, Q(point.games), *cells]
        return
    yield [*options, "rounded", *(name + kind for name in players for kind in ("", " decimal"))]
    for point in points:
        row: list[str | Q] = [*point.settings, "" if point.error else spell(point.rounded)]
        for value in point.values.values():
            row += value, in_decimals(value)
        yield row
