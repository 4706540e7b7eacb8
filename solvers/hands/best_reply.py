"""A best reply in the whole game, in floats. It only says which sequences to allow next."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.hands.graph import CHANCE, END, PublicNode, nodes_below
from solvers.hands.restricted import RestrictedGame, Spot

Floats = NDArray[np.float64]
Shares = dict[int, Floats]  # by move, the chance that each hand makes it
Mixes = list[tuple[Spot, int, dict[int, float]]]
SLIGHT = 1e-13


class Line(NamedTuple):
    """The reply from one history on."""

    values: Floats  # by hand
    onward: "dict[int, Line]"
    picks: NDArray[np.intp] | None = None  # by hand, at the replier's own turn


class Replier:
    def __init__(self, game: RestrictedGame, player: int) -> None:
        self.game, self.me, round = game, player, game.round
        self.stakes: dict[PublicNode, Floats] = {}
        self.defaults: dict[PublicNode, Shares] = {}
        self.biases: dict[PublicNode, Floats] = {}  # by move and hand; a certain loss is ruled out
        for node in nodes_below(round.root):
            if node.actor == END:
                stakes = np.array([[x / round.scale for x in row] for row in node.stakes], float)
                self.stakes[node] = -stakes.T if player else stakes
            elif node.actor != CHANCE:
                moves = np.array(round.defaults.moves[node])
                self.defaults[node] = {move: 1.0 * (moves == move) for move in set(moves.tolist())}
                # A tie goes to the default, or else to the last move. In a game of bids that is the
                # highest, which leaves the fewest answers, and that saves most of the rounds.
                ranks = np.arange(len(node.onward))[:, None]
                ties = SLIGHT * np.where(ranks == moves, 1, ranks / len(node.onward))
                self.biases[node] = np.where(round.defaults.hopeless[node], -np.inf, ties)

    def reply(self, mixes: Mixes) -> Line:
        given: dict[int, Shares] = {}
        for spot, hand, mix in mixes:
            if spot.slot not in given:
                given[spot.slot] = {move: x.copy() for move, x in self.defaults[spot.node].items()}
            shares = given[spot.slot]
            shares[self.game.round.defaults.moves[spot.node][hand]][hand] = 0
            for move, chance in mix.items():
                shares.setdefault(move, np.zeros(spot.node.offsets[0]))[hand] = chance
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

        root = self.game.round.root
        return line(root, 0, np.ones(len(self.game.round.hands[1 - self.me])))

    def allow(self, reply: Line, spot: Spot, hands: Sequence[int]) -> None:
        """Let these hands follow a reply, but keep to moves already allowed that are as good."""
        going: dict[int, Sequence[int]] = dict.fromkeys(reply.onward, hands)
        if reply.picks is not None:
            going = {}
            for hand in hands:
                move = max(spot.decisions[hand], key=lambda m: reply.onward[m].values[hand])
                if reply.onward[move].values[hand] < reply.values[hand] - SLIGHT:
                    self.game.allow(spot, hand, move := int(reply.picks[hand]))
                going[move] = [*going.get(move, ()), hand]
        for branch, each in going.items():
            self.allow(reply.onward[branch], spot.onward[branch], each)
