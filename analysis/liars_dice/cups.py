"""A round's bids, hands and chances, in arrays. Faces count from 0 here."""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from games.liars_dice.round import DiceBid, hands_of
from games.liars_dice.table_round import Ladder

Floats = NDArray[np.float64]
Counts = NDArray[np.intp]
OPENING = -1  # in place of the last bid's place on the ladder


class Cups:
    def __init__(self, ladder: Ladder) -> None:
        self.ladder, self.dice, self.sides = ladder, ladder.dice, ladder.rules.sides
        self.faces = np.arange(self.sides)
        every = range(1, self.sides + 1)
        # By face: the chance that a die counts for it, and a bid that is a little below the mean
        self.hits = np.array([ladder.count(face, every) / self.sides for face in every])
        self.modest = np.maximum(1, (self.dice * self.hits - 1 + 1e-9).astype(np.intp))
        # By place on the ladder
        self.count_at = np.array([bid.dice for bid in ladder.bids])
        self.face_at = np.array([bid.face - 1 for bid in ladder.bids])
        # By count and face
        self.place_of = np.zeros((self.dice + 2, self.sides), np.intp)
        self.place_of[self.count_at, self.face_at] = np.arange(len(ladder.bids))
        # By the last bid's place and face: the lowest raise, or more than all the dice if none
        self.lowest = np.full((len(ladder.bids) + 1, self.sides), self.dice + 1)
        for place, last in enumerate([*ladder.bids, None]):
            for count, face in reversed(ladder.raises(last)):
                self.lowest[place, face - 1] = count
        self.hands, self.tails = cache(self._hands), cache(self._tails)

    def place(self, bid: DiceBid | None) -> int:
        return OPENING if bid is None else self.ladder.places[bid]

    def held(self, hand: tuple[int, ...]) -> Counts:
        """By face, how many of a hand's dice count for it."""
        return np.array([self.ladder.count(face + 1, hand) for face in range(self.sides)])

    def _hands(self, dice: int) -> tuple[Counts, Floats]:
        """What each hand holds, by hand and face; and each hand's chance."""
        hands = hands_of(dice, self.sides)
        return np.array([*map(self.held, hands)]), np.array([*hands.values()]) / self.sides**dice

    def _tails(self, unseen: int) -> Floats:
        """By face and number: the chance that at least so many of the unseen dice count for it."""
        hit, counts = self.hits[:, None], np.arange(unseen + 1)
        ways = np.array([float(comb(unseen, count)) for count in counts])
        exactly = ways * hit**counts * (1 - hit) ** (unseen - counts)
        at_least = np.cumsum(exactly[:, ::-1], axis=1)[:, ::-1]
        at_least[:, 0] = 1
        return np.pad(at_least, ((0, 0), (0, 1)))

    def chance(self, unseen: int, face: Counts, missing: Counts) -> Floats:
        """That the unseen dice make up what a bid is missing."""
        found: Floats = self.tails(unseen)[face, np.minimum(np.maximum(missing, 0), unseen + 1)]
        return found


cups_of = cache(Cups)
