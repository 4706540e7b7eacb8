"""A game: its rules and its words, how it was loaded, and the habits that people play it with."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from model.errors import located
from model.layer import Decision, Mix, uniform
from model.numbers import Q
from model.wording import Wording
from model.words import Words


class Reading(NamedTuple):
    """How a file was understood, and what could have been meant instead."""

    summary: str
    notes: Sequence[str] = ()


class Source(NamedTuple):
    """A file that a game came from. Once it is read, its table stands in for its text."""

    name: str
    text: str
    table: Any = None  # plain data
    checksum: int | None = None  # of the text
    path: Path | None = None
    reading: Reading | None = None

    @contextmanager
    def read_by(self, reader: Callable[[str], tuple[Any, Reading]]) -> Iterator["Source"]:
        """This file with its table. Errors in reading or using that are blamed on the file."""
        with located(self.name):
            if self.table is not None:
                yield self
            else:
                table, reading = reader(self.text)
                yield self._replace(text="", table=table, reading=reading)


class Recipe(NamedTuple):
    """All it takes to load a game again: the words after `load game`, and any file they name."""

    words: tuple[str, ...]
    source: Source | None = None


Rule = Callable[[Decision], Mix | None]  # the mix to play at a decision; None leaves it be


class Habit(NamedTuple):
    """A way of playing that can be set in one line; `read` takes its arguments."""

    about: str
    read: Callable[[Words], Rule]


class Game(Wording):
    recipe = Recipe(())
    dials: Mapping[str, Q] = {}  # the options that can be swept, with their usual steps

    def habits(self) -> Mapping[str, Habit]:
        def at_random(decision: Decision) -> Mix:
            return uniform(self.layer(decision.layer).options(decision.slot))

        return {"random": Habit("every legal option equally often", lambda _: at_random)}

    def data(self) -> Any:
        """The game as plain data, if a save is to hold that instead of its recipe."""
        return None
