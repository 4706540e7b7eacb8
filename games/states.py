"""Every state that a game's rules can reach, with what happens there and what each player sees."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from games.form import Deal, Pay, Rules, Turn
from games.trees import MOST_LEAVES, too_many_leaves
from model.errors import Illegal, Invalid, TooLarge
from model.layer import Payoffs
from model.numbers import Q, total
from model.numerals import exact
from model.progress import track
from model.tree import Seen
from model.words import check_names, name_of, plain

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
    """State 0 is the start."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules, self.players = rules, range(len(rules.players))
        self.states: list[Hashable] = []
        self.facts: list[Facts] = []
        self.views: list[Seen] = []
        self.asking: tuple[Any, ...] = ("start",)  # the call that any error is to be blamed on
        self._numbers: dict[Hashable, int] = {}
        self._view_numbers: dict[Hashable, int] = {}
        self._spellings: dict[str, str] = {}
        self._word = cache(self._checked_word)
        self._moves = cache(self._checked_moves)
        self._payoffs = cache(self._checked_payoffs)

    def explore(self) -> None:
        start, leaves = self.rules.start(), self.rules.leaves() or 0
        if leaves > MOST_LEAVES:
            raise too_many_leaves(leaves)
        self.number(start)
        for state in track(self.states, "Building", 2 * leaves):  # the list grows as it is read
            self.facts.append(self.visit(state))
            if len(self.states) > MOST_STATES:
                raise TooLarge(f"the game has over {MOST_STATES:,} states; does it ever end?")
        self._numbers.clear()

    def number(self, state: Hashable) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def visit(self, state: Hashable) -> Facts:
        views = tuple([self.view(state, player) for player in self.players])
        self.asking = "step", state
        step = self.rules.step(state)
        if isinstance(step, Pay):
            onward = [] if step.then is None else [self.number(step.then)]
            return Facts(
                PAYING, views, onward, (), self._payoffs(*step.payoffs, *map(type, step.payoffs))
            )
        if isinstance(step, Turn):
            if step.player not in self.players or not step.moves:
                raise Invalid(f"a Turn needs a player from 0 to {self.players[-1]}, and a move")
            onward = list(map(self.number, step.moves.values()))
            return Facts(step.player, views, onward, self._moves(*step.moves))
        if isinstance(step, Deal):
            return self.deal(step, views)
        raise Invalid(f"step() must return a Deal, a Turn or a Pay, not {type(step).__name__}")

    def deal(self, step: Deal[Any], views: tuple[int, ...]) -> Facts:
        weights: dict[int, Q] = {}
        for state, weight in islice(step.weights, MOST_STATES + 1):
            if exact(weight) < 0:
                raise Invalid(f"the weight {weight} is below 0; give each state 0 or more")
            if weight:
                number = self.number(state)
                weights[number] = weights.get(number, 0) + exact(weight)
        if not weights:
            raise Invalid("a Deal needs at least one state that can come up")
        whole = total(weights.values())
        return Facts(CHANCE, views, [*weights], (), [each / whole for each in weights.values()])

    def view(self, state: Hashable, player: int) -> int:
        self.asking = "view", state, player
        view = self.rules.view(state, player)
        if not isinstance(view, tuple):
            raise Invalid("view() must return a tuple of all that the player has seen")
        if (number := self._view_numbers.get(view)) is None:
            words = tuple(map(self._word, view))
            number = self._view_numbers.setdefault(words, len(self.views))
            self._view_numbers[view] = number
            if number == len(self.views):
                self.views.append(words)
        return number

    def _checked_word(self, thing: Hashable) -> str:
        check_names("thing seen", [word := name_of(thing)])
        if self._spellings.setdefault(plain(word), word) != word:
            check_names("thing seen", [self._spellings[plain(word)], word])
        return word

    def _checked_moves(self, *moves: Hashable) -> list[str]:
        check_names("move", names := list(map(name_of, moves)))
        return names

    def _checked_payoffs(self, *payoffs_and_types: object) -> Payoffs:
        """The types keep the cache from taking 1.0 for 1."""
        if len(payoffs_and_types) != 2 * len(self.players):
            raise Invalid(f"a Pay needs a payoff for each of the {len(self.players)} players")
        return tuple(map(exact, payoffs_and_types[: len(self.players)]))

    def last_to_first(self) -> Iterator[int]:
        """Each state after all that it leads to."""
        done, path = set[int](), {0: iter(self.facts[0].onward)}
        while path:
            for state in path[next(reversed(path))]:
                if state in path:
                    raise Illegal(
                        f"play can return to {self.shown(state)}; add a counter to the state"
                    )
                if state not in done and self.facts[state].onward:
                    path[state] = iter(self.facts[state].onward)
                    break
            else:
                done.add(state := path.popitem()[0])
                yield state

    def shown(self, state: int) -> str:
        text = repr(self.states[state])
        return text if len(text) <= 120 else f"{text[:117]}..."
