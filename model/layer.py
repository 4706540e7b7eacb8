"""Layers: the small games that a whole game is cut into.

A layer starts in a situation that all players know, such as "the last claim was 62", and ends in
payoffs or in another layer. So layers can be solved one at a time, from the last to the first.
"""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from math import prod
from operator import add
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from model.numbers import ONE, ZERO, Q
from model.registry import released_names

T = TypeVar("T")

Key = Hashable  # names a layer; each game picks its own kind
Option = int | str  # something to choose: a claim, a burn, a target
Event = Any  # an option that was chosen, or what chance drew; each game picks its own kinds
Past = Sequence[Event]  # all that has happened in a layer so far
Mix = Mapping[Option, Q]  # a probability for each option; those left out have none
Plan = Sequence[Mix]  # a mix for each of a layer's decisions, by slot
Payoffs = tuple[Q, ...]  # one for each seat
Values = Mapping[Key, Payoffs]
Seating = tuple[int, ...]  # the player in each seat that is still taken

# The seat of a player who is out. It indexes the last seat, which is then empty and gets 0.
OUT = -1
SAMPLE = 300  # ways to a decision that stand for all of them in a search


class Decision(NamedTuple):
    """An information set: all that a player knows on having to move."""

    layer: Key
    slot: int


class Outcome(NamedTuple):
    """How a layer ends: it pays, or leads to another layer, or both."""

    layer: Key  # None if the game is over
    seats: tuple[int, ...] = ()  # if players move: the seat that each takes next, or OUT
    payoffs: Payoffs = ()

    @property
    def over(self) -> bool:
        return self.layer is None

    def worth(self, values: Values, seat: int) -> Q:
        layer, seats, payoffs = self
        if layer is None:
            return payoffs[seat]
        later = values[layer][seats[seat] if seats else seat]
        return later + payoffs[seat] if payoffs else later

    def worths(self, values: Values) -> Payoffs:
        """The worth to every seat."""
        layer, seats, payoffs = self
        if layer is None:
            return payoffs
        later = tuple(map(values[layer].__getitem__, seats)) if seats else values[layer]
        return tuple(map(add, later, payoffs)) if payoffs else later

    def reseat(self, by_seat: tuple[T, ...]) -> tuple[T, ...]:
        """Something for each seat, in the order of the next layer's seats."""
        if not self.seats:
            return by_seat
        return tuple([by_seat[self.seats.index(seat)] for seat in range(max(self.seats) + 1)])


def final(*payoffs: Q) -> Outcome:
    return Outcome(None, (), payoffs)


class Place(NamedTuple):
    """A layer, and who sits where in it."""

    layer: Key
    seating: Seating

    def after(self, outcome: Outcome) -> "Place":
        return Place(outcome.layer, outcome.reseat(self.seating))

    def seat_of(self, player: int) -> int:
        return self.seating.index(player) if player in self.seating else OUT

    def by_player(self, by_seat: Sequence[T]) -> tuple[T, ...]:
        return tuple(by_seat[self.seat_of(player)] for player in range(len(by_seat)))


# A way of playing. It learns only what its player knows: the public place, and the decision.
Agent = Callable[[Place, Decision], Mix]
Lottery = Mapping[Outcome, Q]
Worth = Callable[[Outcome], Q]  # of a final outcome, a linear function of its payoffs


class Draw(NamedTuple):
    """A move of chance. `marks` are cumulative weights: 0, 1, 3 gives two events 1/3 and 2/3."""

    events: Sequence[Any]
    marks: Sequence[Q | int]

    @classmethod
    def of(cls, chances: Mapping[T, Q]) -> "Draw":
        return cls(list(chances), list(accumulate(chances.values(), initial=ZERO)))

    def chances(self) -> dict[Any, Q]:
        stretches = zip(self.events, self.marks, self.marks[1:])
        return {event: Q(b - a) / self.marks[-1] for event, a, b in stretches if a != b}

    def pick(self, random: Random) -> Any:
        """One event at random; its chance is off by less than 2^-64."""
        point = Q(random.getrandbits(64), 1 << 64) * self.marks[-1]
        return self.events[bisect_right(self.marks, point) - 1]


NextStep = Draw | Decision | Outcome


