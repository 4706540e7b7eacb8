"""Which habit explains a player's moves, by Bayes' rule.

Each family of habits has a weight for equilibrium play and for each of its members. An observation
multiplies a weight by the chance of what was seen under that habit, summed over all that stayed
hidden. Every habit is blurred by a small chance of a slip, so that one odd move rules nothing out.
The weights are floats: they choose a strategy, and are no part of any value.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from math import isclose, prod
from typing import NamedTuple

from analysis.learning.observations import Course, Move, Observation, courses
from model.behaviour import Family, Tendency
from model.habits import read_habits
from model.layer import Decision, Key, Mix, Plan
from model.strategy import Strategy
from model.words import Words, plain

EQUILIBRIUM = 0.8  # the weight of equilibrium play before any evidence
SLIP = 0.02  # the chance of a random move, so that one odd move rules out no habit
TINY = 1e-300  # keeps a weight from rounding to 0, from which it could never recover
DRIFT = 0.002  # the chance, with each piece of evidence, that a player has taken up another habit

HabitWeights = Sequence[float]  # by habit, with equilibrium play first


class Fit(NamedTuple):
    family: int
    habit: str | None  # None for equilibrium play
    certainty: float  # the total weight of its kind, and of habits that fit the evidence as well


class HabitModel:
    """What each habit plays, and how well it explains an observation."""

    def __init__(self, equilibrium: Strategy) -> None:
        self.equilibrium, self.game = equilibrium, equilibrium.game
        self.families: Sequence[Family] = self.game.families()
        self.rules = [[self.rule(name) for name in family.habits] for family in self.families]
        self.plan: Callable[[Key], Plan] = cache(
            lambda key: self.game.evened(key, equilibrium.plans[key])
        )
        self.mix = lru_cache(500_000)(self._mix)
        self.likelihoods = lru_cache(50_000)(self._likelihoods)

    def rule(self, habit: str) -> Tendency:
        return read_habits(self.game, Words.of(habit))[1]

    def prior(self, family: int) -> HabitWeights:
        """Each kind of habit gets an equal weight, split evenly among its degrees."""
        kinds = list(map(kind_of, self.families[family].habits))
        return [
            EQUILIBRIUM,
            *((1 - EQUILIBRIUM) / len(set(kinds)) / kinds.count(kind) for kind in kinds),
        ]

    def _mix(self, family: int, habit: int, decision: Decision) -> Mix:
        mix = self.plan(decision.layer)[decision.slot]
        return (habit and self.rules[family][habit - 1].adjust(decision, mix)) or mix

    def chance(self, family: int, habit: int, move: Move) -> float:
        _, decision, option = move
        options = len(self.game.layer(decision.layer).options(decision.slot))
        return (1 - SLIP) * float(self.mix(family, habit, decision).get(option, 0)) + SLIP / options

    def explained(
        self, observation: Observation, seat: int, family: int
    ) -> list[tuple[Course, list[float]]]:
        """Each course that fits, with its chance under each habit of the player in a seat."""
        covers, habits = self.families[family].covers, range(len(self.rules[family]) + 1)
        found = []
        for course in courses(self.game, observation):
            theirs = [move for move in course.moves if move.seat == seat and covers(move.decision)]
            rest = course.chance * prod(
                self.chance(family, 0, m) for m in course.moves if m not in theirs
            )
            found.append(
                (course, [rest * prod(self.chance(family, h, m) for m in theirs) for h in habits])
            )
        return found

    def _likelihoods(self, observation: Observation, seat: int, family: int) -> HabitWeights | None:
        """None if the observation does not tell the habits apart."""
        sums = [
            sum(each)
            for each in zip(*(row for _, row in self.explained(observation, seat, family)))
        ]
        return sums if len(set(sums)) > 1 else None


def kind_of(habit: str) -> str:
    """A habit without its degree: `bluffs-more 30%` is of the kind `bluffs-more`."""
    return " ".join(word for word in habit.split() if not word[0].isdigit())


class Learner:
    def __init__(self, habits: HabitModel, drift: float = DRIFT) -> None:
        self.habits, self.drift = habits, drift
        self.priors = list(map(habits.prior, range(len(habits.families))))
        self.evidence: list[Observation] = []
        self._weights: dict[str, list[HabitWeights]] = {}  # by name, then by family

    def weights(self, name: str) -> list[HabitWeights]:
        return self._weights.setdefault(plain(name), list(self.priors))

    def learn(self, observations: Iterable[Observation]) -> None:
        for observation in observations:
            self.evidence.append(observation)
            nameless = observation._replace(players=())
            for seat, name in observation.seats():
                weights = self.weights(name)
                for family, prior in enumerate(self.priors):
                    if chances := self.habits.likelihoods(nameless, seat, family):
                        weights[family] = self._updated(weights[family], chances, prior)

    def _updated(
        self, weights: HabitWeights, chances: HabitWeights, prior: HabitWeights
    ) -> HabitWeights:
        products = [weight * chance for weight, chance in zip(weights, chances)]
        scale = (1 - self.drift) / sum(products)
        return [scale * x + self.drift * p + TINY for x, p in zip(products, prior)]

    def catch_up(self, evidence: Sequence[Observation]) -> None:
        """Learn what is new in the evidence. If an earlier part was taken back, start afresh."""
        if list(evidence[: len(self.evidence)]) != self.evidence:
            self.evidence, self._weights = [], {}
        self.learn(evidence[len(self.evidence) :])

    def fits(self, name: str, benefit: float = 0.5) -> list[Fit]:
        """For each family, the likeliest degree of the likeliest kind of habit.

        Equilibrium play gets the benefit of the doubt if its weight is at least `benefit`. So a
        `benefit` above 1 always names a habit.
        """
        return [
            Fit(family, None, weights[0]) if weights[0] >= benefit else self._fit(family, weights)
            for family, weights in enumerate(self.weights(name))
        ]

    def _fit(self, family: int, weights: HabitWeights) -> Fit:
        habits = self.habits.families[family].habits
        weight, prior = (dict(zip(habits, x[1:])) for x in (weights, self.priors[family]))
        kinds = {kind: [h for h in habits if kind_of(h) == kind] for kind in map(kind_of, habits)}
        degrees = max(kinds.values(), key=lambda degrees: sum(map(weight.__getitem__, degrees)))
        best = max(degrees, key=weight.__getitem__)
        fit = {habit: weight[habit] / prior[habit] for habit in habits}
        alike = (h for h in habits if h in degrees or isclose(fit[h], fit[best], rel_tol=0.1))
        return Fit(family, best, sum(map(weight.__getitem__, alike)))

    def rule(self, fits: Iterable[Fit]) -> Tendency:
        """Playing as the fits say, and the equilibrium otherwise."""
        rules = [(self.habits.families[f].covers, self.habits.rule(h)) for f, h, _ in fits if h]

        def adjust(decision: Decision, _: Mix) -> Mix:
            mix = self.habits.equilibrium[decision]
            rule = next((rule for covers, rule in rules if covers(decision)), None)
            return (rule and rule.adjust(decision, mix)) or mix

        return Tendency(adjust)
