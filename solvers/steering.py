"""HiGHS solves a program in floats. All we take from it is which variables are basic."""

from itertools import accumulate, chain
from threading import Thread

import highspy
import numpy as np

from solvers.linear import Program, Sign

OPTIONS = {
    "output_flag": False,
    "solver": "simplex",
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
    "small_matrix_value": 1e-12,
}
LOWEST = {Sign.FREE: -np.inf, Sign.PLUS: 0.0, Sign.NONE: 0.0}
HIGHEST = {Sign.FREE: np.inf, Sign.PLUS: np.inf, Sign.NONE: 0.0}


def proposed_basis(program: Program) -> list[int] | None:
    """The program's entries must be scaled to 1 or less."""
    highs = highspy.Highs()
    for name, value in OPTIONS.items():
        highs.setOptionValue(name, value)
    highs.passModel(in_floats(program))
    run_interruptibly(highs)
    found = highs.getBasis()
    statuses = chain(found.col_status, found.row_status)
    basic = highspy.HighsBasisStatus.kBasic
    basis = [variable for variable, status in enumerate(statuses) if status == basic]
    return basis if found.valid and len(basis) == program.height else None


def in_floats(program: Program) -> highspy.HighsLp:
    columns, signs, gains, right, height = program
    width, lp = len(columns) - height, highspy.HighsLp()
    lp.num_col_, lp.num_row_, lp.sense_ = width, height, highspy.ObjSense.kMaximize
    lowest, highest = (np.array([ends[sign] for sign in signs]) for ends in (LOWEST, HIGHEST))
    largest = max(map(abs, gains.values()), default=0) or 1
    lp.col_cost_ = np.array([float(gains.get(at, 0) / largest) for at in range(width)])
    lp.col_lower_, lp.col_upper_ = lowest[:width], highest[:width]
    sums = np.array([float(right.get(row, 0)) for row in range(height)])
    lp.row_lower_, lp.row_upper_ = sums - highest[width:], sums - lowest[width:]
    lp.a_matrix_.start_ = [0, *accumulate(map(len, columns[:width]))]
    lp.a_matrix_.index_ = [*chain.from_iterable(columns[:width])]
    lp.a_matrix_.value_ = [float(x) for column in columns[:width] for x in column.values()]
    return lp


def run_interruptibly(highs: highspy.Highs) -> None:
    """Only Python notices Ctrl-C, so it waits while HiGHS works in a thread."""
    highs.HandleUserInterrupt = True
    worker = Thread(target=highs.run)
    worker.start()
    try:
        worker.join()
    finally:
        highs.cancelSolve()
