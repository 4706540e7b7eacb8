"""What happens in each state of a game, and what each player sees there.

A game may have millions of states, so they are kept in arrays, at about 40 bytes each.
"""

from array import array
from collections.abc import Iterator, MutableMapping, Sequence
from itertools import compress, count
from typing import NamedTuple

from model.numbers import Q

CHANCE, PAYING = -1, -2  # who acts in a state, if no player does
UNKNOWN = -3  # in place of that, for a number that no state has


class Facts(NamedTuple):
    """A state. Other states are named by their numbers, and views by theirs."""

    actor: int
    views: Sequence[int]  # by player
    onward: Sequence[int]
    moves: Sequence[str] = ()
    numbers: Sequence[Q] = ()  # a deal's chances, or what is paid


class Kind(NamedTuple):
    """What many states have in common."""

    actor: int
    ways: int  # how many states they lead to
    moves: Sequence[str]
    numbers: Sequence[Q]


class FactTable(MutableMapping[int, Facts]):
    def __init__(self, players: int) -> None:
        self.players, self.kinds = players, list[Kind]()
        self.actors, self.kind_of = array("i"), array("i")  # by state
        self.views = array("i")  # by state and then by player
        self.links, self.starts = array("i"), array("i")  # a state's onward ones begin at its start
        self._kind_numbers: dict[tuple[int, ...], int] = {}
        self._count = 0

    def __setitem__(self, state: int, facts: Facts) -> None:
        actor, views, onward, moves, numbers = facts
        if (missing := state + 1 - len(self.actors)) > 0:
            self._grow(missing + state // 8)
        # States that are alike share their lists, so those need not be compared item by item.
        key = actor, len(onward), id(moves), id(numbers)
        if (kind := self._kind_numbers.setdefault(key, len(self.kinds))) == len(self.kinds):
            self.kinds.append(Kind(actor, len(onward), moves, numbers))
        self._count += self.actors[state] == UNKNOWN
        self.actors[state], self.kind_of[state], self.starts[state] = actor, kind, len(self.links)
        for place, view in enumerate(views, state * self.players):
            self.views[place] = view
        self.links.extend(onward)

    def _grow(self, more: int) -> None:
        self.actors += array("i", [UNKNOWN]) * more
        for column, width in (self.kind_of, 1), (self.starts, 1), (self.views, self.players):
            column += array("i", [0]) * (more * width)

    def __getitem__(self, state: int) -> Facts:
        if state >= len(self.actors) or self.actors[state] == UNKNOWN:
            raise KeyError(state)
        actor, ways, moves, numbers = self.kinds[self.kind_of[state]]
        first, start = state * self.players, self.starts[state]
        views, onward = self.views[first : first + self.players], self.links[start : start + ways]
        return Facts(actor, views, onward, moves, numbers)

    def __delitem__(self, state: int) -> None:
        self.actors[state] = UNKNOWN
        self._count -= 1

    def __iter__(self) -> Iterator[int]:
        return compress(count(), map(UNKNOWN.__ne__, self.actors))

    def __len__(self) -> int:
        return self._count

    def kind(self, state: int) -> Kind:
        return self.kinds[self.kind_of[state]]

    def onward(self, state: int) -> Sequence[int]:
        start = self.starts[state]
        return self.links[start : start + self.kinds[self.kind_of[state]].ways]

    def views_at(self, state: int) -> Sequence[int]:
        return self.views[state * self.players : (state + 1) * self.players]

    def states_of(self, actor: int) -> Iterator[int]:
        return compress(count(), map(actor.__eq__, self.actors))

    def seen_by(self, player: int) -> Sequence[int]:
        """The player's view, by state."""
        return self.views[player :: self.players]
