"""A layer's tree as data, for whatever has to visit all of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from model.errors import TooLarge
from model.layer import (
    Decision,
    Draw,
    Key,
    Layer,
    Lottery,
    NextStep,
    Option,
    Outcome,
    Past,
    Plan,
)
from model.numbers import ONE, ZERO, Q
from model.words import name_of

Seen = tuple[str, ...]  # what a player sees, in words
Sights = tuple[Seen, ...]  # one for each seat


class Fork(NamedTuple):
    """A node at which a player or chance moves. Its sequences have an item for each branch."""

    slot: int | None  # None for chance
    events: Sequence[Any]  # a decision's options, or what chance can draw
    nodes: "list[Node]"
    chances: Sequence[Q] = ()
    sights: Sequence[Sights] = ()

    def chances_under(self, plan: Plan) -> Sequence[Q]:
        if self.slot is None:
            return self.chances
        mix = plan[self.slot]
        return [mix.get(option, ZERO) for option in self.events]


Node = Fork | Outcome
Steps = Sequence[tuple[Fork, int]]  # from the root on: a fork, and the branch taken there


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

    def node(self, past: Past) -> Node:
        node = self.root
        for event in past:
            assert isinstance(node, Fork)
            node = node.nodes[node.events.index(event)]
        return node

    def step(self, past: Past) -> NextStep:
        node = self.node(past)
        if isinstance(node, Outcome):
            return node
        if node.slot is None:
            return Draw.of(dict(zip(node.events, node.chances)))
        return Decision(self.key, node.slot)

    def sight(self, past: Past, seat: int) -> Past:
        fork = self.node(past[:-1])
        assert isinstance(fork, Fork)
        return self.sight_at(fork, fork.events.index(past[-1]), seat)

    def sight_at(self, fork: Fork, branch: int, seat: int) -> Past:
        if fork.sights:
            return fork.sights[branch][seat]
        is_own = fork.slot is not None and self.seat(fork.slot) == seat
        return (fork.events[branch],) if is_own else ()

    def flow(self, plan: Plan) -> Lottery:
        """As for any layer, but without walking down from the root for every step."""
        flow: dict[Outcome, Q] = defaultdict(Q)
        waiting = [(self.root, ONE)]
        while waiting:
            node, reach = waiting.pop()
            if isinstance(node, Outcome):
                flow[node] += reach
            else:
                branches = zip(node.nodes, node.chances_under(plan))
                waiting += [(child, reach * chance) for child, chance in branches if chance]
        return flow


def tree_of(layer: Layer, most: float = inf) -> Node:
    """Any layer's tree. Raises `TooLarge` rather than build more nodes than `most`."""
    return layer.root if isinstance(layer, Tree) else unfolded(layer, most)


def has_more_nodes(layer: Layer, most: int) -> bool:
    """It never goes through more of the tree than that."""
    try:
        return next(islice(nodes_of(tree_of(layer, most)), most, None), None) is not None
    except TooLarge:
        return True


@lru_cache(1)  # the verifier asks for it once for each seat
def unfolded(layer: Layer, most: float) -> Node:
    root: list[Node] = []
    waiting: list[tuple[Past, list[Node]]] = [((), root)]
    while waiting:
        past, siblings = waiting.pop()
        step = layer.step(past)
        if isinstance(step, Outcome):
            siblings.append(step)
            continue
        events = step.events if isinstance(step, Draw) else layer.options(step.slot)
        if (most := most - len(events)) < 1:
            raise TooLarge("that tree has too many nodes")
        if isinstance(step, Draw):
            chances = step.chances()
            fork = Fork(None, [*chances], [], [*chances.values()])
        else:
            fork = Fork(step.slot, events, [])
        siblings.append(fork)
        waiting += [((*past, event), fork.nodes) for event in reversed(fork.events)]
    return root[0]


def nodes_of(root: Node) -> Iterator[Node]:
    """In preorder: each parent before its children, and those in order."""
    return (history.node for history in histories(root))


class History:
    """A node, and the way to it. It links to its parent, so a deep tree costs no more per node."""

    __slots__ = "branch", "node", "parent"

    def __init__(self, node: Node, parent: "History | None" = None, branch: int = 0) -> None:
        self.node, self.parent, self.branch = node, parent, branch

    def steps(self) -> list[tuple[Fork, int]]:
        """From the root on, each fork that was passed and the branch that was taken."""
        steps, history = [], self
        while history.parent and isinstance(fork := history.parent.node, Fork):
            steps.append((fork, history.branch))
            history = history.parent
        return steps[::-1]

    def past(self) -> Past:
        return tuple(fork.events[branch] for fork, branch in self.steps())


def histories(root: Node) -> Iterator[History]:
    """Every node with the way to it, in preorder."""
    waiting = [History(root)]
    while waiting:
        yield (history := waiting.pop())
        if isinstance(node := history.node, Fork):
            waiting += [History(child, history, at) for at, child in enumerate(node.nodes)][::-1]


def information_sets(layer: Layer) -> dict[int, list[History]]:
    """By slot, the nodes at which that decision is made."""
    sets = defaultdict(list)
    for history in histories(tree_of(layer)):
        if isinstance(history.node, Fork) and history.node.slot is not None:
            sets[history.node.slot].append(history)
    return sets


def forgetful_slot(layer: Layer) -> int | None:
    """A decision that breaks perfect recall: its nodes follow different moves of its own player."""
    before: dict[int, object] = {}
    waiting: list[tuple[Node, dict[int, object]]] = [(tree_of(layer), {})]  # each seat's last move
    while waiting:
        node, last = waiting.pop()
        if isinstance(node, Outcome):
            continue
        if node.slot is None:
            waiting += [(child, last) for child in node.nodes]
            continue
        seat = layer.seat(node.slot)
        if before.setdefault(node.slot, last.get(seat)) != last.get(seat):
            return node.slot
        forks = ((at, child) for at, child in enumerate(node.nodes) if isinstance(child, Fork))
        waiting += [(child, last | {seat: (node.slot, at)}) for at, child in forks]
    return None


def sight_of(layer: Layer, steps: Steps, at: int, seat: int, branch: int | None = None) -> Past:
    """What a seat sees at one of the steps, or would see on another branch there."""
    fork = steps[at][0]
    if branch is None:
        branch = steps[at][1]
    if isinstance(layer, Tree):
        return layer.sight_at(fork, branch, seat)
    before = (earlier.events[taken] for earlier, taken in steps[:at])
    return tuple(layer.sight((*before, fork.events[branch]), seat))


def views_of(layer: Layer) -> list[Seen]:
    """By slot, all that its player has seen in the layer; numbered, if that leaves two alike."""
    if isinstance(layer, Tree):
        return [decision.seen for decision in layer.decisions]
    views: list[Seen] = [()] * layer.size
    for slot, nodes in information_sets(layer).items():
        steps = nodes[-1].steps()
        sights = (sight_of(layer, steps, at, layer.seat(slot)) for at in range(len(steps)))
        views[slot] = tuple(name_of(thing) for sight in sights for thing in sight)
    alike = Counter((layer.seat(slot), view) for slot, view in enumerate(views))
    return [
        view if alike[layer.seat(slot), view] == 1 else (*view, str(slot + 1))
        for slot, view in enumerate(views)
    ]
