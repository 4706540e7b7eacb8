"""A game with loops in which everyone sees every turn, as in Pig.

Such a game can have a million layers, each of one move. So they are not kept, but made from the
states when they are asked for.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from operator import add
from typing import TYPE_CHECKING

from games.compiler.facts import CHANCE, PAYING
from games.compiler.layers import Unfolding
from games.compiler.written import Written
from games.tree.open_move import OpenMove
from model.addresses import Addresses
from model.game import Recipe
from model.layer import Decision, Key, Lottery, Outcome
from model.limits import OPEN_LAYERS, Need
from model.numbers import ONE, Q
from model.tree import InformationSet, Node, Tree
from model.words import Words, plain

if TYPE_CHECKING:
    from games.compiler.state_arrays import StateArrays

MOST_KEPT = 5_000  # layers


class OpenMoves(Mapping[Key, Tree]):
    """The game's layers by their labels."""

    def __init__(self, unfolding: Unfolding) -> None:
        self.unfolding, self.facts, self.labels = unfolding, unfolding.facts, unfolding.labels
        self.states: dict[Key, int] = {label: state for state, label in self.labels.items()}
        self._layer = lru_cache(MOST_KEPT)(partial(StateMove, self))

    def __getitem__(self, key: Key) -> Tree:
        return self._layer(key)

    def __iter__(self) -> Iterator[Key]:
        return iter(self.states)

    def __len__(self) -> int:
        return len(self.states)

    def entering(self, state: int) -> Lottery:
        return {Outcome(self.labels[state]): ONE} if state in self.labels else self.leaving(state)

    def leaving(self, state: int) -> Lottery:
        """Where play leads from a state in which chance moves, or something is paid."""
        actor, _, onward, _, numbers = self.facts[state]
        if actor == PAYING and not onward:
            return {Outcome(None, (), tuple(numbers)): ONE}
        lottery: dict[Outcome, Q] = {}
        for later, weight in zip(onward, numbers if actor == CHANCE else [ONE]):
            for outcome, share in self.entering(later).items():
                if actor == PAYING and any(numbers):
                    paid = map(add, numbers, outcome.payoffs) if outcome.payoffs else numbers
                    outcome = outcome._replace(payoffs=tuple(paid))
                chance = weight if share is ONE else weight * share
                lottery[outcome] = lottery[outcome] + chance if outcome in lottery else chance
        return lottery

    def onward(self, key: Key) -> list[Key]:
        found, waiting = list[Key](), list(self.facts.onward(self.states[key]))
        for state in waiting:
            if state in self.labels:
                found.append(self.labels[state])
            else:
                waiting += self.facts.onward(state)
        return found


class StateMove(OpenMove):
    """The layer of one state. Where its moves lead is only worked out if that is asked for."""

    def __init__(self, game: OpenMoves, key: Key) -> None:
        self.game, self.key, self.state = game, key, game.states[key]
        actor, views, _, moves, _ = game.facts[self.state]
        words = game.unfolding.states.views
        self.decisions = [InformationSet(actor, words[views[actor]], moves)] if actor >= 0 else []
        self.size = len(self.decisions)

    @cached_property
    def lotteries(self) -> Sequence[Lottery]:  # type: ignore[override]
        if self.size:
            return list(map(self.game.entering, self.game.facts.onward(self.state)))
        return [self.game.leaving(self.state)]

    def _grow(self) -> Node:
        return self.game.unfolding.lone_tree(self.state).root


class OpenGame(Written):
    by_key: OpenMoves

    def __init__(self, title: str, unfolding: Unfolding, recipe: Recipe) -> None:
        self.space, self.labels = unfolding.states, unfolding.labels
        super().__init__(title, self.space.names, OpenMoves(unfolding), [], recipe)
        self.sizes = {OPEN_LAYERS: self.count}

    @cached_property
    def arrays(self) -> "StateArrays":
        from games.compiler.state_arrays import StateArrays

        return StateArrays(self.space)

    def find_stages(self) -> list[list[Key]]:
        labels, components = self.labels, map(self.arrays.members, range(self.arrays.count))
        stages = (list[Key](map(labels.get, filter(labels.__contains__, x))) for x in components)
        return [stage for stage in stages if stage]

    def onward(self, key: Key) -> Iterable[Key]:
        return self.by_key.onward(key)

    @cached_property
    def addresses(self) -> Addresses:
        self.afford("searching for part of an address", Need.LAYERS)
        return super().addresses

    def read_decision(self, words: Words) -> Decision:
        """As a rule an address spells out its layer's label, which spares listing them all."""
        rest = [word for word in words.rest if "=" not in word]
        for key in self._keys.get(plain("/".join(rest[1:]))), self.start:
            if key and self.layer(key).size and not words.probing:
                found = Decision(key, 0)
                if [*map(plain, (self.decider(found), *self.seen(found)))] == [*map(plain, rest)]:
                    words.rest = [word for word in words.rest if "=" in word]
                    return found
        return super().read_decision(words)
