"""A layer in normal (strategic) form: each player picks a whole plan, and all pick at once.

This is the reduced form: a plan says nothing about decisions that its own moves rule out. If I can
stop, or go on and later choose left or right, I have three strategies: "stop *", "go left" and "go
right".
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from operator import contains
from typing import Any

from model.layer import (
    Layer,
    Lottery,
    Mix,
    Option,
    Outcome,
    Payoffs,
    Plan,
    Simultaneous,
    expectation,
)
from model.limits import CELLS_SEARCHED
from model.numbers import ONE, ZERO, Q, total
from model.value_table import worth_to
from solvers.extensive.off_path import completed
from solvers.extensive.sequence_form import SequenceForm, Side, sequence_form
from solvers.numerical.expected_payoffs import Asked, MovePayoffs, PayoffFunction, Profile
from solvers.solution import Solution, Stage

CHEAP = 20_000  # cells times strategies, as in 9 by 9 by 9
Moves = Mapping[int, Option]  # a pure strategy, by slot


def pure_strategies(side: Side) -> list[tuple[int, ...]]:
    """A side's reduced pure strategies, each as the sequences that it makes."""
    ways: dict[int, list[tuple[int, ...]]] = defaultdict(lambda: [()])
    for _, parent, children in reversed(side.branchings.values()):
        here = [(child, *later) for child in children for later in ways[child]]
        ways[parent] = [first + second for first in ways[parent] for second in here]
    return ways[0]


def count_strategies(side: Side) -> int:
    counts = [1] * side.size
    for _, parent, children in reversed(side.branchings.values()):
        counts[parent] *= sum(counts[child] for child in children)
    return counts[0]


def lotteries(layer: Layer, sides: Sequence[Sequence[Moves]]) -> Iterator[Lottery]:
    """Where each combination of pure strategies leads, with the last side changing fastest."""
    plan: list[Mix] = [{layer.options(slot)[0]: ONE} for slot in range(layer.size)]
    for cell in product(*sides):
        for moves in cell:  # a decision that they leave out is never reached
            for slot, option in moves.items():
                plan[slot] = {option: ONE}
        yield layer.flow(plan)


def count_cells(form: SequenceForm) -> int:
    return prod(map(count_strategies, form.sides))


def chance_of(plan: Plan, moves: Moves) -> Q:
    """That of a pure strategy."""
    return prod((plan[slot].get(move, ZERO) for slot, move in moves.items()), start=ONE)


