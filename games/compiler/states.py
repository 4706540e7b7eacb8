"""Every state that a game's rules can reach, with what happens there and what each player sees."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from games.compiler.facts import CHANCE, PAYING, Facts, FactTable
from games.compiler.state_graph import StateGraph
from games.compiler.views import Views
from games.form import Deal, Pay, Rules, Turn
from model.errors import Invalid
from model.layer import Payoffs
from model.limits import LEAVES, STATES
from model.numbers import Q, total
from model.numerals import exact
from model.tree import Seen
from model.words import check_names, name_of

NOTHING = object()


class StateSpace:
    """A game's states as plain data. State 0 is the start."""

    def __init__(self, names: Sequence[str]) -> None:
        check_names("player", names)
        self.names, self.players, self.facts = names, range(len(names)), FactTable(len(names))
        self.graph = StateGraph(self.facts, self.facts.onward)
        self.views: Sequence[Seen] = []  # by their numbers in `facts`
        self.part_names: Sequence[Sequence[str]] = ()  # by player, for views that are NamedTuples

    @property
    def pays_on_the_way(self) -> bool:
        return any(kind.actor == PAYING and kind.ways for kind in self.facts.kinds)

    def views_at_turns(self, player: int) -> Iterator[int]:
        return map(self.facts.seen_by(player).__getitem__, self.facts.states_of(player))


class States(StateSpace):
    """Asks the rules about every state, and keeps the answers as `facts`."""

    def __init__(self, rules: Rules[Any]) -> None:
        super().__init__([*map(str, rules.players)])
        self.rules, self.number, self._views = rules, self.graph.number, Views()
        self.asking: tuple[Any, ...] = ("start",)  # the call that any error is to be blamed on
        self._moves = lru_cache(None, typed=True)(self._checked_moves)
        self._chances = lru_cache(10_000)(chances_of)
        self._payoffs = cache(self._checked_payoffs)

    def explore(self) -> None:
        start, leaves = self.rules.start(), self.rules.leaves() or 0
        LEAVES.check("listing a game", leaves)
        self.graph.explore(start, self.visit, expected=2 * leaves)
        self.part_names = [self._views.part_names(self.views_at_turns(p)) for p in self.players]
        self.views = self._views.in_words([self.views_at_turns(p) for p in self.players])

    def visit(self, state: Hashable) -> Facts:
        views, last, number = [], NOTHING, 0
        for player in self.players:
            self.asking = "view", state, player
            if (view := self.rules.view(state, player)) is not last:
                last, number = view, self._views.number(view)
            views.append(number)
        self.asking = "step", state
        facts = self.read_step(self.rules.step(state), views)
        self.asking = ()
        return facts

    def read_step(self, step: object, views: Sequence[int]) -> Facts:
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

    def deal(self, step: Deal[Any], views: Sequence[int]) -> Facts:
        pairs: list[Any] = [*islice(step.weights, STATES.most + 1)]
        if not all(type(weight) is int and weight > 0 for _, weight in pairs):
            pairs = [(state, weight) for state, given in pairs if (weight := checked_weight(given))]
        if not pairs:
            raise Invalid("a Deal needs at least one state that can come up")
        states, weights = zip(*pairs)
        if len(set(onward := self.number.of_each(states))) < len(onward):
            summed = dict.fromkeys(onward, 0)
            for number, weight in zip(onward, weights):
                summed[number] += weight
            onward, weights = [*summed], (*summed.values(),)
        return Facts(CHANCE, views, onward, (), self._chances(weights))

    def _checked_moves(self, *moves: Hashable) -> list[str]:
        check_names("move", names := list(map(name_of, moves)))
        return names

    def _checked_payoffs(self, *payoffs_and_types: object) -> Payoffs:
        """The types keep the cache from taking 1.0 for 1."""
        return tuple(map(exact, payoffs_and_types[: len(self.players)]))


def checked_weight(given: object) -> Q:
    if (weight := exact(given)) < 0:
        raise Invalid(f"the weight {given} is below 0; give each state 0 or more")
    return weight


def chances_of(weights: Sequence[Q | int]) -> list[Q]:
    whole = total(map(Q, weights))
    return [weight / whole for weight in weights]
