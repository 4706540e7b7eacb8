"""A user's game of hands as plain data for a save, and back."""

from collections.abc import Mapping, Sequence
from typing import Any

from formats.saves import OneLine, checked, field, require, rows_of, texts
from games.hands.game import HandGame
from games.hands.graph import CHANCE, END, Matrix, PublicNode, nodes_below
from games.hands.layer import HandRound, PublicTree
from model.game import Recipe
from model.limits import PUBLIC_STEPS
from model.numbers import total
from model.numerals import number
from model.words import check_names


def to_data(game: HandGame) -> dict[str, Any] | None:
    """None for one of ours, which is loaded again by its name."""
    if game.built_from:
        return None
    round = game.layer(game.start).round
    nodes = {node: at for at, node in enumerate(nodes_below(round.root))}
    matrices: dict[Matrix, int] = {}

    def place(matrix: Matrix) -> int:
        return matrices.setdefault(tuple(map(tuple, matrix)), len(matrices))

    def written(node: PublicNode) -> OneLine:
        entry = OneLine(actor=node.actor, chances=place(node.chances))
        if node.actor == END:
            return OneLine(entry, pays=place(node.payoffs), shows=node.shows_hands)
        return OneLine(entry, onward=dict(zip(node.labels, map(nodes.get, node.onward))))

    return {
        "title": game.title,
        "players": tuple(game.players),
        "about": list(game.about),
        "hands": list(map(tuple, round.hands)),
        "nodes": list(map(written, nodes)),
        "matrices": list(matrices),
    }


def from_data(data: Mapping[str, Any], recipe: Recipe) -> HandGame:
    players = texts(data.get("players"), '"players"')
    hands = [texts(side, '"hands"') for side in field(data, "hands", list)]
    require(len(players) == len(hands) == 2 and all(hands))
    sizes, nodes, depths = list(map(len, hands)), list[PublicNode](), list[int]()
    matrices = [
        [[*map(number, row)] for row in rows_of(m, sizes[1])] for m in field(data, "matrices", list)
    ]
    require(all(len(matrix) == sizes[0] for matrix in matrices))
    for side in hands:
        check_names("hand", side)
    for entry in field(data, "nodes", list):
        actor, chances = field(entry, "actor", int), item(matrices, entry.get("chances"))
        require(actor in (END, CHANCE, 0, 1))
        onward = {} if actor == END else field(entry, "onward", dict)
        check_names("move", onward)
        later = [item(nodes, at) for at in onward.values()]
        depths.append(1 + max((depths[at] for at in onward.values()), default=0))
        payoffs = item(matrices, entry.get("pays")) if actor == END else []
        shows = actor == END and field(entry, "shows", bool)
        nodes.append(PublicNode(actor, [*onward], later, sizes, chances.copy, payoffs.copy, shows))
        require(depths[-1] <= PUBLIC_STEPS.most + 1 and is_consistent(nodes[-1]))
    require(bool(nodes) and total(map(total, nodes[-1].chances)) == 1)
    layers = [PublicTree("start", HandRound(nodes[-1], hands))]
    about = texts(data.get("about"), '"about"')
    return HandGame(field(data, "title", str), players, layers, about, recipe)


def is_consistent(node: PublicNode) -> bool:
    """A move keeps the chances of the deals, and the cards share them out."""
    later = [each.chances for each in node.onward]
    if node.actor == CHANCE:
        return [[*map(total, zip(*rows))] for rows in zip(*later)] == node.chances
    if node.actor == END:
        return min(map(min, node.chances)) >= 0
    return bool(later) and all(each == node.chances for each in later)


def item(things: Sequence[Any], at: object) -> Any:
    index = checked(at, int, "a place in a list")
    require(index in range(len(things)))
    return things[index]
