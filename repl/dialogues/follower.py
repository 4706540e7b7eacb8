"""Following a real game from one player's reports."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from analysis.learning.observations import Observation
from model.game import Game
from model.layer import Decision, Option, Outcome, Place
from model.numbers import Q
from model.words import Words, lookup, plain
from repl.terminal.layout import Block, Table, bold, dim

S = TypeVar("S")
T = TypeVar("T")


class Follower(ABC, Generic[S]):
    """Turns what the user reports into states of the game, of type `S`.

    States are immutable: `begin`, `heard` and `moved` return new ones. Along the way they add text
    for the user to `news`, and observations for the record to `noted`.
    """

    help = "Type what happens, or: instead MOVE, undo, seat PLAYER, done."

    def __init__(self, game: Game, player: int) -> None:
        self.game, self.player = game, player
        self.news: list[Block] = []
        self.asides: list[Block] = []  # said after the news, so that a move comes first
        self.noted: list[Observation | None] = []  # None ends a round
        self.curious = False  # whether to ask for facts that only matter for learning habits

    def forget(self) -> None:
        for each in self.news, self.asides, self.noted:
            each.clear()

    def announce_game(self) -> None:
        self.noted.append(None)
        self.news += "", bold(f"A new game; you are {self.game.players[self.player]}.")

    def introduce(self, decision: Decision) -> list[Block]:
        """The question that a piece of advice answers, to be shown beside it."""
        return [dim(self.game.question(decision, you=True))]

    def winnings(self, won: Q, place: Place, outcome: Outcome) -> Q:
        return won + outcome.payoffs[place.seat_of(self.player)] if outcome.payoffs else won

    @abstractmethod
    def begin(self, joining: Any = None) -> S:
        """A new game."""

    @abstractmethod
    def due(self, state: S) -> tuple[Place, Decision] | None:
        """The player's decision, if it is their move."""

    @abstractmethod
    def moved(self, state: S, option: Option) -> S: ...

    @abstractmethod
    def prompt(self, state: S) -> str: ...

    @abstractmethod
    def read(self, state: S, words: Words) -> Sequence[Any]:
        """The reports on a line."""

    def check_follows(self, state: S, before: Any, report: Any) -> None:
        """Refuse a report that is ambiguous when it follows `before` on the same line."""
        return

    @abstractmethod
    def heard(self, state: S, report: Any) -> S: ...


def bag(text: str) -> list[str]:
    """A text's words, ignoring their order: "Ben and Ann" gives the same as "ann, ben"."""
    return sorted(word for word in plain(text).replace(",", " ").split() if word != "and")


def read_cue(words: Words, cues: Mapping[str, T]) -> T:
    """One of the cues, with its words in any order."""
    text = words.phrase("what happened", ((cue, "") for cue in cues))
    alike = [cue for cue in cues if bag(cue) == bag(text)]
    return lookup("report", alike[0] if len(alike) == 1 else text, cues)


def numbered(choices: Iterable[T]) -> dict[str, T]:
    return {str(number): choice for number, choice in enumerate(choices, 1)}


def which_of(descriptions: Iterable[str]) -> list[Block]:
    rows = [[f"  {number}", text] for number, text in numbered(descriptions).items()]
    return ["Which of these is it?", Table((), rows, "<")]
