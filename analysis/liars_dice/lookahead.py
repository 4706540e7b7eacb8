"""What each move is worth, by playing the round out on deals that fit the bids.

Every raise is played on every deal at once; one such pair is a *lane*. In all lanes it is the same
player's turn. A call is not drawn: its chance is booked, and the lane goes on with the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analysis.liars_dice.cups import Counts, Floats
from analysis.liars_dice.people import NEVER_LEAPS, Bearings, Doubting, Naming, leanings
from analysis.liars_dice.reading import BITS_SET, ReadTable, backing
from games.liars_dice.round import DiceBid
from games.liars_dice.table_round import CALZA, LIAR, TableRound
from model.layer import Outcome

DEALS = 200  # that are played out for a move, which keeps it under 50 ms
NEGLIGIBLE = 0.02  # a lane that has less left of its chance is dropped
POWER = 1.25  # a chance to win goes by this power of the dice
# The player's own later moves: they call or raise by what is safer, and heed the others' bids.
OWN_TRAITS = *Doubting(line=0.05, weighs=1, blur=0.02), *Naming(held=0.5, safe=40, bluffs=0)
OWN_CREDIT = 1
OWN_BEARING = Bearings(*(np.array([x]) for x in (*OWN_TRAITS, OWN_CREDIT, NEVER_LEAPS)))


class Seated(NamedTuple):
    """One player in every deal."""

    held: Counts  # by deal and face
    bearings: Bearings  # by deal


def chance_to_win(round: TableRound, outcome: Outcome, player: int) -> float:
    """A guess, from the dice alone."""
    if outcome.over:
        return float(outcome.payoffs[player])
    dice: Sequence[int] = outcome.layer.dice  # type: ignore[attr-defined]
    return float(dice[player] ** POWER / sum(count**POWER for count in dice))


class Lookahead:
    def __init__(self, table: ReadTable, seed: int) -> None:
        self.table, self.cups, self.view, self.seed = table, table.cups, table.view, seed
        round, me, random = self.view.round, self.view.player, np.random.default_rng(seed)
        # By player, what it is worth if they lose a die
        self.if_lost = {x: chance_to_win(round, round.after(x, -1), me) for x in round.circle}
        others = [worth for player, worth in self.if_lost.items() if player != me]
        self.stake = sum(others) / len(others) - self.if_lost[me]
        everywhere = np.zeros(DEALS, np.intp)
        mine = np.tile(self.cups.held(self.view.hand), (DEALS, 1))
        self.seats = {me: Seated(mine, OWN_BEARING.of(everywhere))}
        for player, belief in table.beliefs.items():
            marks = (random.permutation(DEALS) + random.random()) / DEALS  # evenly spread
            drawn = np.searchsorted(belief.cumsum()[:-1], marks)
            *kinds, hands = np.unravel_index(drawn, belief.shape)
            held, _ = self.cups.hands(round.key.dice[player])
            self.seats[player] = Seated(held[hands], Bearings.at(*kinds))
        self.totals = sum(seat.held for seat in self.seats.values())  # by deal and face

    def of_calls(self) -> dict[str, float]:
        (round, _, bids), me = self.view, self.view.player
        if not (last := self.view.last):
            return {}
        holds, is_exact = self.table.chances(last)
        lost, bidder = self.if_lost[me], round.mover(len(bids) - 1)
        found = {LIAR: holds * lost + (1 - holds) * self.if_lost[bidder]}
        if round.has_calza:
            won = chance_to_win(round, round.after(me, +1), me)
            found[CALZA] = is_exact * won + (1 - is_exact) * lost
        return found

    def of_raises(self, raises: Sequence[DiceBid]) -> Floats:
        """By raise and deal. A raise gets the same figures whatever others stand beside it."""
        cups, (round, _, bids), random = self.cups, self.view, np.random.default_rng(self.seed + 1)
        lanes = np.arange(len(raises) * DEALS)
        last = np.repeat([cups.place(bid) for bid in raises], DEALS)
        backed = np.repeat([backing(round, (*bids, bid)) for bid in raises], DEALS, axis=0)
        worth, left, turn = np.zeros(len(lanes)), np.ones(len(lanes)), len(bids)
        while len(lanes):
            turn += 1
            bidder, mover, deals = round.mover(turn - 1), round.mover(turn), lanes % DEALS
            held, bearings = self.seats[mover]
            backers = BITS_SET[backed & ~(1 << mover)]
            call, faces, counts = leanings(
                cups, last, round.key.dice[mover], held[deals], backers, bearings.of(deals)
            )
            holds = self.totals[deals, cups.face_at[last]] >= cups.count_at[last]  # type: ignore[index]
            if_called = np.where(holds, self.if_lost[mover], self.if_lost[bidder])
            call = np.where(left[lanes] * (1 - call) < NEGLIGIBLE, 1, call)
            worth[lanes] += left[lanes] * call * if_called
            left[lanes] *= 1 - call

            luck = random.random(DEALS)[deals, None]
            face = np.minimum((faces.cumsum(axis=1) < luck).sum(axis=1), cups.sides - 1)
            rows, goes_on = np.arange(len(lanes)), call < 1
            backed[rows, face] |= 1 << mover
            last = cups.place_of[counts[rows, face], face]
            lanes, last, backed = lanes[goes_on], last[goes_on], backed[goes_on]
        return worth.reshape(len(raises), DEALS)
