"""Every pure equilibrium of a round of the standoff, by branch and bound.

Eight players have millions of combinations of targets. We fix the targets one player at a time,
strongest first. A branch is dropped once some player's target is worse than another however the
rest aim. If A and B both fire at C and never miss, B's shot is wasted whatever D does, so we need
not go on.

Floats decide only what is won or lost by a clear margin. Closer cases are checked in fractions.
"""

from collections.abc import Iterator

import numpy as np

from games.standoff.volley import HOLD, Volley
from model.layer import Option, Values
from solvers.standoff.lattice import Array, Lattice

MARGIN = 1e-10  # values are at most 1, and floats err by far less than this
BATCH = 4_000  # branches times states at once; few, as the first equilibria are often all we need


class BranchAndBound:
    """Players are numbered strongest first, and their moves in order of preference."""

    def __init__(self, layer: Volley, values: Values) -> None:
        self.order = list(map(layer.actors.index, layer.by_strength()))
        self.moves = list(map(layer.preferences, self.order))
        self.lattice = lattice = Lattice(layer, values)
        effects = list(map(lattice.effects, self.order, self.moves))
        self.factors = [lattice.factors(*each) for each in effects]
        self.steps = [(lattice.after(masks), chances) for masks, chances in effects]
        self.bounds = list(map(self.advantage_bounds, range(layer.size)))

    def moved(self, player: int, later: Array) -> Array:
        """By move and state: what is expected of something after that move."""
        rows, chances = self.steps[player]
        found = chances[:, None] @ later[rows].reshape(*chances.shape, -1)
        return found.reshape(len(chances), *later.shape)

    def advantage_bounds(self, player: int) -> dict[int, Array]:
        """The most by which one of a player's moves can beat another, however the rest aim.

        There is a bound for each depth of the search, by the last player whose move is fixed.
        """
        lattice, bounds = self.lattice, {}
        gains = self.moved(player, lattice.worth[:, self.order[player]]).T
        repeats = self.moved(player, lattice.repeats).T
        is_holding = np.array([[move == HOLD] for move in self.moves[player]])
        edge = gains[..., None] - gains[:, None]  # by state, own move and the move that it beats
        edge = edge + is_holding * (repeats[..., None] - repeats[:, None])  # a repeat pays 0 to 1
        for last in range(len(self.order) - 1, player - 1, -1):
            bounds[last] = lattice.weights(edge).transpose(1, 2, 0).copy()
            if last > player:
                edge = self.moved(last, edge).max(axis=0)
        return bounds

    def extend(self, chosen: Array, views: Array) -> Iterator[tuple[list[Option], bool]]:
        """Fix the next player's target in each branch, and go on with those that may still hold.

        `views` holds the products of the moves so far: for each player without their own move,
        and last with everyone's. It is by branch, player and state; `chosen` by branch and player.
        """
        at = chosen.shape[1]
        if at == len(self.order):
            yield from self.judge(chosen, views)
            return
        factors, own = self.factors[at], self.bounds[at][at]
        survives = (own @ views[:, at].T).min(axis=1).T > -MARGIN  # by branch and move
        for earlier in range(at):
            bounds = self.bounds[earlier][at][chosen[:, earlier]]
            bounds *= views[:, earlier, None]
            edges = bounds.reshape(-1, bounds.shape[2]) @ factors.T
            survives &= edges.reshape(len(views), -1, len(factors)).min(axis=1) > -MARGIN
        branch, move = np.nonzero(survives)
        size = BATCH // factors.shape[1] + 1
        for start in range(0, len(branch), size):
            some, moves = branch[start : start + size], move[start : start + size]
            seen = views[some[:, None], [*range(at + 1), at]] * factors[moves, None]
            seen[:, at] = views[some, at]
            yield from self.extend(np.column_stack([chosen[some], moves]), seen)

    def judge(self, chosen: Array, views: Array) -> Iterator[tuple[list[Option], bool]]:
        """With all moves fixed, a repeat is worth what the moves are if they are kept up."""
        lattice, branches = self.lattice, np.arange(len(chosen))
        weights, leads = lattice.weights(lattice.worth), []
        for player, factors in enumerate(self.factors):
            view, own = views[:, player], (branches, chosen[:, player])
            gains = view * weights[:, self.order[player]] @ factors.T
            changes = 1 - view * lattice.repeats @ factors.T
            lead = gains[own][:, None] * changes - gains * changes[own][:, None]
            lead[own] = np.inf
            leads.append(lead.min(axis=1))
        least = np.min(leads, axis=0)
        for branch in np.flatnonzero(least > -MARGIN):
            picks = zip(self.order, self.moves, chosen[branch])
            yield [moves[at] for _, moves, at in sorted(picks)], bool(least[branch] > MARGIN)


def candidates(layer: Volley, values: Values) -> Iterator[tuple[list[Option], bool]]:
    """Moves by slot, in order of preference, and whether each is the best beyond all doubt."""
    search = BranchAndBound(layer, values)
    return search.extend(np.empty((1, 0), dtype=int), np.ones((1, 1, len(search.lattice.states))))
