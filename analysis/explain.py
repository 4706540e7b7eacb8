"""Why a strategy plays as it does at one decision."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from analysis.replies import Reply, averaged, shortfall, worth_at
from model.errors import listing
from model.game import Game
from model.layer import Decision, Mix, Option, Place, Plan, Worth
from model.numbers import Q
from model.registry import Registry
from model.sparse import copy_of
from model.strategy import Strategy
from model.value_table import worth_to
from proofs import evaluator
from verify import TOLERANCE, values_of

ODDS = Registry[Callable[[Any, Plan, int, Worth], Any]](
    {"mia.Claiming": ["analysis.mia.odds.odds_at"]}
)


class Explanation(NamedTuple):
    payoffs: dict[Option, Q]  # empty if the others never lead to the decision
    odds: Any  # the figures that the decision turns on, if `ODDS` has any for its kind of layer
    reasons: list[str]


class Weighing(Strategy, ABC):
    """A reply to several ways in which the others may be playing."""

    about_shortfalls: str  # why a move may not be the very best

    @abstractmethod
    def opponents(self, decision: Decision) -> list[tuple[Q, Strategy]]:
        """Each of those ways with its weight. Its values are what this reply gets against it."""

    def explanation(self, decision: Decision) -> Explanation:
        """The figures against each opponent, averaged by Bayes' rule."""
        layer, slot = self.game.layer(decision.layer), decision.slot
        seat, mine, parts = layer.seat(slot), self.plans[layer.key], []
        for weight, others in self.opponents(decision):
            theirs, worth = others.plans[layer.key], worth_to(seat, values_of(others))
            plan = [(mine if layer.seat(at) == seat else theirs)[at] for at in range(layer.size)]
            reach, payoffs, _ = evaluator(layer, plan, seat, worth).choice(slot)
            if reach:
                odds = ODDS[layer](layer, plan, slot, worth)
                parts.append((weight * reach, payoffs, odds))
        if not parts:
            return Explanation({}, None, [])
        weights, by_opponent, odds = zip(*parts)
        payoffs = averaged(weights, by_opponent)
        reasons = [verdict(self.game, decision, mine[slot], payoffs)]
        reasons += [self.about_shortfalls] * (shortfall(mine[slot], payoffs) > TOLERANCE)
        return Explanation(payoffs, odds[0] and odds[0].averaged(weights, odds), reasons)


def explain(strategy: Strategy, decision: Decision, place: Place | None = None) -> Explanation:
    game, place = strategy.game, place or strategy.game.place(decision.layer)
    if strategy.is_searched:
        from analysis.searched import explained_search

        return Explanation(*explained_search(strategy, place, decision))
    game.afford("explaining")
    if isinstance(strategy, Weighing):
        return strategy.explanation(decision)
    others, seat = strategy.opposed, game.layer(decision.layer).seat(decision.slot)
    later = strategy.bests if isinstance(strategy, Reply) else values_of(strategy)
    mix, worth = strategy.plan(place)[decision.slot], worth_at(others, later, place, seat)
    return explained(
        game, decision, mix, copy_of(others.plan(place)), worth, others is not strategy
    )


def explained(
    game: Game, decision: Decision, mix: Mix, plan: Plan, worth: Worth, best: bool
) -> Explanation:
    """Explain a mix against the others' `plan`. With `best`, the player's later moves are best."""
    layer, slot = game.layer(decision.layer), decision.slot
    payoffs = evaluator(layer, plan, layer.seat(slot), worth).choice(slot, best).payoffs
    reasons = [verdict(game, decision, mix, payoffs)] if payoffs else []
    if layer.repeats_in_place:
        reasons.append("A payoff here is that of keeping a move up until something changes.")
    odds = ODDS.first_for(layer)
    return Explanation(payoffs, odds(layer, plan, slot, worth) if odds else None, reasons)


def verdict(game: Game, decision: Decision, mix: Mix, payoffs: dict[Option, Q]) -> str:
    most = max(payoffs.values())
    best = [option for option in payoffs if most - payoffs[option] <= TOLERANCE]
    names = listing((game.spoken(decision, option) for option in best), "and")
    if (lost := shortfall(mix, payoffs)) > TOLERANCE:
        return f"The strategy gives away {game.amount(lost)} here; best would be {names}."
    if len(payoffs) == 1:
        return "There is no other option."
    if len(best) == 1:
        margin = most - sorted(payoffs.values())[-2]
        return f"The best option is {names}, by {game.amount(margin)}."
    if len(mix) > 1:
        return (
            f"The options {names} pay the same. The mix gains nothing by itself: "
            "it leaves the other side no pattern to exploit."
        )
    return f"The options {names} pay the same against this strategy, so none is a mistake."
