"""Sampled games, as a check on the exact value that anyone can follow."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random

from analysis.dealer import MOST_KEPT, Dealer
from analysis.learning.adapting import Adapter, Response
from analysis.learning.observations import observe
from analysis.trials import Estimate, Trials, estimates
from model.layer import Payoffs
from model.numbers import Q
from model.numerals import whole
from model.progress import track
from model.strategy import Strategy
from solvers.search.strategy import Searching
from verify import values_of

MOST_GAMES = 10_000_000  # several minutes of Mia


def simulate(strategy: Strategy, games: int, random: Random) -> dict[str, Estimate]:
    if isinstance(strategy, Searching):
        return Trials(strategy, games, random.getrandbits(32)).values()
    strategy.game.afford("simulating")
    dealer = dealer_for(strategy, random)
    return estimates(strategy.game.players, Counter(dealer.result() for _ in each_of(games)))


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
    return estimates(game.players, ends), {
        name: each.mean for name, each in estimates(game.players, uses).items()
    }


def each_of(games: int) -> Iterable[int]:
    games = whole(str(games), "the number of games", 1, MOST_GAMES)
    return track(range(games), "Simulating", games)
