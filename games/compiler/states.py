"""Every state that a game's rules can reach, with what happens there and what each player sees."""

from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from games.compiler.state_graph import StateGraph
from games.compiler.views import Views
from games.form import Deal, Pay, Rules, Turn
from games.tree.game import MOST_LEAVES, too_many_leaves
from model.errors import Invalid
from model.layer import Payoffs
from model.numbers import Q, total
from model.numerals import exact
from model.words import check_names, name_of

MOST_STATES = 2 * MOST_LEAVES + MOST_LEAVES // 2
CHANCE, PAYING = -1, -2  # who acts in a state, if no player does


class Facts(NamedTuple):
    """A state. Other states are named by their numbers, and views by theirs."""

    actor: int
    views: tuple[int, ...]
    onward: Sequence[int]
    moves: Sequence[str] = ()
    numbers: Sequence[Q] = ()  # a deal's chances, or what is paid


class States:
    """Asks the rules about every state, and keeps the answers as `facts`. State 0 is the start."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules, self.players = rules, range(len(rules.players))
        self.names = [*map(str, rules.players)]
        check_names("player", self.names)
        self.graph, self._views = StateGraph[Facts](MOST_STATES), Views()
        self.number, self.facts = self.graph.number, self.graph.described
        self.views = self._views.words
        self.asking: tuple[Any, ...] = ("start",)  # the call that any error is to be blamed on
        self._moves = lru_cache(None, typed=True)(self._checked_moves)
        self._chances = lru_cache(1_000)(chances_of)
        self._payoffs = cache(self._checked_payoffs)

    def explore(self) -> None:
        start, leaves = self.rules.start(), self.rules.leaves() or 0
        if leaves > MOST_LEAVES:
            raise too_many_leaves(leaves)
        self.graph.explore(start, self.visit, expected=2 * leaves)
        turns = {(at.actor, at.views[at.actor]) for at in self.facts.values() if at.actor >= 0}
        self.part_names = [
            self._views.part_names(view for actor, view in turns if actor == player)
            for player in self.players
        ]
        self._views.tell_apart(turns)

    def visit(self, state: Hashable) -> Facts:
        views = tuple([self.view(state, player) for player in self.players])
        self.asking = "step", state
        facts = self.read_step(self.rules.step(state), views)
        self.asking = ()
        return facts

    def read_step(self, step: object, views: tuple[int, ...]) -> Facts:
        if isinstance(step, Pay):
            if len(step.payoffs) != len(self.players):
                raise Invalid(
                    f"a Pay needs a payoff for each of the {len(self.players)} players, as in "
                    f"Pay({', '.join('0' * len(self.players))}); 'players' says who plays"
                )
            onward: tuple[int, ...] = () if step.then is None else (self.number(step.then),)
            payoffs = self._payoffs(*step.payoffs, *map(type, step.payoffs))
            return Facts(PAYING, views, onward, (), payoffs)
        if isinstance(step, Turn):
            if step.player not in self.players:
                raise Invalid(
                    f"a Turn needs a player from 0 to {self.players[-1]}; 'players' says who plays"
                )
            if not step.moves or not hasattr(step.moves, "values"):
                raise Invalid("a Turn needs moves and where they lead, as in {'bet': state}")
            onward = tuple(map(self.number, step.moves.values()))
            return Facts(step.player, views, onward, self._moves(*step.moves))
        if isinstance(step, Deal):
            return self.deal(step, views)
        raise Invalid(f"step() must return a Deal, a Turn or a Pay, not {type(step).__name__}")

    def deal(self, step: Deal[Any], views: tuple[int, ...]) -> Facts:
        weights: dict[int, Q | int] = {}
        for state, given in islice(step.weights, MOST_STATES + 1):
            if (weight := given if type(given) is int else exact(given)) < 0:
                raise Invalid(f"the weight {given} is below 0; give each state 0 or more")
            if weight:
                number = self.number(state)
                weights[number] = weights.get(number, 0) + weight
        if not weights:
            raise Invalid("a Deal needs at least one state that can come up")
        return Facts(CHANCE, views, tuple(weights), (), self._chances(tuple(weights.values())))

    def view(self, state: Hashable, player: int) -> int:
        self.asking = "view", state, player
        return self._views.number(self.rules.view(state, player))

    def _checked_moves(self, *moves: Hashable) -> list[str]:
        check_names("move", names := list(map(name_of, moves)))
        return names

    def _checked_payoffs(self, *payoffs_and_types: object) -> Payoffs:
        """The types keep the cache from taking 1.0 for 1."""
        return tuple(map(exact, payoffs_and_types[: len(self.players)]))


def chances_of(weights: Sequence[Q | int]) -> list[Q]:
    whole = total(map(Q, weights))
    return [weight / whole for weight in weights]
