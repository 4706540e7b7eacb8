"""The odds that decide whether to call a claim."""

from typing import NamedTuple

from mia import CALL, TRUST, Claiming, break_even
from model.layer import Option, Plan, Worth
from model.numbers import Q


class Odds(NamedTuple):
    """What the answer to a statement turns on, if it may be a lie."""

    lie: Q | None  # the chance that it is one, if it is ever made
    break_even: Q | None  # the chance of a lie at which doubt and trust are as good
    if_true: dict[Option, Q]
    if_lie: dict[Option, Q]


def odds_at(layer: Claiming, plan: Plan, slot: int, worth: Worth) -> Odds | None:
    """None for the roller's decisions."""
    if slot in layer.rolls:
        return None
    bid, passes, roll = layer.asked(slot)
    if roll is None:
        true, false = (chances[bid] for chances in layer.traffic(plan, passes))
    else:
        false = 1 - (true := layer.round.honesty(bid, roll))
    trusted, upheld, caught = stakes = layer.stakes(bid, worth, passes)
    return Odds(
        lie=false / (true + false) if true + false else None,
        break_even=break_even(stakes),
        if_true={CALL: upheld, TRUST: trusted},
        if_lie={CALL: caught, TRUST: trusted},
    )
