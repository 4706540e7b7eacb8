"""A public tree in sequence form, without the moves that no sensible player makes.

A hand that can end the game with the most that it could ever win does so. Nor does a hand make a
move that is certain to lose. In Liar's Dice that leaves out two thirds of the sequences.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from games.hands.graph import CHANCE, END, Matrix, PublicNode, facing
from games.hands.layer import HandRound
from model.layer import Mix
from model.numbers import ONE, Q, total
from solvers.extensive.sequence_form import Side, Weights

Lasts = dict[int, int]  # by hand, its last sequence; without the hands that never come here


class PublicForm:
    keeps_forced_moves = False  # as sequences of their own

    def __init__(self, round: HandRound) -> None:
        self.round, self.sides = round, (Side(0), Side(1))
        self.payoffs: dict[tuple[int, int], Q] = defaultdict(Q)  # the first player's
        self.moves: dict[int, Sequence[str]] = {}  # by slot, those that are left
        # By player and sequence: what its last move gains from random play, beside the default
        self.against_random: tuple[dict[int, Q], ...] = {}, {}
        self.ceilings, self.sensible = cache(self._ceilings), cache(self._sensible)
        everyone = [dict.fromkeys(range(len(hands)), 0) for hands in round.hands]
        self.walk(round.root, 0, everyone, (ONE, ONE))

    def walk(
        self, node: PublicNode, slot: int, lasts: Sequence[Lasts], at_random: Sequence[Q]
    ) -> None:
        """`at_random` has, by player, the chance that random play makes their moves so far."""
        if node.actor == END:
            for a, mine in lasts[0].items():
                row = node.stakes[a]
                for b, theirs in lasts[1].items():
                    if row[b]:
                        self.payoffs[mine, theirs] += row[b]
        elif node.actor == CHANCE:
            for onward, offset in zip(node.onward, node.offsets):
                self.walk(onward, slot + offset, lasts, at_random)
        else:
            me, odds = node.actor, list(at_random)
            odds[me] /= len(node.onward)
            for move, own in self.decide(node, slot, lasts[me], at_random[1 - me]).items():
                both = (lasts[0], own) if me else (own, lasts[1])
                self.walk(node.onward[move], slot + node.offsets[move], both, odds)

    def decide(self, node: PublicNode, slot: int, lasts: Lasts, met: Q) -> dict[int, Lasts]:
        """By move, the hands that may make it. A hand with only one move gets no new sequence."""
        side, going = self.sides[node.actor], defaultdict[int, Lasts](dict)
        for hand, last in lasts.items():
            if not (moves := self.sensible(node, hand)):
                continue
            if len(moves) == 1 and not self.keeps_forced_moves:
                going[moves[0]][hand] = last
                continue
            self.moves[slot + hand] = [node.labels[move] for move in moves]
            branching = side.branching(slot + hand, last, len(moves))
            for move, sequence in zip(moves, branching.children):
                going[move][hand] = sequence
                gain = self.round.defaults.gain_against_random(node, hand, move)
                self.against_random[node.actor][sequence] = met * gain
        return going

    def _sensible(self, node: PublicNode, hand: int) -> list[int]:
        """The moves that a hand keeps. The default is always among them."""
        defaults, best = self.round.defaults, self.ceilings(node, node.actor)[hand]
        if any(
            to.actor == END and self.ceilings(to, node.actor)[hand] == best for to in node.onward
        ):
            return [defaults.moves[node][hand]]
        return [move for move, lost in enumerate(defaults.hopeless[node]) if not lost[hand]]

    def _ceilings(self, node: PublicNode, player: int) -> Matrix:
        """By a player's hand and then the other's, the most that they can make from a node on."""
        if node.actor == END:
            return [[-x if player else x for x in row] for row in facing(node.stakes, player)]
        onward = (self.ceilings(each, player) for each in node.onward)
        if node.actor == CHANCE:
            return [[*map(total, zip(*rows))] for rows in zip(*onward)]
        return [[*map(max, zip(*rows))] for rows in zip(*onward)]

    def mixes(self, weights: Sequence[Weights]) -> dict[int, Mix]:
        """The mixes for these weights, by slot, wherever a player's own moves lead."""
        return {
            slot: {m: own[at] / own[parent] for m, at in zip(self.moves[slot], children) if own[at]}
            for side, own in zip(self.sides, weights)
            for slot, parent, children in side.branchings.values()
            if own[parent]
        }
