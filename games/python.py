"""A user's own game, written in Python. It is run once, and turned into tables."""

import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from fractions import Fraction
from numbers import Number
from typing import Any

from games.tabular import Table, Tabular, check_lottery, check_moves
from model.errors import Illegal, Invalid, MiaError, TooLarge, cite, listing, located
from model.game import Game, Recipe, Source
from model.layer import Lottery, Outcome, final
from model.numbers import ONE, Q, exact, number, probability
from model.words import Setting, Words, spell, switch

MOST_LAYERS = 20_000
MOST_CELLS = 500_000


def load_python(words: Words, read: Callable[[str], Source]) -> Game:
    path = words.path()
    given, words.rest = Words(words.rest), []
    words.end()  # the options are only known once the file has run, which completion must not do
    script = Script(read(path))
    options = script.configure(given)
    spelled = [f"{name}={spell(value)}" for name, value in options.items()]
    with located(script.name):
        players = script.names.get("players", ("row", "column"))
        if not isinstance(players, tuple | list):
            raise Invalid("'players' must be a pair of names")
        constant = exact(script.names.get("total", 0))
    tables = Explorer(script, constant).tables()
    recipe = Recipe(("python", script.name, *spelled), script.source)
    with located(script.name):
        game = Tabular(" ".join(recipe.words[1:]), [*map(str, players)], constant, tables, recipe)
    game.dials = {
        name: ONE if type(value) is int else Q(1, 20)
        for name, value in options.items()
        if type(value) in (int, Fraction)
    }
    return game


class Script:
    """The user's file. Whatever goes wrong in it is reported with its line."""

    def __init__(self, source: Source) -> None:
        self.source, self.name = source, source.name
        self.names: dict[str, Any] = {"__name__": "game", "__file__": source.name}
        with self._guarded():
            exec(compile(source.text, self.name, "exec"), self.names)
        for function in "start", "moves", "outcome":
            if not callable(self.names.get(function)):
                raise Invalid(f"{self.name} has no function {function}(); see 'help load game'")

    def configure(self, words: Words) -> dict[str, Any]:
        """Put the values given after the file's name into its `options`."""
        options = self.names.get("options", {})
        if not isinstance(options, dict) or not all(isinstance(name, str) for name in options):
            raise Invalid(f"{self.name}: 'options' must be a dict of names and their defaults")
        names = {name.casefold(): name for name in options}
        given = words.settings({key: _setting(name, options[name]) for key, name in names.items()})
        words.end()
        options.update({names[key]: value for key, value in given.items()})
        return options

    @contextmanager
    def call(self, function: str, *arguments: object) -> Iterator[Any]:
        """The result of one of the user's functions; an error in using it is blamed on the call."""
        with self._guarded(function, arguments):
            yield self.names[function](*arguments)

    @contextmanager
    def _guarded(self, function: str = "", arguments: tuple[object, ...] = ()) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr):  # a print must not spoil --json
                yield
        except (Exception, SystemExit) as error:
            code = getattr(self.names.get(function), "__code__", None)
            line = getattr(error, "lineno", None) or getattr(code, "co_firstlineno", 1)
            for frame in traceback.extract_tb(error.__traceback__):
                line = frame.lineno if frame.filename == self.name else line
            call = f", in {function}({', '.join(map(repr, arguments))[:80]})" if function else ""
            place = f"{self.name}, line {line}{call}"
            if isinstance(error, MiaError):
                raise type(error)(f"{place}: {error}") from None
            cause = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
            raise Invalid(
                f"{place}: {type(error).__name__}: {cause[:200]}; mend the file"
            ) from None


def _setting(name: str, default: object) -> Setting:
    """An option takes values of its default's kind."""

    def read(text: str) -> object:
        if isinstance(default, str):
            return text
        value = number(text)
        if isinstance(default, int) and value.denominator != 1:
            raise Invalid(f"{name} must be a whole number, not {cite(text)}")
        fraction = Fraction(int(value.numerator), int(value.denominator))
        return int(fraction) if isinstance(default, int) else fraction

    return switch(name, "") if isinstance(default, bool) else Setting("", read)


class Explorer:
    """Finds every state that can be reached, and lists their tables last to first."""

    def __init__(self, script: Script, constant: Q) -> None:
        self.script, self.constant = script, constant
        self.states: dict[str, Hashable] = {}
        self.cells = 0

    def tables(self) -> list[Table]:
        with self.script.call("start") as state:
            if isinstance(state, Number):
                raise Invalid("a number is a payoff, not a state; put it in a tuple")
            start = self.label(state)
        done: dict[str, Table] = {}
        path = {start: self.visit(start)}
        while path:
            table, onward = path[next(reversed(path))]
            label = next((label for label in onward if label not in done), None)
            if label is None:
                done[path.popitem()[0]] = table
            elif label in path:
                circle = [*[*path][[*path].index(label) :], label]
                raise Illegal(
                    f"{self.script.name}: outcome() leads in a circle, through "
                    f"{listing(map(cite, circle), 'and back to')}; add a counter to the state"
                )
            else:
                path[label] = self.visit(label)
        return list(done.values())

    def visit(self, label: str) -> tuple[Table, Iterator[str]]:
        state = self.states[label]
        with self.script.call("moves", state) as sides:
            if not isinstance(sides, tuple | list) or any(isinstance(s, str) for s in sides):
                raise Invalid("moves() must return two lists, one for each player")
            moves = [[move for move, _ in zip(side, range(MOST_CELLS))] for side in sides]
            names = [[_name(move) for move in side] for side in moves]
            check_moves(names)
            self.cells += len(moves[0]) * len(moves[1])
            if self.cells > MOST_CELLS:
                raise TooLarge(f"the game has over {MOST_CELLS:,} pairs of moves; make it smaller")
        cells = [[self.lottery(state, first, second) for second in moves[1]] for first in moves[0]]
        onward = (end.layer for row in cells for cell in row for end in cell if not end.payoffs)
        return Table(label, names, cells), onward

    def lottery(self, state: Hashable, first: object, second: object) -> Lottery:
        chances: dict[Outcome, Q] = defaultdict(Q)
        with self.script.call("outcome", state, first, second) as result:
            if isinstance(result, Mapping):
                result = list(result.items())
            for end, chance in result if isinstance(result, list) else [(result, 1)]:
                chances[self.outcome(end)] += probability(chance)
            return check_lottery(chances)

    def outcome(self, end: object) -> Outcome:
        if end is None:
            raise Invalid(
                "nothing is returned; return a payoff, a state or a dict of their chances"
            )
        if isinstance(end, Number):
            return final(exact(end), self.constant - exact(end))
        return Outcome(self.label(end))

    def label(self, state: Any) -> str:
        parts = state if isinstance(state, tuple) else [state]
        if any(isinstance(part, float) for part in parts):
            raise Invalid(f"the state {state!r} holds a float; use an int or a Fraction")
        label = str(self.script.names.get("label", _name)(state))
        if self.states.setdefault(label, state) != state:
            raise Invalid(f"two states are both called {cite(label)}; tell them apart in label()")
        if len(self.states) > MOST_LAYERS:
            raise TooLarge(f"the game has over {MOST_LAYERS:,} layers; does it ever end?")
        return label


def _name(thing: object) -> str:
    return ",".join(map(_name, thing)) or "()" if isinstance(thing, tuple) else str(thing)
