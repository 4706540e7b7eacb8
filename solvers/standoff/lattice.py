"""A round of the standoff in arrays of floats, with a row for each set of survivors.

Shots are independent, so the chance that *at least* A and B survive is a plain product: each
shooter's chance of sparing both. By inclusion and exclusion, any expectation is a weighted sum of
such products. The chance that A stands and B falls is "at least A" minus "at least A and B".
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from games.standoff.volley import MOST_PLAYERS, Volley
from model.layer import Option, Values
from model.numbers import ZERO

Array = Any


class Lattice:
    def __init__(self, layer: Volley, values: Values) -> None:
        self.layer, everyone = layer, (1 << MOST_PLAYERS) - 1
        ladders = []  # each player's bits: fallen, then with a shot spent, then untouched
        for seat, moves in zip(layer.actors, layer.effects):
            bits = 1 << seat | 1 << MOST_PLAYERS + seat
            ladders.append([0, *sorted({mask & bits for e in moves.values() for mask, _ in e})])
        absent = everyone - sum(1 << seat for seat in layer.actors)
        states = [sum(rungs, absent | absent << MOST_PLAYERS) for rungs in product(*ladders)]
        self.shape, self.states = tuple(map(len, ladders)), np.array(states)
        self.repeats = self.states == layer.UNCHANGED
        changed = (state for state in states if state != layer.UNCHANGED)
        worths = [layer.outcome(state).worths(values) for state in changed]
        worths += [(ZERO,) * len(layer.key)] * (len(states) - len(worths))  # a repeat comes last
        self.worth = np.array([[float(each[seat]) for seat in layer.actors] for each in worths])
        self.rows = np.empty(layer.UNCHANGED + 1, dtype=np.intp)
        self.rows[self.states] = range(len(states))

    def effects(self, slot: int, moves: Sequence[Option]) -> tuple[Array, Array]:
        """The masks and their chances, by move and then by hit or miss, even if one cannot be."""
        listed = (self.layer.effects[slot][move] for move in moves)
        pairs = np.array([[*effects, (effects[0][0], 0)][:2] for effects in listed], dtype=float)
        return pairs[..., 0].astype(int), pairs[..., 1]

    def after(self, masks: Array) -> Array:
        """By mask and state: the row of the state that is left. The fallen keep no shots."""
        left = masks[..., None] & self.states
        return self.rows[left & (left << MOST_PLAYERS | (1 << MOST_PLAYERS) - 1)]

    def factors(self, masks: Array, chances: Array) -> Array:
        """By move and state: the chance that the move spares all of that state."""
        return (chances[:, None] @ (masks[..., None] & self.states == self.states))[:, 0]

    def weights(self, by_state: Array) -> Array:
        """The weight of each product, in the expectation of something that the state decides."""
        weights, above = by_state.copy(), 1
        for rungs in self.shape:
            ladder, above = weights.reshape(above, rungs, -1), above * rungs
            for rung in range(rungs - 1, 0, -1):
                ladder[:, rung] -= ladder[:, rung - 1]
        return weights
