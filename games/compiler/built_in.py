"""Loading those of our games that are written as a user's would be."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.compiler.class_form import build, options_of, read_options
from games.compiler.written import Written
from games.form import Rules
from games.hands.game import HandGame
from games.kuhn import Kuhn
from games.leduc import Leduc
from games.liars_dice.round import PERUDO_BIDS, LiarsDice
from games.pig import Pig
from model.errors import Invalid
from model.game import Game, Opener, Recipe
from model.words import Words, plain, spelled

QUICK_PIG = 30  # the goal up to which it is listed within a second or two


def load_kuhn(words: Words, open: Opener) -> Game:
    return load("kuhn", Kuhn, words)


def load_leduc(words: Words, open: Opener) -> Game:
    return load("leduc", Leduc, words)


def load_liars_dice(words: Words, open: Opener) -> Game:
    if words.rest[:1] == ["dice"]:  # as in 'load game liars dice'
        del words.rest[0]
    given = list(map(plain, words.rest))
    is_perudo = "bids=perudo" in given and not words.probing
    if is_perudo and not any(word.startswith("wild=") for word in given):
        words.rest.append("wild=lowest")
    game = load("liars-dice", LiarsDice, words)
    if is_perudo:
        assert isinstance(game, Written | HandGame)
        game.about = [*game.about, PERUDO_BIDS]
    return game


def load_pig(words: Words, open: Opener) -> Game:
    options = read_options(words, options_of(Pig), Pig.choices)
    recipe = Recipe(("pig", *spelled(options)))
    return build(Pig, options, recipe, bad_options, is_large=options["goal"] > QUICK_PIG)


def load(name: str, form: type[Rules[Any]], words: Words) -> Game:
    options = read_options(words, options_of(form), form.choices)
    game = build(form, options, Recipe((name, *spelled(options))), bad_options)
    game.built_from = getattr(game, "form", None)
    return game


@contextmanager
def bad_options(_: object) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise Invalid(str(error)) from None
