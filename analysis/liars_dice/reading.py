"""What a player's moves give away: about their hand in this round, and about how they play."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from analysis.liars_dice.cups import Counts, Floats, cups_of
from analysis.liars_dice.people import EVERY_BEARING, PRIOR, SHAPE, STRAYING, leanings
from games.liars_dice.round import DiceBid
from games.liars_dice.table_round import Bids, DiceView, TableRound

SLIPS = 0.01  # the chance of a move that no bearing explains
Priors = Mapping[int, Floats]  # by player, if something is known of them: each bearing's chance


def backing(round: TableRound, bids: Bids) -> Counts:
    """By face, the players who have named it, as bits."""
    found = np.zeros(round.house.sides, np.intp)
    for turn, bid in enumerate(bids):
        if bid:
            found[bid.face - 1] |= 1 << round.mover(turn)
    return found


BITS_SET = np.array([number.bit_count() for number in range(256)])


@lru_cache(500)
def likelihood(round: TableRound, before: Bids, bid: DiceBid | None) -> Floats:
    """By bearing and hand, the chance of a bid after those before it; or with None, of a call."""
    cups, player = cups_of(round.ladder), round.mover(len(before))
    own, backers = round.key.dice[player], BITS_SET[backing(round, before) & ~(1 << player)]
    last = before[-1] if before else None
    if is_guessed := bool(before and not last and bid):  # it is taken to be a narrow raise
        assert bid
        last = DiceBid(bid.dice - 1, bid.face) if bid.dice > 1 else None
    place = np.array(cups.place(last))
    call, faces, counts = leanings(cups, place, own, cups.hands(own)[0], backers, EVERY_BEARING)
    if bid:
        as_usual = STRAYING[np.minimum(abs(counts[..., bid.face - 1] - bid.dice), 2)]
        call = faces[..., bid.face - 1] * (1 if is_guessed else (1 - call) * as_usual)
    return np.broadcast_to(call + SLIPS / cups.sides, (*SHAPE, call.shape[-1]))


def evidence(round: TableRound, bids: Bids, player: int) -> Floats:
    """By bearing and hand, the chance of all that a player has bid in a round."""
    found = np.ones((*SHAPE, len(round.hands(player))))
    for turn in range(round.circle.index(player), len(bids), len(round.circle)):
        if bids[turn]:
            found = found * likelihood(round, bids[:turn], bids[turn])
    return found


class ReadTable:
    """The others' hands and bearings, as one player should now believe them to be."""

    def __init__(self, view: DiceView, priors: Priors) -> None:
        self.view, self.cups = view, cups_of(view.round.ladder)
        self.beliefs: dict[int, Floats] = {}  # by player, and then by bearing and hand
        for player in view.round.circle:
            if player != view.player:
                _, chances = self.cups.hands(view.round.key.dice[player])
                known = priors.get(player, PRIOR)[..., None] * chances
                weights = known * evidence(view.round, view.bids, player)
                self.beliefs[player] = weights / weights.sum()

    def holding(self, player: int, face: int) -> Floats:
        """By number, the chance that so many of a player's dice count for a face."""
        held, _ = self.cups.hands(dice := self.view.round.key.dice[player])
        by_hand = self.beliefs[player].reshape(-1, len(held)).sum(axis=0)
        return np.bincount(held[:, face - 1], by_hand, dice + 1).astype(float)

    def chances(self, bid: DiceBid) -> tuple[float, float]:
        """That a bid holds, and that it is exact."""
        mine = self.view.round.ladder.count(bid.face, self.view.hand)
        total: Sequence[float] | Floats = [0.0] * mine + [1.0]
        for player in self.beliefs:
            total = np.convolve(total, self.holding(player, bid.face))
        return float(sum(total[bid.dice :])), float(sum(total[bid.dice : bid.dice + 1]))
