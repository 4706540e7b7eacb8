"""A game in which players take turns and see everything, as in Pig, by policy iteration in floats.

Each player picks their best move against the current values, and then the values of those moves are
worked out from a linear system, until nothing changes. The loops are taken from the last to the
first, and those that do not lead to each other share one system.

At first each step within a loop has a small chance to end the game with the payoff of endless play.
So a player who is ahead prefers to get on with it, where going round in circles would tie.

The moves are only a proposal. `solve.py` has them confirmed in fractions.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, eye_array
from scipy.sparse.linalg import splu

from games.compiler.facts import CHANCE, PAYING
from games.compiler.open_game import OpenGame
from games.compiler.state_arrays import Places
from model.layer import Key, Option, Plan
from model.numbers import ONE, ZERO, Q
from model.progress import track
from solvers.solution import Proposal

Floats = NDArray[np.float64]

# Each is a chance to stop, and the least gain for which a move is changed. The first breaks ties;
# the second is as good as none, but keeps the linear system regular where play never ends.
PASSES = (1e-7, 1e-13), (1e-14, 1e-11)
EAGER_ROUNDS = 12  # in which everyone switches at once; that is quick, but it can circle
MOST_ROUNDS = 200  # without a constant sum, players may well keep changing their minds


def proposal(game: OpenGame) -> Proposal | None:
    """None if the players never settle, as when an equilibrium has to mix."""
    states, may_never_end = StateValues(game), False
    for members in track(game.arrays.levels(), "Solving", len(game.space.graph.last_to_first), len):
        batch = Batch(states, members)
        if not all(batch.settles(leak, tie) for leak, tie in PASSES):
            return None
        may_never_end = may_never_end or batch.may_never_end()
    facts, picks, plans = game.space.facts, states.picks.tolist(), dict[Key, Plan]()
    for state, label in game.labels.items():
        moves = facts.kind(state).moves
        plans[label] = always(moves[picks[state]]) if moves else ()
    return Proposal(plans, has_constant_sum(game, may_never_end))


@cache
def always(move: Option) -> Plan:
    return [{move: ONE}]


def has_constant_sum(game: OpenGame, may_never_end: bool) -> bool:
    """Only then, and with two players at most, are all equilibria sure to have the same values."""
    payments = [kind for kind in game.space.facts.kinds if kind.actor == PAYING]
    sums = {sum(kind.numbers) for kind in payments if not kind.ways}
    sums |= {sum(game.endless_payoffs(game.start))} if may_never_end else set()
    on_the_way = any(sum(kind.numbers) for kind in payments if kind.ways)
    return len(game.players) == 1 or (len(game.players) == 2 and len(sums) < 2 and not on_the_way)


class StateValues:
    """By state, the move that is picked, and what each player gets beyond their endless payoff."""

    def __init__(self, game: OpenGame) -> None:
        self.arrays, kinds = game.arrays, game.space.facts.kinds
        endless = game.endless_payoffs(game.start)
        paid: list[list[Q]] = [
            [x - (0 if kind.ways else e) for x, e in zip(kind.numbers, endless)]
            if kind.actor == PAYING
            else [ZERO] * len(endless)
            for kind in kinds
        ]
        scales = [max(map(abs, own)) or 1 for own in zip(*paid)]
        self.paid = np.array([[float(x / s) for x, s in zip(row, scales)] for row in paid])
        self.values = self.paid[self.arrays.kinds]  # which is right for the final states
        self.picks = np.zeros(len(self.values), np.int32)
        self.place = np.zeros(len(self.values), np.int32)  # within its batch

        chances = [kind.numbers if kind.actor == CHANCE else [1] * kind.ways for kind in kinds]
        self.chances = np.array([chance for each in chances for chance in each], float)
        self.first_chance = np.cumsum([0, *map(len, chances)])  # by kind


class Batch:
    """Some loops that are solved together. A *link* is one way on from one of their states."""

    def __init__(self, states: StateValues, members: Places) -> None:
        arrays, self.states, self.members = states.arrays, states, members
        self.actors, self.paid = arrays.actors[members], states.paid[arrays.kinds[members]]
        states.place[members] = np.arange(len(members))
        # By link
        self.source, self.branch, self.target = arrays.links(members)
        self.mover = self.actors[self.source]
        self.chance = states.chances[
            states.first_chance[arrays.kinds[members]][self.source] + self.branch
        ]
        self.stays = arrays.component[self.target] == arrays.component[members][self.source]
        self.first_link = np.flatnonzero(self.branch == 0)  # by member

    def settles(self, leak: float, tie: float) -> bool:
        everyone = [*range(self.paid.shape[1])]
        for round in range(MOST_ROUNDS):
            self.evaluate(leak)
            # Later a player only switches once those before them have settled (Hoffman and Karp).
            turns = [everyone] if round < EAGER_ROUNDS else [[player] for player in everyone]
            if not any(self.switch(players, leak, tie) for players in turns):
                return True
        return False

    def evaluate(self, leak: float) -> None:
        states, size = self.states, len(self.members)
        is_taken = (self.mover < 0) | (self.branch == states.picks[self.members][self.source])
        leaving = self.chance * (is_taken & ~self.stays)
        values = self.paid + np.add.reduceat(
            leaving[:, None] * states.values[self.target], self.first_link
        )
        if len(inside := np.flatnonzero(is_taken & self.stays)):
            cells = self.source[inside], states.place[self.target[inside]]
            onward = csc_array(((1 - leak) * self.chance[inside], cells), (size, size))
            # In postorder the system is nearly triangular as it stands.
            system = splu(eye_array(size, format="csc") - onward, "NATURAL", diag_pivot_thresh=0)
            values = system.solve(values)
        states.values[self.members] = values

    def switch(self, players: Sequence[int], leak: float, tie: float) -> bool:
        """Let these players take their best moves, and say whether any changed."""
        picks = self.states.picks
        pays = self.states.values[self.target, np.maximum(self.mover, 0)] * (1 - leak * self.stays)
        best = np.maximum.reduceat(pays, self.first_link)
        gains = best - pays[self.first_link + picks[self.members]]
        switching = (gains > tie) & np.isin(self.actors, players)
        among_best = np.where(pays >= best[self.source] - tie / 2, self.branch, len(self.branch))
        picks[self.members[switching]] = np.minimum.reduceat(among_best, self.first_link)[switching]
        return bool(switching.any())

    def may_never_end(self) -> bool:
        """Whether the players together can keep the game within one of these loops for ever."""
        kept, ends = np.ones(len(self.members), bool), self.states.place[self.target] * self.stays
        while kept.any():
            keeps = self.stays & kept[ends]
            some, every = (f.reduceat(keeps, self.first_link) for f in (np.maximum, np.minimum))
            if ((now := np.where(self.actors >= 0, some, every)) == kept).all():
                return True
            kept = now
        return False
