"""A layer in strategic form: each side picks one pure strategy, and all do so at once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from model.errors import TooLarge
from model.layer import Option, Payoffs, Simultaneous
from model.numbers import ONE, ZERO, Q
from model.numerals import counted
from solvers.extensive.off_path import completed, gains_against_random
from solvers.extensive.sequence_form import Side, sequence_form
from solvers.numerical.expected_payoffs import Asked, Outlook, Profile, Prospects
from solvers.solution import Solution, Stage

MOST_CELLS = 50_000  # of a tree's table


def pure_strategies(side: Side) -> list[tuple[int, ...]]:
    """Each as its sequences. It says nothing of the decisions that its own moves rule out."""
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


class StrategicForm:
    """Strategies are numbered from 0. A layer may repeat, if no move changes the chance of that."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.layer = stage, stage.layers[0]
        self.form = sequence_form(self.layer)
        self.sides = self.form.sides
        self.sizes = list(map(count_strategies, self.sides))
        if prod(self.sizes) > MOST_CELLS and not isinstance(self.layer, Simultaneous):
            raise TooLarge(
                f"the players' pure strategies make {counted(prod(self.sizes), 'cell')} and the "
                f"limit is {MOST_CELLS:,}; make the game smaller"
            )
        self.strategies = list(map(pure_strategies, self.sides))
        self.payoffs, self.repeats = self._table()

    def _table(self) -> tuple[dict[tuple[int, ...], list[Q]], set[Q]]:
        holding = [defaultdict[int, list[int]](list) for _ in self.sides]  # by sequence
        for holders, strategies in zip(holding, self.strategies):
            for number, strategy in enumerate(strategies):
                for sequence in (0, *strategy):
                    holders[sequence].append(number)
        cells = list(product(*map(range, self.sizes)))
        payoffs = {cell: [ZERO] * len(self.sides) for cell in cells}
        repeats = dict.fromkeys(cells, ZERO)
        for chance, sequences, outcome in self.form.leaves:
            again = outcome == self.layer.again
            worths = (
                []
                if again
                else [chance * outcome.worth(self.stage.values, s.seat) for s in self.sides]
            )
            for cell in product(*(holders[s] for holders, s in zip(holding, sequences))):
                if again:
                    repeats[cell] += chance
                else:
                    payoffs[cell] = [a + b for a, b in zip(payoffs[cell], worths)]
        return payoffs, set(repeats.values())

    def name(self, at: int, strategy: int) -> str:
        """Its moves, in the order of the decisions."""
        moves = {
            slot: self.layer.options(slot)[sequence - children.start]
            for slot, _, children in self.sides[at].branchings.values()
            for sequence in self.strategies[at][strategy]
            if sequence in children
        }
        if isinstance(self.layer, Simultaneous):
            return self.stage.game.name(*moves.values())
        return " ".join(
            self.stage.game.name(moves[s]) if s in moves else "*"
            for s in sorted(self.sides[at].branchings)
        )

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
        spoils = gains_against_random(self.form, self.stage)
        return completed(self.form, self.stage, weights, spoils)._replace(exact=exact)

    def values(self, profile: Profile) -> Payoffs:
        """By side."""
        values, (repeat,) = [ZERO] * len(self.sides), self.repeats
        for picks in product(*(mix.items() for mix in profile)):
            chance = prod((p for _, p in picks), start=ONE)
            values = [
                v + chance * x
                for v, x in zip(values, self.payoffs[tuple(int(s) for s, _ in picks)])
            ]
        return tuple(value and value / (1 - repeat) for value in values)


class TableOutlook(Outlook):
    """Payoffs are scaled to lie between 0 and 1, as the search expects."""

    def __init__(self, table: StrategicForm, number: Callable[[Any], Any]) -> None:
        self.moves = list(map(range, table.sizes))
        ends = [(min(each), max(each) - min(each) or ONE) for each in zip(*table.payoffs.values())]
        self.payoffs: dict[tuple[Option, ...], list[Any]] = {
            cell: [number((x - least) / span) for x, (least, span) in zip(payoffs, ends)]
            for cell, payoffs in table.payoffs.items()
        }

    def against(self, profile: Profile, asked: Asked | None = None) -> list[Prospects]:
        return [self._prospects(at, moves, profile) for at, moves in enumerate(asked or self.moves)]

    def _prospects(self, at: int, moves: Any, profile: Profile) -> Prospects:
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
