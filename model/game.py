"""A game: its rules, its words and its players' habits, and how it was loaded."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from model.behaviour import Behaviour
from model.errors import listing, located
from model.numbers import Q


class Reading(NamedTuple):
    """How a file was understood, and what could have been meant instead."""

    summary: str
    notes: Sequence[str] = ()


class Source(NamedTuple):
    """A file that a game came from. In a save its table stands in for its text."""

    name: str
    text: str
    table: Any = None  # plain data
    checksum: int | None = None  # of the text
    path: Path | None = None
    reading: Reading | None = None
    encoding: str = "UTF-8"

    @contextmanager
    def read_by(self, reader: Callable[[str], tuple[Any, Reading]]) -> Iterator["Source"]:
        """This file with its table. Errors in reading or using that are blamed on the file."""
        with located(self.name):
            if self.table is not None:
                yield self
            else:
                table, reading = reader(self.text)
                yield self._replace(table=table, reading=reading)


Opener = Callable[[str], Source]  # given its path, a file


class Recipe(NamedTuple):
    """All it takes to load a game again: the words after `load game`, and any file they name."""

    words: tuple[str, ...]
    source: Source | None = None
    implied: tuple[str, ...] = ()  # those of the words that only repeat the file's own defaults
    form: type | None = None  # in place of a file, a `Rules` class that Python handed over

    @property
    def typed(self) -> list[str]:
        return [word for word in self.words if word not in self.implied]


class Game(Behaviour):
    recipe = Recipe(())
    is_listed = True
    built_from: object = None  # the `games.form.Rules` of a built-in game that is written as such
    form: object = None  # the `Rules` that it was compiled from, if any
    is_linear = False  # whether it is one table, whose payoffs are linear in each of its `dials`
    guard: Any = None  # what blames a user's file for an error in those
    name_on_record = ""  # records know a Gambit file by its name, and not by its title
    dials: Mapping[str, Q] = {}  # the options that can be swept, with their usual steps

    def listed(self) -> "Game":
        """This game with all its layers. They are worked out now, if loading left that undone."""
        return self

    def identity(self) -> str:
        """A text that two games share if and only if they have the same rules."""
        source = self.recipe.source
        return f"{self.name_on_record or self.title} #{source.checksum}" if source else self.title

    def __repr__(self) -> str:
        return f"<{self.title}: {listing(self.players, 'and')}, {self.size_in_words()}>"
