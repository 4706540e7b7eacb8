"""A linear program that gains rows and columns between one solve and the next.

HiGHS keeps its basis, so each solve starts near its answer.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any

import highspy
import numpy as np

from algebra.highs import HIGHEST, LOWEST, basis_of, new_solver, run_interruptibly
from algebra.linear_program import Program, Sign
from algebra.simplex import Optimum, Simplex
from model.numbers import ONE, ZERO, Q


class GrowingProgram:
    """Like a `Program`, except that each row's slack is implied.

    An entry can only be added in a row or a column that is new since the last solve.
    """

    def __init__(self) -> None:
        self.columns: list[dict[int, Q]] = []
        self.signs, self.slacks = list[Sign](), list[Sign]()
        self.gains, self.right = dict[int, Q](), dict[int, Q]()
        self._new: dict[tuple[int, int], Q] = defaultdict(Q)
        self._highs = new_solver(presolve="off")
        self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize)

    def add_column(self, sign: Sign, gain: Q = ZERO) -> int:
        if gain:
            self.gains[len(self.columns)] = gain
        self.columns.append({})
        self.signs.append(sign)
        return len(self.columns) - 1

    def add_row(self, slack: Sign, right: Q = ZERO) -> int:
        if right:
            self.right[len(self.slacks)] = right
        self.slacks.append(slack)
        return len(self.slacks) - 1

    def add(self, row: int, column: int, entry: Q) -> None:
        self._new[row, column] += entry

    def in_floats(self) -> tuple[Sequence[float], Sequence[float]]:
        """The optimum's variables, and the prices of its rows."""
        self._pass_on()
        run_interruptibly(self._highs)
        solution = self._highs.getSolution()
        return solution.col_value, solution.row_dual

    def exactly(self) -> Optimum:
        height = len(self.slacks)
        columns = [*self.columns, *({row: ONE} for row in range(height))]
        program = Program(columns, self.signs + self.slacks, self.gains, self.right, height)
        return Simplex(program, basis_of(self._highs)).run()

    def _pass_on(self) -> None:
        """Give HiGHS the rows and columns that it does not have yet."""
        highs = self._highs
        columns = range(highs.getNumCol(), len(self.columns))
        rows = range(highs.getNumRow(), len(self.slacks))
        by_column: dict[int, dict[int, Q]] = {column: {} for column in columns}
        by_row: dict[int, dict[int, Q]] = {row: {} for row in rows}
        for (row, column), entry in self._new.items():
            if entry:
                self.columns[column][row] = entry
                if row in rows:
                    by_row[row][column] = entry
                else:
                    by_column[column][row] = entry
        self._new.clear()
        gains = [float(self.gains.get(column, 0)) for column in columns]
        bounds = (np.array([ends[self.signs[at]] for at in columns]) for ends in (LOWEST, HIGHEST))
        highs.addCols(len(columns), np.array(gains), *bounds, *packed([*by_column.values()]))
        sums = np.array([float(self.right.get(row, 0)) for row in rows])
        bounds = (sums - [ends[self.slacks[at]] for at in rows] for ends in (HIGHEST, LOWEST))
        highs.addRows(len(rows), *bounds, *packed([*by_row.values()]))


def packed(lines: Sequence[dict[int, Q]]) -> tuple[int, Any, Any, Any]:
    """Sparse rows or columns as HiGHS takes them: count of entries, starts, indices and values."""
    *starts, count = accumulate(map(len, lines), initial=0)
    entries = [float(entry) for line in lines for entry in line.values()]
    return (
        count,
        np.array(starts, np.int32),
        np.array([*chain(*lines)], np.int32),
        np.array(entries),
    )
