"""The form in which a game with turns and secrets is written.

A state is anything hashable, usually a NamedTuple, and holds all that there is to know. `step`
says what happens in it, and `view` says how much of it a player knows.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import repeat
from typing import Any, ClassVar, Generic, TypeVar

S = TypeVar("S", bound=Hashable)
Number = int | Fraction
View = tuple[Hashable, ...]


class Deal(Generic[S]):
    """Chance picks the next state: each equally often, or by its weight in a mapping."""

    def __init__(self, states: Iterable[S] | Mapping[S, Number]) -> None:
        pairs = states.items() if isinstance(states, Mapping) else zip(states, repeat(1))
        self.weights: Iterable[tuple[S, Number]] = pairs


class Turn(Generic[S]):
    """A player, counted from 0, picks a move. Each move leads to a state."""

    def __init__(self, player: int, moves: Mapping[Any, S]) -> None:
        self.player, self.moves = player, moves


class Pay(Generic[S]):
    """Each player gets a payoff. The game is over, unless it `then` goes on."""

    def __init__(self, *payoffs: Number, then: S | None = None) -> None:
        self.payoffs, self.then = payoffs, then


Step = Deal[S] | Turn[S] | Pay[S]


class Rules(ABC, Generic[S]):
    """Its docstring is what `get game` shows. A class attribute that is a number, text or a truth
    value is an option, which `OPTION=VALUE` replaces.

    Play may come back to a state. Then `endless` may say what a game that never ends pays: one
    number for everyone, or a tuple. It is 0 unless given.
    """

    players: Any = ("first", "second")  # names, also from a property; or a count, as an option
    choices: ClassVar[Mapping[str, Sequence[int] | Sequence[str]]] = {}  # that an option has

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def step(self, state: S) -> Step[S]: ...

    @abstractmethod
    def view(self, state: S, player: int) -> View:
        """All that the player has seen, in order. It also serves as a decision's address."""

    def spelling(self, word: str) -> str:
        """How a view spells a word that someone has typed."""
        return word

    def view_in_words(self, view: Any, player: int) -> str | None:
        """How things stand, for a player who has to move. None leaves it to the shell."""
        return None

    def event_in_words(self, before: Any, after: Any, player: int) -> str | None:
        """What a player is told of one step, given their two views. None leaves it to the shell."""
        return None

    def leaves(self) -> int | None:
        """How many ends the game has, if that is easy to tell; too many are then refused early."""
        return None
