"""Sampled games, as a check on the exact value that anyone can follow."""

from collections import Counter
from random import Random
from typing import NamedTuple

from analysis.dealer import Dealer
from model.layer import Payoffs
from model.numbers import ZERO, Q, real
from model.numerals import whole
from model.progress import track
from model.strategy import Strategy

MOST_GAMES = 10_000_000
Z_95 = 1.96


class Estimate(NamedTuple):
    mean: Q
    margin: Q | None  # of a 95% confidence interval, by the normal approximation


def simulate(strategy: Strategy, games: int, random: Random) -> dict[str, Estimate]:
    game, dealer = strategy.game, Dealer(strategy, random)
    game.afford("simulating")
    games = whole(str(games), "the number of games", 1, MOST_GAMES)
    ends: Counter[Payoffs] = Counter()
    for _ in track(range(games), "Simulating", games):
        *_, last = dealer.deal()
        ends[last.won] += 1
    estimates = {}
    for player, name in enumerate(game.players):
        results = [(end[player], count) for end, count in ends.items()]
        mean = sum((won * count for won, count in results), ZERO) / games
        squares = sum(((won - mean) ** 2 * count for won, count in results), ZERO)
        margin = Q(Z_95 * real(squares / (games - 1) / games) ** 0.5) if games > 1 else None
        estimates[name] = Estimate(mean, margin)
    return estimates
