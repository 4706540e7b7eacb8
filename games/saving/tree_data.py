"""A game of trees as plain data for a save, and back."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from formats.saves import OneLine, checked, field, texts
from games.saving.loop_data import loop_data, restore_loops, targets
from games.tree.game import TreeGame, check_recall, grown
from model.errors import Invalid, cite, located
from model.game import Recipe
from model.layer import Outcome
from model.numbers import total
from model.numerals import number, probability
from model.tree import Fork, InformationSet, Node, Tree, information_sets, nodes_of
from model.words import check_names, plain


def to_data(game: TreeGame) -> dict[str, Any]:
    return {
        "title": game.title,
        **({"on_record": game.name_on_record} if game.name_on_record else {}),
        "players": tuple(game.players),
        "about": list(game.about),
        **({"parts": list(map(tuple, game.part_names))} if any(game.part_names) else {}),
        "trees": list(map(_tree_data, game.by_key.values())),
        **loop_data(game),
    }


def _tree_data(tree: Tree) -> dict[str, Any]:
    def written(node: Node) -> OneLine:
        if isinstance(node, Outcome):
            pays = {"pays": tuple(map(str, node.payoffs))} if node.payoffs else {}
            return OneLine(pays if node.over else {**pays, "to": node.layer})
        shows = {"shows": tuple(node.sights)} if node.sights else {}
        if node.slot is None:
            return OneLine(draw=dict(zip(node.events, map(str, node.chances))), **shows)
        return OneLine(decision=node.slot, **shows)

    return {
        "label": tree.key,
        "decisions": [OneLine(player=s, seen=seen, options=o) for s, seen, o in tree.decisions],
        "nodes": list(map(written, nodes_of(tree.root))),
    }


def from_data(data: Mapping[str, Any], recipe: Recipe) -> TreeGame:
    players, trees = texts(data.get("players"), '"players"'), dict[str, Tree]()
    later = targets(data, entries := field(data, "trees", list), trees)
    for entry in entries:
        label = field(entry, "label", str)
        with located(f"layer {cite(label)}"):
            if label in trees:
                raise Invalid("it comes twice; keep one")
            sets = [_decision(each, len(players)) for each in field(entry, "decisions", list)]
            nodes = (_node(each, sets, len(players), later) for each in field(entry, "nodes", list))
            trees[label] = Tree(label, grown(nodes), sets)
            check_recall(trees[label], players)
            if len(information_sets(trees[label])) < len(sets):
                raise Invalid("a decision has no node; store the file again")
    addresses = [
        (at.seat, *map(plain, at.seen)) for tree in trees.values() for at in tree.decisions
    ]
    if not trees or not players or len(set(addresses)) < len(addresses):
        raise Invalid("the game is empty or has two decisions alike; store the file again")
    about = texts(data.get("about"), '"about"')
    game = TreeGame(field(data, "title", str), players, [*trees.values()], about, recipe)
    game.name_on_record = checked(data.get("on_record", ""), str, '"on_record"')
    parts = checked(data.get("parts", []), list, '"parts"')
    game.part_names = [texts(names, '"parts"') for names in parts]
    restore_loops(game, data)
    return game


def _decision(entry: Any, players: int) -> InformationSet:
    player, options = field(entry, "player", int), texts(entry.get("options"), '"options"')
    check_names("move", options)
    if not options or player not in range(players):
        raise Invalid("a decision lacks its player or its options; store the file again")
    return InformationSet(player, tuple(texts(entry.get("seen"), '"seen"')), options)


def _node(entry: Any, sets: Sequence[InformationSet], players: int, later: Container[str]) -> Node:
    if "decision" in checked(entry, dict, "a node"):
        if (slot := field(entry, "decision", int)) not in range(len(sets)):
            raise Invalid(f"there is no decision {slot}; store the file again")
        fork = Fork(slot, sets[slot].options, [])
    elif "draw" in entry:
        draw = field(entry, "draw", dict)
        fork = Fork(
            None, [*draw], [], [probability(checked(p, str, "a chance")) for p in draw.values()]
        )
        if total(fork.chances) != 1:
            raise Invalid("the chances of a draw do not sum to 1; store the file again")
    else:
        payoffs = tuple(map(number, texts(entry.get("pays", []), '"pays"')))
        if len(payoffs) != players and (payoffs or "to" not in entry):
            raise Invalid("a leaf needs a payoff for each player; store the file again")
        if "to" in entry and field(entry, "to", str) not in later:
            raise Invalid(f"the layer {cite(entry['to'])} must be listed before this one")
        return Outcome(entry.get("to"), (), payoffs)
    sights = [
        tuple(tuple(texts(seen, '"shows"')) for seen in checked(branch, list, '"shows"'))
        for branch in checked(entry.get("shows", []), list, '"shows"')
    ]
    if sights and [len(sight) for sight in sights] != [players] * len(fork.events):
        raise Invalid('"shows" needs an entry for each branch and player; store the file again')
    return fork._replace(sights=sights)
