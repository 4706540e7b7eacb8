"""A game: a stack of layers, and the words in which people speak of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from model.errors import Illegal, cite, listing
from model.layer import Decision, Key, Layer, Mix, Option, Outcome, Simultaneous
from model.numbers import ZERO, Q, decimal, percent
from model.words import Words


class Source(NamedTuple):
    """A file that a game came from."""

    name: str
    text: str


class Recipe(NamedTuple):
    """All it takes to load a game again: the words after `load game`, and any file they name."""

    words: tuple[str, ...]
    source: Source | None = None


Chart = Sequence[Sequence[str | Q]]  # rows of words and chances
Rule = Callable[[Decision], Mix | None]  # the mix to play at a decision; None leaves it be


class Habit(NamedTuple):
    """A way of playing that can be set in one line; `read` takes its arguments."""

    about: str
    read: Callable[[Words], Rule]


class Game(ABC):
    title: str
    players: Sequence[str]  # by seat, at the start
    start: Key
    count: int  # of layers
    recipe: Recipe
    chances = False  # whether payoffs are chances to win, rather than stakes
    endless = ZERO  # what a game that never ends pays each player
    axes: tuple[str, str] | None = None  # what the two halves of a key count, if keys form a grid
    dials: Mapping[str, Q] = {}  # the options that can be swept, with their usual steps

    # The structure

    @abstractmethod
    def stages(self) -> Iterable[Sequence[Key]]:
        """Every layer, last to first. Two layers share a stage if each can lead to the other."""

    @abstractmethod
    def layer(self, key: Key) -> Layer: ...

    def layers(self) -> list[Key]:
        """Every layer, first to last."""
        return [key for stage in self.stages() for key in stage][::-1]

    def afford(self, doing: str, *, every_option: bool = False) -> None:
        """Refuse work on every decision, or on every option of each, if there are too many."""
        return

    # The words

    @abstractmethod
    def rules(self) -> list[str]:
        """The rules in force, in plain sentences."""

    def amount(self, payoff: Q) -> str:
        """A payoff, rounded for reading."""
        return percent(payoff, 2) if self.chances else decimal(payoff)

    def chart(self) -> Chart:
        """The figures that the rules refer to, under a row of headings."""
        return []

    @abstractmethod
    def label(self, key: Key) -> str:
        """A layer, as it is typed."""

    @abstractmethod
    def read_layer(self, words: Words) -> Key: ...

    @abstractmethod
    def address(self, decision: Decision) -> str:
        """A decision, as it is typed."""

    @abstractmethod
    def read_decision(self, words: Words) -> Decision: ...

    @abstractmethod
    def question(self, decision: Decision) -> str:
        """A decision, as a player would put it."""

    def name(self, option: Option) -> str:
        """An option, as it is typed."""
        return str(option)

    def spoken(self, decision: Decision, option: Option) -> str:
        """An option, as it is shown."""
        return self.name(option)

    def read_option(self, decision: Decision, word: str) -> Option:
        options = self.layer(decision.layer).options(decision.slot)
        for option in options:
            if self.name(option).casefold() == word.casefold():
                return option
        legal = listing(map(self.name, options))
        raise Illegal(f"{cite(word)} is not an option at '{self.address(decision)}'; try {legal}")

    def event(self, key: Key, outcome: Any) -> str:
        """A move of chance in words. In a simultaneous layer that is its outcome."""
        if outcome.payoffs:
            return f"{self.players[0]} gets {outcome.payoffs[0]}"
        return f"on to {self.label(outcome.layer)}"

    def news(self, decision: Decision) -> str:
        """The question that the `cues` answer."""
        return "What did the other player choose?"

    def cues(self, decision: Decision, move: Option) -> Mapping[str, Iterable[Outcome]]:
        """What a player may report after a simultaneous move, and where each report can lead."""
        layer = self.layer(decision.layer)
        assert isinstance(layer, Simultaneous)
        return {
            self.name(other): layer.lottery((other, move) if decision.slot else (move, other))
            for other in layer.moves[1 - decision.slot]
        }

    def habits(self) -> Mapping[str, Habit]:
        return {}

    def data(self) -> Any:
        """The game as plain data, if its recipe cannot safely be followed again."""
        return None

    def decision(self, address: str) -> Decision:
        words = Words.of(address)
        decision = self.read_decision(words)
        words.end()
        return decision

    def key(self, label: str) -> Key:
        words = Words.of(label)
        key = self.read_layer(words)
        words.end()
        return key
