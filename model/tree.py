"""A layer's tree as data, for whatever has to visit all of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from model.layer import Decision, Draw, Event, Key, Layer, Option, Outcome, Past, Step
from model.numbers import Q
from model.words import name_of

Seen = tuple[str, ...]  # what a player sees, in words
Sights = tuple[Seen, ...]  # one for each seat


class Fork(NamedTuple):
    """A node at which a player or chance moves. Its sequences have an item for each branch."""

    slot: int | None  # None for chance
    events: Sequence[Event]
    nodes: "list[Node]"
    chances: Sequence[Q] = ()
    sights: Sequence[Sights] = ()


Node = Fork | Outcome


class InformationSet(NamedTuple):
    seat: int
    seen: Seen
    options: Sequence[Option]


class Tree(Layer):
    """A layer that is written out."""

    def __init__(self, key: Key, root: Node, decisions: Sequence[InformationSet]) -> None:
        self.key, self.root, self.decisions, self.size = key, root, decisions, len(decisions)

    def seat(self, slot: int) -> int:
        return self.decisions[slot].seat

    def options(self, slot: int) -> Sequence[Option]:
        return self.decisions[slot].options

    def _node(self, past: Past) -> Node:
        node = self.root
        for event in past:
            assert isinstance(node, Fork)
            node = node.nodes[node.events.index(event)]
        return node

    def step(self, past: Past) -> Step:
        node = self._node(past)
        if isinstance(node, Outcome):
            return node
        if node.slot is None:
            return Draw.of(dict(zip(node.events, node.chances)))
        return Decision(self.key, node.slot)

    def sight(self, past: Past, seat: int) -> Past:
        fork = self._node(past[:-1])
        if isinstance(fork, Fork) and fork.sights:
            return fork.sights[fork.events.index(past[-1])][seat]
        return super().sight(past, seat)


def tree_of(layer: Layer) -> Node:
    if isinstance(layer, Tree):
        return layer.root
    root: list[Node] = []
    waiting: list[tuple[Past, list[Node]]] = [((), root)]
    while waiting:
        past, siblings = waiting.pop()
        step = layer.step(past)
        if isinstance(step, Outcome):
            siblings.append(step)
            continue
        if isinstance(step, Draw):
            chances = step.chances()
            fork = Fork(None, [*chances], [], [*chances.values()])
        else:
            fork = Fork(step.slot, layer.options(step.slot), [])
        siblings.append(fork)
        waiting += [((*past, event), fork.nodes) for event in reversed(fork.events)]
    return root[0]


def nodes_of(root: Node) -> Iterator[Node]:
    """Each parent before its children, and those in order."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Fork):
            waiting += reversed(node.nodes)


def pasts_of(layer: Layer) -> Iterator[tuple[int, Past]]:
    """Every node at which someone decides: its slot, and the way there."""
    waiting: list[tuple[Node, Past]] = [(tree_of(layer), ())]
    while waiting:
        node, past = waiting.pop()
        if isinstance(node, Fork):
            if node.slot is not None:
                yield node.slot, past
            waiting += [(n, (*past, e)) for e, n in zip(node.events, node.nodes)][::-1]


def views_of(layer: Layer) -> list[Seen]:
    """By slot, all that its player has seen in the layer; numbered, if that leaves two alike."""
    if isinstance(layer, Tree):
        return [decision.seen for decision in layer.decisions]
    views: list[Seen] = [()] * layer.size
    for slot, past in dict(pasts_of(layer)).items():
        sights = (layer.sight(past[: at + 1], layer.seat(slot)) for at in range(len(past)))
        views[slot] = tuple(name_of(thing) for sight in sights for thing in sight)
    alike = Counter((layer.seat(slot), view) for slot, view in enumerate(views))
    return [
        view if alike[layer.seat(slot), view] == 1 else (*view, str(slot + 1))
        for slot, view in enumerate(views)
    ]
