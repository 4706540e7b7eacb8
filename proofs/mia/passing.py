"""Values and best replies in a layer of Mia with the unseen pass.

Under pass=either the cup can go round in exponentially many ways, but all that come to the same leg
go on alike. So we follow the cup leg by leg, and not along the tree. Only the roller decides twice.
"""

from collections import defaultdict
from functools import cache, cached_property

from games.mia.passing import Passing
from mia import CALL, TRUST, Asked, bids_of, u_unnc
from model.layer import Option, Plan, Worth
from model.numbers import ONE, ZERO, Q
from proofs.evaluator import Choice, Evaluator, average


class PassingEvaluator(Evaluator):
    """Here an `Asked` always has the roll, whether or not the decider knows it."""

    def __init__(self, layer: Passing, plan: Plan, seat: int, worth: Worth, *_: bool) -> None:
        self.layer, self.plan, self.seat, self.round = layer, plan, seat, layer.round
        self.stakes = cache(lambda bid, passes: layer.stakes(bid, worth, passes))
        self.value = cache(self._value)

    def payoff(self, asked: Asked, answer: Option, best: bool) -> Q:
        """With `best`, the seat makes the best of a cup that comes back to it."""
        bid, leg, roll = asked
        if answer == CALL:
            return u_unnc(self.stakes(bid, leg.passes), self.round.honesty(bid, roll or 0))
        if answer == TRUST:
            return self.stakes(bid, leg.passes).trusted
        return self.value(self.layer.passed(asked, answer), best)

    def _value(self, asked: Asked, best: bool) -> Q:
        if best and self.seat == 0 and self.layer.is_back(asked.leg):
            return max(self.payoff(asked, answer, best) for answer in (CALL, TRUST))
        mix = self.plan[self.layer.answering(*asked).slot]
        return average(mix, {answer: self.payoff(asked, answer, best) for answer in mix})

    @cached_property
    def claims(self) -> dict[Asked, Q]:
        """The chance of each roll together with its bid."""
        return {
            Asked(bid, roll=roll): chance * share
            for roll, chance in enumerate(self.round.domain.P_d)
            for bid, share in bids_of(self.plan[roll]).items()
        }

    def passed_on(self, reach: dict[Asked, Q], passes: int) -> dict[Asked, Q]:
        """Where the cup is after so many passes, and with what chance."""
        for _ in range(passes):
            before, reach = reach, defaultdict(Q)
            for asked, chance in before.items():
                for answer, share in self.plan[self.layer.answering(*asked).slot].items():
                    if answer in self.round.passings:
                        reach[self.layer.passed(asked, answer)] += chance * share
        return reach

    @cached_property
    def arrivals(self) -> dict[int, dict[Asked, Q]]:
        """For a seat other than the roller's: by slot, what it may be asked and how often."""
        found: dict[int, dict[Asked, Q]] = defaultdict(dict)
        for asked, chance in self.passed_on(self.claims, self.seat - 1).items():
            if chance:
                found[self.layer.answering(*asked).slot][asked] = chance
        return found

    def choice(self, slot: int, best: bool = False) -> Choice:
        layer, rolls, own = self.layer, self.round.domain.P_d, ONE
        if slot in layer.rolls:
            bids: dict[Option, Q] = {b: self.value(Asked(b, roll=slot), best) for b in layer.bids}
            return Choice(rolls[slot], bids if rolls[slot] else {})
        bid, leg, roll = asked = layer.asked(slot)
        if roll is None:
            cases = self.arrivals.get(slot, {})
        else:
            first = Asked(bid - self.round.rise(leg), roll=roll)
            cases = {asked: self.passed_on({first: rolls[roll]}, leg.passes).get(asked, ZERO)}
            own = self.plan[roll].get(first.bid, ZERO)
        if not (weight := sum(cases.values(), ZERO)):
            return Choice(ZERO, {})
        payoffs = {
            answer: sum(p * self.payoff(each, answer, best) for each, p in cases.items()) / weight
            for answer in layer.options(slot)
        }
        return Choice(weight, payoffs, own)

    def appraise(self) -> tuple[Q, Q]:
        value = sum((p * self.value(asked, False) for asked, p in self.claims.items()), ZERO)
        if self.seat == 0:
            choices = (self.choice(roll, best=True) for roll in self.layer.rolls)
            return value, sum(
                (x.weight * max(x.payoffs.values()) for x in choices if x.weight), ZERO
            )
        best = value
        for slot in self.arrivals if self.seat < self.round.circle else ():
            weight, payoffs, _ = self.choice(slot)
            best += weight * (max(payoffs.values()) - average(self.plan[slot], payoffs))
        return value, best
