"""A state that play has come to, and what one player remembers of the way there."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from hashlib import blake2b
from operator import add
from typing import Any

from games.compiler.facts import CHANCE, PAYING
from games.compiler.rulebook import Happening, Rulebook
from games.compiler.views import same_view
from games.form import View
from model.layer import Payoffs
from model.numbers import ZERO
from model.tree import Seen
from model.words import name_of


class LivePosition:
    """The rules are only asked about it when that is needed, and only once."""

    __slots__ = "_happening", "_views", "book", "branch", "parent", "state"

    def __init__(
        self, book: Rulebook, state: Hashable, parent: "LivePosition | None" = None, branch: int = 0
    ) -> None:
        self.book, self.state, self.parent, self.branch = book, state, parent, branch
        self._happening: Happening | None = None
        self._views: dict[int, View] = {}

    @property
    def happening(self) -> Happening:
        self._happening = self._happening or self.book.step(self.state)
        return self._happening

    @property
    def actor(self) -> int:
        return self.happening[0]

    @property
    def ways(self) -> int:
        """How many states can follow; 0 once the game is over."""
        return len(self.happening[1])

    @property
    def moves(self) -> Sequence[str]:
        return self.happening[2]

    def child(self, branch: int) -> "LivePosition":
        return LivePosition(self.book, self.happening[1][branch], self, branch)

    def children(self) -> list["LivePosition"]:
        return [*map(self.child, range(self.ways))]

    def chances(self) -> list[float]:
        """Of each branch, if a player is as likely to make one move as another."""
        weights = self.happening[3] if self.actor == CHANCE else [1] * self.ways
        whole = sum(weights)
        return [float(weight / whole) for weight in weights]

    def view(self, player: int) -> View:
        if player not in self._views:
            self._views[player] = self.book.view(self.state, player)
        return self._views[player]

    def way_here(self) -> list["LivePosition"]:
        """From the first position to this one."""
        way = [self]
        while way[-1].parent:
            way.append(way[-1].parent)
        return way[::-1]

    def won(self) -> Payoffs:
        """All that has been paid, up to and with this position."""
        won: Payoffs = (ZERO,) * len(self.book.players)
        for position in self.way_here():
            if position.actor == PAYING:
                won = tuple(map(add, won, position.happening[3]))
        return won

    def shown_move(self, player: int, all_see_all: bool) -> str | None:
        """The move that led here, if the player made it or has seen it.

        A card that is laid face down may be the only move that leads to a view, so that is not
        enough: where there are secrets, the view must also gain the move's name.
        """
        if not (parent := self.parent) or parent.actor < 0:
            return None
        move, view = parent.moves[self.branch], self.view(player)
        if parent.actor == player or all_see_all:
            return move
        is_named = Counter(things_in([move])) <= self.gained([player])
        alike = (look_alike(view, each.view(player)) for each in parent.children())
        return move if is_named and sum(alike) == 1 else None

    def gained(self, players: Iterable[int]) -> Counter[str]:
        """The things that the last step added to these players' views, such as a card."""
        found = Counter[str]()
        for player in players if self.parent else ():
            assert self.parent
            before, after = self.parent.view(player), self.view(player)
            if after[: len(before)] == before:
                found.update(things_in(after[len(before) :]))
            else:
                found += Counter(things_in(after)) - Counter(things_in(before))
        return found


class Memory:
    """All that one player has seen and done. It links back, one new view or own move at a time.

    The first one has no `before`, but an `origin`: a position that everyone knows.
    """

    __slots__ = "before", "digest", "move", "origin", "player", "view"

    def __init__(
        self, player: int, view: View, before: "Memory | LivePosition", move: str | None = None
    ) -> None:
        self.player, self.view, self.move = player, view, move
        self.before = before if isinstance(before, Memory) else None
        self.origin: LivePosition = before.origin if isinstance(before, Memory) else before
        earlier = self.before.digest if self.before else player
        self.digest: int = digest_of(earlier, in_order(view) if move is None else move)

    @classmethod
    def at(cls, origin: LivePosition, player: int) -> "Memory":
        return cls(player, origin.view(player), origin)

    def seeing(self, view: View) -> "Memory":
        return self if look_alike(view, self.view) else Memory(self.player, view, self)

    def doing(self, move: str) -> "Memory":
        return Memory(self.player, self.view, self, move)

    def way_here(self) -> list["Memory"]:
        way = [self]
        while way[-1].before:
            way.append(way[-1].before)
        return way[::-1]


def digest_of(*things: object) -> int:
    """A number that stands for the things, and is the same in every run."""
    return int.from_bytes(blake2b(ascii(things).encode(), digest_size=8).digest())


def look_alike(a: View, b: View) -> bool:
    return a is b or (a == b and same_view(a, b))


def in_words(view: View) -> Seen:
    return tuple(map(name_of, in_order(view)))


def in_order(thing: Any) -> Any:
    """With each set as a sorted tuple, since a set's own order may differ from run to run."""
    if isinstance(thing, frozenset):
        return tuple(sorted(map(in_order, thing), key=lambda x: natural(name_of(x))))
    if isinstance(thing, tuple) and any(isinstance(x, frozenset | tuple) for x in thing):
        return tuple(map(in_order, thing))
    return thing


def natural(word: str) -> tuple[int, str]:
    """A key for sorting that puts 9 before 10."""
    return (len(word) if word.isdecimal() else 0), word


def things_in(view: Iterable[object]) -> Iterator[str]:
    """The smallest parts of a view: ("drop-king", (3, 5)) holds drop, king, 3 and 5."""
    for part in view:
        yield from re.findall(r"[^\s,:;/=.-]+", name_of(in_order(part)))
