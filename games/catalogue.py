"""Every game that can be loaded by name."""

import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from formats.files import read_with_encoding
from model.errors import Illegal, Invalid, TooLarge, cite, unknown
from model.game import Game, Opener, Recipe, Source
from model.limits import Need
from model.memory import collecting_rarely
from model.registry import resolve
from model.words import Words, plain, quote, spelled

LARGEST_FILE = 100  # megabytes
EXAMPLES = Path("docs/examples")
SHIPPED_EXAMPLES = Path(__file__).resolve().parent.parent / EXAMPLES


class CatalogueEntry(NamedTuple):
    loader: str  # the dotted name of a function, imported only when the game is asked for
    about: str
    usage: str
    example: str
    more: str = ""  # for its page in the help
    runs_code: bool = False
    megabytes: int = 5  # the largest file
    rider: str = ""  # begins a suffix that outlasts a change of its option: ":" in Ben=30%:2

    @property
    def full_example(self) -> str:
        """With the path of its file, if it has one."""
        return (
            f"{EXAMPLES.as_posix()}/{self.example}"
            if self.usage.startswith("FILE")
            else self.example
        )


OPTIONS = "[OPTION=VALUE...]"
CATALOGUE = {
    "mia": CatalogueEntry(
        "games.mia.loading.load_mia",
        "Mia with two dice",
        OPTIONS,
        "players=4 lives=3",
        "If a Mia must be shown at once, use wrong-call=1.",
    ),
    "meyer": CatalogueEntry(
        "games.mia.loading.load_meyer", "Mia by the Danish rules", OPTIONS, "lives=2"
    ),
    "equal": CatalogueEntry(
        "games.mia.loading.load_equal", "Mia on N equal values", f"N {OPTIONS}", "6"
    ),
    "dice": CatalogueEntry(
        "games.mia.loading.load_dice",
        "Mia on values from a CSV",
        f"FILE {OPTIONS}",
        "dice.csv",
        "The file has one 'value,probability' to a line, lowest first.",
    ),
    "kuhn": CatalogueEntry(
        "games.compiler.built_in.load_kuhn",
        "poker with one card each",
        "[cards=3] [bet=1]",
        "cards=5",
    ),
    "leduc": CatalogueEntry(
        "games.compiler.built_in.load_leduc",
        "poker with a board card",
        "[ranks=3] [raises=2]",
        "raises=1",
    ),
    "liars-dice": CatalogueEntry(
        "games.compiler.built_in.load_liars_dice",
        "Liar's Dice for two",
        "[dice=1:1] [sides=6] [wild=none] [bids=plain]",
        "sides=4",
    ),
    "perudo": CatalogueEntry(
        "games.liars_dice.perudo.load_perudo",
        "a match of Liar's Dice",
        OPTIONS,
        "sides=3",
        "For a real table, add players=4 or players=Me,Ben,Cem,Dan.",
    ),
    "pig": CatalogueEntry(
        "games.compiler.built_in.load_pig", "roll again, or hold", "[goal=100]", "goal=20"
    ),
    "maneuvers": CatalogueEntry(
        "games.maneuvers.loading.load_maneuvers",
        "a missile dodges a laser",
        "[fuel=7] [rounds=5] [table=FILE]",
        "fuel=10",
    ),
    "standoff": CatalogueEntry(
        "games.standoff.loading.load_standoff",
        "2 to 8 shoot at each other",
        "[NAME=RATE[:SHOTS]...] [hold=yes] [turns=yes]",
        "1/3 2/3 1 turns=yes",
        rider=":",
    ),
    "matrix": CatalogueEntry(
        "games.matrix.loading.load_matrix",
        "payoffs from CSV or .nfg",
        "FILE | payoffs=ROW;ROW [header= labels= pairs= totals= stacked=]",
        "battle.csv",
        'A cell is what row wins, or a pair. A small table can be typed: payoffs="(3,3) (0,5); '
        '(5,0) (1,1)". Three or more players need an .nfg.',
        megabytes=LARGEST_FILE,
    ),
    "tree": CatalogueEntry(
        "games.tree.loading.load_tree",
        "a tree from Gambit's .efg",
        "FILE",
        "bluff.efg",
        megabytes=LARGEST_FILE,
    ),
    "python": CatalogueEntry(
        "games.compiler.loading.load_python",
        "your own game in Python",
        f"FILE {OPTIONS}",
        "treasure.py fine=3",
        "The file has a class derived from games.form.Rules, or defines start(), moves(state) and "
        "outcome(state, first, second). 'help examples' lists some to start from.",
        runs_code=True,
    ),
}
FILE_KINDS = {".csv": "matrix", ".nfg": "matrix", ".efg": "tree", ".py": "python"}
ALIASES = {
    "eqal": "equal",
    **dict.fromkeys(("liars", "liar's", "liarsdice", "liar's-dice"), "liars-dice"),
    **dict.fromkeys(("mäxchen", "maexchen", "meiern"), "mia"),
    **dict.fromkeys(("terminal", "terminal-maneuvers"), "maneuvers"),
}


