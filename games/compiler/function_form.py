"""A user's game of simultaneous moves, given by three functions and translated into `Rules`.

In each round the first player picks unseen, the second picks, and chance settles the outcome.
"""

from collections.abc import Hashable, Mapping, Sequence
from itertools import islice
from numbers import Number
from typing import Any, NamedTuple

from games.compiler.script import Script
from games.form import Deal, Pay, Rules, Step, Turn, View
from games.matrix.game import check_chances, check_moves
from model.errors import Invalid, located
from model.layer import Payoffs
from model.limits import MOVES
from model.numbers import Q
from model.numerals import exact, probability
from model.words import name_of

MOST_MENUS = 5_000  # states whose moves are remembered


class Picking(NamedTuple):
    """One of the user's states, and the moves that have been made there, by their places."""

    state: Any
    label: str
    picks: tuple[int, ...] = ()


class Payment(NamedTuple):
    payoffs: Payoffs
    then: Picking | None = None


class Weighted(Deal[Any]):
    """A deal from pairs, since a mapping would merge states that are only equal to Python."""

    def __init__(self, weights: Sequence[tuple[Any, Q]]) -> None:
        self.weights = weights


class Functions(Rules[Picking | Payment]):
    def __init__(self, script: Script) -> None:
        for function in "start", "moves", "outcome":
            if not callable(script.names.get(function)):
                raise Invalid(f"{script.name} has no function {function}(); see 'help load game'")
        self.script, self.given = script, script.names
        with located(script.name):
            self.players = self.given.get("players", ("row", "column"))
            if not isinstance(self.players, tuple | list) or len(self.players) != 2:
                raise Invalid("'players' must be a pair of names, as there must be two players")
            self.constant = exact(self.given.get("total", 0))
        self._menus: dict[int, tuple[Any, list[list[Any]], list[list[str]]]] = {}

    @property
    def endless(self) -> Any:
        """It is given as an outcome is: the first player's payoff, or both."""
        given = self.given.get("endless", 0)
        if isinstance(given, Pay | tuple | list):
            return given
        return exact(given), self.constant - exact(given)

    def start(self) -> Picking:
        if isinstance(start := self.given["start"](), Number):
            raise Invalid("a number is a payoff, not a state; put it in a tuple")
        return self.picking(start)

    def step(self, now: Picking | Payment) -> Step[Any]:
        if isinstance(now, Payment):
            return Pay(*now.payoffs, then=now.then)
        state, label, picks = now
        moves, names = self.menu(state)
        if (player := len(picks)) < 2:
            onward = [Picking(state, label, (*picks, at)) for at in range(len(names[player]))]
            return Turn(player, dict(zip(names[player], onward)))
        result = self.given["outcome"](state, moves[0][picks[0]], moves[1][picks[1]])
        if isinstance(result, Mapping):
            result = list(result.items())
        if isinstance(result, list) and not all(map(is_pair, result)):
            raise Invalid("a list holds outcomes with their chances; for a state, use a tuple")
        if not isinstance(result, list):
            return Deal([self.outcome(result)])
        chances = [(end, chance) for end, weight in result if (chance := probability(weight))]
        check_chances(chance for _, chance in chances)
        return Weighted([(self.outcome(end), chance) for end, chance in chances])

    def view(self, now: Picking | Payment, player: int) -> View:
        if isinstance(now, Payment):
            return ()
        state, label, picks = now
        made = [names[at] for names, at in zip(self.menu(state)[1], picks)]
        return label, *(made if picks[1:] or player == 0 else ())

    def call_behind(self, asking: Sequence[Any]) -> Sequence[Any]:
        """The user's call that one of the methods above makes."""
        if not asking[1:] or isinstance(asking[1], Payment):
            return asking[:1] if "start" in asking[:1] else ()
        state, _, picks = asking[1]
        if len(picks) < 2:
            return "moves", state
        return "outcome", state, *(side[at] for side, at in zip(self.menu(state)[0], picks))

    def menu(self, state: Hashable) -> tuple[list[list[Any]], list[list[str]]]:
        """Each player's moves, and their names. They are kept by identity, since 1 == True."""
        if id(state) not in self._menus:
            sides = self.given["moves"](state)
            if not isinstance(sides, tuple | list) or any(isinstance(s, str) for s in sides):
                raise Invalid("moves() must return two lists, one for each player")
            moves = [[*islice(side, MOVES.most + 1)] for side in sides]
            check_moves(names := [[*map(name_of, side)] for side in moves])
            if len(self._menus) > MOST_MENUS:
                self._menus.clear()
            self._menus[id(state)] = state, moves, names
        return self._menus[id(state)][1:]

    def outcome(self, end: object) -> Picking | Payment:
        if end is None:
            raise Invalid(
                "nothing is returned; return a payoff, a state or a dict of their chances"
            )
        if isinstance(end, Number):
            return Payment((exact(end), self.constant - exact(end)))
        if not isinstance(end, Pay):
            return self.picking(end)
        if len(end.payoffs) != 2:
            raise Invalid("a Pay needs a payoff for each of the two players")
        if isinstance(end.then, Number | Pay):
            raise Invalid("then= must name a state, and a number is none; put it in a tuple")
        then = None if end.then is None else self.picking(end.then)
        return Payment(tuple(map(exact, end.payoffs)), then)

    def picking(self, state: Any) -> Picking:
        hash(state)  # a list is refused now, while that can be blamed on the call that made it
        if any(
            isinstance(part, float) for part in (state if isinstance(state, tuple) else [state])
        ):
            raise Invalid(f"the state {state!r} holds a float; use an int or a Fraction")
        return Picking(state, str(self.given.get("label", name_of)(state)))


def is_pair(thing: object) -> bool:
    return isinstance(thing, tuple | list) and len(thing) == 2
