"""A game of hands written out for every deal, straight from its public graph.

That is the tree which the general form gives too, but this way no rule is asked twice.
"""

from collections.abc import Sequence
from functools import cache

from games.hands.graph import CHANCE, END, PublicNode
from games.hands.layer import HandRound, zero_sum
from model.tree import Fork, InformationSet, Node, Sights, Tree

Hands = tuple[int, int]


def whole_tree(round: HandRound, players: Sequence[str]) -> Tree:
    sets, slots, ending = list[InformationSet](), dict[int, int](), cache(zero_sum)

    @cache
    def sights(node: PublicNode, deal: Hands) -> list[Sights]:
        others = round.hands[1][deal[1]], round.hands[0][deal[0]]
        return [
            tuple((label, other) if onward.shows_hands else (label,) for other in others)
            for label, onward in zip(node.labels, node.onward)
        ]

    def grown(node: PublicNode, first: int, said: tuple[str, ...], deal: Hands) -> Node:
        a, b = deal
        if node.actor == END:
            return ending(node.payoffs[a][b])
        branches = list(zip(node.onward, node.offsets, node.labels))
        if node.actor == CHANCE:
            cards = [at for at, onward in enumerate(node.onward) if onward.chances[a][b]]
            branches, shown = [branches[at] for at in cards], sights(node, deal)
            chances = [node.onward[at].chances[a][b] / node.chances[a][b] for at in cards]
            fork = Fork(
                None, [node.labels[at] for at in cards], [], chances, [shown[at] for at in cards]
            )
        else:
            hand = deal[node.actor]
            if (slot := slots.setdefault(first + hand, len(sets))) == len(sets):
                seen = round.hands[node.actor][hand], *said
                sets.append(InformationSet(node.actor, seen, node.labels))
            fork = Fork(slot, node.labels, [], (), sights(node, deal))
        fork.nodes.extend(
            [grown(to, first + offset, (*said, label), deal) for to, offset, label in branches]
        )
        return fork

    rows = enumerate(round.root.chances)
    deals = {(a, b): chance for a, row in rows for b, chance in enumerate(row) if chance}
    held = [((round.hands[0][a],), (round.hands[1][b],)) for a, b in deals]
    names = [a if a == b else f"{players[0]} {a}, {players[1]} {b}" for (a,), (b,) in held]
    nodes = [grown(round.root, 0, (), deal) for deal in deals]
    return Tree("start", Fork(None, names, nodes, [*deals.values()], held), sets)
