"""A layer of Mia in which the cup may be passed on unseen.

Whoever passes claims the same value, or the next one up, and pays if that is called and false. The
top claim cannot be passed on. Nor can a cup that has come back to the roller, who knows the roll.

A passer knows no more than anyone, so it does not matter which of them raised the claim: a decision
only goes by how many have passed, and how many of those chose to raise.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from mia import CALL, PASS_UP, TRUST, UNPASSED, Asked, Claiming, Leg, Position, Round
from model.layer import Decision, Option


class Passing(Claiming):
    """After the rolls, each leg has a slot for each bid that can stand there, highest first.

    Where the cup has come back to the roller, each bid has a slot for each roll.
    """

    def __init__(self, round: Round, key: Position) -> None:
        super().__init__(round, key)
        self.legs = [
            Leg(passes, ups)
            for passes in range(round.circle)
            for ups in range(passes + 1 if PASS_UP in round.passings else 1)
        ]
        sizes = (len(self.standing(leg)) * self.slots_per_bid(leg) for leg in self.legs)
        *self.starts, self.size = accumulate(sizes, initial=len(self.rolls))
        self.start_of = dict(zip(self.legs, self.starts))

    def slots_per_bid(self, leg: Leg) -> int:
        return len(self.rolls) if self.is_back(leg) else 1

    def leg_of(self, slot: int) -> Leg:
        return self.legs[bisect(self.starts, slot) - 1]

    def asked(self, slot: int) -> Asked:
        leg = self.leg_of(slot)
        lower, roll = divmod(slot - self.start_of[leg], self.slots_per_bid(leg))
        return Asked(self.standing(leg)[-1] - lower, leg, roll if self.is_back(leg) else None)

    def answering(self, bid: int, leg: Leg = UNPASSED, roll: int | None = None) -> Decision:
        first = self.start_of[leg] + (self.standing(leg)[-1] - bid) * self.slots_per_bid(leg)
        return Decision(self.key, first + (roll or 0) * self.is_back(leg))

    def seat(self, slot: int) -> int:
        return 0 if slot in self.rolls else (self.leg_of(slot).passes + 1) % self.round.circle

    def options(self, slot: int) -> Sequence[Option]:
        if slot in self.rolls:
            return self.bids
        bid, leg, _ = self.asked(slot)
        if self.is_back(leg) or self.round.claim(bid) == self.round.domain.top:
            return CALL, TRUST
        return CALL, TRUST, *self.round.passings