class Layer(ABC):
    """A small game that unfolds as a tree. Its decisions are numbered from 0, as slots."""

    key: Key
    size: int  # how many slots
    again: Outcome | None = None  # if there is just one way for play to come back: its first step

    @abstractmethod
    def seat(self, slot: int) -> int:
        """Who decides there."""

    @abstractmethod
    def options(self, slot: int) -> Sequence[Option]: ...

    @abstractmethod
    def step(self, past: Past) -> NextStep:
        """What comes after these draws and choices."""

    def sight(self, past: Past, seat: int) -> Past:
        """What a seat gets to see as the last of these events happens: at least its own moves."""
        step = self.step(past[:-1])
        return past[-1:] if isinstance(step, Decision) and self.seat(step.slot) == seat else ()

    @property
    def repeats_in_place(self) -> bool:
        """Whether the layer can lead back to itself, and its evaluator sums up those repeats.

        A move's payoff is then that of keeping it up until something changes, as when all the
        shots of a standoff may miss.
        """
        return False

    def outcomes(self) -> Iterable[Outcome]:
        """All the ways in which the layer can end."""
        return self.flow([uniform(self.options(slot)) for slot in range(self.size)])

    def pasts(self, slot: int) -> "list[tuple[Past, float]] | None":
        """For a search: some ways to a slot, weighted by chance. None to walk the whole tree."""
        return None

    def default_plan(self) -> "Plan | None":
        """What a sparse plan plays wherever it lists nothing. None if plans list every decision."""
        return None

    def is_out(self, seat: int) -> bool:
        """Whether a seat has left the game, and so gets 0 whatever happens."""
        return False

    def slots(self, seat: int) -> list[int]:
        return [slot for slot in range(self.size) if self.seat(slot) == seat]

    def flow(self, plan: Plan) -> Lottery:
        """Where one pass through the layer leads when everyone follows the plan."""
        flow: dict[Outcome, Q] = defaultdict(Q)
        paths: list[tuple[Past, Q]] = [((), ONE)]
        while paths:
            past, reach = paths.pop()
            if isinstance(step := self.step(past), Outcome):
                flow[step] += reach
                continue
            chances = step.chances() if isinstance(step, Draw) else plan[step.slot]
            paths += [((*past, event), reach * p) for event, p in chances.items() if p]
        return flow


class Extension(Layer):
    """A layer that is a later one with a few more decisions, so that work on that one carries over.

    In Mia, the layer after the claim 53 is the layer after 54, with 54 as one more claim to answer.
    """

    like: Key = None  # the later layer. Its slots are our first ones, and we offer all its options
    twins = 0  # how many of the first slots have the same options


class Cyclic(Layer):
    """A layer in which no outcome but `again` keeps play in its loop.

    A loop of such layers is a simple cycle, for which there are faster methods than for any loop.
    """


class Simultaneous(Layer):
    """Those who act choose at once; then chance picks an outcome. All of it is seen."""

    actors: Sequence[int] = (0, 1)  # the seat for each slot
    moves: Sequence[Sequence[Option]]  # the options for each slot
    size = 2

    @abstractmethod
    def lottery(self, profile: Sequence[Option]) -> Lottery:
        """Where one move by each actor leads."""

    def seat(self, slot: int) -> int:
        return self.actors[slot]

    def options(self, slot: int) -> Sequence[Option]:
        return self.moves[slot]

    def step(self, past: Past) -> NextStep:
        if len(past) < self.size:
            return Decision(self.key, len(past))
        if len(past) == self.size:
            return Draw.of(self.lottery(past))
        outcome: Outcome = past[-1]
        return outcome

    def sight(self, past: Past, seat: int) -> Past:
        if len(past) <= self.size:
            return super().sight(past, seat)
        return [*(move for actor, move in zip(self.actors, past) if actor != seat), past[-1]]

    def pasts(self, slot: int) -> list[tuple[Past, float]]:
        random, earlier = Random(slot), self.moves[:slot]
        return [(tuple(map(random.choice, earlier)), 1.0) for _ in range(SAMPLE)]

    def flow(self, plan: Plan) -> Lottery:
        flow: dict[Outcome, Q] = defaultdict(Q)
        for profile, weight in profiles(plan):
            for outcome, chance in self.lottery(profile).items():
                flow[outcome] += weight * chance
        return flow


class Guess(Simultaneous):
    """Seat 0 picks a move and seat 1 tries to name it; a right guess may end the game."""

    def __init__(
        self, key: Key, risks: Mapping[Option, Q], onward: Mapping[Option, Outcome], hit: Outcome
    ) -> None:
        self.key = key
        self.moves = (tuple(risks),) * 2
        self.risks = risks  # the chance that a right guess hits
        self.onward = onward  # where each move leads unless it is hit
        self.hit = hit

    def lottery(self, profile: Sequence[Option]) -> Lottery:
        move, guess = profile
        risk = self.risks[move] if move == guess else ZERO
        ends = (self.onward[move], 1 - risk), (self.hit, risk)
        return {outcome: chance for outcome, chance in ends if chance}

    def flow(self, plan: Plan) -> Lottery:
        flow: dict[Outcome, Q] = defaultdict(Q)
        for move, chance in plan[0].items():
            risk = plan[1].get(move, ZERO) * self.risks[move]
            for outcome, share in (self.onward[move], 1 - risk), (self.hit, risk):
                if share:
                    flow[outcome] += chance * share
        return flow


def profiles(plan: Plan) -> Iterator[tuple[tuple[Option, ...], Q]]:
    """Every combination of moves that the plan makes, with its chance."""
    for choices in product(*(mix.items() for mix in plan)):
        yield tuple(move for move, _ in choices), prod((p for _, p in choices), start=ONE)


def uniform(options: Sequence[Option]) -> Mix:
    return dict.fromkeys(options, Q(1, len(options)))


def drawn(mix: Mix, random: Random) -> Option:
    option: Option = (Draw.of(mix) if len(mix) > 1 else Draw([*mix], (0, 1))).pick(random)
    return option


def expectation(chances: Mapping[T, Q], worth: Callable[[T], Q]) -> Q:
    result = ZERO
    for event, chance in chances.items():
        result += chance * worth(event)
    return result


if not TYPE_CHECKING:  # or any name at all would pass the type check
    __getattr__ = released_names(__name__)
