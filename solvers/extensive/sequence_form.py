"""A layer in sequence form (Koller, Megiddo and von Stengel, 1994).

A tree has exponentially many pure strategies, but only as many *sequences* as it has moves. A
sequence is a player's own moves on the way to a node, and its weight is the chance that they make
those moves. If I check half of the time, and after checking call a third of the time, then "check,
call" has the weight 1/6 and "check, fold" 1/3. These sum to the weight of "check": all constraints
are that simple.

A leaf is reached with the product of chance's probability and one weight from each player. So a
player's payoff is linear in their own weights.
"""

from collections.abc import Collection, Container, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

from model.errors import Illegal
from model.layer import Layer, Mix, Option, Outcome, Plan, Simultaneous
from model.numbers import ONE, ZERO, Q
from model.tree import Node, forgetful_slot, tree_of

Weights = Sequence[Q]  # by sequence; sequence 0 is the empty one


class Leaf(NamedTuple):
    chance: Q
    sequences: tuple[int, ...]  # one for each side
    outcome: Outcome


class Branching(NamedTuple):
    """A decision: the sequence that leads to it, and that sequence extended by each move."""

    slot: int
    parent: int
    children: range


class Side:
    """A seat that has decisions. They are listed with each before those that follow it."""

    def __init__(self, seat: int) -> None:
        self.seat, self.size = seat, 1
        self.branchings: dict[int, Branching] = {}

    def branching(self, slot: int, parent: int, options: int) -> Branching:
        if slot not in self.branchings:
            self.branchings[slot] = Branching(slot, parent, range(self.size, self.size + options))
            self.size += options
        return self.branchings[slot]

    def lengths(self) -> list[int]:
        """By sequence, how many moves it has."""
        lengths = [0] * self.size
        for _, parent, children in self.branchings.values():
            lengths[children.start : children.stop] = [lengths[parent] + 1] * len(children)
        return lengths

    def at_random(self) -> Weights:
        weights = [ONE] * self.size
        for _, parent, children in self.branchings.values():
            share = weights[parent] / len(children)
            weights[children.start : children.stop] = [share] * len(children)
        return weights

    def best_moves(self, gains: list[Any], among: Container[int] | None = None) -> dict[int, int]:
        """By slot, the sequence that a best reply takes there: the first, on a tie.

        `gains` has what the leaves after each sequence bring. It is used up, and the reply's total
        is left in front. Decisions that are not `among` the given slots are passed over.
        """
        picks = {}
        for slot, parent, children in reversed(self.branchings.values()):
            if among is None or slot in among:
                best = picks[slot] = max(children, key=gains.__getitem__)
                gains[parent] += gains[best]
        return picks

    def best_weights(self, gains: list[Any]) -> list[int]:
        picks, weights = self.best_moves(gains), [1] + [0] * (self.size - 1)
        for slot, parent, _ in self.branchings.values():
            weights[picks[slot]] = weights[parent]
        return weights


class SequenceForm:
    def __init__(self, layer: Layer) -> None:
        self.layer = layer
        self.sides = [Side(seat) for seat in sorted(set(map(layer.seat, range(layer.size))))]
        self.has_impossible_draws = False
        if isinstance(layer, Simultaneous):
            self.leaves = list(self._cells(layer))
        elif forgetful_slot(layer) is None:
            self.leaves = list(self.walk())
        else:
            raise Illegal("a player forgets their own moves; give the game perfect recall")

    @cached_property
    def at_random(self) -> list[Weights]:
        return [side.at_random() for side in self.sides]

    def _cells(self, layer: Simultaneous) -> Iterator[Leaf]:
        slots = [layer.actors.index(side.seat) for side in self.sides]
        for side, slot in zip(self.sides, slots):
            side.branching(slot, 0, len(layer.moves[slot]))
        numbers = product(*(range(1, len(moves) + 1) for moves in layer.moves))
        in_order = slots == sorted(slots)
        for profile, sequences in zip(product(*layer.moves), numbers):
            sequences = sequences if in_order else tuple(sequences[slot] for slot in slots)
            for outcome, chance in layer.lottery(profile).items():
                yield Leaf(chance, sequences, outcome)

    def walk(self, evenly: bool = False) -> Iterator[Leaf]:
        """With `evenly`, all branches of a draw count as equally likely."""
        sides = {side.seat: (at, side) for at, side in enumerate(self.sides)}
        waiting: list[tuple[Node, Q, tuple[int, ...]]] = [
            (tree_of(self.layer), ONE, (0,) * len(sides))
        ]
        while waiting:
            node, chance, sequences = waiting.pop()
            if isinstance(node, Outcome):
                yield Leaf(chance, sequences, node)
            elif node.slot is None:
                self.has_impossible_draws |= not all(node.chances)
                chances = [Q(1, len(node.nodes))] * len(node.nodes) if evenly else node.chances
                waiting += [(child, chance * p, sequences) for child, p in zip(node.nodes, chances)]
            else:
                at, side = sides[self.layer.seat(node.slot)]
                children = side.branching(node.slot, sequences[at], len(node.nodes)).children
                before, after = sequences[:at], sequences[at + 1 :]
                waiting += [(n, chance, (*before, s, *after)) for n, s in zip(node.nodes, children)]

    def weights(self, side: Side, plan: Plan) -> Weights:
        weights = [ONE] + [ZERO] * (side.size - 1)
        for slot, parent, children in side.branchings.values():
            if weights[parent]:
                for option, child in zip(self.layer.options(slot), children):
                    weights[child] = weights[parent] * plan[slot].get(option, ZERO)
        return weights

    def plan_of(self, side: Side, sequences: Collection[int]) -> dict[int, Option]:
        """By slot, the moves that make up these sequences."""
        return {
            slot: option
            for slot, _, children in side.branchings.values()
            for option, child in zip(self.layer.options(slot), children)
            if child in sequences
        }

    def mix(self, branching: Branching, weights: Weights) -> Mix:
        slot, parent, children = branching
        moves = zip(self.layer.options(slot), weights[children.start : children.stop])
        return {option: weight / weights[parent] for option, weight in moves if weight != ZERO}


sequence_form = lru_cache(1)(SequenceForm)  # a solver asks for it to accept, and again to solve
