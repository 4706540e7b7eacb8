"""Standard Mia, solved in one pass down from the top claim.

A claim can carry only so many lies before calling it becomes right. That weight of lies is its
*capacity*. After a high claim, the rolls that must lie outweigh all the capacity that is left. Then
every claim is called, and the layer's value is a simple sum. The lowest previous claim for which
that holds is the *threshold*.

All layers below the threshold play alike. Claims up to the threshold are trusted. Rolls above it
tell the truth. The other rolls fill the capacities from the top down, and what is left claims the
threshold. Each higher claim is called just often enough that a bluff pays no more than claiming the
threshold.

Take `equal 3`. Giving up against a 3 loses 1; calling loses 2 if it is true and wins 1 if not. So
one true 3 can carry half a roll of lies. After a claim of 2 two rolls must lie, which is more: 2 is
the threshold. The roller there wins 2 with a 3 and else loses 1, which is worth 0. So in the
opening a 2 pays 0, a 3 is called half of the time, a true 3 pays 3/2, and the game is worth
3/2 × 1/3 = 1/2.

Amounts are in the dice's whole-number weights, so a probability of 1 is `domain.total`.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain
from typing import Any

from mia import CALL, CALLS, TRUST, TRUSTS, Claiming, Position, Round, bids_of
from model.game import Game
from model.layer import Key, Mix, Option, Payoffs, Plan
from model.numbers import ONE, ZERO, Q, total
from model.strategy import Lazy, Strategy
from solvers.mia.bluff_allocation import allot

MOST_LISTED = 2_000  # values; with more, a mix is worked out only when it is asked for


def accepts(game: Game) -> bool:
    start = game.layer(game.start)
    return isinstance(start, Claiming) and start.round.rules.standard


def solve(game: Game) -> Strategy:
    start = game.layer(game.start)
    assert isinstance(start, Claiming)
    walk = Walk(round := start.round)
    plan = cache(walk.plan) if round.domain.size <= MOST_LISTED else walk.unwritten_plan
    return Strategy(game, Lazy(game, plan), Lazy(game, walk.values))


class Walk:
    def __init__(self, round: Round) -> None:
        domain = round.domain
        self.round, self.weights, self.below = round, domain.weights, domain.below
        self.top, self.all = domain.top, domain.total
        self.bonus = (round.rules.wrong_call - 1) * self.weights[self.top]  # of a true top claim
        self.marks = array("d", [0])  # about the capacity of the top 0, 1, 2, ... claims
        self.threshold, self.above_threshold = self.find_threshold()

    def lure(self, claim: int) -> int:
        """How much more a liar gets by being trusted than by being caught."""
        return 2 * self.all if claim == self.top else 2 * self.below[claim + 1] - self.bonus

    def capacity(self, claim: int) -> Q:
        if claim == self.top:
            return Q(self.bonus, 2)
        lure = 2 * self.below[claim + 1] - self.bonus
        return Q(self.weights[claim] * (2 * self.all - lure), lure)

    def capacities(self, highest: int, floor: int) -> Iterator[tuple[int, Q]]:
        return ((claim, self.capacity(claim)) for claim in range(highest, floor, -1))

    def find_threshold(self) -> tuple[int, Q]:
        """The threshold and the capacity above it. Floats find the place; fractions confirm it."""
        claim, roughly, passed = self.top, 0.0, []
        while claim > 0:
            capacity = self.capacity(claim)
            roughly += float(capacity)
            if self.below[claim] <= roughly * (1 + 1e-9):  # errs towards stopping early
                break
            passed.append(capacity)
            self.marks.append(roughly)
            claim -= 1
        above = total(passed)
        while self.below[claim] > (more := above + self.capacity(claim)):
            self.marks.append(float(more))
            claim, above = claim - 1, more
        return claim, above

    def values(self, key: Key) -> Payoffs:
        if (previous := Position.of(key).previous) < self.threshold:
            return self.opening_values
        value = 1 - Q(self.lure(previous), self.all)
        return value, -value

    @cached_property
    def opening_values(self) -> Payoffs:
        """The value below the threshold. The surplus lies, once caught, are now trusted."""
        if self.threshold == self.top:
            return ONE, -ONE
        lure = Q(self.lure(self.threshold), self.all)
        surplus = self.below[self.threshold + 1] - self.above_threshold
        value = 1 - lure + surplus * (lure / self.all)
        return value, -value

    def answer(self, previous: int, claim: int) -> Mix:
        if previous >= self.threshold:
            return CALLS
        if claim <= self.threshold or self.lure(claim) == self.lure(self.threshold):
            return TRUSTS
        trust = Q(self.lure(self.threshold), self.lure(claim))
        return {CALL: 1 - trust, TRUST: trust}

    def bluff(self, roll: int, allotted: dict[int, Q]) -> Mix:
        """A low roll's mix below the threshold, from its share of the capacities."""
        if not allotted:  # a roll of weight 0
            return {self.threshold: ONE}
        weight = Q(self.weights[roll])
        return {claim: amount / weight for claim, amount in allotted.items()}

    def made_legal(self, previous: int, bluff: Mix) -> Mix:
        """A roll's opening bluff, with the claims that are now too low raised to `previous` + 1."""
        if previous < self.threshold:
            return bluff
        mix: dict[Option, Q] = {
            claim: chance for claim, chance in bids_of(bluff).items() if claim > previous + 1
        }
        if len(mix) < len(bluff):
            mix[previous + 1] = ONE - total(mix.values())
        return mix

    # Whole layers, which share all their mixes but one

    @cached_property
    def rooms(self) -> list[tuple[int, Q]]:
        return list(self.capacities(self.top, self.threshold))

    @cached_property
    def truths(self) -> list[Mix]:
        return [{claim: ONE} for claim in range(self.top + 1)]

    @cached_property
    def opening(self) -> tuple[list[Mix], list[Mix]]:
        """The bluffs and the answers below the threshold."""
        shares = allot(self.weights[: self.threshold + 1], self.rooms, self.threshold)
        bluffs = [self.bluff(roll, allotted) for roll, allotted in enumerate(shares)]
        return bluffs, [self.answer(-1, claim) for claim in range(self.top, -1, -1)]

    @cached_property
    def filled(self) -> list[Q]:
        """The capacity of the top 0, 1, 2, ... claims."""
        return list(accumulate((room for _, room in self.rooms), initial=ZERO))

    @cached_property
    def impossible(self) -> list[int]:
        return [roll for roll, weight in enumerate(self.weights) if not weight]

    def plan(self, key: Key) -> Plan:
        previous, (bluffs, answers) = Position.of(key).previous, self.opening
        if previous < self.threshold:
            return bluffs + self.truths[len(bluffs) :] + answers[: self.top - previous]
        # The rolls below `edge` still fit into the capacity that is left, and bluff as before.
        edge = bisect_right(self.below, self.filled[self.top - previous]) - 1
        surplus = self.truths[previous + 1]
        plan = [*bluffs[:edge], self.made_legal(previous, bluffs[edge])]
        for roll in self.impossible[: bisect_right(self.impossible, edge)]:
            plan[roll] = surplus
        plan += [surplus] * (previous - edge) + self.truths[previous + 1 :]
        return plan + [CALLS] * (self.top - previous)

    # One mix at a time

    def unwritten_plan(self, key: Key) -> Plan:
        return Unwritten(self, Position.of(key).previous)

    def claims(self, previous: int, roll: int) -> Mix:
        if roll > max(previous, self.threshold):
            return {roll: ONE}
        start = self.below[roll]
        if start >= self.above_threshold:
            return self.made_legal(previous, {self.threshold: ONE})
        claim = self.top - max(0, bisect_right(self.marks, start) - 2)  # a safe step too high
        filled = self.capacity_above(claim)
        while filled > start:
            claim += 1
            filled -= self.capacity(claim)
        while (filled := filled + self.capacity(claim)) <= start:
            claim -= 1
        rooms = chain([(claim, filled - start)], self.capacities(claim - 1, self.threshold))
        (allotted,) = allot([self.weights[roll]], rooms, self.threshold)
        return self.made_legal(previous, self.bluff(roll, allotted))

    def capacity_above(self, claim: int) -> Q:
        """Summed from the top or back from the threshold, whichever is nearer."""
        if self.top - claim < claim - self.threshold:
            return total(map(self.capacity, range(claim + 1, self.top + 1)))
        return self.above_threshold - total(
            map(self.capacity, range(self.threshold + 1, claim + 1))
        )


class Unwritten(Sequence[Mix]):
    """A layer's plan that works out each mix when it is asked for."""

    def __init__(self, walk: Walk, previous: int) -> None:
        self.walk, self.previous = walk, previous

    def __len__(self) -> int:
        return 2 * self.walk.top + 1 - self.previous

    def __getitem__(self, slot: Any) -> Any:
        if not 0 <= slot < len(self):
            raise IndexError(slot)
        if slot <= self.walk.top:
            return self.walk.claims(self.previous, slot)
        return self.walk.answer(self.previous, self.walk.round.slot(slot))
