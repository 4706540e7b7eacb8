"""A game from rules in the written form, whether they are ours or a user's."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import Any

from games.compiler.layers import Unfolding
from games.compiler.open_game import OpenGame, OpenMoves
from games.compiler.states import PAYING, States
from games.compiler.written import Written
from games.form import Pay, Rules
from model.errors import Invalid, cite, located
from model.game import Reading, Recipe
from model.layer import Payoffs
from model.numbers import ONE, Q
from model.numerals import exact, number
from model.words import Setting, Words, counting, one_of, spell, spelled, switch

Guard = Callable[[States], AbstractContextManager[None]]  # turns an error in the rules into words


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
    form: type[Rules[Any]], options: Mapping[str, Any], recipe: Recipe, guard: Guard
) -> Written:
    rules = form()
    vars(rules).update(options)
    states, defaults = States(rules), options_of(form)
    with guard(states):
        states.explore()
    unfolding = Unfolding(states)
    trees = OpenMoves(unfolding) if unfolding.is_open else unfolding.trees()
    sights = " ".join(unfolding.who_sees_what())
    states.graph.states.clear()  # they were only kept for messages
    text = re.sub(
        r"\{(\w+)\}", lambda match: spell(options.get(match[1], match[0])), form.__doc__ or ""
    )
    about = [" ".join(paragraph.split()) for paragraph in text.split("\n\n") if paragraph.strip()]
    unusual = {name: value for name, value in options.items() if value != defaults[name]}
    title = " ".join([getattr(form, "title", form.__name__), *spelled(unusual)])
    if recipe.source:
        recipe = recipe._replace(source=recipe.source._replace(reading=Reading(sights)))
    kind = OpenGame if unfolding.is_open else Written
    game = kind(title, [*map(str, rules.players)], trees, [*about, sights], recipe)
    game.form = rules
    if states.graph.loops:
        may_pay = any(each.actor == PAYING and each.onward for each in states.facts.values())
        with located("endless"):
            endless = endless_of(rules)
        game.allow_loops(endless, may_pay)
    game.dials = {
        name: ONE if value.denominator == 1 else Q(1, 20)
        for name, value in defaults.items()
        if type(value) in (int, Fraction)
    }
    return game


def endless_of(rules: Rules[Any]) -> Payoffs:
    given, seats = getattr(rules, "endless", 0), len(rules.players)
    given = given.payoffs if isinstance(given, Pay) else given
    payoffs = tuple(map(exact, given if isinstance(given, tuple | list) else [given] * seats))
    if len(payoffs) != seats:
        raise Invalid(f"give one number, or one for each of the {seats} players")
    return payoffs
