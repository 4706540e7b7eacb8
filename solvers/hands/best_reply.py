"""A best reply in the whole game, in floats. It only says which moves to allow next."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.hands.graph import CHANCE, END, PublicNode, nodes_below
from games.hands.layer import HandRound
from model.layer import Mix, Plan
from model.mixes import round_mix
from model.numbers import Q

Floats = NDArray[np.float64]
Shares = dict[int, Floats]  # by move, the chance that each hand makes it
SLIGHT = 1e-13  # breaks a tie, and is just above the noise of floats
PARTS = 10**6  # a bounded answer's chances are millionths, which keeps its proof quick


class Line(NamedTuple):
    """The reply from one history on."""

    values: Floats  # by hand
    onward: "dict[int, Line]"
    picks: NDArray[np.intp] | None = None  # by hand, at the replier's own turn


class RatedPlay(NamedTuple):
    """One player's strategy, in floats."""

    risk: float  # what a best reply gets against it
    given: dict[int, Shares]  # by the first slot of a history


class Replier:
    def __init__(self, round: HandRound, player: int) -> None:
        self.round, self.me = round, player
        self.stakes: dict[PublicNode, Floats] = {}
        self.defaults: dict[PublicNode, Shares] = {}
        self.biases: dict[PublicNode, Floats] = {}  # by move and hand; a certain loss is ruled out
        for node in nodes_below(round.root):
            if node.actor == END:
                stakes = node.dense_stakes.floats(round.scale)
                self.stakes[node] = -stakes.T if player else stakes
            elif node.actor != CHANCE:
                moves = np.array(round.defaults.moves[node])
                self.defaults[node] = {move: 1.0 * (moves == move) for move in set(moves.tolist())}
                # A tie goes to the default, or else to the last move. In a game of bids that is the
                # highest, which leaves the fewest answers, and that saves most of the rounds.
                ranks = np.arange(len(node.onward))[:, None]
                ties = SLIGHT * np.where(ranks == moves, 1, ranks / len(node.onward))
                self.biases[node] = np.where(round.defaults.hopeless[node], -np.inf, ties)

    def reply(self, given: Mapping[int, Shares]) -> Line:
        """`given` is by the first slot of a history. At any other, the defaults are played."""
        listed, known = sorted(given), dict[object, Line]()

        def line(node: PublicNode, slot: int, reach: Floats) -> Line:
            if node.actor == END:
                return Line(self.stakes[node].dot(reach), {})
            if bisect_left(listed, slot) < bisect_left(listed, slot + node.size):
                return inner(node, slot, reach)
            if (key := (node, reach.tobytes())) not in known:
                known[key] = inner(node, slot, reach)
            return known[key]

        def inner(node: PublicNode, slot: int, reach: Floats) -> Line:
            reaches = dict.fromkeys(range(len(node.onward)), reach)
            if node.actor == 1 - self.me:
                shares = given.get(slot) or self.defaults[node]
                reaches = {
                    m: x for m, share in shares.items() if np.count_nonzero(x := reach * share)
                }
            onward = {
                m: line(node.onward[m], slot + node.offsets[m], x) for m, x in reaches.items()
            }
            values = [each.values for each in onward.values()]
            if node.actor != self.me:
                return Line(sum(values[1:], values[0]), onward)
            table = np.array(values)
            return Line(table.max(axis=0), onward, (table + self.biases[node]).argmax(axis=0))

        return line(self.round.root, 0, np.ones(len(self.round.hands[1 - self.me])))


def in_fractions(round: HandRound, given: Mapping[int, Shares]) -> Plan:
    mixes: dict[int, Mix] = {}
    for slot, shares in given.items():
        node = round.locate(slot)[0].node
        for hand, default in enumerate(round.defaults.moves[node]):
            if default not in shares or shares[default][hand] < 1:
                mix: Mix = {
                    node.labels[m]: Q(float(x[hand])) for m, x in sorted(shares.items()) if x[hand]
                }
                mixes[slot + hand] = round_mix(mix, PARTS)
    return round.plan(mixes)
