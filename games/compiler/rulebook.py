"""A game's rules as we consult them: each answer is checked, and an error is put on its call."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from games.compiler.facts import CHANCE, PAYING
from games.form import Deal, Pay, Rules, Turn, View
from games.seats import SEATS
from model.errors import Invalid, located
from model.layer import Payoffs
from model.limits import STATES
from model.numbers import Q
from model.numerals import exact
from model.words import check_names, name_of

# Turns an error in the rules into words, given a way to learn which call is to blame
Guard = Callable[[Callable[[], Sequence[Any]]], AbstractContextManager[None]]
# Who acts in a state, the states that can follow, the moves, and a deal's weights or what is paid
Happening = tuple[int, Sequence[Any], Sequence[str], Sequence[Any]]


def unguarded(_: object) -> AbstractContextManager[None]:
    return nullcontext()


class Rulebook:
    def __init__(self, rules: Rules[Any], guard: Guard = unguarded) -> None:
        self.rules, self.guard = rules, guard
        self.names = names_of(rules.players)
        self.players = range(len(self.names))
        check_names("player", self.names)
        self.asking: tuple[Any, ...] = ()  # the call that any error is to be blamed on
        self._moves = lru_cache(100_000, typed=True)(checked_moves)
        self._payoffs = cache(self._checked_payoffs)

    def guarded(self) -> AbstractContextManager[None]:
        """Whoever consults the rules does so within this."""
        self.asking = ()
        return self.guard(lambda: self.asking)

    def ask(self, method: str, *arguments: object) -> Any:
        self.asking = method, *arguments
        return getattr(self.rules, method)(*arguments)

    def view(self, state: Hashable, player: int) -> View:
        self.asking = "view", state, player
        if not isinstance(view := self.rules.view(state, player), tuple):
            raise Invalid("view() must return a tuple of all that the player has seen")
        return view

    def step(self, state: Hashable) -> Happening:
        self.asking = "step", state
        step = self.rules.step(state)
        if isinstance(step, Turn):
            if step.player not in self.players:
                raise Invalid(
                    f"a Turn needs a player from 0 to {self.players[-1]}; 'players' says who plays"
                )
            if not (moves := step.moves) or not hasattr(moves, "values"):
                raise Invalid("a Turn needs moves and where they lead, as in {'bet': state}")
            return step.player, [*moves.values()], self._moves(*moves), ()
        if isinstance(step, Deal):
            return self._deal(step)
        if not isinstance(step, Pay):
            raise Invalid(f"step() must return a Deal, a Turn or a Pay, not {type(step).__name__}")
        return PAYING, () if step.then is None else (step.then,), (), self.paid(step)

    def _deal(self, step: Deal[Any]) -> Happening:
        pairs: list[Any] = [*islice(step.weights, STATES.most + 1)]
        for _, weight in pairs:
            if type(weight) is not int or weight <= 0:
                pairs = [(state, x) for state, given in pairs if (x := checked_weight(given))]
                break
        if not pairs:
            raise Invalid("a Deal needs at least one state that can come up")
        states, weights = zip(*pairs)
        return CHANCE, states, (), weights

    def paid(self, step: Pay[Any]) -> Payoffs:
        if len(step.payoffs) != len(self.players):
            raise Invalid(
                f"a Pay needs a payoff for each of the {len(self.players)} players, as in "
                f"Pay({', '.join('0' * len(self.players))}); 'players' says who plays"
            )
        return self._payoffs(*step.payoffs, *map(type, step.payoffs))

    def _checked_payoffs(self, *payoffs_and_types: object) -> Payoffs:
        """The types keep the cache from taking 1.0 for 1."""
        return tuple(map(exact, payoffs_and_types[: len(self.players)]))

    def endless(self) -> Payoffs:
        """What a game that never ends pays."""
        with located("endless"):
            given, seats = getattr(self.rules, "endless", 0), len(self.players)
            given = given.payoffs if isinstance(given, Pay) else given
            each = given if isinstance(given, tuple | list) else [given] * seats
            if len(payoffs := tuple(map(exact, each))) != seats:
                raise Invalid(f"give one number, or one for each of the {seats} players")
        return payoffs


def names_of(players: object) -> list[str]:
    """The players are given by their names, or as an option: a count, or names with commas."""
    if isinstance(players, int) and 0 < players <= len(SEATS):
        return [*SEATS[:players]]
    if isinstance(players, str) and "," in players:
        return players.split(",")
    if not isinstance(players, tuple | list) or not players:
        raise Invalid(f"'players' must be a tuple of names, or a number from 1 to {len(SEATS)}")
    return [*map(str, players)]


def checked_moves(*moves: Hashable) -> list[str]:
    check_names("move", names := list(map(name_of, moves)))
    return names


def checked_weight(given: object) -> Q:
    if (weight := exact(given)) < 0:
        raise Invalid(f"the weight {given} is below 0; give each state 0 or more")
    return weight
