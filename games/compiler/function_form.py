"""A user's game of simultaneous moves, given by three functions and turned into tables."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from graphlib import TopologicalSorter
from numbers import Number
from typing import Any, NamedTuple, cast

from games.compiler.class_form import read_options
from games.compiler.script import Script
from games.compiler.state_graph import StateGraph
from games.form import Pay
from games.matrix.game import MatrixGame, check_lottery, check_moves, two_player_layer
from games.matrix.layer import MatrixLayer
from model.errors import Invalid, TooLarge, cite, located
from model.game import Game, Reading, Recipe
from model.layer import Lottery, Outcome, Payoffs, final
from model.numbers import ONE, Q
from model.numerals import exact, probability
from model.words import Words, name_of, spelled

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
    explorer = Explorer(script, constant)
    layers = explorer.layers()
    source = script.source._replace(reading=OPEN_STATES)
    recipe = Recipe(("python", script.name, *spelled(options)), source)
    with located(script.name):
        title = " ".join(recipe.words[1:])
        game = MatrixGame(title, [*map(str, players)], layers, recipe, constant)
        if explorer.graph.loops:
            with located("endless"):
                endless = endless_of(script.names.get("endless", 0), constant)
            game.allow_loops(endless)
    game.dials = {
        name: ONE if type(value) is int else Q(1, 20)
        for name, value in options.items()
        if type(value) in (int, Fraction)
    }
    return game


def endless_of(given: object, constant: Q) -> Payoffs:
    """What endless play pays. It is given as an outcome is: the first player's payoff, or both."""
    given = given.payoffs if isinstance(given, Pay) else given
    if not isinstance(given, tuple | list):
        return exact(given), constant - exact(given)
    if len(given) != 2:
        raise Invalid("give the first player's payoff, or one for each of the two players")
    return tuple(map(exact, given))


def is_pair(thing: object) -> bool:
    return isinstance(thing, tuple | list) and len(thing) == 2


class StateTable(NamedTuple):
    """A state. Its lotteries name a later state by its place in `onward`."""

    label: str
    moves: Sequence[Sequence[str]]
    cells: Sequence[Sequence[Lottery]]
    onward: Sequence[int]


class Explorer:
    """Asks the user's functions about every state that can be reached."""

    def __init__(self, script: Script, constant: Q) -> None:
        self.script, self.constant = script, constant
        tables: dict[int, StateTable] = {}  # in the order of their first visit
        self.graph = StateGraph(tables, lambda state: tables[state].onward)
        self.cells = 0

    def layers(self) -> list[MatrixLayer]:
        """Last to first, by the longest play that is left."""
        with self.script.call("start") as start:
            if isinstance(start, Number):
                raise Invalid("a number is a payoff, not a state; put it in a tuple")
            self.number(start)
        self.graph.explore(start, self.table)
        tables, labelled = self.graph.described, dict[str, int]()
        for state, table in tables.items():
            if (other := labelled.setdefault(table.label, state)) != state:
                raise Invalid(
                    f"the states {self.graph.shown(other)} and {self.graph.shown(state)} are both "
                    f"called {cite(table.label)}; tell them apart in label()"
                )
        if self.graph.loops:
            return [self.layer(table) for table in reversed([*tables.values()])]
        order = TopologicalSorter({state: table.onward for state, table in tables.items()})
        return [self.layer(tables[state]) for state in order.static_order()]

    def layer(self, table: StateTable) -> MatrixLayer:
        labels = [self.graph.described[state].label for state in table.onward]

        def labelled(cell: Lottery) -> Lottery:
            lottery: dict[Outcome, Q] = defaultdict(Q)
            for end, chance in cell.items():
                place = cast(int, end.layer)
                lottery[end if end.over else end._replace(layer=labels[place])] += chance
            return dict(lottery)

        return two_player_layer(
            table.label, table.moves, [[*map(labelled, row)] for row in table.cells]
        )

    def table(self, state: Hashable) -> StateTable:
        with self.script.guarded(lambda: ("label", state)):
            label = str(self.script.names.get("label", name_of)(state))
        with self.script.call("moves", state) as sides:
            if not isinstance(sides, tuple | list) or any(isinstance(s, str) for s in sides):
                raise Invalid("moves() must return two lists, one for each player")
            moves = [[move for move, _ in zip(side, range(MOST_CELLS))] for side in sides]
            names = [[name_of(move) for move in side] for side in moves]
            check_moves(names)
            self.cells += len(moves[0]) * len(moves[1])
            if self.cells > MOST_CELLS:
                raise TooLarge(f"the game has over {MOST_CELLS:,} pairs of moves; make it smaller")
        places: dict[int, int] = {}
        cells = [[self.lottery(state, a, b, places) for b in moves[1]] for a in moves[0]]
        return StateTable(label, names, cells, [*places])

    def lottery(
        self, state: Hashable, first: object, second: object, places: dict[int, int]
    ) -> Lottery:
        chances: dict[Outcome, Q] = defaultdict(Q)
        with self.script.call("outcome", state, first, second) as result:
            if isinstance(result, Mapping):
                result = list(result.items())
            if isinstance(result, list) and not all(map(is_pair, result)):
                raise Invalid("a list holds outcomes with their chances; for a state, use a tuple")
            for end, weight in result if isinstance(result, list) else [(result, 1)]:
                if chance := probability(weight):
                    chances[self.outcome(end, places)] += chance
            return check_lottery(chances)

    def outcome(self, end: object, places: dict[int, int]) -> Outcome:
        if end is None:
            raise Invalid(
                "nothing is returned; return a payoff, a state or a dict of their chances"
            )
        if isinstance(end, Pay):
            if len(end.payoffs) != 2:
                raise Invalid("a Pay needs a payoff for each of the two players")
            if end.then is None:
                return final(*map(exact, end.payoffs))
            if isinstance(end.then, Number | Pay):
                raise Invalid("then= must name a state, and a number is none; put it in a tuple")
            return self.outcome(end.then, places)._replace(payoffs=tuple(map(exact, end.payoffs)))
        if isinstance(end, Number):
            return final(exact(end), self.constant - exact(end))
        return Outcome(places.setdefault(self.number(end), len(places)))

    def number(self, state: Any) -> int:
        parts = state if isinstance(state, tuple) else [state]
        if any(isinstance(part, float) for part in parts):
            raise Invalid(f"the state {state!r} holds a float; use an int or a Fraction")
        return self.graph.number(state)
