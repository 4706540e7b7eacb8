"""What a search has found, and figures that come from playing."""

from collections.abc import Mapping
from typing import Any

from analysis.explain import explain
from analysis.searched import finding_at, rounded
from analysis.trials import Estimate, Trials
from dialogues.follower import Follower
from dialogues.live import LiveFollower
from model.game import Game
from model.layer import Decision, Place
from model.numbers import ZERO
from model.numerals import counted, decimal, percent
from model.strategy import Strategy
from repl.presenters.plain import Presenter
from repl.result import Result
from repl.terminal.layout import Cell, Table, bold

INTERVAL = "95% interval"


class LivePresenter(Presenter):
    def follower(self, player: int) -> Follower[Any]:
        return LiveFollower(self.game, player)


def ends_of(found: Estimate) -> list[float | str] | None:
    """An interval for JSON."""
    ends = found.interval
    return ends and [float(end) if abs(end) < 10**300 else decimal(end) for end in ends]


def intervals_of(found: Mapping[str, Estimate]) -> dict[str, list[float | str] | None]:
    return {name: ends_of(each) for name, each in found.items()}


def interval_in_words(game: Game, found: Estimate) -> str:
    return "all alike" if found.margin == 0 else " to ".join(map(game.amount, found.interval or ()))


def played_values(game: Game, trial: Trials) -> Result:
    found = trial.values()
    rows = [[name, game.amount(x.mean), interval_in_words(game, x)] for name, x in found.items()]
    means = {name: each.mean for name, each in found.items()}
    data = {"values": means, "intervals": intervals_of(found), "games": trial.games}
    return Result(
        data, [Table(("player", f"mean of {counted(trial.games, 'game')}", INTERVAL), rows)]
    )


def search_explained(strategy: Strategy, place: Place, decision: Decision) -> Result:
    game, found = strategy.game, finding_at(strategy, place, decision)
    mix, why = strategy.mix(place, decision), explain(strategy, decision, place).reasons
    rows: list[list[Cell]] = []
    intervals = {}
    for move, (mean, margin, playouts) in found.prospects.items():
        name = game.spoken(decision, move)
        figure = Estimate(rounded(mean), None if margin is None else rounded(margin))
        intervals[game.name(move)] = ends_of(figure)
        played = [bold(name) if move in mix else name, percent(mix.get(move, ZERO))]
        spread = [interval_in_words(game, figure), f"{playouts:,}"] if playouts else ["", ""]
        spread = [] if found.is_pooled else spread
        rows.append([*played, game.amount(figure.mean), *spread])
    if mix != found.mix:
        why.append("This player does not follow the search here.")
    if rows and not (found.is_pooled or found.reasons):
        why.append("These are means of playouts, in which play is mostly random.")
    headings = ("option", "played", "payoff", INTERVAL, "playouts")[: len(rows[0]) if rows else 0]
    return Result({"why": why, "intervals": intervals}, [Table(headings, rows), " ".join(why)])
