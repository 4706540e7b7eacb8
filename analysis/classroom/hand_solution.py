"""A game of two as a student would work it: dominance, best replies, and indifference."""

from collections.abc import Sequence
from typing import NamedTuple

from model.layer import Option, Plan, Simultaneous, Values, expectation
from model.numbers import Q
from model.value_table import worth_to
from solvers.strategic.dominance import Grid, dominations


class Removal(NamedTuple):
    slot: int
    move: Option
    better: Option


class Indifference(NamedTuple):
    """One side's mix must make the other's moves in use pay alike."""

    slot: int  # of the side that mixes
    payoffs: dict[Option, dict[Option, Q]]  # by the other's move, then by the mixer's
    value: Q


def grids(layer: Simultaneous, values: Values, seats: Sequence[int]) -> list[Grid]:
    rows, columns = layer.moves
    worths = (worth_to(seat, values) for seat in seats)
    return [
        [[expectation(layer.lottery((r, c)), worth) for c in columns] for r in rows]
        for worth in worths
    ]


class Working:
    def __init__(self, layer: Simultaneous, plan: Plan, values: Values) -> None:
        self.moves, self.plan = layer.moves, plan
        self.grids = grids(layer, values, layer.actors)
        self.removals = [
            Removal(slot, self.moves[slot][move], self.moves[slot][better])
            for slot, move, better in dominations(*self.grids)
        ]
        gone = {(slot, move) for slot, move, _ in self.removals}
        self.left = [
            [m for m in moves if (slot, m) not in gone] for slot, moves in enumerate(self.moves)
        ]

    def payoff(self, slot: int, mine: Option, theirs: Option) -> Q:
        row, column = (theirs, mine) if slot else (mine, theirs)
        return self.grids[slot][self.moves[0].index(row)][self.moves[1].index(column)]

    def is_best_reply(self, slot: int, mine: Option, theirs: Option) -> bool:
        return self.payoff(slot, mine, theirs) == max(
            self.payoff(slot, m, theirs) for m in self.left[slot]
        )

    def indifferences(self) -> list[Indifference]:
        found = []
        for slot, (mix, others) in enumerate((self.plan, self.plan[::-1])):
            if len(mix) > 1:
                payoffs = {o: {m: self.payoff(1 - slot, o, m) for m in mix} for o in others}
                value = expectation(mix, payoffs[next(iter(others))].__getitem__)
                found.append(Indifference(slot, payoffs, value))
        return found
