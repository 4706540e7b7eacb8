"""A game from Gambit's `.efg`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from operator import add

from formats import efg
from formats.gambit import format_of, usable, usable_title
from games.tree.game import TreeGame, check_recall, grown
from model.errors import Invalid, located
from model.game import Game, Opener, Reading, Recipe
from model.layer import Payoffs, final
from model.limits import LEAVES_IN_A_FILE
from model.numbers import ZERO
from model.numerals import counted
from model.tree import Fork, InformationSet, Node, Tree
from model.words import Words, is_name, plain


def load_tree(words: Words, open: Opener) -> Game:
    path = words.path()
    words.end()
    source = open(path)
    with located(source.name):
        if format_of(source.text) != "efg":
            raise Invalid("this is no .efg file; a table of payoffs goes with 'load game matrix'")
        title, players, comment, nodes, notes = efg.read_efg(source.text)
        LEAVES_IN_A_FILE.check("a tree", leaves := sum(not node.actions for node in nodes))
        sets = {(n.seat, n.information_set): n for n in nodes if n.seat is not None}
        names = {
            seat: set_names([n for n in sets.values() if n.seat == seat])
            for seat in range(len(players))
        }
        decisions = [
            InformationSet(seat, (names[seat][index],), usable(node.actions))
            for (seat, index), node in sets.items()
        ]
        slots = {key: slot for slot, key in enumerate(sets)}
        tree = Tree("start", grown(bare_nodes(nodes, slots, decisions, len(players))), decisions)
        check_recall(tree, players)
    # Something is hidden from a player who has more nodes than information sets.
    hidden = Counter(node.seat for node in nodes) - Counter(seat for seat, _ in sets)
    parts = [
        f"{name} has {counted(len(names[seat]), 'decision')} and sees "
        f"{'part' if hidden[seat] else 'all'} of what went before"
        for seat, name in enumerate(players)
    ]
    summary = f"A tree of {counted(leaves, 'leaf', 'leaves')}. {'; '.join(parts)}."
    recipe = Recipe(("tree", source.name), source._replace(reading=Reading(summary, notes)))
    heading = usable_title(title)
    texts = (" ".join(text.split()) for text in (title, comment, summary))
    about = [text for text in texts if text not in ("", heading)]
    name = f"Tree {source.name}"
    game = TreeGame(heading or name, players, [tree], about, recipe)
    game.name_on_record = name
    return game


def set_names(sets: Sequence[efg.EfgNode]) -> dict[object, str]:
    """One player's information sets by label, or by number where that is needed to tell apart."""
    names: dict[object, str] = {each.information_set: each.label for each in sets}
    while True:
        uses = Counter(map(plain, names.values()))
        unfit = {
            index: str(index)
            for index, name in names.items()
            if name != str(index) and (uses[plain(name)] > 1 or not is_name(name))
        }
        if not unfit:
            return names
        names |= unfit


def bare_nodes(
    nodes: Sequence[efg.EfgNode],
    slots: Mapping[tuple[int, object], int],
    decisions: Sequence[InformationSet],
    players: int,
) -> Iterator[Node]:
    """The nodes, not yet linked. Payoffs at inner nodes are carried down to the leaves."""
    carried: list[Payoffs] = [(ZERO,) * players]
    for node in nodes:
        paid = tuple(map(add, carried.pop(), node.payoffs)) if node.payoffs else carried.pop()
        carried += [paid] * len(node.actions)
        if not node.actions:
            yield final(*paid)
        elif node.seat is None:
            yield Fork(None, usable(node.actions), [], node.chances)
        else:
            slot = slots[node.seat, node.information_set]
            yield Fork(slot, decisions[slot].options, [])
