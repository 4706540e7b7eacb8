"""The steps of `mixed.balance` for a large round of the standoff, with all slopes taken at once."""

from collections.abc import Callable, Sequence

import numpy as np

from solvers.lattice import Array, Lattice
from solvers.newton import NUDGE, Steps, Vector
from solvers.outlook import Profile


def steps_in_arrays(lattice: Lattice, start: Profile, scales: Sequence[float]) -> Steps:
    factors = [lattice.factors(*lattice.effects(slot, [*mix])) for slot, mix in enumerate(start)]
    mixers = [slot for slot, mix in enumerate(start) if len(mix) > 1]
    owner = np.array([at for at, slot in enumerate(mixers) for _ in start[slot]])
    owns = np.eye(len(mixers))[:, owner]  # by mixer and unknown
    settled = np.prod([each[0] for each in factors if len(each) == 1], axis=0)
    moves = np.concatenate([factors[slot] for slot in mixers])
    gains = moves * settled * lattice.weights(lattice.worth).T[mixers][owner]
    repeats, scale = moves * settled @ lattice.repeats, np.array(scales)[mixers][owner]

    def equations(points: Array) -> Array:
        share = np.maximum(points, 0)
        share /= np.maximum(share @ owns.T, 1e-300)[:, owner]
        others = all_but_one((owns[:, None] * share) @ moves)
        gain = (others @ gains.T * owns[:, None]).sum(axis=0)
        change = 1 - others[owner, :, -1].T * repeats
        mean_gain, mean_change = ((share * each @ owns.T)[:, owner] for each in (gain, change))
        mean_change = np.maximum(mean_change, 1e-30)
        regret = scale * (mean_gain / mean_change * change - gain) / mean_change
        return np.hstack([points + regret - np.hypot(points, regret), points @ owns.T - 1])

    def steps(x: Vector, f: Vector) -> Callable[[float], Vector]:
        found = equations(x + NUDGE * np.eye(len(x) + 1, len(x)))
        slopes = (found[:-1] - found[-1]) / NUDGE
        sizes, axes = np.linalg.eigh(slopes @ slopes.T)
        along = slopes @ f @ axes
        return lambda shift: (axes @ (along / (abs(sizes) + shift))).tolist()

    return steps


def all_but_one(factors: Array) -> Array:
    """For each of the factors, the product of the others."""
    products, later = np.ones_like(factors), factors[-1]
    for at in range(1, len(factors)):
        products[at] = products[at - 1] * factors[at - 1]
    for at in range(len(factors) - 2, -1, -1):
        products[at] *= later
        later = later * factors[at]
    return products
