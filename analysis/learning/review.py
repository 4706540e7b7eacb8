"""What a record says of one player: their frequencies, the habit that fits, and its price."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import sqrt
from operator import add, mul
from typing import NamedTuple

from analysis.learning.learner import Fit, Learner
from analysis.learning.observations import Move, Observation
from model.behaviour import Trait
from model.layer import Decision, Mix
from model.mixes import distance
from model.numbers import Z_95, ZERO, Q
from model.words import plain
from verify import values_of, verify

ENOUGH_ROUNDS = 10  # with fewer, the intervals say next to nothing
LIKELY = 0.05  # of the likeliest habit's weight; an interval must allow for any habit with more


class Frequency(NamedTuple):
    """How often a player showed a trait, such as calling, beside how often they should have.

    Where moves or dice stayed hidden, the counts are estimates under the habits that fit.
    """

    trait: Trait
    chances: float  # the number of opportunities to show the trait
    times: float
    right: float  # the times that equilibrium play expects with the same chances
    interval: tuple[float, float]  # for the share, at about 95 %
    estimated: bool

    @property
    def is_off(self) -> bool:
        return not self.interval[0] <= self.right / self.chances <= self.interval[1]

    @property
    def surprise(self) -> float:
        return abs(self.times - self.right) / sqrt(self.chances)


class Leak(NamedTuple):
    decision: Decision
    played: Mix
    right: Mix


class Review:
    def __init__(self, learner: Learner, name: str) -> None:
        self.learner, self.name = learner, name
        self.habits, self.game = learner.habits, learner.habits.game
        self.fits = learner.fits(name)
        self.faced: Counter[Decision] = Counter()
        self.frequencies = [
            each for trait in self.game.traits() if (each := self._frequency(trait))
        ]

    def _frequency(self, trait: Trait) -> Frequency | None:
        chances = right = mean = fewest = most = 0.0
        estimated = False
        for family, weights in enumerate(self.learner.weights(self.name)):
            times = [0.0] * len(weights)  # if the player has that habit
            for (_, at, option), counts in self._moves(family):
                if (shown := trait.shows(at, option)) is None:
                    continue
                count = sum(map(mul, counts, weights))
                usual = sum(p for o, p in self.habits.equilibrium[at].items() if trait.shows(at, o))
                chances, right = chances + count, right + count * float(usual)
                self.faced[at] += round(100 * count)
                if shown:
                    times = list(map(add, times, counts))
            likely = [x for x, weight in zip(times, weights) if weight >= LIKELY * max(weights)]
            mean += sum(map(mul, times, weights))
            fewest, most = fewest + min(likely), most + max(likely)
            estimated |= max(times) - min(times) > 1e-6
        if chances < 0.5:
            return None
        interval = wilson(fewest, chances)[0], wilson(most, chances)[1]
        return Frequency(trait, chances, mean, right, interval, estimated)

    def _moves(self, family: int) -> Iterator[tuple[Move, list[float]]]:
        """Each move that the player may have made, and how often they did under each habit."""
        covers = self.habits.families[family].covers
        for (observation, seat), repeats in self._sightings.items():
            explained = self.habits.explained(observation, seat, family)
            totals = [sum(column) for column in zip(*(row for _, row in explained))]
            for course, row in explained:
                counts = [repeats * chance / total for chance, total in zip(row, totals)]
                for move in course.moves:
                    if move.seat == seat and covers(move.decision):
                        yield move, counts

    @cached_property
    def _sightings(self) -> Counter[tuple[Observation, int]]:
        return Counter(
            (observation._replace(players=()), seat)
            for observation in self.learner.evidence
            for seat, name in observation.seats()
            if plain(name) == plain(self.name)
        )

    def flaws(self) -> list[Fit]:
        return [fit for fit in self.fits if fit.habit]

    def gives_away(self, fits: Sequence[Fit]) -> Q | None:
        """The most that another player gains over equilibrium against these habits, if known."""
        game, equilibrium = self.game, self.habits.equilibrium
        if equilibrium.estimated:
            return None
        habitual = equilibrium.follow(self.learner.rule(fits), self.name)
        bests = verify(game, habitual).bests[game.start]
        gains = zip(game.players, bests, values_of(equilibrium)[game.start])
        return max((best - due for name, best, due in gains if name != self.name), default=ZERO)

    def leaks(self) -> Iterator[Leak]:
        """Where the fitted habits differ from equilibrium play, by distance times frequency."""
        rule, equilibrium = self.learner.rule(self.fits), self.habits.equilibrium
        leaks = [Leak(at, rule.adjust(at, {}) or {}, equilibrium[at]) for at in self.faced]

        def size(leak: Leak) -> Q:
            return self.faced[leak.decision] * distance(leak.played, leak.right)

        return filter(size, sorted(leaks, key=size, reverse=True))


def wilson(times: float, chances: float) -> tuple[float, float]:
    """The Wilson score interval, at 95%, for a share of `times` out of `chances`."""
    share, spread = min(times / chances, 1.0), Z_95**2 / chances
    middle, half = share + spread / 2, sqrt(spread * share * (1 - share) + spread**2 / 4)
    return max((middle - half) / (1 + spread), 0.0), min((middle + half) / (1 + spread), 1.0)
