"""Every state that a game's rules can reach, with what happens there and what each player sees."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from games.compiler.facts import CHANCE, PAYING, Facts, FactTable
from games.compiler.rulebook import Rulebook
from games.compiler.state_graph import StateGraph
from games.compiler.views import Views
from model.limits import LEAVES
from model.numbers import Q, total
from model.tree import Seen
from model.words import check_names


class StateSpace:
    """A game's states as plain data. State 0 is the start."""

    def __init__(self, names: Sequence[str]) -> None:
        check_names("player", names)
        self.names, self.players, self.facts = names, range(len(names)), FactTable(len(names))
        self.graph = StateGraph(self.facts)
        self.views: Sequence[Seen] = []  # by their numbers in `facts`
        self.part_names: Sequence[Sequence[str]] = ()  # by player, for views that are NamedTuples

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

    def explore(self) -> None:
        with self.book.guarded():
            leaves, start = self.book.ask("leaves") or 0, self.book.ask("start")
            LEAVES.check("listing a game", leaves)
            self.graph.explore(start, self.visit, expected=2 * leaves)
            if self._viewers:
                turns = self.views_at_turns
                self.part_names = [self._views.part_names(turns(p)) for p in self.players]
                self.views = self._views.in_words([*map(turns, self.players)])

    def visit(self, state: Hashable) -> Facts:
        book, views = self.book, []
        for player in self._viewers:
            book.asking = "view", state, player
            views.append(self._views.number(book.rules.view(state, player)))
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
