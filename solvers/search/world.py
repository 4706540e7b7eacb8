"""A game as a search meets it: states that it makes up, and plays on at will."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from operator import add
from random import Random
from typing import Any, NamedTuple

from model.game import Game
from model.layer import Decision, Option, Place

LONGEST_WAIT = 1_000  # steps without a turn, after which a game counts as one that never ends
Weighted = Sequence[tuple[Any, float]]  # states


class PlayerTurn(NamedTuple):
    """A player's turn."""

    player: int
    state: Any
    moves: Sequence[Option]
    onward: Sequence[Any]  # the state after each move


class World(ABC):
    def __init__(self, game: Game, start: Any) -> None:
        self.game, self.start, self.players = game, start, len(game.players)
        self.work = 0  # so far, in about the time that the rules take to write out one branch

    @abstractmethod
    def next_turn(self, state: Any, won: list[float], random: Random) -> PlayerTurn | None:
        """Play chance up to the next turn, or to the end. What is paid is added to `won`."""

    @abstractmethod
    def view(self, turn: PlayerTurn) -> Hashable:
        """What its player knows at a turn."""

    @abstractmethod
    def view_at(self, place: Place, decision: Decision) -> Hashable:
        """The same for a decision of the real game."""

    @abstractmethod
    def fitting(self, place: Place, decision: Decision) -> Weighted:
        """States that may be the true one at a decision, for all that its player knows."""

    @abstractmethod
    def endless(self, state: Any) -> Sequence[Any]:
        """What each player gets if play goes on from here for ever."""

    def guarded(self) -> AbstractContextManager[None]:
        return nullcontext()


def pay(won: list[float], payoffs: Sequence[Any]) -> None:
    won[:] = map(add, won, as_floats(tuple(payoffs)))


@lru_cache(1_000)
def as_floats(payoffs: tuple[Any, ...]) -> list[float]:
    """Payoffs may be far larger than any float, and their squares must fit as well."""
    return [float(max(-1e150, min(payoff, 1e150))) for payoff in payoffs]
