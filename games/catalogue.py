"""Every game that can be loaded by name."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from formats.files import read_text
from model.errors import Illegal, Invalid, cite
from model.game import Game, Recipe, Source
from model.numbers import Q
from model.words import Words, lookup

LARGEST_FILE = 5  # megabytes


class Entry(NamedTuple):
    loader: str  # module and function, imported only when the game is asked for
    usage: str
    about: str
    runs_code: bool = False


CATALOGUE = {
    "mia": Entry("house.load_mia", "[OPTION=VALUE...]", "Mia with two dice"),
    "equal": Entry("house.load_equal", "N [OPTION=VALUE...]", "Mia on N equally likely values"),
    "dice": Entry("house.load_dice", "FILE [OPTION=VALUE...]", "Mia on values from a CSV"),
    "maneuvers": Entry(
        "maneuvers.load_maneuvers", "[fuel=7] [rounds=5] [table=FILE]", "Terminal Maneuvers"
    ),
    "standoff": Entry(
        "standoff.load_standoff", "[NAME=RATE[:SHOTS]...] [hold=yes]", "2 to 8 who fire at once"
    ),
    "matrix": Entry("matrix.load_matrix", "FILE", "a payoff matrix from CSV or .nfg"),
    "python": Entry(
        "python.load_python", "FILE [OPTION=VALUE...]", "your own game in Python", runs_code=True
    ),
}
ALIASES = {"eqal": "equal", "terminal": "maneuvers", "terminal-maneuvers": "maneuvers"}


def load(description: str) -> Game:
    """The game named by what would follow `load game`, such as `equal 6 wrong-call=1`."""
    return read_game(Words.of(description))


def read_file(path: str) -> Source:
    return Source(Path(path).name, read_text(path, LARGEST_FILE))


def read_game(words: Words, read: Callable[[str], Source] = read_file, code: bool = True) -> Game:
    if words.rest:
        words.rest[0] = ALIASES.get(words.rest[0].casefold(), words.rest[0])
    entry = CATALOGUE[words.choose("game", {name: e.about for name, e in CATALOGUE.items()})]
    if entry.runs_code and not code:
        raise Illegal("a save may not run code; load the Python file and store it again")
    module, function = entry.loader.split(".")
    game: Game = getattr(import_module(f"games.{module}"), function)(words, read)
    return game


def rebuild(recipe: Recipe, *, code: bool = False) -> Game:
    """Follow a recipe, with its embedded file in place of the disk."""

    def embedded(path: str) -> Source:
        if recipe.source is None or recipe.source.name != path:
            raise Invalid(f"the file {cite(path)} is not embedded; store the game again")
        return recipe.source

    return read_game(Words(recipe.words), embedded, code)


def read_dial(game: Game, name: str) -> str:
    if not game.dials:
        raise Illegal(f"{game.title} has no option to sweep; try 'load game maneuvers'")
    return lookup("numeric option", name, {dial: dial for dial in game.dials})


def tuned(game: Game, dial: str, setting: Q) -> Game:
    """The same game with one numeric option changed."""
    old = re.compile(f"^{re.escape(dial)}=[^:]*")
    words = [old.sub(lambda _: f"{dial}={setting}", word) for word in game.recipe.words]
    if not any(map(old.match, words)):
        words.append(f"{dial}={setting}")
    return rebuild(game.recipe._replace(words=tuple(words)), code=True)
