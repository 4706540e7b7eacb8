"""A game of hands with every decision listed, and its tree for whatever asks to see it.

The general compiler would give the same tree, but it asks the rules again for every deal. Solving
and verifying keep to the public tree, so the deals are seldom written out.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from games.hands.graph import CHANCE, END, PublicNode
from games.hands.layer import HandRound, PublicHistory, PublicTree, zero_sum
from model.layer import Plan
from model.memory import collecting_rarely
from model.tree import Fork, InformationSet, Node, Sights, Tree

Hands = tuple[int, int]


class DealtTree(Tree):
    """Its slots leave out the public tree's decisions that chance never leads to."""

    def __init__(self, round: HandRound, players: Sequence[str]) -> None:
        self.key, self.round, self.players = "start", round, players
        self.public = PublicTree(self.key, round)
        found = sorted(possible_decisions(round), key=lambda each: each[0])  # by their first deal
        self.public_slots = [at.slot + hand for _, hand, at in found]
        self.decisions = [
            InformationSet(node.actor, (round.hands[node.actor][hand], *said), node.labels)
            for _, hand, (node, _, said) in found
        ]
        self.size = len(found)

    def public_plan(self, plan: Plan) -> Plan:
        return self.round.plan(dict(zip(self.public_slots, plan)))

    @cached_property
    def root(self) -> Node:  # type: ignore[override]
        with collecting_rarely():
            return written_out(self)


def possible_decisions(round: HandRound) -> Iterator[tuple[Hands, int, PublicHistory]]:
    """The decisions that chance allows: the first deal that leads there, the hand, the history."""

    @cache
    def first_deals(node: PublicNode) -> dict[int, Hands]:
        deals = [(a, b) for a, row in enumerate(node.chances) for b, p in enumerate(row) if p]
        return {deal[node.actor]: deal for deal in reversed(deals)}

    waiting = [PublicHistory(round.root)]
    while waiting:
        if (at := waiting.pop()).node.actor >= 0:
            yield from ((deal, hand, at) for hand, deal in first_deals(at.node).items())
        waiting += map(at.after, reversed(range(len(at.node.onward))))


def written_out(tree: DealtTree) -> Node:
    round, players, ending = tree.round, tree.players, cache(zero_sum)
    slots = {public: slot for slot, public in enumerate(tree.public_slots)}

    @cache
    def sights(node: PublicNode, deal: Hands) -> list[Sights]:
        others = round.hands[1][deal[1]], round.hands[0][deal[0]]
        return [
            tuple((label, other) if onward.shows_hands else (label,) for other in others)
            for label, onward in zip(node.labels, node.onward)
        ]

    def grown(node: PublicNode, first: int, deal: Hands) -> Node:
        a, b = deal
        if node.actor == END:
            return ending(node.payoffs[a][b])
        shown = sights(node, deal)
        if node.actor != CHANCE:
            nodes = [grown(to, first + x, deal) for to, x in zip(node.onward, node.offsets)]
            return Fork(slots[first + deal[node.actor]], node.labels, nodes, (), shown)
        cards = [at for at, onward in enumerate(node.onward) if onward.chances[a][b]]
        return Fork(
            None,
            [node.labels[at] for at in cards],
            [grown(node.onward[at], first + node.offsets[at], deal) for at in cards],
            [node.onward[at].chances[a][b] / node.chances[a][b] for at in cards],
            [shown[at] for at in cards],
        )

    rows = enumerate(round.root.chances)
    deals = {(a, b): chance for a, row in rows for b, chance in enumerate(row) if chance}
    held = [((round.hands[0][a],), (round.hands[1][b],)) for a, b in deals]
    names = [a if a == b else f"{players[0]} {a}, {players[1]} {b}" for (a,), (b,) in held]
    return Fork(
        None, names, [grown(round.root, 0, deal) for deal in deals], [*deals.values()], held
    )