def load(description: Any, *more: Any, **options: Any) -> Game:
    """A game from a text such as `equal 6`, from a `Rules` class, or from one or two payoff tables.

    The text is what would follow `load game`. Keywords are options: `wrong_call=1` stands for
    `wrong-call=1`. The game comes listed, unless it seems too large for that.
    """
    if isinstance(description, type):
        game: Game = resolve("games.compiler.loading.from_class")(description, spelled(options))
    elif isinstance(description, str):
        words = Words.of(description)
        own = words.rest[:1] == ["python"]  # whose options are Python's names already
        words.rest += spelled({n if own else n.replace("_", "-"): x for n, x in options.items()})
        game = read_game(words)
    else:
        game = resolve("games.matrix.arrays.from_arrays")(description, *more, **options)
    with suppress(TooLarge):
        return game.listed() if game.affords(Need.UNASKED) else game
    return game


def read_file(path: str, megabytes: int) -> Source:
    if not os.path.lexists(path):
        path = as_example(path)
    text, encoding = read_with_encoding(path, megabytes)
    where = Path(path).expanduser().absolute()
    return Source(where.name, text, checksum=checksum(text), path=where, encoding=encoding)


def example_names() -> list[str]:
    return sorted(each.name for each in SHIPPED_EXAMPLES.glob("*.*"))


def as_example(missing: str) -> str:
    """The examples come with the shell, so their path works from any folder."""
    path, names = Path(missing), example_names()
    if path.parent == EXAMPLES:
        if path.name not in names:
            raise unknown("example", path.name, names, "'help examples' lists them")
        return str(SHIPPED_EXAMPLES / path.name)
    if missing in names:
        raise Invalid(
            f"there is no {cite(missing)} here; for ours, type {EXAMPLES.as_posix()}/{missing}"
        )
    return missing


def checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


@collecting_rarely()
def read_game(words: Words, open: Opener | None = None, code: bool = True) -> Game:
    if words.rest:
        words.rest[0] = name = ALIASES.get(plain(words.rest[0]), words.rest[0])
        if not words.probing and (kind := FILE_KINDS.get(Path(name).suffix.lower())):
            raise Illegal(f"a file needs a kind; try 'load game {kind} {quote(name[:200])}'")
    entry = CATALOGUE[words.choose("game", {name: e.about for name, e in CATALOGUE.items()})]
    if entry.runs_code and not code:
        raise Illegal("a save may not run code; load the Python file and store it again")
    open = open or partial(read_file, megabytes=entry.megabytes)
    game: Game = resolve(entry.loader)(words, open)
    return game


def rebuild(recipe: Recipe, *, code: bool = False) -> Game:
    """Follow a recipe, with its embedded file in place of the disk."""

    def embedded(path: str) -> Source:
        if recipe.source is None or recipe.source.name != path:
            raise Invalid(f"the file {cite(path)} is not embedded; store the game again")
        return recipe.source

    return read_game(Words(recipe.words), embedded, code).listed()
