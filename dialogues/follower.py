"""Following a real game from one player's reports."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from analysis.learning.observations import Observation
from dialogues.news import Alternatives, Aside, Awaited, Heading, News
from model.game import Game
from model.layer import Decision, Option, Outcome, Place
from model.numbers import Q
from model.words import Words, lookup, plain

S = TypeVar("S")
T = TypeVar("T")


class Followed(NamedTuple, Generic[S]):
    state: S
    news: Sequence[News]
    noted: Sequence[Observation | None]  # for the record; None ends a round


class Follower(ABC, Generic[S]):
    """Turns what the user reports into immutable states of the game, of type `S`.

    The hooks that return a state may add to `news` and `noted`. They are called through `step`,
    which hands those over and keeps nothing.
    """

    help = "Type what happens, or: instead MOVE, undo, seat PLAYER, done."
    curious = False  # whether to ask for facts that only matter for learning habits

    def __init__(self, game: Game, player: int) -> None:
        self.game, self.player = game, player
        self.news: list[News] = []
        self.noted: list[Observation | None] = []

    def step(self, hook: Callable[..., T], *arguments: object) -> Followed[T]:
        self.news, self.noted = [], []
        return Followed(hook(*arguments), self.news, self.noted)

    @abstractmethod
    def begin(self, joining: Any = None) -> S:
        """A new game."""

    @abstractmethod
    def due(self, state: S) -> tuple[Place, Decision] | None:
        """The player's decision, if it is their move."""

    @abstractmethod
    def moved(self, state: S, option: Option) -> S: ...

    @abstractmethod
    def awaited(self, state: S) -> Awaited: ...

    def read(self, state: S, words: Words) -> Sequence[Any]:
        """The reports on a line."""
        return [read_cue(words, self.awaited(state).reports)]

    def check_follows(self, state: S, before: Any, report: Any) -> None:
        """Refuse a report that is ambiguous when it follows `before` on the same line."""
        return

    @abstractmethod
    def heard(self, state: S, report: Any) -> S: ...

    def introduce(self, decision: Decision) -> list[News]:
        """The question that a piece of advice answers, to be shown beside it."""
        return [Aside(self.game.question(decision, you=True))]

    # What they all need

    def announce_game(self) -> None:
        self.noted.append(None)
        self.news.append(Heading(f"A new game; you are {self.game.players[self.player]}.", True))

    def announce_end(self, won: Q | None) -> None:
        """None if the others play on."""
        self.news.append("You are out." if won is None else self.game.result(won))

    def winnings(self, won: Q, place: Place, outcome: Outcome) -> Q:
        return won + outcome.payoffs[place.seat_of(self.player)] if outcome.payoffs else won


def bag(text: str) -> list[str]:
    """A text's words, ignoring their order: "Ben and Ann" gives the same as "ann, ben"."""
    return sorted(word for word in plain(text).replace(",", " ").split() if word != "and")


def read_cue(words: Words, cues: Sequence[str]) -> str:
    """One of the cues, with its words in any order."""
    text = words.phrase("what happened", ((cue, "") for cue in cues))
    alike = [cue for cue in cues if bag(cue) == bag(text)]
    return lookup("report", alike[0] if len(alike) == 1 else text, {cue: cue for cue in cues})


def words_in(sentence: str) -> list[str]:
    return [word for word in (each.strip(".,;:!?") for each in sentence.split()) if word]


def distinguishing(texts: Sequence[Sequence[str]]) -> list[str]:
    """For each text, the fewest of its words that tell it from the others; none if two are alike.

    For "You roll a 4" and "You roll a 1 and lose" they are "4" and "1".
    """
    common = set.intersection(*map(set, texts)) if texts[1:] else set()
    rests = [tuple(word for word in text if word not in common) or (*text,) for text in texts]
    starts = Counter(rest[:length] for rest in rests for length in range(1, len(rest) + 1))
    cues = [
        " ".join(next((rest[:n] for n in range(1, len(rest)) if starts[rest[:n]] == 1), rest))
        for rest in rests
    ]
    return cues if all(cues) and len({*map(plain, cues)}) == len(cues) else []


def numbered(choices: Iterable[T]) -> dict[str, T]:
    return {str(number): choice for number, choice in enumerate(choices, 1)}


def which_of(descriptions: Iterable[str]) -> Awaited:
    found = numbered(descriptions)
    return Awaited("number", [Alternatives([*found.values()])], [*found])
