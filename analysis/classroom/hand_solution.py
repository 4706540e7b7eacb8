"""A game of two as a student would work it: dominance, best replies, and indifference."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analysis.classroom.elimination import dominating
from model.layer import Mix, Option, Plan, Simultaneous, Values, expectation
from model.numbers import ONE, Q
from model.value_table import worth_to
from solvers.strategic.dominance import Grid, dominations

MOST_MIXED = 30  # moves a side among which mixes are tried, at a linear program for each move


class Removal(NamedTuple):
    slot: int
    move: Option
    better: Mix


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
        self.removals, self.left = list[Removal](), list(map(list, self.moves))
        for slot, move, better in list(dominations(*self.grids)):
            moves = self.moves[slot]
            self.remove(Removal(slot, moves[move], {moves[better]: ONE}))
        self.tries_mixes = max(map(len, self.left)) <= MOST_MIXED
        while self.tries_mixes and (removal := next(self.dominated(), None)):
            self.remove(removal)

    def remove(self, removal: Removal) -> None:
        self.removals.append(removal)
        self.left[removal.slot].remove(removal.move)

    def dominated(self) -> Iterator[Removal]:
        """The moves that are left, and that another or a mix of others beats."""
        for slot, moves in enumerate(self.left):
            for move in moves if moves[1:] else ():
                rivals = [other for other in moves if other != move]
                gains = [
                    [self.payoff(slot, r, theirs) - self.payoff(slot, move, theirs) for r in rivals]
                    for theirs in self.left[1 - slot]
                ]
                if mix := dominating(gains, strictly=True):
                    yield Removal(slot, move, {r: p for r, p in zip(rivals, mix) if p})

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
