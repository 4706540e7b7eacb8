"""The chance that a bid holds, from one's own dice alone. It needs no solving."""

from collections.abc import Sequence
from math import comb

from games.liars_dice.round import DiceBid, LiarsDice
from model.numbers import Q, total


def chance_to_hold(rules: LiarsDice, bid: DiceBid, hand: Sequence[int], dice: int) -> Q:
    """The binomial chance that a bid is true. `dice` counts all in play, the hand included."""
    faces = {bid.face, rules.wild_face} - {0}
    needed, unseen = bid.dice - sum(die in faces for die in hand), dice - len(hand)
    hit = Q(len(faces), rules.sides)
    hits = range(max(needed, 0), unseen + 1)
    return total(comb(unseen, n) * hit**n * (1 - hit) ** (unseen - n) for n in hits)


def safest_raises(
    rules: LiarsDice, bid: DiceBid, hand: Sequence[int], dice: int
) -> dict[DiceBid, Q]:
    """The lowest raise on each face, the likeliest first."""
    lowest = {each.face: each for each in reversed(rules.raises(bid, dice))}
    chances = {each: chance_to_hold(rules, each, hand, dice) for each in sorted(lowest.values())}
    return dict(sorted(chances.items(), key=lambda pair: -pair[1]))
