"""Stones drop into columns, and the first to have enough in a line wins."""

from typing import NamedTuple

from games.form import Pay, Rules, Turn


class Board(NamedTuple):
    columns: tuple
    mover: int = 0
    last: int = -1  # the column of the latest stone


class FourInARow(Rules):
    """{line} in a line win, on a board of {width} by {height}."""

    width = 7
    height = 6
    line = 4

    def start(self):
        return Board(("",) * self.width)

    def view(self, board, player):
        return *(column or "." for column in board.columns), board.last + 1

    def step(self, board):
        columns, mover, last = board
        if last >= 0 and self.is_won(columns, last):
            return Pay(1, -1) if mover else Pay(-1, 1)
        moves = {
            at + 1: Board((*columns[:at], column + "xo"[mover], *columns[at + 1 :]), 1 - mover, at)
            for at, column in enumerate(columns)
            if len(column) < self.height
        }
        return Turn(mover, moves) if moves else Pay(0, 0)

    def is_won(self, columns, x):
        y, stone = len(columns[x]) - 1, columns[x][-1]

        def run(dx, dy, length=0):
            a, b = x + dx * (length + 1), y + dy * (length + 1)
            goes_on = 0 <= a < self.width and b >= 0 and columns[a][b : b + 1] == stone
            return run(dx, dy, length + 1) if goes_on else length

        ways = (1, 0), (0, 1), (1, 1), (1, -1)
        return any(1 + run(dx, dy) + run(-dx, -dy) >= self.line for dx, dy in ways)