class StrategicForm:
    """Strategies are numbered from 0.

    `again` is an outcome that repeats the layer. No move may change the chance of it.
    """

    def __init__(self, stage: Stage[Layer], again: Outcome | None = None) -> None:
        self.stage, self.layer = stage, stage.layer
        self.form = form = sequence_form(self.layer)
        self.sides, self.sizes = form.sides, list(map(count_strategies, form.sides))
        if not isinstance(self.layer, Simultaneous):
            CELLS_SEARCHED.check("listing equilibria", count_cells(form))
        self.strategies = list(map(pure_strategies, self.sides))
        self.moves = [
            [form.plan_of(side, set(sequences)) for sequences in strategies]
            for side, strategies in zip(self.sides, self.strategies)
        ]
        self.payoffs: dict[tuple[int, ...], list[Q]] = {}  # by cell and side; `again` pays 0
        self.repeats: set[Q] = set()  # the different chances of `again`
        worths = [worth_to(side.seat, stage.values) for side in self.sides]
        movers = {side.seat for side in self.sides}
        self.onlookers = [seat for seat in range(len(stage.game.players)) if seat not in movers]
        self.looking_on: dict[tuple[int, ...], list[Q]] = {}  # their payoffs, by cell
        cells = product(*map(range, self.sizes))
        for cell, lottery in zip(cells, lotteries(self.layer, self.moves)):
            ends = {to: chance for to, chance in lottery.items() if to != again}
            self.payoffs[cell] = [expectation(ends, worth) for worth in worths]
            if self.onlookers:
                theirs = (worth_to(seat, stage.values) for seat in self.onlookers)
                self.looking_on[cell] = [expectation(ends, worth) for worth in theirs]
            self.repeats.add(1 - total(ends.values()))

    def name(self, at: int, strategy: int) -> str:
        """Its moves in the order of the decisions, with * where its own moves rule one out."""
        moves, name = self.moves[at][strategy], self.stage.game.name
        slots = sorted(self.sides[at].branchings)
        return " ".join(name(moves[slot]) if slot in moves else "*" for slot in slots)

    def path(self, cell: Sequence[int]) -> frozenset[tuple[int, ...]]:
        """The ends that play comes to under one pure strategy for each side, by their sequences."""
        made = [{0, *strategies[at]} for strategies, at in zip(self.strategies, cell)]
        ends = (leaf.sequences for leaf in self.form.leaves if leaf.chance)
        return frozenset(end for end in ends if all(map(contains, made, end)))

    def pure_equilibria(self) -> Iterator[Profile]:
        best: list[dict[tuple[int, ...], Q]] = [{} for _ in self.sides]  # by the others' strategies
        for cell, payoffs in self.payoffs.items():
            for at, payoff in enumerate(payoffs):
                others = cell[:at] + cell[at + 1 :]
                best[at][others] = max(payoff, best[at].get(others, payoff))
        for cell, payoffs in self.payoffs.items():
            if all(x == best[at][cell[:at] + cell[at + 1 :]] for at, x in enumerate(payoffs)):
                yield [{strategy: ONE} for strategy in cell]

    def solution(self, profile: Profile, exact: bool = True) -> Solution:
        weights = [[ONE] + [ZERO] * (side.size - 1) for side in self.sides]
        for own, strategies, mix in zip(weights, self.strategies, profile):
            for strategy, chance in mix.items():
                for sequence in strategies[int(strategy)]:
                    own[sequence] += chance
        return completed(self.form, self.stage, weights)._replace(exact=exact)

    def profile_of(self, plan: Plan) -> Profile:
        """The mixed strategies that play as a plan does (Kuhn's theorem)."""
        chances = ([chance_of(plan, moves) for moves in side] for side in self.moves)
        return [{at: p for at, p in enumerate(side) if p} for side in chances]

    def values(self, profile: Profile) -> Payoffs:
        """By seat, for those who only look on too."""
        seats = [*(side.seat for side in self.sides), *self.onlookers]
        values, (repeat,) = [ZERO] * len(seats), self.repeats
        for picks in product(*(mix.items() for mix in profile)):
            chance = prod((p for _, p in picks), start=ONE)
            cell = tuple(int(strategy) for strategy, _ in picks)
            for seat, payoff in zip(seats, (*self.payoffs[cell], *self.looking_on.get(cell, ()))):
                values[seat] += chance * payoff
        return tuple(value and value / (1 - repeat) for value in values)


class TablePayoffs(PayoffFunction):
    """Payoffs are scaled to lie between 0 and 1, as the search expects."""

    def __init__(self, table: StrategicForm, number: Callable[[Any], Any]) -> None:
        self.moves = list(map(range, table.sizes))
        self.is_cheap = len(table.payoffs) * sum(table.sizes) <= CHEAP
        ends = [(min(each), max(each) - min(each) or ONE) for each in zip(*table.payoffs.values())]
        self.payoffs: dict[tuple[Option, ...], list[Any]] = {
            cell: [number((x - least) / span) for x, (least, span) in zip(payoffs, ends)]
            for cell, payoffs in table.payoffs.items()
        }

    def against(self, profile: Profile, asked: Asked | None = None) -> list[MovePayoffs]:
        return [self._by_move(at, moves, profile) for at, moves in enumerate(asked or self.moves)]

    def _by_move(self, at: int, moves: Any, profile: Profile) -> MovePayoffs:
        def spread(mixes: Sequence[Any]) -> list[tuple[tuple[Option, ...], Any]]:
            found: list[tuple[tuple[Option, ...], Any]] = [((), 1)]
            for mix in mixes if moves else ():
                found = [((*picks, s), w * p) for picks, w in found for s, p in mix.items() if p]
            return found

        others = [
            (a, b, v * w) for a, v in spread(profile[:at]) for b, w in spread(profile[at + 1 :])
        ]
        return {
            m: (sum([w * self.payoffs[(*a, m, *b)][at] for a, b, w in others]), 1) for m in moves
        }
