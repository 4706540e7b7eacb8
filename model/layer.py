"""Layers: public situations whose value depends only on later layers, or on a repeat."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from math import prod
from random import Random
from typing import Any, NamedTuple, TypeAlias

from model.numbers import ONE, ZERO, Q

Key: TypeAlias = Any  # names a layer; each game picks its own hashable kind
Option: TypeAlias = Any  # something to choose: a claim, a burn, a target
Mix = Mapping[Option, Q]  # a probability for each option; those left out have none
Plan = Sequence[Mix]  # a mix for each of a layer's decisions, by slot
Payoffs = tuple[Q, ...]  # one for each seat
Values = Mapping[Key, Payoffs]


class Decision(NamedTuple):
    layer: Key
    slot: int


class Outcome(NamedTuple):
    """Where a layer leads: to another, with the seats moved on by `turn`, or to the end."""

    layer: Key
    turn: int = 0
    payoffs: Payoffs = ()

    def worth(self, values: Values, seat: int) -> Q:
        return self.payoffs[seat] if self.payoffs else values[self.layer][seat - self.turn]

    def worths(self, values: Values) -> Payoffs:
        """The worth to every seat."""
        if self.payoffs:
            return self.payoffs
        payoffs, cut = values[self.layer], -self.turn
        return payoffs[cut:] + payoffs[:cut]


def final(*payoffs: Q) -> Outcome:
    return Outcome(None, 0, payoffs)


Lottery = Mapping[Outcome, Q]
Worth = Callable[[Outcome], Q]


class Draw(NamedTuple):
    """A move of chance. Each event owns the stretch between two marks; the first mark is 0."""

    events: Sequence[Any]
    marks: Sequence[Q | int]

    @classmethod
    def of(cls, chances: Mapping[Any, Q]) -> "Draw":
        return cls(list(chances), list(accumulate(chances.values(), initial=ZERO)))

    def chances(self) -> dict[Any, Q]:
        stretches = zip(self.events, self.marks, self.marks[1:])
        return {event: Q(b - a) / self.marks[-1] for event, a, b in stretches if a != b}

    def pick(self, random: Random) -> Any:
        """One event at random; its chance is off by less than 2^-64."""
        point = Q(random.getrandbits(64), 1 << 64) * self.marks[-1]
        return self.events[bisect_right(self.marks, point) - 1]


class Layer(ABC):
    """A small game. Its decisions are numbered from 0; such a number is a slot."""

    key: Key
    size: int  # how many slots
    again: Key = None  # if play can come back here: the next layer on that way, maybe this one
    twins = 0  # how many of the first slots have the same options
    like: Key = None  # a later layer whose slots are our first ones, with no other options

    @property
    def repeats(self) -> bool:
        return self.again is not None

    def prolongs(self, slot: int, option: Option) -> bool:
        """Whether an option hands the very same situation on to the next player."""
        return False

    @abstractmethod
    def seat(self, slot: int) -> int:
        """Who decides there."""

    @abstractmethod
    def options(self, slot: int) -> Sequence[Option]: ...

    @abstractmethod
    def step(self, past: Sequence[Any]) -> Draw | Decision | Outcome:
        """What comes after these draws and choices. A decision is all that its maker knows."""

    @abstractmethod
    def flow(self, plan: Plan) -> Lottery:
        """Where one pass through the layer leads when everyone follows the plan."""


class Simultaneous(Layer):
    """Those who act choose at once; then chance picks an outcome."""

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

    def step(self, past: Sequence[Any]) -> Draw | Decision | Outcome:
        if len(past) < self.size:
            return Decision(self.key, len(past))
        if len(past) == self.size:
            return Draw.of(self.lottery(past))
        outcome: Outcome = past[-1]
        return outcome

    def flow(self, plan: Plan) -> Lottery:
        flow: dict[Outcome, Q] = defaultdict(Q)
        for profile, weight in profiles(plan):
            for outcome, chance in self.lottery(profile).items():
                flow[outcome] += weight * chance
        return flow

    def expect(self, slot: int, plan: Plan, worth: Worth) -> dict[Option, Q]:
        """What each move at `slot` brings against the rest of the plan.

        This tries every combination. A layer with more structure may do it faster.
        """
        return {
            move: expectation(
                Simultaneous.flow(self, [*plan[:slot], {move: ONE}, *plan[slot + 1 :]]), worth
            )
            for move in self.moves[slot]
        }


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

    def expect(self, slot: int, plan: Plan, worth: Worth) -> dict[Option, Q]:
        """The payoffs are constant along each row but for the diagonal, so one pass will do."""
        hit, other = worth(self.hit), plan[1 - slot]
        if slot == 0:
            payoffs = {move: worth(outcome) for move, outcome in self.onward.items()}
            for move, chance in other.items():
                payoffs[move] += chance * self.risks[move] * (hit - payoffs[move])
            return payoffs
        missed, swings = ZERO, {}
        for move, chance in other.items():
            onward = worth(self.onward[move])
            missed += chance * onward
            swings[move] = chance * self.risks[move] * (hit - onward)
        return {move: missed + swings[move] if move in swings else missed for move in self.risks}


def profiles(plan: Plan) -> Iterator[tuple[tuple[Option, ...], Q]]:
    """Every combination of moves that the plan makes, with its chance."""
    for choices in product(*(mix.items() for mix in plan)):
        yield tuple(move for move, _ in choices), prod((p for _, p in choices), start=ONE)


def expectation(chances: Mapping[Any, Q], worth: Callable[[Any], Q]) -> Q:
    result = ZERO
    for event, chance in chances.items():
        result += chance * worth(event)
    return result


def worth_to(seat: int, values: Values) -> Worth:
    return lambda outcome: outcome.worth(values, seat)
