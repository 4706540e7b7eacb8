"""The rounds of `play` and `advise`, for any number of games, in memory and perhaps in a log."""

import os
from datetime import date
from pathlib import Path
from typing import Any

from analysis.learning.observations import Observation, ObservedRound
from formats.records import append, read_record
from formats.saves import field, texts
from model.errors import MiaError
from model.game import Game
from model.layer import Decision


class Record:
    def __init__(self) -> None:
        self.path: Path | None = None
        self.entries: list[dict[str, Any]] = []
        self.unwritten: list[dict[str, Any]] = []  # lines that the log still lacks
        self._read: dict[int, ObservedRound | None] = {}  # by the entry's id(), for `_game`
        self._game: Game | None = None

    def open(self, path: Path) -> tuple[int, list[int]]:
        """Rounds that no log holds yet go into it. Returns how many, and its broken lines."""
        entries, broken = read_record(path)
        unlogged = [e for e in self.unwritten if "id" in e] if self.path else self.entries
        if unlogged:
            append(path, *unlogged)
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

    def take_back(self, entry: dict[str, Any]) -> None:
        if entry in self.unwritten:
            self.unwritten.remove(entry)
        else:
            self.unwritten.append({"undo": entry["id"]})
        self.entries.remove(entry)
        self._read.pop(id(entry), None)

    def rounds(self, game: Game) -> list[ObservedRound]:
        """Those that were played by this game's rules."""
        if self._game is not game:
            self._game, self._read = game, {}
        identity = game.identity()
        for entry in self.entries:
            if id(entry) not in self._read:
                self._read[id(entry)] = (
                    round_in(game, entry) if entry.get("game") == identity else None
                )
        return [round for entry in self.entries if (round := self._read[id(entry)])]


def written(game: Game, observation: Observation) -> dict[str, Any]:
    key, players, seat, seen, faced, ending = observation
    return {
        "layer": game.label(key),
        "players": list(players),
        "as": players[seat],
        "seen": list(seen),
        "faced": [game.address(Decision(key, slot)) for slot in faced],
        "ending": ending,
    }


def round_in(game: Game, entry: dict[str, Any]) -> ObservedRound | None:
    """None if the entry makes no sense in the game."""
    try:
        return tuple(
            Observation(
                game.key(field(each, "layer", str)),
                players := tuple(texts(each.get("players"), "players")),
                players.index(field(each, "as", str)),
                tuple(texts(each.get("seen"), "seen")),
                tuple(game.decision(at).slot for at in texts(each.get("faced"), "faced")),
                (each.get("ending") and field(each, "ending", str)) or None,
            )
            for each in field(entry, "layers", list)
        )
    except (MiaError, ValueError):
        return None
