"""Why a strategy plays as it does at one decision."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from analysis.course import at_random
from analysis.replies import Reply, evaluator_at, shortfall
from model.book import page_of, worth_to
from model.errors import listing
from model.game import Game
from model.layer import Decision, Draw, Layer, Mix, Option, Past, Place
from model.numbers import Q
from model.strategy import Strategy
from model.words import name_of
from proofs import evaluator
from proofs.evaluator import Evaluator, Odds
from proofs.moves import repeats_in_place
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


def facing_random(strategy: Strategy, decision: Decision, place: Place) -> Evaluator:
    """For a decision that the others never lead to: suppose that they play this layer at random."""
    strategy = strategy.others if isinstance(strategy, Reply) else strategy
    layer = strategy.game.layer(decision.layer)
    seat = layer.seat(decision.slot)
    plan = at_random(layer, strategy.plan(place), lambda other: other != seat)
    values = page_of(values_of(strategy), strategy.lineup(place.seating))
    return evaluator(layer, plan, seat, worth_to(seat, values))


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


def beliefs(game: Game, decision: Decision, place: Place, weighing: Evaluator) -> dict[str, Q]:
    """What is hidden from the player at a decision, in words, the likeliest first."""
    layer, pasts = game.layer(decision.layer), weighing.beliefs(decision.slot)
    hidden = {past: list(secrets(game, layer, place, past, decision.slot)) for past in pasts}
    shared = set.intersection(*map(set, hidden.values())) if len(hidden) > 1 else set()
    chances: dict[str, Q] = defaultdict(Q)
    for past, things in hidden.items():
        if words := ", ".join(thing for thing in things if thing not in shared):
            chances[words] += pasts[past]
    return dict(sorted(chances.items(), key=lambda pair: -pair[1]))


def secrets(game: Game, layer: Layer, place: Place, past: Past, slot: int) -> Iterator[str]:
    """What others saw on the way and the player did not, and what nobody is said to see."""
    seat, seats = layer.seat(slot), range(len(game.players))
    for length in range(1, len(past) + 1):
        sights = [tuple(layer.sight(past[:length], each)) for each in seats]
        by_chance = isinstance(layer.step(past[: length - 1]), Draw)
        if by_chance and not any(sights):
            yield game.event(layer.key, past[length - 1])
        for other, sight in enumerate(sights):
            if sight and sight != sights[seat]:
                name = game.players[place.seating[other]]
                yield f"{name} {'has' if by_chance else 'played'} {' '.join(map(name_of, sight))}"
