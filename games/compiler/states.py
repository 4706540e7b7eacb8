"""Every state that a game's rules can reach, with what happens there and what each player sees."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import Any

from games.compiler.facts import CHANCE, PAYING, Facts, FactTable
from games.compiler.rulebook import Rulebook
from games.compiler.state_graph import StateGraph
from games.compiler.views import Views, part_names
from model.limits import LEAVES
from model.numbers import Q, total
from model.tree import Seen
from model.words import check_names

MOST_COMPARED = 500  # turns, in the search for the names of a view's parts


class StateSpace:
    """A game's states as plain data. State 0 is the start."""

    def __init__(self, names: Sequence[str]) -> None:
        check_names("player", names)
        self.names, self.players, self.facts = names, range(len(names)), FactTable(len(names))
        self.graph = StateGraph(self.facts)
        self.views: Sequence[Seen] = []  # by their numbers in `facts`
        self.part_names: Sequence[Sequence[str]] = ()  # by player, if the views' parts have names
        self.views_as_given: Views | None = None  # only kept for a game that puts them in words

    @property
    def pays_on_the_way(self) -> bool:
        return any(kind.actor == PAYING and kind.ways for kind in self.facts.kinds)

    def views_at_turns(self, player: int) -> Iterator[int]:
        return map(self.facts.seen_by(player).__getitem__, self.facts.states_of(player))


class States(StateSpace):
    """Asks the rules about every state, and keeps the answers as `facts`."""

    def __init__(self, book: Rulebook, with_views: bool = True) -> None:
        super().__init__(book.names)
        self.book, self.number, self._views = book, self.graph.number, Views()
        self._viewers = self.players if with_views else ()
        self._chances = lru_cache(10_000)(chances_of)
        with book.guarded():
            self.leaves = book.ask("leaves") or 0
            self.number(book.ask("start"))

    def explore(self, most: float = inf) -> bool:
        """Go on listing, and say whether that is done. It pauses once past `most` states."""
        LEAVES.check("listing a game", self.leaves)
        with self.book.guarded():
            if not self.graph.explore(self.visit, most, expected=2 * self.leaves):
                return False
            if self._viewers:
                self.part_names = [*map(self.named_parts, self.players)]
                self.views = self._views.in_words([*map(self.views_at_turns, self.players)])
        return True

    def named_parts(self, player: int) -> Sequence[str]:
        turns = [*self.facts.states_of(player)]
        some = turns[:: len(turns) // MOST_COMPARED + 1]
        views = (self._views[self.facts.views_at(state)[player]] for state in some)
        return part_names([*zip(map(self.graph.states.__getitem__, some), views)])

    def release(self, keep_views: bool) -> None:
        """Once the layers are made, the user's own states and views only take up room."""
        self.graph.states.clear()
        self.views_as_given = self._views if keep_views else None
        self._views = Views()

    def visit(self, state: Hashable) -> Facts:
        book, views = self.book, []
        for player in self._viewers:
            views.append(self._views.number(book.view(state, player)))
        actor, states, moves, numbers = book.step(state)
        if actor == CHANCE:
            onward, numbers = self.deal(states, numbers)
        else:
            onward = [*map(self.number, states)]
        book.asking = ()
        return Facts(actor, views, onward, moves, numbers)

    def deal(self, states: Sequence[Any], weights: Sequence[Any]) -> tuple[list[int], list[Q]]:
        """The states' numbers, each once, and their chances."""
        if len(set(onward := self.number.of_each(states))) < len(onward):
            summed = dict.fromkeys(onward, 0)
            for number, weight in zip(onward, weights):
                summed[number] += weight
            onward, weights = [*summed], (*summed.values(),)
        return onward, self._chances(weights)


def chances_of(weights: Sequence[Q | int]) -> list[Q]:
    whole = total(map(Q, weights))
    return [weight / whole for weight in weights]
