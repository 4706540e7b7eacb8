"""How much skill matters: a ladder from random play, through searches, up to optimal play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from analysis.design.optimal_moves import has_constant_sum
from analysis.trials import Estimate, Trials, usual_games
from model.game import Game
from model.layer import Decision, Mix, uniform
from model.limits import Need
from model.numbers import Q, total
from model.strategy import Strategy
from solvers.search.strategy import Manner, Searching, estimate
from verify import start_values

STEP = 8  # each search tries this many times as hard as the one below
MOST_GAMES = 1_000  # for one rung; the margin is then about 3% of the payoffs' range


class Rung(NamedTuple):
    name: str
    seats: dict[str, Estimate]  # if all play at this level
    upset: Estimate | None  # what one such player gets among those of the level below
    equal: Estimate  # what a player gets on average, if all play at this level
    games: int  # behind each figure that is not exact
    is_exact: bool  # whether `seats` is


def ladder(game: Game, optimal: Strategy | None, games: int | None, seed: int) -> Iterator[Rung]:
    """All the figures come from the same deals."""
    top = estimate(game)
    games = games or min(MOST_GAMES, max(20, usual_games(top) // 2))

    def at_random(at: Decision) -> Mix:
        return uniform(game.layer(at.layer).options(at.slot))

    levels = {"random": Manner(top.finder, (at_random,))}
    for effort in sorted({max(2, top.finder.effort // STEP**down) for down in range(3)}):
        levels[f"search {effort}"] = estimate(game, effort).manners[0]
    known = {}
    if optimal:
        name = "optimal" if has_constant_sum(optimal) else "equilibrium"
        levels[name], known[name] = Manner(None), optimal
        if game.affords(Need.OPTIONS) and game.is_quick:
            known["random"] = optimal.follow(at_random)

    def played(manners: Sequence[Manner], count: int, name: str) -> Trials:
        trial = Trials(Searching(game, manners, optimal), count, seed, name)
        if trial.is_cut_short:
            raise KeyboardInterrupt
        return trial

    seats, below = range(len(game.players)), None
    for name, manner in levels.items():
        if name in known:
            by_seat = {who: Estimate(x, None) for who, x in start_values(known[name]).items()}
            equal = Estimate(total(x.mean for x in by_seat.values()) / len(seats), None)
        else:
            trial, means = played([manner] * len(seats), games, name), Counter[Q]()
            for ends, count in trial.ends.items():
                means[total(ends) / len(seats)] += count
            by_seat, equal = trial.values(), Estimate.of(means, trial.errors)
        won = Counter[Q]()
        if below:
            for seat in seats:
                table = [manner if each == seat else below for each in seats]
                for ends, count in played(table, ceil(games / len(seats)), name).ends.items():
                    won[ends[seat]] += count
        yield Rung(name, by_seat, Estimate.of(won) if won else None, equal, games, name in known)
        below = manner
