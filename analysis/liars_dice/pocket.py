"""Perudo for the phone page: read each player's last bid, and look one move ahead.

`formats/pages/perudo.js` does the same sums in the same order on the same tables, so that the two
agree to the last bit. That is why this is plain Python.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analysis.liars_dice.cups import Cups, cups_of
from games.liars_dice.round import DiceBid
from games.liars_dice.table_round import (
    LIAR,
    MOST_DICE,
    MOST_PLAYERS,
    DiceRules,
    DiceView,
    ladder_of,
)
from model.layer import Mix, Option
from model.numbers import ONE

# The page's simple picture of people. Each die of a face makes them e ** LEANING times as likely to
# name it, unless they bluff. They call if a bid's chance to fail is above LINE, give or take BLUR.
LEANING, BLUFFS, LINE, BLUR = 1.5, 0.25, 0.8, 0.1
ONWARD = 0.8  # what it is worth to hand a bid on uncalled, as a share of another's lost die
DIGITS = 4  # of the page's figures; more would only make it larger


def rounded(figures: Any) -> Any:
    return np.round(figures, DIGITS).tolist()


def holdings(cups: Cups, dice: int) -> list[Any]:
    """By the face that a player named (0 for none) and a face: the chance of each count of it."""
    held, chances = cups.hands(dice)
    appeal = np.exp(LEANING * held)
    naming = (1 - BLUFFS) * appeal / appeal.sum(axis=1, keepdims=True) + BLUFFS / cups.sides
    weights = [chances, *(chances * each for each in naming.T)]
    return [
        [rounded(np.bincount(counts, each / each.sum(), dice + 1)) for counts in held.T]
        for each in weights
    ]


def tables_for(house: DiceRules, is_palifico: bool) -> dict[str, Any]:
    """For one kind of round. Faces count from 0 in the tables."""
    cups = cups_of(ladder := ladder_of(house, MOST_DICE * MOST_PLAYERS, is_palifico))
    fails = (1 - cups.tails(unseen) for unseen in range(cups.dice))
    return {
        "wild": ladder.rules.wild_face,
        "opens": sorted({bid.face for bid in ladder.raises(None)}),
        "places": cups.place_of[: cups.dice + 1].tolist(),  # on the ladder, by count and face
        "holdings": [None, *(holdings(cups, dice) for dice in range(1, MOST_DICE + 1))],
        # By the dice that a player cannot see, face, and how many the bid needs of those
        "doubts": [rounded(1 / (1 + np.exp((LINE - each) / BLUR))) for each in fails],
    }


def summed(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """The chance of each total of two independent counts."""
    total = [0.0] * (len(first) + len(second) - 1)
    for at, chance in enumerate(first):
        for more, other in enumerate(second):
            total[at + more] += chance * other
    return total


def at_least(chances: Sequence[float], count: int) -> float:
    found = 0.0
    for chance in chances[max(0, count) :]:
        found += chance
    return found


class PerudoPocket:
    def __init__(self, house: DiceRules) -> None:
        self.house = house
        self.kinds = [tables_for(house, is_palifico) for is_palifico in (False, True)]

    def tables(self) -> dict[str, Any]:
        return {"kinds": self.kinds, "onward": ONWARD, **self.house._asdict()}

    def __call__(self, view: DiceView) -> Mix:
        (round, hand, bids), last = view, view.last
        kind, ladder = self.kinds[round.key.is_palifico], round.ladder
        _, *others = round.key._replace(opener=view.player).circle
        heard = [None] * len(others) + ([] if round.key.is_palifico else [*bids])
        cups = [
            kind["holdings"][round.key.dice[player]][bid.face if bid else 0]
            for player, bid in zip(others, heard[-len(others) :])
        ]
        gain, unseen = 1 / len(others), ladder.dice - round.key.dice[others[0]]
        lowest = {bid.face: bid.dice for bid in reversed(ladder.raises(last))}
        worths, onward = dict[Option, float](), ONWARD * gain * (len(others) > 1)
        for face in range(1, round.house.sides + 1):
            mine, (theirs, *further) = ladder.count(face, hand), (cup[face - 1] for cup in cups)
            rest, doubts = [1.0], kind["doubts"][unseen][face - 1]
            for each in further:
                rest = summed(rest, each)
            if last and last.face == face:
                holds = at_least(summed(theirs, rest), last.dice - mine)
                worths[LIAR] = (1 - holds) * gain - holds
            for count in range(lowest.get(face, ladder.dice + 1), ladder.dice + 1):
                worth = 0.0
                for held, chance in enumerate(theirs):
                    holds = at_least(rest, count - mine - held)
                    call = doubts[min(count - held, unseen + 1)] if count > held else 0
                    worth += chance * (call * (holds * gain - (1 - holds)) + (1 - call) * onward)
                worths[str(DiceBid(count, face))] = worth
        return {max(worths, key=worths.__getitem__): ONE}
