"""A game whose layers are written-out trees."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from games.compiler.narrator import situation_by_parts
from games.listed import ListedGame, by_number
from model.errors import Illegal, Invalid
from model.game import Recipe
from model.layer import Decision, Key, Option
from model.tree import Fork, Node, Seen, Tree, forgetful_slot, information_sets
from model.words import quote

MOST_RECALLED = 20  # earlier moves that a question names


class TreeGame(ListedGame[Tree]):
    """A layer's key is its label."""

    part_names: Sequence[Sequence[str]] = ()  # by seat, if the views' parts have names

    def __init__(
        self,
        title: str,
        players: Sequence[str],
        trees: Sequence[Tree] | Mapping[Key, Tree],
        about: Sequence[str],
        recipe: Recipe,
    ) -> None:
        super().__init__(title, players, trees, recipe)
        self.about = about
        self._information_sets = cache(lambda key: information_sets(self.layer(key)))

    def rules(self) -> list[str]:
        return [*self.about, *self.rules_of_loops()]

    def seen(self, decision: Decision) -> Seen:
        return self.layer(decision.layer).decisions[decision.slot].seen

    def has_sights(self, key: Key) -> bool:
        """Whether a tree says what is seen on the way. Gambit's only say which nodes look alike."""
        root = self.layer(key).root
        return not isinstance(root, Fork) or bool(root.sights)

    def question(self, decision: Decision, you: bool = False) -> str:
        if self.has_sights(decision.layer):
            return super().question(decision, you)
        certain, name = self._certain_events(decision), self.seen(decision)[0]
        if len(certain) > MOST_RECALLED:
            certain[:-MOST_RECALLED] = ["..."]
        after = f", after {', '.join(certain)}" if certain not in ([], [name]) else ""
        return f"Which move {self.does(decision, you)} make at {name}{after}?"

    def situation(self, decision: Decision) -> str:
        seat, seen, _ = self.layer(decision.layer).decisions[decision.slot]
        names = self.part_names[seat] if seat < len(self.part_names) else ()
        return situation_by_parts(names, seen) or super().situation(decision)

    def _certain_events(self, decision: Decision) -> list[str]:
        """What has happened on every way there."""
        first, *others = self._information_sets(decision.layer)[decision.slot]
        common = set(past := first.past()).intersection(*(other.past() for other in others))
        return [str(event) for event in past if event in common]

    def read_option(self, decision: Decision, word: str) -> Option:
        options = self.layer(decision.layer).options(decision.slot)
        if self.has_sights(decision.layer):
            return super().read_option(decision, word if word in options else self.spelling(word))
        return super().read_option(decision, by_number(options, word))


def grown(nodes: Iterable[Node]) -> Node:
    """Link nodes into a tree. They come in preorder, and each fork's `nodes` is still empty."""
    top = Fork(None, ["root"], [])
    growing = [top]
    for node in nodes:
        if not growing:
            raise Invalid("there are nodes beyond the end of the tree; remove them")
        growing[-1].nodes.append(node)
        if len(growing[-1].nodes) == len(growing[-1].events):
            growing.pop()
        if isinstance(node, Fork):
            growing.append(node)
    if growing:
        raise Invalid("the tree lacks some of its nodes; is the file cut short?")
    return top.nodes[0]


def check_recall(tree: Tree, players: Sequence[str]) -> None:
    if (slot := forgetful_slot(tree)) is not None:
        seat, seen, _ = tree.decisions[slot]
        raise Illegal(
            f"at '{' '.join(map(quote, (players[seat], *seen)))}' the player has forgotten "
            "what they knew or did; only games of perfect recall can be solved"
        )
