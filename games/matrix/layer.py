"""A simultaneous move that is written out as a table, with a cell for each combination of moves."""

from collections.abc import Sequence
from itertools import count
from math import prod

from model.layer import Key, Lottery, Option, Simultaneous, final
from model.numbers import ONE, Q


class MatrixLayer(Simultaneous):
    """Its cells are numbered row by row, so that the last player's move changes fastest."""

    def __init__(self, key: Key, moves: Sequence[Sequence[str]], cells: Sequence[Lottery]) -> None:
        self.key, self.moves, self.cells = key, moves, cells
        self.size, self.actors = len(moves), range(len(moves))
        strides = (prod(map(len, moves[seat + 1 :])) for seat in self.actors)
        # By seat, what each move adds to the number of the cell
        self.offsets = [dict[Option, int](zip(m, count(0, s))) for m, s in zip(moves, strides)]

    def cell(self, number: int) -> Lottery:
        return self.cells[number]

    def lottery(self, profile: Sequence[Option]) -> Lottery:
        return self.cell(sum([offsets[move] for offsets, move in zip(self.offsets, profile)]))


class PayoffTable(MatrixLayer):
    """Every cell ends the game, so a list of payoffs for each seat is all that needs keeping."""

    def __init__(self, moves: Sequence[Sequence[str]], payoffs: Sequence[Sequence[Q]]) -> None:
        super().__init__("start", moves, cells=())
        self.payoffs = payoffs

    def cell(self, number: int) -> Lottery:
        return {final(*[payoffs[number] for payoffs in self.payoffs]): ONE}
