"""The ladder of skill, as a table and a figure."""

from collections.abc import Sequence
from itertools import pairwise, repeat

from analysis.design.skill import Rung
from analysis.trials import Estimate
from formats.figures import Curves
from model.errors import listing
from model.game import Game
from model.numbers import ZERO, Q
from model.numerals import counted, decimal, percent
from repl.presenters.searched import ends_of, intervals_of
from repl.result import Result
from repl.terminal.layout import Block, Table, dim

UPSET = "against the level below"


def skill_shown(game: Game, rungs: Sequence[Rung]) -> Result:
    def short(x: Q) -> str:
        if game.chances:
            return percent(x, 0)
        return f"{float(x):z.2f}" if abs(x) < 10**9 else decimal(x)

    def figure(found: Estimate | None) -> str:
        if found is None:
            return ""
        mean, margin = short(found.mean), short(found.margin or ZERO)
        return mean if found.margin is None else f"{mean} ±{margin.removesuffix('%')}"

    is_alike = len({x.equal.mean for x in rungs}) == 1  # as with a constant sum
    equals = [[""], *([figure(x.equal)] for x in rungs)] if not is_alike else repeat([])
    rows = [
        [x.name, figure(x.upset), *equal, *map(figure, x.seats.values())]
        for x, equal in zip(rungs, equals)
    ]
    even = "and what an equal gets there"
    if is_alike:
        even = f"where an equal gets {short(rungs[0].equal.mean)}"
    about = (
        f"The {game.prize if game.chances else 'payoff'} of one player among those of the level "
        f"below, {even}; and of each seat if all play alike. A figure "
        f"with a ± is the mean of {counted(rungs[0].games, 'game')}, with its 95% margin."
    )
    clear = [x.name for below, x in pairwise(rungs) if x.upset and exceeds(x.upset, below.equal)]
    verdict = (
        f"Clearly better than the level below: {listing(clear, 'and')}."
        if clear
        else "No level is clearly better than the one below."
    )
    levels = [
        {
            "level": rung.name,
            "against_below": rung.upset and rung.upset.mean,
            "interval": rung.upset and ends_of(rung.upset),
            "among_equals": rung.equal.mean,
            "values": {player: each.mean for player, each in rung.seats.items()},
            "intervals": None if rung.is_exact else intervals_of(rung.seats),
        }
        for rung in rungs
    ]
    headings = "level", UPSET, *["an equal there"] * (not is_alike), *game.players
    blocks: list[Block] = [Table(headings, rows), verdict, dim(about)]
    return Result(
        {"levels": levels, "games": rungs[0].games}, blocks, lambda: skill_figure(game, rungs)
    )


def exceeds(one: Estimate, other: Estimate) -> bool:
    return one.mean - (one.margin or 0) > other.mean + (other.margin or 0)


def skill_figure(game: Game, rungs: Sequence[Rung]) -> Curves:
    scale, up = (100, f"{game.prize} (%)") if game.chances else (1, "payoff")
    lines: dict[str, list[Estimate | None]] = {f"one player {UPSET}": [x.upset for x in rungs]}
    lines |= {f"{name}, among equals": [x.seats[name] for x in rungs] for name in game.players}
    curves = {name: [x and float(scale * x.mean) for x in line] for name, line in lines.items()}
    margins = {
        name: [float(scale * ((x and x.margin) or 0)) for x in line] for name, line in lines.items()
    }
    return Curves(game.title, "level", up, [x.name for x in rungs], curves, None, margins)
