"""A user's game of simultaneous moves, given by three functions and turned into tables."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from numbers import Number
from typing import Any

from games.form import Pay
from games.script import Script
from games.tabular import MatrixLayer, Tabular, check_lottery, check_moves
from games.written import read_options
from model.errors import Illegal, Invalid, TooLarge, cite, listing, located
from model.game import Game, Reading, Recipe
from model.layer import Lottery, Outcome, final
from model.numbers import ONE, Q
from model.numerals import exact, probability
from model.words import Words, name_of, spelled

MOST_LAYERS = 20_000
MOST_CELLS = 500_000
OPEN_STATES = Reading("Both players see the whole state, and then move at the same time.")


def from_functions(script: Script, words: Words) -> Game:
    for function in "start", "moves", "outcome":
        if not callable(script.names.get(function)):
            raise Invalid(f"{script.name} has no function {function}(); see 'help load game'")
    options = script.names.get("options", {})
    if not isinstance(options, dict) or not all(isinstance(name, str) for name in options):
        raise Invalid(f"{script.name}: 'options' must be a dict of names and their defaults")
    options.update(read_options(words, options))
    with located(script.name):
        players = script.names.get("players", ("row", "column"))
        if not isinstance(players, tuple | list):
            raise Invalid("'players' must be a pair of names")
        constant = exact(script.names.get("total", 0))
    tables = Explorer(script, constant).tables()
    source = script.source._replace(reading=OPEN_STATES)
    recipe = Recipe(("python", script.name, *spelled(options)), source)
    with located(script.name):
        game = Tabular(" ".join(recipe.words[1:]), [*map(str, players)], constant, tables, recipe)
    game.dials = {
        name: ONE if type(value) is int else Q(1, 20)
        for name, value in options.items()
        if type(value) in (int, Fraction)
    }
    return game


class Explorer:
    """Finds every state that can be reached, and lists their tables last to first."""

    def __init__(self, script: Script, constant: Q) -> None:
        self.script, self.constant = script, constant
        self.states: dict[str, Hashable] = {}
        self.cells = 0

    def tables(self) -> list[MatrixLayer]:
        with self.script.call("start") as state:
            if isinstance(state, Number):
                raise Invalid("a number is a payoff, not a state; put it in a tuple")
            start = self.label(state)
        tables, onward, waiting = {}, dict[str, list[str]](), [start]
        while waiting:
            if (label := waiting.pop()) not in tables:
                tables[label], onward[label] = self.visit(label)
                waiting += onward[label]
        try:
            return [tables[label] for label in TopologicalSorter(onward).static_order()]
        except CycleError as error:
            circle = listing(map(cite, reversed(error.args[1])), "and back to")
            raise Illegal(
                f"{self.script.name}: outcome() leads in a circle, through {circle}; "
                "add a counter to the state"
            ) from None

    def visit(self, label: str) -> tuple[MatrixLayer, list[str]]:
        state = self.states[label]
        with self.script.call("moves", state) as sides:
            if not isinstance(sides, tuple | list) or any(isinstance(s, str) for s in sides):
                raise Invalid("moves() must return two lists, one for each player")
            moves = [[move for move, _ in zip(side, range(MOST_CELLS))] for side in sides]
            names = [[name_of(move) for move in side] for side in moves]
            check_moves(names)
            self.cells += len(moves[0]) * len(moves[1])
            if self.cells > MOST_CELLS:
                raise TooLarge(f"the game has over {MOST_CELLS:,} pairs of moves; make it smaller")
        cells = [[self.lottery(state, first, second) for second in moves[1]] for first in moves[0]]
        onward = (str(end.layer) for row in cells for cell in row for end in cell if not end.over)
        return MatrixLayer(label, names, cells), [*dict.fromkeys(onward)]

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
        if isinstance(end, Pay):
            if len(end.payoffs) != 2 or end.then is not None:
                raise Invalid("here a Pay ends the game, with a payoff for each of the two players")
            return final(*map(exact, end.payoffs))
        if isinstance(end, Number):
            return final(exact(end), self.constant - exact(end))
        return Outcome(self.label(end))

    def label(self, state: Any) -> str:
        parts = state if isinstance(state, tuple) else [state]
        if any(isinstance(part, float) for part in parts):
            raise Invalid(f"the state {state!r} holds a float; use an int or a Fraction")
        label = str(self.script.names.get("label", name_of)(state))
        if self.states.setdefault(label, state) != state:
            raise Invalid(f"two states are both called {cite(label)}; tell them apart in label()")
        if len(self.states) > MOST_LAYERS:
            raise TooLarge(f"the game has over {MOST_LAYERS:,} layers; does it ever end?")
        return label
