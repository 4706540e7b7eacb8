"""The odds that decide whether to call a claim."""

from collections.abc import Sequence
from functools import cache
from operator import sub
from typing import NamedTuple

from analysis.replies import averaged
from games.mia.ordinary import knowing
from mia import CALL, TRUST, Asked, Claiming, break_even
from model.layer import Option, Plan, Worth, expectation
from model.numbers import Q, total


class Odds(NamedTuple):
    """What the answer to a statement turns on, if it may be a lie."""

    lie: Q | None  # the chance that it is one, if it is ever made
    break_even: Q | None  # the chance of a lie at which doubt and trust are as good
    if_true: dict[Option, Q]
    if_lie: dict[Option, Q]

    @staticmethod
    def averaged(weights: Sequence[Q], odds: "Sequence[Odds]") -> "Odds":
        lies = [weight * (each.lie or 0) for weight, each in zip(weights, odds)]
        if_true = averaged([*map(sub, weights, lies)], [each.if_true for each in odds])
        if_lie = averaged(lies, [each.if_lie for each in odds])
        risk, gain = if_true[TRUST] - if_true[CALL], if_lie[CALL] - if_lie[TRUST]
        even = risk / (risk + gain) if risk >= 0 and gain > 0 else None
        return Odds(total(lies) / total(weights), even, if_true, if_lie)


def odds_at(layer: Claiming, plan: Plan, slot: int, worth: Worth) -> Odds | None:
    """None where the decider knows the dice."""
    if slot in layer.rolls or knowing(layer, slot):
        return None
    bid, leg, roll = asked = layer.asked(slot)
    if roll is None:
        true, false = (chances[bid] for chances in layer.traffic(plan, leg))
    else:
        false = 1 - (true := layer.round.honesty(bid, roll))

    @cache
    def payoffs(asked: Asked, holds: bool) -> dict[Option, Q]:
        """A claim that holds is taken to go on holding if it is passed on."""
        trusted, upheld, caught = layer.stakes(asked.bid, worth, asked.leg.passes)
        found: dict[Option, Q] = {CALL: upheld if holds else caught, TRUST: trusted}
        for passing in layer.options(layer.answering(*asked).slot)[2:]:
            then = layer.passed(asked, passing)._replace(roll=layer.rolls[-1 if holds else 0])
            mix = plan[layer.answering(*then).slot]
            found[passing] = expectation(mix, payoffs(then, holds).__getitem__)
        return found

    return Odds(
        lie=false / (true + false) if true + false else None,
        break_even=break_even(layer.stakes(bid, worth, leg.passes)),
        if_true=payoffs(asked, True),
        if_lie=payoffs(asked, False),
    )
