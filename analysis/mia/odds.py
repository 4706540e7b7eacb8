"""The odds that decide whether to call a claim."""

from typing import NamedTuple

from games.mia.ordinary import knowing
from mia import CALL, PASS, TRUST, Claiming, break_even
from model.layer import Option, Plan, Worth, expectation
from model.numbers import Q


class Odds(NamedTuple):
    """What the answer to a statement turns on, if it may be a lie."""

    lie: Q | None  # the chance that it is one, if it is ever made
    break_even: Q | None  # the chance of a lie at which doubt and trust are as good
    if_true: dict[Option, Q]
    if_lie: dict[Option, Q]


def odds_at(layer: Claiming, plan: Plan, slot: int, worth: Worth) -> Odds | None:
    """None where the decider knows the dice."""
    if slot in layer.rolls or knowing(layer, slot):
        return None
    bid, passes, roll = layer.asked(slot)
    if roll is None:
        true, false = (chances[bid] for chances in layer.traffic(plan, passes))
    else:
        false = 1 - (true := layer.round.honesty(bid, roll))

    def payoffs(bid: int, passes: int, holds: bool) -> dict[Option, Q]:
        """A claim that holds is taken to go on holding if it is passed on."""
        trusted, upheld, caught = layer.stakes(bid, worth, passes)
        found: dict[Option, Q] = {CALL: upheld if holds else caught, TRUST: trusted}
        if PASS in layer.options(layer.answering(bid, passes).slot):
            then = bid + layer.round.rise, passes + 1
            mix = plan[layer.answering(*then, layer.rolls[-1 if holds else 0]).slot]
            found[PASS] = expectation(mix, payoffs(*then, holds).__getitem__)
        return found

    return Odds(
        lie=false / (true + false) if true + false else None,
        break_even=break_even(layer.stakes(bid, worth, passes)),
        if_true=payoffs(bid, passes, True),
        if_lie=payoffs(bid, passes, False),
    )
