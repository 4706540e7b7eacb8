"""Sampled games, as a check on the exact value that anyone can follow."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from analysis.dealer import MOST_KEPT, Dealer
from analysis.learning.adapting import Adapter, Response
from analysis.learning.observations import observe
from model.game import Game
from model.layer import Payoffs
from model.numbers import Q, real, total
from model.numerals import whole
from model.progress import track
from model.strategy import Strategy
from verify import values_of

MOST_GAMES = 10_000_000
Z_95 = 1.96


class Estimate(NamedTuple):
    mean: Q
    margin: Q | None  # of a 95% confidence interval, by the normal approximation


def simulate(strategy: Strategy, games: int, random: Random) -> dict[str, Estimate]:
    strategy.game.afford("simulating")
    dealer = dealer_for(strategy, random)
    return estimates(strategy.game, Counter(dealer.result() for _ in each_of(games)))


def dealer_for(strategy: Strategy, random: Random) -> Dealer:
    """A dealer at whose table everyone follows the strategy."""
    agent = lru_cache(MOST_KEPT)(strategy.mix)
    return Dealer(strategy.game, [agent] * len(strategy.game.players), random)


def simulate_learning(
    strategy: Strategy, games: int, random: Random, adapter: Adapter
) -> tuple[dict[str, Estimate], dict[str, Q]]:
    """One player learns between games. Also returns the mean exact value of the play in use."""
    game, ends, uses = strategy.game, Counter[Payoffs](), Counter[Payoffs]()

    @lru_cache(200)
    def table(response: Response) -> tuple[Dealer, Payoffs]:
        in_use = response.against(strategy)
        return dealer_for(in_use, random), values_of(in_use)[game.start]

    for _ in each_of(games):
        dealer, values = table(adapter.response())
        for moment in dealer.deal():
            if moment.onward and adapter.player in moment.place.seating:
                adapter.learner.learn([observe(game, moment.place, moment.past, adapter.player)])
        ends[moment.won] += 1
        uses[values] += 1
    return estimates(game, ends), {name: each.mean for name, each in estimates(game, uses).items()}


def each_of(games: int) -> Iterable[int]:
    games = whole(str(games), "the number of games", 1, MOST_GAMES)
    return track(range(games), "Simulating", games)


def estimates(game: Game, ends: Counter[Payoffs]) -> dict[str, Estimate]:
    games, found = ends.total(), {}
    for player, name in enumerate(game.players):
        mean = total(won[player] * count for won, count in ends.items()) / games
        squares = sum(real(won[player] - mean) ** 2 * count for won, count in ends.items())
        margin = Q(Z_95 * (squares / (games - 1) / games) ** 0.5) if games > 1 else None
        found[name] = Estimate(mean, margin)
    return found
