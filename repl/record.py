"""The rounds of `play` and `advise`, for any number of games, in memory and perhaps in a log."""

import os
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from analysis.coach import Coach
from analysis.learning.observations import ObservedRound, observation_in, written
from formats.records import append, read_record
from formats.saves import field
from model.errors import MiaError
from model.game import Game


class Record:
    def __init__(self) -> None:
        self.path: Path | None = None
        self.entries: list[dict[str, Any]] = []
        self.unwritten: list[dict[str, Any]] = []  # lines that the log still lacks
        self.evening: Any = None  # where the last one has got to
        self._read: dict[int, ObservedRound | None] = {}  # by the entry's id(), for `_game`
        self._game: Game | None = None

    def open(self, path: Path) -> tuple[int, list[int]]:
        """Open a log, and append the rounds that no log holds yet.

        Returns how many were appended, and the numbers of the log's broken lines.
        """
        entries, broken, evening = read_record(path)
        unlogged = [e for e in self.unwritten if "id" in e] if self.path else self.entries
        if unlogged:
            append(path, *unlogged)
        self.evening = self.evening if unlogged else evening
        self.path, self.entries, self._game = path, [*entries, *unlogged], None
        self.unwritten = []
        return len(unlogged), broken

    def write(self) -> bool:
        """Bring the log up to date, and say whether it had to be begun anew."""
        is_new = bool(self.path and self.unwritten and append(self.path, *self.unwritten))
        self.unwritten = []
        return is_new

    def add(self, game: Game, round: ObservedRound) -> dict[str, Any]:
        entry = {
            "id": os.urandom(6).hex(),
            "date": date.today().isoformat(),
            "game": game.identity(),
            "layers": [written(game, observation) for observation in round],
        }
        self.unwritten.append(entry)
        self.entries.append(entry)
        return entry

    def mark(self, evening: dict[str, Any]) -> None:
        """It goes on the line of a round just added. Only a new score gets a line of its own."""
        before, self.evening = self.evening, evening
        if self.unwritten and "layers" in self.unwritten[-1]:
            self.unwritten[-1]["evening"] = evening
        elif score_in(evening) != score_in(before):
            self.unwritten.append({"evening": evening})

    def take_back(self, entry: dict[str, Any]) -> None:
        if entry in self.unwritten:
            self.unwritten.remove(entry)
        else:
            self.unwritten.append({"undo": entry["id"]})
        self.entries.remove(entry)
        self._read.pop(id(entry), None)

    def rounds(self, coach: Coach) -> list[ObservedRound]:
        """The rounds played by the rules of a coach's game, or that carry over to it."""
        if self._game is not coach.game:
            self._game, self._read = coach.game, {}
        for entry in self.entries:
            if id(entry) not in self._read:
                self._read[id(entry)] = round_in(coach, entry)
        return [round for entry in self.entries if (round := self._read[id(entry)])]

    def last_observer(self, coach: Coach) -> str | None:
        """Whom the user played as in the last of `rounds`."""
        self.rounds(coach)
        known = (entry for entry in reversed(self.entries) if self._read[id(entry)])
        return next((str(entry["layers"][0].get("as")) for entry in known), None)


def score_in(evening: Any) -> object:
    """With the players' order, if a bookmark has a score that tells them apart."""
    with suppress(LookupError, TypeError, AttributeError):
        score = evening["state"]["score"]
        return [*score.items()] if len({*score.values()}) > 1 or len(score) > 2 else None
    return None


def round_in(coach: Coach, entry: dict[str, Any]) -> ObservedRound | None:
    """None if the entry makes no sense in the game."""
    try:
        identity, layers = field(entry, "game", str), field(entry, "layers", list)
        if identity == coach.game.identity():
            return tuple(observation_in(coach.game, each) for each in layers)
        return tuple(filter(None, (coach.carried_over(identity, each) for each in layers)))
    except (MiaError, ValueError, IndexError):
        return None
