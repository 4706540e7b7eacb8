"""The same game with other options, or from its file as that is now."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from games.catalogue import CATALOGUE, LARGEST_FILE, read_file, read_game
from model.errors import Illegal, MiaError
from model.game import Game, Recipe, Source
from model.registry import resolve
from model.words import Words, lookup, plain

# The options that say how to read a file
LAYOUT = {"header", "labels", "pairs", "stacked", "totals", "down"}


def read_dial(game: Game, name: str) -> str:
    if not game.dials:
        raise Illegal(f"{game.title} has no option to sweep; try 'load game maneuvers'")
    return lookup("numeric option", name, {dial: dial for dial in game.dials})


def options_in(recipe: Recipe) -> dict[str, str]:
    return {
        name: value
        for name, equals, value in (word.partition("=") for word in recipe.words)
        if equals
    }


def varied(recipe: Recipe, options: Mapping[str, object]) -> Game:
    words, source = recipe.typed, recipe.source
    if not words:
        raise Illegal("a save holds only the result of this game's file; load the file to vary it")
    names = set(map(plain, options))
    if source and (LAYOUT & names or (words[0] == "matrix" and names - {"payoffs"})):
        if not source.text:
            raise Illegal("a save holds the table as it was read; load the file to read it anew")
        source = source._replace(table=None)
    for name, value in options.items():
        places = (at for at, word in enumerate(words) if plain(word).startswith(f"{plain(name)}="))
        if (at := next(places, None)) is None:
            words.append(f"{name}={value}")
            continue
        name, _, old = words[at].partition("=")
        words[at] = f"{name}={with_rider(str(value), old, CATALOGUE[words[0]].rider)}"

    if recipe.form:
        game: Game = resolve("games.compiler.loading.from_class")(recipe.form, words[2:])
        return game

    def open(path: str) -> Source:
        return source if source and path == source.name else read_file(path, LARGEST_FILE)

    return read_game(Words(words), open)


def with_rider(new: str, old: str, mark: str) -> str:
    """The new value, with the old one's suffix unless it has its own: 50% for 30%:2 is 50%:2."""
    return new + old[old.index(mark) :] if mark and mark in old and mark not in new else new


def reloaded(recipe: Recipe) -> Game:
    if not (recipe.source and (path := recipe.source.path)):
        raise Illegal("this game was not loaded from a file of its own; 'option' changes its rules")
    return read_game(Words(recipe.typed), lambda _: read_file(str(path), LARGEST_FILE))


def has_changed(path: Path, checksum: int | None) -> bool:
    try:
        status = path.stat()
        return not path.is_file() or checksum != _checksum(path, status.st_ctime_ns, status.st_size)
    except (OSError, MiaError):
        return True


@lru_cache(1)
def _checksum(path: Path, *_when_and_size: int) -> int | None:
    return read_file(str(path), LARGEST_FILE).checksum
