"""A layer cut into its subgames.

A subgame starts at a node where all players know that they are: no information set reaches both
into it and out of it. If an entrant can stay out, or enter and then play a simultaneous move with
the incumbent, that move is a subgame. It can be solved first, and replaced by its value.
"""

from collections.abc import Sequence
from typing import NamedTuple

from model.layer import Key, Layer, Outcome, Plan
from model.tree import Fork, InformationSet, Node, Tree, tree_of


class Inner(NamedTuple):
    """The key of a subgame within a layer."""

    layer: Key
    number: int


class Subgame(NamedTuple):
    """Its tree ends where another subgame starts, in an outcome that leads to that one's key."""

    tree: Layer
    slots: Sequence[int]  # the layer's slot for each of the subgame's

    def part_of(self, plan: Plan) -> Plan:
        return [plan[slot] for slot in self.slots]


def subgames(layer: Layer) -> list[Subgame]:
    """A layer's subgames, last to first. The one that starts the layer has the layer's key."""
    forks = forks_of(tree_of(layer))
    starts = starts_of_subgames(forks)
    if not starts - {0}:
        return [Subgame(layer, range(layer.size))]

    found: list[Subgame] = []
    copies: list[Node] = []  # the copy of the next fork to be needed is on top
    for at, fork in reversed(list(enumerate(forks))):
        nodes = [copies.pop() if isinstance(node, Fork) else node for node in fork.nodes]
        copies.append(fork._replace(nodes=nodes))
        if at in starts or not at:
            key = Inner(layer.key, len(found)) if at else layer.key
            found.append(renumbered(layer, key, copies.pop()))
            copies.append(Outcome(key))
    return found


def forks_of(root: Node) -> list[Fork]:
    """Each parent before its children, so that a subtree is an unbroken stretch."""
    forks, waiting = [], [root]
    while waiting:
        if isinstance(node := waiting.pop(), Fork):
            forks.append(node)
            waiting += node.nodes[::-1]
    return forks


def starts_of_subgames(forks: Sequence[Fork]) -> set[int]:
    """The forks whose subtree holds some decision, and no information set only in part."""
    lasts = {fork.slot: at for at, fork in enumerate(forks)}
    firsts = {fork.slot: at for at, fork in reversed(list(enumerate(forks)))}
    starts, done = set(), list[tuple[int, int, int]]()
    for at in reversed(range(len(forks))):
        slot, end = forks[at].slot, at  # the subtree's last fork
        low, high = (len(forks), -1) if slot is None else (firsts[slot], lasts[slot])
        for node in forks[at].nodes:
            if isinstance(node, Fork):
                end, lowest, highest = done.pop()
                low, high = min(low, lowest), max(high, highest)
        if at <= low <= high <= end:
            starts.add(at)
        done.append((end, low, high))
    return starts


def renumbered(layer: Layer, key: Key, root: Node) -> Subgame:
    """The subgame below `root`, with slots from 0. Its forks are copies, and change in place."""
    slots: dict[int, int] = {}
    top = [root]
    waiting = [top]
    while waiting:
        for at, node in enumerate(nodes := waiting.pop()):
            if isinstance(node, Fork):
                waiting.append(node.nodes)
                if node.slot is not None:
                    nodes[at] = node._replace(slot=slots.setdefault(node.slot, len(slots)))
    sets = [InformationSet(layer.seat(slot), (), layer.options(slot)) for slot in slots]
    return Subgame(Tree(key, top[0], sets), list(slots))
