"""A game from a `Rules` class, whether it is ours or a user's."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, TypeVar

from games.compiler.facts import PAYING
from games.compiler.layers import Unfolding
from games.compiler.narrator import has_own_words, verdicts
from games.compiler.open_game import OpenGame
from games.compiler.rulebook import Guard, Rulebook
from games.compiler.sizing import listed_or_live
from games.compiler.states import States
from games.compiler.written import Written
from games.form import Rules
from games.hands.compiling import PublicGraph
from games.hands.dealt_tree import DealtTree
from games.hands.form import HandRules
from games.hands.game import HandGame
from games.hands.graph import nodes_below
from games.hands.layer import HandRound, PublicTree
from games.live.game import LiveGame
from model.errors import Invalid, cite
from model.game import Game, Reading, Recipe
from model.limits import LEAVES
from model.numbers import ONE, Q
from model.numerals import number
from model.words import Setting, Words, counting, one_of, spell, spelled, switch

G = TypeVar("G", bound=Written | HandGame | LiveGame)
FEW_LEAVES = 1_000


def options_of(form: type[Rules[Any]]) -> dict[str, Any]:
    found = {name: value for kind in reversed(form.__mro__) for name, value in vars(kind).items()}
    return {
        name: value
        for name, value in found.items()
        if isinstance(value, int | Fraction | str) and name != "title" and name[0] != "_"
    }


def read_options(
    words: Words, defaults: Mapping[str, Any], choices: Mapping[str, Sequence[Any]] | None = None
) -> dict[str, Any]:
    """All the options, with the given values in place of the defaults."""
    names = {name.casefold(): name for name in defaults}
    given = words.settings(
        {
            key: setting(name, defaults[name], (choices or {}).get(name))
            for key, name in names.items()
        }
    )
    words.end()
    return {**defaults, **{names[key]: value for key, value in given.items()}}


def setting(name: str, default: object, choices: Sequence[Any] | None) -> Setting:
    """An option takes values of its default's kind."""
    about = f"usually {spell(default)}"
    if isinstance(choices, range):
        return counting(name, about, choices[0], choices[-1])
    if choices:
        return one_of(name, about, {str(choice): choice for choice in choices})

    def read(text: str) -> object:
        if isinstance(default, str):
            return text
        value = number(text)
        if isinstance(default, int) and value.denominator != 1:
            raise Invalid(f"{name} must be a whole number, not {cite(text)}")
        fraction = Fraction(int(value.numerator), int(value.denominator))
        return int(fraction) if isinstance(default, int) else fraction

    return switch(name, about) if isinstance(default, bool) else Setting(about, read)


def build(
    form: type[Rules[Any]],
    options: Mapping[str, Any],
    recipe: Recipe,
    guard: Guard,
    is_large: bool = False,
) -> Game:
    """With `is_large` the game is known to take a while to list."""
    rules, defaults = form(), options_of(form)
    vars(rules).update(options)
    text = re.sub(
        r"\{(\w+)\}", lambda match: spell(options.get(match[1], match[0])), form.__doc__ or ""
    )
    about = [" ".join(paragraph.split()) for paragraph in text.split("\n\n") if paragraph.strip()]
    unusual = {name: value for name, value in options.items() if value != defaults[name]}
    title = " ".join([getattr(form, "title", form.__name__), *spelled(unusual)])
    with guard(tuple):
        book = Rulebook(rules, guard)

    return compiled(book, title, recipe, about, dials_of(defaults), is_large)


def compiled(
    book: Rulebook,
    title: str,
    recipe: Recipe,
    about: Sequence[str] = (),
    dials: Mapping[str, Q] = {},
    is_large: bool = False,
) -> Game:
    def introduced(game: G) -> G:
        game.title, game.recipe, game.dials, game.guard = title, recipe, dials, book.guard
        if recipe.source:
            source = recipe.source._replace(reading=Reading(" ".join(game.about)))
            game.recipe = recipe._replace(source=source)
        game.about = [*about, *game.about]
        return game

    if hands := from_hands(book, title, recipe):
        hands.form = book.rules
        return introduced(hands)
    game = listed_or_live(
        book, lambda states: introduced(written_out(states, title, recipe)), is_large=is_large
    )
    return introduced(game) if isinstance(game, LiveGame) else game


def dials_of(defaults: Mapping[str, Any]) -> dict[str, Q]:
    numbers = {name: value for name, value in defaults.items() if type(value) in (int, Fraction)}
    return {name: ONE if value.denominator == 1 else Q(1, 20) for name, value in numbers.items()}


def from_hands(book: Rulebook, title: str, recipe: Recipe) -> Written | HandGame | None:
    """A game of hands, compiled through its public graph. None for any other game.

    None for a small one too, since `written_out` also notices where one hand reveals the other.
    """
    rules, players = book.rules, book.names
    if not isinstance(rules, HandRules) or rules.overrides_general_form():
        return None
    graph = PublicGraph(rules, book.guard)
    with book.guard(tuple):
        leaves = rules.leaves() or graph.root.ends * prod(map(len, graph.hands))
    # A user's mistakes are found on loading, unless that takes long.
    for node in nodes_below(graph.root) if recipe.source and leaves <= LEAVES.most else ():
        _ = node.chances, node.payoffs
    if rules.prefers_whole_tree and leaves <= FEW_LEAVES:
        return None
    is_listed = rules.prefers_whole_tree and leaves <= LEAVES.most
    round = HandRound(graph.root, graph.names, bold=is_listed)
    about = ["Each player sees their own hand, and all that happens after the deal."]
    if is_listed:
        return Written(title, players, [DealtTree(round, players)], about, recipe)
    return HandGame(title, players, [PublicTree("start", round)], about, recipe, rules.spelling)


def written_out(states: States, title: str, recipe: Recipe) -> Written:
    unfolding, book = Unfolding(states), states.book
    if unfolding.is_open:
        states.release(keep_views=has_own_words(book))
        game: Written = OpenGame(title, unfolding, recipe)
    else:
        game = Written(title, states.names, unfolding.trees(), [], recipe)
        states.release(keep_views=has_own_words(book))
    game.about, game.part_names = [" ".join(unfolding.who_sees_what())], states.part_names
    game.form, game.states, game.has_own_words = book.rules, states, has_own_words(book)
    if not states.pays_on_the_way:
        ends = (kind.numbers for kind in states.facts.kinds if kind.actor == PAYING)
        game.verdicts = verdicts({payoff for payoffs in ends for payoff in payoffs})
    if states.graph.loops:
        game.allow_loops(book.endless(), states.pays_on_the_way)
    return game
