"""HiGHS solves a linear program in floats, quickly but without proof.

All that we take from it is the basis: which variables are in use at the optimum. Given the basis,
the optimum is the solution of a linear system, which `algebra.simplex` solves and checks exactly.
"""

from collections.abc import Sequence
from itertools import accumulate, chain

import highspy
import numpy as np

from algebra.linear_program import Program, Sign

OPTIONS = {
    "output_flag": False,
    "solver": "simplex",
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
    "small_matrix_value": 1e-12,
}
DUAL, PRIMAL = 1, 4  # simplex methods; the primal one keeps a basis feasible
DEVEX = 1  # a way to choose pivots that costs nothing to set up
LOWEST = {Sign.FREE: -np.inf, Sign.PLUS: 0.0, Sign.NONE: 0.0}
HIGHEST = {Sign.FREE: np.inf, Sign.PLUS: np.inf, Sign.NONE: 0.0}


def proposed_basis(program: Program, feasible: Sequence[int] = ()) -> list[int] | None:
    """The program's entries must be scaled to 1 or less. A feasible basis saves HiGHS some way."""
    highs = new_solver()
    highs.passModel(in_floats(program))
    if feasible:
        highs.setOptionValue("simplex_strategy", PRIMAL)
        highs.setBasis(in_statuses(program, set(feasible)))
    basis = basis_of(highs)
    return basis if len(basis) == program.height else None


class Variations:
    """Solves programs that have the same columns, each from the optimum of the one before."""

    def __init__(self, program: Program) -> None:
        self.lp = in_floats(program)
        self.highs = new_solver(simplex_dual_edge_weight_strategy=DEVEX)

    def basis(self, program: Program, primal: bool = False) -> list[int]:
        """The optimal basis, or else the slacks. `primal` says the last one is still feasible."""
        highs, last = self.highs, self.highs.getBasis()
        highs.passModel(with_costs_and_bounds(self.lp, program))
        highs.setOptionValue("simplex_strategy", PRIMAL if primal else DUAL)
        if last.valid:
            highs.setBasis(last)
        basis, end = basis_of(highs), len(program.columns)
        return basis if len(basis) == program.height else [*range(end - program.height, end)]


def new_solver(**options: str | int) -> highspy.Highs:
    highs = highspy.Highs()
    for name, value in (OPTIONS | options).items():
        highs.setOptionValue(name, value)
    return highs


def basis_of(highs: highspy.Highs) -> list[int]:
    """The basic variables at the optimum, with the rows' slacks numbered after the columns."""
    run_interruptibly(highs)
    found, basic = highs.getBasis(), highspy.HighsBasisStatus.kBasic
    statuses = chain(found.col_status, found.row_status) if found.valid else ()
    return [variable for variable, status in enumerate(statuses) if status == basic]


def in_floats(program: Program) -> highspy.HighsLp:
    columns, lp = program.columns[: -program.height], highspy.HighsLp()
    lp.num_col_, lp.num_row_, lp.sense_ = len(columns), program.height, highspy.ObjSense.kMaximize
    lp.a_matrix_.start_ = [0, *accumulate(map(len, columns))]
    lp.a_matrix_.index_ = [*chain.from_iterable(columns)]
    lp.a_matrix_.value_ = [float(x) for column in columns for x in column.values()]
    return with_costs_and_bounds(lp, program)


def with_costs_and_bounds(lp: highspy.HighsLp, program: Program) -> highspy.HighsLp:
    (_, signs, gains, right, height), width = program, lp.num_col_
    lowest, highest = (np.array([ends[sign] for sign in signs]) for ends in (LOWEST, HIGHEST))
    largest = max(map(abs, gains.values()), default=0) or 1
    lp.col_cost_ = np.array([float(gains.get(at, 0) / largest) for at in range(width)])
    lp.col_lower_, lp.col_upper_ = lowest[:width], highest[:width]
    sums = np.array([float(right.get(row, 0)) for row in range(height)])
    lp.row_lower_, lp.row_upper_ = sums - highest[width:], sums - lowest[width:]
    return lp


def in_statuses(program: Program, basic: set[int]) -> highspy.HighsBasis:
    """Outside the basis a variable is 0: a column is at its lower bound, a row at its upper."""
    status, basis = highspy.HighsBasisStatus, highspy.HighsBasis()
    columns = range(len(program.columns) - program.height)
    slacks = range(len(columns), len(program.columns))
    basis.col_status = [status.kBasic if at in basic else status.kLower for at in columns]
    basis.row_status = [status.kBasic if at in basic else status.kUpper for at in slacks]
    return basis


def run_interruptibly(highs: highspy.Highs) -> None:
    """Only Python notices Ctrl-C, so it waits while HiGHS works in a thread."""
    highs.HandleUserInterrupt = True
    worker = highs.startSolve()  # its thread also resets the scheduler, or Windows can deadlock
    try:
        while worker.is_alive():
            worker.join(0.1)  # on Windows, Ctrl-C does not interrupt a wait without a timeout
    finally:
        highs.cancelSolve()
        worker.join()
