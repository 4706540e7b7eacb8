"""A signalling game: a sender learns their type and sends a message, which a receiver answers."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from model.layer import Layer, Plan
from model.tree import Fork, Node, tree_of

POOLING, SEPARATING, HYBRID = "pooling", "separating", "hybrid"


class Signalling(NamedTuple):
    types: Sequence[int]  # the sender's slots
    answers: Sequence[int]  # the receiver's

    def kind(self, plan: Plan) -> str:
        first, *others = mixes = [{x: p for x, p in plan[at].items() if p} for at in self.types]
        if all(mix == first for mix in others):
            return POOLING
        return HYBRID if any(a.keys() & b.keys() for a, b in combinations(mixes, 2)) else SEPARATING


def signalling_in(layer: Layer) -> Signalling | None:
    """None unless the game starts so, and the receiver sees the message and not the type."""

    def slot_of(node: Node) -> int | None:
        return node.slot if isinstance(node, Fork) else None

    root = tree_of(layer)
    if not isinstance(root, Fork) or root.slot is not None or None in map(slot_of, root.nodes):
        return None
    senders = [node for node in root.nodes if isinstance(node, Fork)]
    types = [*dict.fromkeys(node.slot or 0 for node in senders)]
    heard = {
        (message, slot)
        for sender in senders
        for message, node in zip(sender.events, sender.nodes)
        if (slot := slot_of(node)) is not None
    }
    is_one_to_one = len(heard) == len(dict(heard)) == len({slot for _, slot in heard})
    if not (heard and types[1:] and is_one_to_one) or len({*map(layer.seat, types)}) > 1:
        return None
    answers = sorted(slot for _, slot in heard)
    return None if layer.seat(types[0]) in map(layer.seat, answers) else Signalling(types, answers)
