"""The best reply to what has been learned of the others; equilibrium play while that explains them.

The reply looks ahead to the end of the round, and counts on equilibrium play from there. That keeps
it quick in the longest match.
"""

from collections.abc import Sequence
from functools import cache

from analysis.explain import Explanation, explained
from analysis.learning.learner import HabitModel, HabitWeights, Learner
from model.habits import blend
from model.layer import Decision, Key, Mix, Outcome, Place, Plan, Worth
from model.numbers import ONE, ZERO, Q
from model.strategy import Lazy, Strategy
from proofs import evaluator
from proofs.evaluator import Evaluator
from verify import TOLERANCE, values_of

SUSPICION = 2.5  # the likelihood ratio over equilibrium play at which a habit is suspected
LEAST_EVIDENCE = 6  # observations, unless equilibrium play is already unlikely

# Weights are rounded, so that the reply seldom has to be worked out anew: the total of all habits
# to one of DOUBTS, and each habit to a multiple of 1/PARTS of the likeliest.
DOUBTS = Q(1, 40), Q(1, 10), Q(1, 4), Q(1, 2), Q(3, 4), Q(9, 10), ONE
PARTS = 4
DEEPEST, WIDEST = 40, 400  # the most layers to look ahead: along one path, and in all

Shares = tuple[tuple[int, Q], ...]  # (habit, weight) within one family; habit 0 is equilibrium play
Portrait = tuple[Shares, ...]  # how a player is believed to play: the shares for each family
EQUILIBRIUM: Shares = ((0, ONE),)


def portrait(learner: Learner, name: str) -> Portrait:
    def shares(weights: HabitWeights, priors: HabitWeights) -> Shares:
        equilibrium, *fits = (weight / prior for weight, prior in zip(weights, priors))
        early = len(learner.evidence) < LEAST_EVIDENCE and weights[0] > 0.1
        if early or max(fits) < SUSPICION * equilibrium:
            return EQUILIBRIUM
        likely = {habit: weights[habit] for habit, fit in enumerate(fits, 1) if fit > equilibrium}
        parts = {habit: round(PARTS * w / max(likely.values())) for habit, w in likely.items()}
        doubt = min(DOUBTS, key=lambda doubt: abs(float(doubt) - sum(likely.values())))
        whole = sum(parts.values())
        return (0, 1 - doubt), *((habit, doubt * n / whole) for habit, n in parts.items() if n)

    return tuple(map(shares, learner.weights(name), learner.priors))


class Adapter:
    """One player, who learns from what they are given to observe and from nothing else."""

    def __init__(self, habits: HabitModel, player: int) -> None:
        self.learner, self.player, self.game = Learner(habits), player, habits.game
        self.usual = habits.equilibrium  # what is played until something is learned
        self._response = cache(self.respond)

    def portrait(self, name: str) -> Portrait:
        return portrait(self.learner, name)

    def respond(self, portraits: Sequence[Portrait | None]) -> "Response":
        return Response(self.learner.habits, self.player, portraits)

    def response(self) -> "Response":
        players = enumerate(self.game.players)
        return self._response(
            tuple(None if who == self.player else self.portrait(name) for who, name in players)
        )

    def mix(self, place: Place, decision: Decision) -> Mix:
        return self.response().mix(place, decision)

    def departs(self, place: Place, decision: Decision) -> bool:
        return self.mix(place, decision) != self.usual[decision]

    def suspects(self) -> list[str]:
        """Those who seem to have a habit."""
        others = (name for who, name in enumerate(self.game.players) if who != self.player)
        return [name for name in others if set(portrait(self.learner, name)) != {EQUILIBRIUM}]


class Response:
    """One player's best reply to the others, if they play as their portraits say."""

    def __init__(
        self, habits: HabitModel, player: int, portraits: Sequence[Portrait | None]
    ) -> None:
        self.habits, self.game, self.player, self.portraits = habits, habits.game, player, portraits
        self.usual, self.tolerance = habits.equilibrium, TOLERANCE
        self.has_learned = any(each and set(each) != {EQUILIBRIUM} for each in portraits)
        self._evaluators: dict[Place, Evaluator] = {}
        self._values: dict[Place, Q] = {}
        self._budget = 0

    def expected(self, place: Place, decision: Decision) -> Mix:
        habits, who = self.habits, place.seating[self.game.layer(place.layer).seat(decision.slot)]
        for index, (family, shares) in enumerate(zip(habits.families, self.portraits[who] or ())):
            if family.covers(decision):
                return blend([(habits.mix(index, habit, decision), w) for habit, w in shares])
        return habits.equilibrium[decision]

    def plan(self, place: Place) -> Plan:
        slots = range(self.game.layer(place.layer).size)
        return [self.expected(place, Decision(place.layer, slot)) for slot in slots]

    def worth(self, place: Place, depth: int = 0) -> Worth:
        seat = place.seat_of(self.player)

        @cache
        def worth(outcome: Outcome) -> Q:
            far = depth >= DEEPEST or self._budget <= 0
            if outcome.over or self.game.starts_round(outcome.layer):
                return outcome.worth(values_of(self.usual), seat)
            if (onward := place.after(outcome)) not in self._values:
                if far or outcome.layer in self.game.loop_of(place.layer):
                    return outcome.worth(values_of(self.usual), seat)
                self._budget -= 1
                self._values[onward] = self.weighing(onward, depth + 1).appraise()[1]
            return self._values[onward] + (outcome.payoffs[seat] if outcome.payoffs else ZERO)

        return worth

    def weighing(self, place: Place, depth: int = 0) -> Evaluator:
        if place not in self._evaluators:
            layer, seat = self.game.layer(place.layer), place.seat_of(self.player)
            plan, worth = self.plan(place), self.worth(place, depth)
            self._evaluators[place] = evaluator(layer, plan, seat, worth, once=True)
        return self._evaluators[place]

    def mix(self, place: Place, decision: Decision) -> Mix:
        """The usual mix itself, unless something is better."""
        usual, self._budget = self.usual[decision], WIDEST
        if not self.has_learned:
            return usual
        payoffs = self.weighing(place).choice(decision.slot, best=True).payoffs
        enough = max(payoffs.values(), default=ZERO) - self.tolerance
        best = [option for option in payoffs if payoffs[option] >= enough]
        if not best or set(usual) <= set(best):
            return usual
        return {next((option for option in usual if option in best), best[0]): ONE}

    def explanation(self, place: Place, decision: Decision) -> Explanation:
        mix = self.mix(place, decision)
        return explained(self.game, decision, mix, self.plan(place), self.worth(place), best=True)

    def against(self, others: Strategy) -> Strategy:
        """The others' strategy, with the player responding in this way."""
        game, player = self.game, self.player

        @cache
        def plan(key: Key) -> Plan:
            layer = game.layer(key)
            return [
                self.mix(game.place(key, layer.seat(slot), player), Decision(key, slot))
                if game.seats_move or layer.seat(slot) == player
                else others.plans[key][slot]
                for slot in range(layer.size)
            ]

        if not game.seats_move:
            return Strategy(game, Lazy(game, plan), rounded=others.rounded)
        own = {**others.own, player: Lazy(game, plan)}
        return Strategy(game, others.plans, own=own, rounded=others.rounded)
