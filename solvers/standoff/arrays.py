"""The payoff function of a large round of the standoff, in arrays of floats.

It gives the same figures as `expected_payoffs`, from the products that `lattice` explains, and
takes all the slopes for a Newton step at once. That matters when eight players must mix, and the
search evaluates thousands of profiles.
"""

from collections.abc import Callable, Sequence

import numpy as np

from algebra.newton import NUDGE, DampedSteps, Vector
from games.standoff.volley import Volley
from model.layer import Values
from solvers.numerical.expected_payoffs import Asked, MovePayoffs, PayoffFunction, Profile
from solvers.standoff.lattice import Array, Lattice


class ArrayPayoffs(PayoffFunction):
    def __init__(self, layer: Volley, values: Values) -> None:
        self.moves = layer.moves
        self.lattice = lattice = Lattice(layer, values)
        self.factors = [lattice.factors(*lattice.effects(*each)) for each in enumerate(self.moves)]
        self.weights = lattice.weights(lattice.worth).T

    def against(self, profile: Profile, asked: Asked | None = None) -> list[MovePayoffs]:
        shares = ([mix.get(move, 0.0) for move in moves] for mix, moves in zip(profile, self.moves))
        others = all_but_one(np.array(list(map(np.dot, shares, self.factors))))
        gains = map(np.dot, self.factors, others * self.weights)
        repeats = map(np.dot, self.factors, others * self.lattice.repeats)
        return [
            dict(zip(moves, zip(gain.tolist(), (1 - repeat).tolist())))
            for moves, gain, repeat in zip(self.moves, gains, repeats)
        ]

    def steps(self, start: Profile, scales: Sequence[float]) -> DampedSteps:
        """The Newton steps of `local_search.balance`, with all the slopes taken at once."""
        factors = [
            each[list(map(moves.index, mix))]
            for each, moves, mix in zip(self.factors, self.moves, start)
        ]
        mixers = [slot for slot, mix in enumerate(start) if len(mix) > 1]
        owner = np.array([at for at, slot in enumerate(mixers) for _ in start[slot]])
        owns = np.eye(len(mixers))[:, owner]  # by mixer and unknown
        settled = np.prod([each[0] for each in factors if len(each) == 1], axis=0)
        moves = np.concatenate([factors[slot] for slot in mixers])
        gains = moves * settled * self.weights[mixers][owner]
        repeats, scale = moves * settled @ self.lattice.repeats, np.array(scales)[mixers][owner]

        def equations(points: Array) -> Array:
            """By point and equation. `points` is by point and unknown."""
            share = np.maximum(points, 0)
            share /= np.maximum(share @ owns.T, 1e-300)[:, owner]
            others = all_but_one((owns[:, None] * share) @ moves)  # by mixer, point and state
            gain = (others @ gains.T * owns[:, None]).sum(axis=0)  # by point and unknown
            change = 1 - others[owner, :, -1].T * repeats  # the last state is the repeat
            mean_gain, mean_change = ((share * each @ owns.T)[:, owner] for each in (gain, change))
            mean_change = np.maximum(mean_change, 1e-30)
            regret = scale * (mean_gain / mean_change * change - gain) / mean_change
            return np.hstack([points + regret - np.hypot(points, regret), points @ owns.T - 1])

        def step_from(x: Vector, f: Vector) -> Callable[[float], Vector]:
            found = equations(x + NUDGE * np.eye(len(x) + 1, len(x)))  # each nudged, and x itself
            slopes = (found[:-1] - found[-1]) / NUDGE  # by unknown and equation
            sizes, axes = np.linalg.eigh(slopes @ slopes.T)
            along = slopes @ f @ axes
            return lambda shift: (axes @ (along / (abs(sizes) + shift))).tolist()

        return step_from


def all_but_one(factors: Array) -> Array:
    """For each of the factors, the product of the others."""
    products, later = np.ones_like(factors), factors[-1]
    for at in range(1, len(factors)):
        products[at] = products[at - 1] * factors[at - 1]
    for at in range(len(factors) - 2, -1, -1):
        products[at] *= later
        later = later * factors[at]
    return products
