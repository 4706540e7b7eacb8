"""A small game in normal form: a payoff for each player and each combination of strategies."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from analysis.classroom.scope import Scope
from model.errors import Illegal
from model.layer import Layer, Option, Payoffs, Plan, Simultaneous, expectation
from model.limits import CELLS_SHOWN, VERTICES
from model.numbers import ONE, Q
from model.value_table import worth_to
from solvers.extensive.sequence_form import sequence_form
from solvers.strategic.general_sum import QUICK
from solvers.strategic.normal_form import Moves, chance_of, count_cells, lotteries, pure_strategies
from solvers.strategic.vertex_enumeration import extreme_equilibria, most_vertices

Profile = tuple[int, ...]  # a strategy for each side, by its number


class GameTable(NamedTuple):
    """A game in normal form. Its "sides" are the players who have a decision."""

    players: Sequence[str]
    names: Sequence[Sequence[str]]  # of each side's strategies
    payoffs: Mapping[Profile, Payoffs]
    moves: Sequence[Sequence[Moves]]  # what each of those strategies does
    slots: Sequence[Sequence[int]]  # each side's decisions, in the order that its names follow

    def payoff(self, side: int, mine: int, others: Profile) -> Q:
        return self.payoffs[(*others[:side], mine, *others[side:])][side]

    def others(self, side: int, among: Sequence[Sequence[int]] | None = None) -> Iterator[Profile]:
        """Each combination of the other sides' strategies."""
        among = among or [range(len(names)) for names in self.names]
        return product(*among[:side], *among[side + 1 :])

    def named(self, profile: Profile) -> list[str]:
        return [names[at] for names, at in zip(self.names, profile)]

    def best_replies(self) -> list[set[Profile]]:
        """For each side, the cells in which it could do no better."""
        found: list[set[Profile]] = [set() for _ in self.names]
        for side, names in enumerate(self.names):
            for others in self.others(side):
                payoffs = [self.payoff(side, mine, others) for mine in range(len(names))]
                best = max(payoffs)
                found[side] |= {
                    (*others[:side], mine, *others[side:])
                    for mine, payoff in enumerate(payoffs)
                    if payoff == best
                }
        return found

    def pure_equilibria(self) -> list[Profile]:
        return sorted(set.intersection(*self.best_replies()))

    def equilibria(self) -> tuple[list[list[dict[int, Q]]], bool]:
        """Equilibria, and whether the list is complete.

        A small game of two gets all its extreme equilibria, and any other game its pure ones.
        """
        sizes = list(map(len, self.names))
        if len(sizes) > 2 or most_vertices(*sizes) > QUICK:
            return [[{at: ONE} for at in each] for each in self.pure_equilibria()], False
        rows, columns = map(range, sizes)
        first, second = (
            [[self.payoffs[r, c][side] for c in columns] for r in rows] for side in (0, 1)
        )
        found = extreme_equilibria(first, second, VERTICES.most)
        return [[{int(at): p for at, p in mix.items()} for mix in each] for each in found], True

    def mixes(self, plan: Plan) -> list[list[Q]]:
        """A plan as mixed strategies: for each side, the chance of each pure strategy."""
        return [[chance_of(plan, moves) for moves in side] for side in self.moves]


def grid_of(scope: Scope, table: GameTable, seat: int) -> list[list[Q]]:
    """What a seat gets in each cell of a table of two, even if it only looks on."""
    game, (layer,), values, *_ = scope.stage
    if game.players[seat] in table.players:
        side = table.players.index(game.players[seat])
        cells = [payoffs[side] for payoffs in table.payoffs.values()]
    else:
        cells = [
            expectation(each, worth_to(seat, values)) for each in lotteries(layer, table.moves)
        ]
    width = len(table.names[1])
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def table_of(scope: Scope, at_once_at_any_size: bool = False) -> GameTable:
    """The normal form of a scope.

    `at_once_at_any_size` lifts the limit on cells for a simultaneous move of two players, since
    such a layer is already as large as its table.
    """
    game, (layer,), values, *_ = scope.stage
    seats = sorted(set(map(layer.seat, range(layer.size))))
    if len(seats) < 2:
        raise Illegal("a table needs two players who choose; name a layer that has them")
    if isinstance(layer, Simultaneous):
        cells = 0 if at_once_at_any_size and layer.size == 2 else prod(map(len, layer.moves))
    else:
        cells = count_cells(sequence_form(layer))
    CELLS_SHOWN.check("a table", cells)
    slots, moves = list(map(layer.slots, seats)), strategies_in(layer, seats)
    names = [
        [" ".join(game.name(each[at]) if at in each else "*" for at in own) for each in side]
        for side, own in zip(moves, slots)
    ]
    worths = [worth_to(seat, values) for seat in seats]
    payoffs = {
        profile: tuple([expectation(lottery, worth) for worth in worths])
        for profile, lottery in zip(product(*map(range, map(len, moves))), lotteries(layer, moves))
    }
    return GameTable([game.players[seat] for seat in seats], names, payoffs, moves, slots)


def strategies_in(layer: Layer, seats: Sequence[int]) -> list[list[dict[int, Option]]]:
    if isinstance(layer, Simultaneous):
        slots = map(layer.actors.index, seats)
        return [[{slot: move} for move in layer.moves[slot]] for slot in slots]
    form = sequence_form(layer)
    return [
        [form.plan_of(side, set(each)) for each in pure_strategies(side)] for side in form.sides
    ]
