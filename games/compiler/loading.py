"""Loading a user's own game from Python, in either of its two forms."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from games.compiler.class_form import build, dials_of, options_of, read_options
from games.compiler.function_form import Functions
from games.compiler.matrices import Tabulation
from games.compiler.rulebook import Rulebook, unguarded
from games.compiler.script import MODULE, Script
from games.compiler.sizing import listed_or_live
from games.compiler.states import States
from games.form import Rules
from games.matrix.game import MatrixGame
from model.errors import Invalid, located
from model.game import Game, Opener, Reading, Recipe
from model.words import Words, plain, spelled

OPEN_STATES = Reading("Both players see the whole state, and then move at the same time.")


def load_python(words: Words, open: Opener) -> Game:
    path = words.path()
    given, words.rest = Words(words.rest), []
    words.end()  # the options are only known once the file has run, which completion must not do
    typed = {plain(word.partition("=")[0]) for word in given.rest}
    game = from_script(Script(open(path)), given)
    implied = (w for w in game.recipe.words[2:] if plain(w.partition("=")[0]) not in typed)
    game.recipe = game.recipe._replace(implied=tuple(implied))
    return game


def from_script(script: Script, given: Words) -> Game:
    forms: list[type[Rules[Any]]] = [
        each
        for each in script.names.values()
        if isinstance(each, type) and Rules in each.__mro__ and each.__module__ == MODULE
    ]
    if not forms:
        return from_functions(script, given)
    form = forms[-1]
    with located(script.name):
        check_class(form)
    options = read_options(given, options_of(form), form.choices)
    recipe = Recipe(("python", script.name, *spelled(options)), script.source)
    return build(form, options, recipe, partial(script.guarded, owner=form))


def from_functions(script: Script, words: Words) -> Game:
    rules, options = Functions(script), script.names.get("options", {})
    if not isinstance(options, dict) or not all(isinstance(name, str) for name in options):
        raise Invalid(f"{script.name}: 'options' must be a dict of names and their defaults")
    options.update(read_options(words, options))
    source = script.source._replace(reading=OPEN_STATES)
    recipe = Recipe(("python", script.name, *spelled(options)), source)
    with located(script.name):
        book = Rulebook(rules, lambda asking: script.guarded(lambda: rules.call_behind(asking())))
    title = " ".join(recipe.words[1:])

    def tabulated(states: States) -> Game:
        with located(script.name):
            game = MatrixGame(
                title, book.names, Tabulation(states).layers(), recipe, rules.constant
            )
            if states.graph.loops:
                game.allow_loops(book.endless())
        game.dials = dials_of(options)
        return game

    game = listed_or_live(book, tabulated, views=False)
    game.title, game.recipe, game.dials = title, recipe, dials_of(options)
    return game


def from_class(form: type, given: Sequence[str]) -> Game:
    """An error in its methods is left as it is, since a programmer wants the traceback."""
    if not issubclass(form, Rules):
        raise Invalid(f"{form.__name__} is no game; derive it from games.form.Rules")
    check_class(form)
    options = read_options(Words(given), options_of(form), form.choices)
    recipe = Recipe(("python", form.__name__, *spelled(options)), form=form)
    return build(form, options, recipe, unguarded)


def check_class(form: type[Rules[Any]]) -> None:
    if missing := sorted(form.__abstractmethods__):
        raise Invalid(f"{form.__name__} has no method {missing[0]}(); add it")
