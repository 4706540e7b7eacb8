"""Why a strategy plays as it does at one decision."""

from collections.abc import Iterator
from typing import NamedTuple

from analysis.replies import shortfall, weigh
from mia import CALL, TRUST, Claiming
from model.errors import listing
from model.layer import Decision, Guess, Option, worth_to
from model.numbers import Q, percent
from model.strategy import Strategy
from verify import TOLERANCE, values_of


class Odds(NamedTuple):
    """What the answer to a claim turns on."""

    lie: Q | None  # the chance that the claim is one, if it is ever made
    break_even: Q | None  # the chance of a lie at which calling and trusting are as good
    if_true: dict[Option, Q]
    if_lie: dict[Option, Q]


class Explanation(NamedTuple):
    payoffs: dict[Option, Q]  # empty for the answer to a claim that is never made
    odds: Odds | None
    reasons: list[str]


def explain(strategy: Strategy, decision: Decision) -> Explanation:
    strategy.game.afford("explaining")
    layer, odds = strategy.game.layer(decision.layer), None
    payoffs = weigh(strategy, values_of(strategy), decision).payoffs
    reasons: list[str] = []
    if isinstance(layer, Claiming) and decision.slot not in layer.rolls:
        odds = answer_odds(strategy, layer, decision.slot)
        reasons += about_answer(odds)
    if payoffs:
        reasons.append(verdict(strategy, decision, payoffs))
    if isinstance(layer, Claiming) and decision.slot in layer.rolls:
        reasons += about_claim(strategy, layer, decision.slot)
    elif isinstance(layer, Guess):
        reasons += about_guess(strategy, layer, decision.slot, payoffs)
    elif layer.repeats and not odds:
        reasons.append("A payoff here is that of keeping a move up until something changes.")
    return Explanation(payoffs, odds, reasons)


def verdict(strategy: Strategy, decision: Decision, payoffs: dict[Option, Q]) -> str:
    game, mix, most = strategy.game, strategy[decision], max(payoffs.values())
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
    return f"The options {names} pay the same against this strategy, so none of them is a mistake."


def answer_odds(strategy: Strategy, layer: Claiming, slot: int) -> Odds:
    bid = layer.round.slot(slot)
    true, false = (chances[bid] for chances in layer.traffic(strategy.plans[layer.key]))
    trusted, upheld, caught = layer.round.stakes(bid, worth_to(1, values_of(strategy)))
    return Odds(
        lie=false / (true + false) if true + false else None,
        break_even=(trusted - upheld) / (caught - upheld) if upheld <= trusted < caught else None,
        if_true={CALL: upheld, TRUST: trusted},
        if_lie={CALL: caught, TRUST: trusted},
    )


def about_answer(odds: Odds) -> Iterator[str]:
    if odds.lie is None:
        yield "This strategy never makes that claim here, so there are no odds of a lie to go by."
    else:
        yield f"That claim is a lie {percent(odds.lie)} of the time."
    if odds.break_even is not None:
        yield f"Calling breaks even when {percent(odds.break_even)} of such claims are lies."
    elif odds.if_lie[CALL] > odds.if_lie[TRUST]:
        yield "Trusting is so costly that calling is right even against the truth."
    else:
        yield "Trusting is worth so much that even a sure lie is not worth calling."


def about_claim(strategy: Strategy, layer: Claiming, roll: int) -> Iterator[str]:
    plan = strategy.plans[layer.key]
    honesty = {bid: layer.round.honesty(bid, roll) for bid in plan[roll]}
    if any(map(layer.round.blind, honesty)):
        yield "A second roll is as good as anything that this one can claim."
    if lies := [bid for bid, chance in honesty.items() if chance == 0]:
        why = (
            "cannot beat the previous claim"
            if roll < layer.lowest
            else "is too low to be worth telling"
        )
        least, most = (percent(end(layer.call(plan, bid) for bid in lies)) for end in (min, max))
        often = least if least == most else f"{least} to {most}"
        yield f"This roll {why}, so it bluffs, and is called {often} of the time."
    elif all(chance == 1 for chance in honesty.values()):
        yield "The claim is true, so a call costs the caller."


def about_guess(
    strategy: Strategy, layer: Guess, slot: int, payoffs: dict[Option, Q]
) -> Iterator[str]:
    game, (moves, guesses) = strategy.game, strategy.plans[layer.key]
    mover, guesser = game.players
    worse = [move for move in payoffs if max(payoffs.values()) - payoffs[move] > TOLERANCE]
    if slot == 1 and (idle := [move for move in worse if move not in moves]):
        yield f"The {mover} never picks {listing(map(game.name, idle))}, so aiming there is wasted."
    elif slot == 0 and (safe := [move for move in worse if move not in guesses]):
        move = max(safe, key=payoffs.__getitem__)
        yield (
            f"The {guesser} never aims at {game.name(move)}, yet that is no refuge: "
            f"{game.event(layer.key, layer.onward[move])}, which is worth only "
            f"{game.amount(payoffs[move])}."
        )
