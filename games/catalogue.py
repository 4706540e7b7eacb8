"""Every game that can be loaded by name."""

import re
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from formats.files import read_text
from model.errors import Illegal, Invalid, cite
from model.game import Game, Recipe, Source
from model.numbers import Q
from model.words import Words, lookup, plain

Opener = Callable[[str], Source]  # given its path, a file


class Listing(NamedTuple):
    loader: str  # module and function, imported only when the game is asked for
    usage: str
    about: str
    runs_code: bool = False
    megabytes: int = 5  # the largest file


CATALOGUE = {
    "mia": Listing("mia.loading.load_mia", "[OPTION=VALUE...]", "Mia with two dice"),
    "meyer": Listing("mia.loading.load_meyer", "[OPTION=VALUE...]", "Mia by the Danish rules"),
    "equal": Listing(
        "mia.loading.load_equal", "N [OPTION=VALUE...]", "Mia on N equally likely values"
    ),
    "dice": Listing("mia.loading.load_dice", "FILE [OPTION=VALUE...]", "Mia on values from a CSV"),
    "maneuvers": Listing(
        "maneuvers.load_maneuvers", "[fuel=7] [rounds=5] [table=FILE]", "Terminal Maneuvers"
    ),
    "standoff": Listing(
        "standoff.loading.load_standoff",
        "[NAME=RATE[:SHOTS]...] [hold=yes] [turns=yes]",
        "2 to 8 who shoot at each other",
    ),
    "kuhn": Listing("small_games.load_kuhn", "[cards=3] [bet=1]", "poker with one card each"),
    "leduc": Listing("small_games.load_leduc", "[ranks=3] [raises=2]", "poker with a board card"),
    "liars-dice": Listing(
        "small_games.load_liars_dice", "[dice=1:1] [sides=6] [wild=none]", "one round for two"
    ),
    "matrix": Listing("matrix.load_matrix", "FILE", "a payoff matrix from CSV or .nfg"),
    "tree": Listing(
        "tree_files.load_tree", "FILE", "a game tree from Gambit's .efg", megabytes=100
    ),
    "python": Listing(
        "python.load_python", "FILE [OPTION=VALUE...]", "your own game in Python", runs_code=True
    ),
}
ALIASES = {
    "eqal": "equal",
    **dict.fromkeys(("liars", "liarsdice", "liar's-dice"), "liars-dice"),
    **dict.fromkeys(("mäxchen", "maexchen", "meiern"), "mia"),
    **dict.fromkeys(("terminal", "terminal-maneuvers"), "maneuvers"),
}


def load(description: str) -> Game:
    """The game named by what would follow `load game`, such as `equal 6 wrong-call=1`."""
    return read_game(Words.of(description))


def read_file(path: str, megabytes: int) -> Source:
    text, where = read_text(path, megabytes), Path(path).expanduser().absolute()
    return Source(where.name, text, checksum=checksum(text), path=where)


def checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def read_game(words: Words, open: Opener | None = None, code: bool = True) -> Game:
    if words.rest:
        words.rest[0] = ALIASES.get(plain(words.rest[0]), words.rest[0])
    listing = CATALOGUE[words.choose("game", {name: e.about for name, e in CATALOGUE.items()})]
    if listing.runs_code and not code:
        raise Illegal("a save may not run code; load the Python file and store it again")
    module, function = listing.loader.rsplit(".", 1)
    open = open or partial(read_file, megabytes=listing.megabytes)
    game: Game = getattr(import_module(f"games.{module}"), function)(words, open)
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
