"""The search of `solvers.mia.claims`, in floats, for many layers of a table at once.

Read that first: the steps here have the same names and break ties in the same way, since at a table
a tie decides what the others get. Arrays are by layer, and then by legal claim unless noted.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mia import Endings

Floats = NDArray[np.float64]
Claims = NDArray[np.intp]  # by layer and roll: a legal claim's index, or BLUFF

BLUFF = -1
TIE = 1e-13  # payoffs this close differ by rounding alone; each is a chance, so at most 1
NEVER = -1.0  # a payoff that nobody chooses


class Layers:
    def __init__(self, weights: Sequence[int], stakes: Endings[Floats]) -> None:
        """`stakes` are by layer, legal claim and seat."""
        self.chances, self.stakes = np.divide(weights, sum(weights)), stakes
        self.mine = mine = Endings(*(worth[..., 0] for worth in stakes))
        theirs = Endings(*(worth[..., 1] for worth in stakes))
        self.count, self.legal = mine.true.shape
        self.lowest_claim = len(weights) - self.legal
        calls_a_lie = theirs.false > theirs.trusted + TIE
        contested = calls_a_lie & (theirs.true <= theirs.trusted + TIE)
        self.unpunished = contested & (mine.trusted <= mine.false + TIE)
        self.always_called = calls_a_lie & ~contested
        # Where the answer does not depend on the share of lies, dividing by these gives 0.
        self.lure = np.where(contested & ~self.unpunished, mine.trusted - mine.false, np.inf)
        catch = np.where(contested, theirs.false - theirs.trusted, np.inf)
        self.ratio = np.maximum(theirs.trusted - theirs.true, 0) / catch
        self.floor = np.where(calls_a_lie, mine.false, mine.trusted)
        self.floor[self.unpunished] = NEVER

    def lowest(self) -> Floats:
        """A column with each layer's λ."""
        λ: Floats = self.floor.max(axis=1, keepdims=True)
        while True:
            _, needs_fewest, _ = self.truthful(λ)
            is_short = self.loads(needs_fewest, self.need(λ)).sum(axis=1, keepdims=True) > TIE
            if not is_short.any():
                return λ
            λ = np.where(is_short, self.next_crossing(λ), λ)

    def odd(self, λ: Floats) -> list[int]:
        """The layers whose stakes are so odd that no single λ describes them."""
        trusted, true, false = self.mine
        is_odd = self.unpunished & (trusted > λ + TIE) | (true < false - TIE)
        return np.flatnonzero(is_odd.any(axis=1)).tolist()

    def calls(self, λ: Floats) -> Floats:
        return np.where(self.always_called, 1, np.clip((self.mine.trusted - λ) / self.lure, 0, 1))

    def lines(self, λ: Floats) -> tuple[Floats, Floats]:
        """What each claim pays when true, and how fast that changes as λ rises."""
        trusted, true, _ = self.mine
        payoffs = np.where(self.unpunished, NEVER, trusted + self.calls(λ) * (true - trusted))
        return payoffs, (trusted - true) / self.lure * (trusted > λ + TIE)

    def need(self, λ: Floats) -> Floats:
        return self.ratio * (self.mine.trusted > λ + TIE)

    def room(self, λ: Floats) -> Floats:
        return self.ratio * (self.mine.trusted >= λ - TIE)

    def loads(self, claims: Claims, ratios: Floats) -> Floats:
        """By layer and roll: the lies that its claim takes, or minus those that it supplies."""
        return np.where(claims == BLUFF, -1, np.take_along_axis(ratios, claims, 1)) * self.chances

    def truthful(self, λ: Floats) -> tuple[Claims, Claims, Claims]:
        """Three of each roll's best claims: natural, needing fewest lies, and holding most."""
        (payoffs, _), need, room = self.lines(λ), self.need(λ), self.room(λ)
        natural, fewest, most = np.full((3, self.count, len(self.chances) + 1), BLUFF)
        best, layers = λ[:, 0], np.arange(self.count)
        for claim, payoff in enumerate(payoffs.T):
            roll = self.lowest_claim + claim  # the one below it is in the last column for roll 0
            usual, few, roomy = natural[:, roll - 1], fewest[:, roll - 1], most[:, roll - 1]
            beats_bluff, is_level = payoff > λ[:, 0] + TIE, payoff >= best - TIE
            is_new = is_level & ((payoff > best + TIE) | (usual == BLUFF))
            needs_less = is_level & (few != BLUFF) & (need[:, claim] <= need[layers, few] + TIE)
            holds_more = is_level & (room[:, claim] >= room[layers, roomy] - TIE)
            natural[:, roll] = np.where(is_new | is_level & beats_bluff, claim, usual)
            fewest[:, roll] = np.where(is_new & beats_bluff | needs_less, claim, few)
            most[:, roll] = np.where(is_new | holds_more, claim, roomy)
            best = np.maximum(best, payoff)
        return natural[:, :-1], fewest[:, :-1], most[:, :-1]

    def next_crossing(self, λ: Floats) -> Floats:
        """If there is none, λ rises by 1: past every payoff, so that the search ends."""
        payoffs, slopes = self.lines(λ)
        best, best_slope, step = λ[:, 0], np.ones(self.count), np.ones(self.count)
        for payoff, slope in zip(payoffs.T, slopes.T):
            lead, closing = payoff - best, best_slope - slope
            meets = (abs(lead) > TIE) & (lead * closing > 0)
            step[meets] = np.minimum(step[meets], lead[meets] / closing[meets])
            is_best = (lead > TIE) | (lead >= -TIE) & (closing < 0)
            best, best_slope = np.where(is_best, payoff, best), np.where(is_best, slope, best_slope)
        return λ + step[:, None]

    def made(self, λ: Floats) -> Floats:
        """By layer, roll and legal claim: the chance that both come about."""
        natural, fewest, most = self.truthful(λ)
        need, room = self.need(λ), self.room(λ)
        is_flooded = self.floor >= λ - TIE
        to_fewest = shifted(self.loads(natural, need), self.loads(fewest, need))
        to_most = shifted(-self.loads(natural, room), -self.loads(most, room))
        to_most[is_flooded.any(axis=1)] = 0
        made = np.zeros((self.count, len(self.chances), self.legal))
        for claims, share in (
            (natural, 1 - to_fewest - to_most),
            (fewest, to_fewest),
            (most, to_most),
        ):
            made += (claims[..., None] == range(self.legal)) * (share * self.chances)[..., None]

        truths, lies = made.sum(axis=1), self.chances - made.sum(axis=2)
        rooms = np.hstack([(truths * need)[:, ::-1], (truths * (room - need))[:, ::-1]])
        needed, extra = np.split(allotted(lies, rooms), 2, axis=2)
        made += (needed + extra)[..., ::-1]
        overflow = np.maximum(self.chances - made.sum(axis=2), 0)
        made[range(self.count), :, is_flooded.argmax(axis=1)] += overflow
        return made

    def values(self, made: Floats, calls: Floats) -> Floats:
        """By layer and seat."""
        is_true = np.tri(len(self.chances), self.legal, -self.lowest_claim)  # by roll and claim
        true, false = (made * is_true).sum(axis=1), (made * (1 - is_true)).sum(axis=1)
        chances = Endings((true + false) * (1 - calls), true * calls, false * calls)
        return np.asarray(np.einsum("elc,elcs->ls", chances, self.stakes))


def shifted(loads: Floats, targets: Floats) -> Floats:
    """The share of each roll that moves to its target, lowest first, until no load is left."""
    relief = np.maximum(loads - targets, 0)
    excess = loads.sum(axis=1, keepdims=True) - (relief.cumsum(axis=1) - relief)
    shares: Floats = excess / np.where(relief > TIE, relief, np.inf)
    return shares.clip(0, 1)


def allotted(amounts: Floats, rooms: Floats) -> Floats:
    """By layer, amount and room: how far they overlap when each kind is laid end to end."""
    amounts, rooms = amounts[:, :, None], rooms[:, None, :]
    amount_ends, room_ends = amounts.cumsum(axis=1), rooms.cumsum(axis=2)
    starts = np.maximum(amount_ends - amounts, room_ends - rooms)
    overlaps: Floats = np.minimum(amount_ends, room_ends) - starts
    return overlaps.clip(0)
