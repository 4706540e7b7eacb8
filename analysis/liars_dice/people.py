"""How we suppose that people bid. All but the blurred calling is our assumption, not data.

A *bearing* is one way to play, and has four independent traits. Every combination is given a
chance, so no friend is ever ruled out, and what a friend does shifts those chances.
"""

from typing import Any, NamedTuple

import numpy as np

from analysis.liars_dice.cups import OPENING, Counts, Cups, Floats

ASSUMPTION = "How people bid is our assumption, checked against only one small record."


class Doubting(NamedTuple):
    """They call if the bid's chance to fail, less `weighs` times that of their best raise to hold,
    is above `line`; give or take `blur`."""

    line: float
    weighs: float
    blur: float


class Naming(NamedTuple):
    """They lean to the faces that they hold, and to raises that are safe, unless they bluff."""

    held: float
    safe: float
    bluffs: float


# Each trait's kinds, with their chances. In the record, people's line is 0.75 and their blur 0.25.
DOUBTINGS = {
    **{Doubting(line, 0, 0.05): 0.08 for line in (0.45, 0.6, 0.75, 0.9)},
    **{Doubting(line, 0, 0.25): 0.14 for line in (0.6, 0.75, 0.9)},
    Doubting(0, 1, 0.02): 0.13,
    Doubting(0.2, 1, 0.12): 0.13,
}
NAMINGS = {Naming(0.5, 40, 0.03): 0.25, Naming(1, 6, 0.2): 0.35, Naming(1, 6, 0.6): 0.4}
CREDITS = {0: 0.6, 1: 0.4}  # dice that they add for each other player who has named a face
NEVER_LEAPS = 99
LEAPS = {NEVER_LEAPS: 0.35, 1.2: 0.4, 0.2: 0.25}  # they skip bids so far below what they expect
MOST_CREDITED = 2  # players
STRAYING = np.array([0.7, 0.2, 0.06])  # how likely a count is: their usual one, 1 off, or more
TRAITS: list[dict[Any, float]] = [DOUBTINGS, NAMINGS, CREDITS, LEAPS]
DOUBTING, NAMING, CREDIT, LEAP = range(len(TRAITS))
SHAPE = tuple(map(len, TRAITS))
PRIOR: Floats = np.einsum("a,b,c,d->abcd", *([*trait.values()] for trait in TRAITS))


class Bearings(NamedTuple):
    """Arrays that broadcast against each other, with an item for each bearing."""

    line: Floats
    weighs: Floats
    blur: Floats
    held: Floats
    safe: Floats
    bluffs: Floats
    credit: Counts
    leap: Floats

    @classmethod
    def at(cls, doubting: Counts, naming: Counts, credit: Counts, leap: Counts) -> "Bearings":
        """From the places of each trait's kinds."""
        doubtings, namings, credits, leaps = (np.array([*trait]).T for trait in TRAITS)
        return cls._make(
            [*doubtings[:, doubting], *namings[:, naming], credits[credit], leaps[leap]]
        )

    def of(self, lanes: Counts) -> "Bearings":
        picked: list[Any] = [each[lanes] for each in self]
        return Bearings(*picked)


# With an axis for each trait, and a last one that is left for the hands
EVERY_BEARING = Bearings.at(*(places[..., None] for places in np.indices(SHAPE, sparse=True)))


class Leanings(NamedTuple):
    call: Floats  # the chance of it
    faces: Floats  # if they raise, each face's chance; the face is the last axis
    counts: Counts  # and the count that they name with it


def leanings(
    cups: Cups, last: Counts, own: int, held: Counts, backers: Counts, who: Bearings
) -> Leanings:
    """What people with `own` dice do after the bid at the place `last`.

    By face, `held` is what their hand holds, and `backers` how many others have named it.
    """
    unseen, lowest = cups.dice - own, cups.lowest[last]
    is_legal = lowest <= cups.dice
    counted = held + who.credit[..., None] * np.minimum(backers, MOST_CREDITED)
    safety = cups.chance(unseen, cups.faces, lowest - counted) * is_legal
    bluffs = who.bluffs[..., None]
    expected = (1 - bluffs) * held + (bluffs * own + unseen) * cups.hits  # a bluffer feigns a hand
    counts = np.maximum(lowest, (expected - who.leap[..., None]).astype(np.intp))

    appeal = np.exp(who.held[..., None] * held + who.safe[..., None] * safety) * is_legal
    plausible = (cups.chance(cups.dice, cups.faces, lowest) + 0.02) * is_legal
    faces = (1 - bluffs) * in_proportion(appeal) + bluffs * in_proportion(plausible)

    face, count = cups.face_at[last], cups.count_at[last]
    is_named = cups.faces == face[..., None]
    holds = cups.chance(unseen, face, count - (counted * is_named).sum(axis=-1))
    urge = 1 - holds - who.weighs * safety.max(axis=-1) - who.line
    is_sure = (held * is_named).sum(axis=-1) >= count
    call = ~is_sure * (last != OPENING) / (1 + np.exp(-urge / who.blur))
    return Leanings(np.where(is_legal.any(axis=-1), call, 1), faces, counts)


def in_proportion(weights: Floats) -> Floats:
    shares: Floats = weights / (weights.sum(axis=-1, keepdims=True) + 1e-300)
    return shares
