"""Why a strategy plays as it does at one decision."""

from typing import NamedTuple

from analysis.course import at_random
from analysis.replies import Reply, evaluator_at, shortfall
from model.errors import listing
from model.game import Game
from model.layer import Decision, Mix, Option, Place, Plan
from model.numbers import Q
from model.strategy import Strategy
from model.value_table import page_of, worth_to
from proofs import evaluator
from proofs.evaluator import Evaluator, Odds
from proofs.simultaneous import repeats_in_place
from verify import TOLERANCE, values_of


class Explanation(NamedTuple):
    payoffs: dict[Option, Q]  # empty if the others never lead to the decision
    odds: Odds | None
    reasons: list[str]


def explain(strategy: Strategy, decision: Decision, place: Place | None = None) -> Explanation:
    game, place = strategy.game, place or strategy.game.place(decision.layer)
    game.afford("explaining")
    weighing, slot = facing(strategy, decision, place), decision.slot
    payoffs = weighing.choice(slot, best=isinstance(strategy, Reply)).payoffs
    reasons = [verdict(game, decision, strategy.plan(place)[slot], payoffs)] if payoffs else []
    if repeats_in_place(game.layer(decision.layer)):
        reasons.append("A payoff here is that of keeping a move up until something changes.")
    return Explanation(payoffs, weighing.odds(slot), reasons)


def facing(strategy: Strategy, decision: Decision, place: Place) -> Evaluator:
    seat = strategy.game.layer(decision.layer).seat(decision.slot)
    if isinstance(strategy, Reply):
        return evaluator_at(strategy.others, strategy.bests, place, seat)
    return evaluator_at(strategy, values_of(strategy), place, seat)


def against_random(strategy: Strategy, decision: Decision, place: Place) -> Plan:
    """For a decision that the others never lead to: suppose that they play this layer at random."""
    strategy = strategy.others if isinstance(strategy, Reply) else strategy
    layer = strategy.game.layer(decision.layer)
    return at_random(layer, strategy.plan(place), lambda seat: seat != layer.seat(decision.slot))


def facing_random(strategy: Strategy, decision: Decision, place: Place) -> Evaluator:
    strategy = strategy.others if isinstance(strategy, Reply) else strategy
    layer = strategy.game.layer(decision.layer)
    seat, values = layer.seat(decision.slot), values_of(strategy)
    worth = worth_to(seat, page_of(values, strategy.lineup(place.seating)))
    return evaluator(layer, against_random(strategy, decision, place), seat, worth)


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
