"""A zero-sum CSV solved and checked exactly without us: HiGHS for the supports, then FLINT."""

import sys

import numpy as np
from flint import fmpz_mat
from scipy.optimize import linprog

matrix = np.loadtxt(sys.argv[1], delimiter=",", dtype=int)
shift = 1 - int(matrix.min())
matrix += shift
found = linprog(-np.ones(matrix.shape[1]), matrix, np.ones(len(matrix)))
rows, columns = np.flatnonzero(found.ineqlin.marginals < -1e-12), np.flatnonzero(found.x > 1e-12)
core, ones = fmpz_mat(matrix[np.ix_(rows, columns)].tolist()), fmpz_mat([[1]] * len(rows))
(y, whole_y), (x, whole_x) = (each.solve(ones).numer_denom() for each in (core, core.transpose()))
assert min(x.entries()) >= 0 and min(y.entries()) >= 0
assert max((fmpz_mat(matrix[:, columns].tolist()) * y).entries()) == whole_y
assert min((fmpz_mat(matrix[rows].T.tolist()) * x).entries()) == whole_x
total = sum(y.entries())
print(f"{whole_y - shift * total}/{total}")
