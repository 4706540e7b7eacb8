"""A layer of Mia in which the cup may be passed on unseen.

Whoever passes claims the same value, or the next one up, and pays if that is called and false. The
top claim cannot be passed on. Nor can a cup that has come back to the roller, who knows the roll.
"""

from collections.abc import Sequence

from mia import CALL, PASS, TRUST, Asked, Claiming, Position, Round
from model.layer import Decision, Option


class Passing(Claiming):
    """After the usual slots come the bids that stand after one pass, after two, and so on.

    Last are the bids that have come back to the roller, with a slot for each roll.
    """

    def __init__(self, round: Round, key: Position) -> None:
        super().__init__(round, key)
        self.answerers = round.circle
        self.lap = round.circle - 1  # how many passes bring the cup back to the roller
        self.starts, self.size = list[int](), len(self.rolls)
        for passes in range(self.answerers):
            self.starts.append(self.size)
            self.size += len(self.standing(passes)) * (len(self.rolls) if passes == self.lap else 1)

    def asked(self, slot: int) -> Asked:
        passes = sum(slot >= start for start in self.starts[1:])
        at, highest = slot - self.starts[passes], self.standing(passes)[-1]
        if passes < self.lap:
            return Asked(highest - at, passes)
        return Asked(highest - at // len(self.rolls), passes, at % len(self.rolls))

    def answering(self, bid: int, passes: int = 0, roll: int | None = None) -> Decision:
        at = self.standing(passes)[-1] - bid
        at = at if passes < self.lap else at * len(self.rolls) + (roll or 0)
        return Decision(self.key, self.starts[passes] + at)

    def seat(self, slot: int) -> int:
        return sum(slot >= start for start in self.starts) % self.answerers

    def options(self, slot: int) -> Sequence[Option]:
        if slot in self.rolls:
            return self.bids
        if slot >= self.starts[-1]:
            return CALL, TRUST
        is_top = self.round.claim(self.asked(slot).bid) == self.round.domain.top
        return (CALL, TRUST) if is_top else (CALL, TRUST, PASS)
