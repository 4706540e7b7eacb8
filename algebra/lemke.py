"""Lemke's algorithm (1965) for a linear complementarity problem, in fractions.

The problem is to find z ≥ 0 with w = constants + matrix · z ≥ 0, such that in each row z or w is 0.
An equilibrium has that form: a move has no probability, or else no regret. For w = -2 + z, the
answer is z = 2 and w = 0.

We add an artificial variable to every row, just large enough to make all w ≥ 0. Then we pivot:
whenever a w leaves the basis its z enters, and the other way round. When the artificial variable
leaves, the problem is solved. Ties are broken lexicographically, so the path cannot circle.
"""

from collections.abc import Sequence
from itertools import chain
from random import Random

from algebra.lu import Column, Factors
from model.errors import TooLarge
from model.numbers import ONE, ZERO, Q

MOST_WORK = 2_500_000  # pivots times rows, which takes about half a minute
MOST_EXCHANGES = 30  # before the basis is factored anew


def lemke(matrix: Sequence[Column], constants: Column) -> list[Q]:
    """A z ≥ 0 with w = constants + matrix · z ≥ 0 and w · z = 0. The matrix comes by columns.

    The path must end in a solution, as it does where all costs are positive.
    """
    return perturbed_lemke(matrix, [constants])[0]


def perturbed_lemke(matrix: Sequence[Column], constants: Sequence[Column]) -> list[list[Q]]:
    """`lemke` where the constants, and so z, are polynomials in a tiny ε, lowest power first."""
    size, random = len(matrix), Random(0)
    units: list[Column] = [{row: ONE} for row in range(size)]
    negated = ({row: -entry for row, entry in column.items()} for column in matrix)
    columns = [*units, *negated, dict.fromkeys(range(size), -ONE)]  # w, z and the artificial one
    nudges = {row: Q(random.randrange(1, 10**6)) for row in range(size)}
    basis, artificial = list(range(size)), 2 * size
    factors, entering = Factors(units), artificial
    for _ in range(MOST_WORK // size):
        column = factors.solve(columns[entering])
        blocking = [at for at, entry in enumerate(column) if entry > 0 or entering == artificial]
        for right in chain(constants, [nudges], units):  # all but the first only break ties
            amounts = factors.solve(right)
            ratios = {at: amounts[at] / abs(column[at]) for at in blocking}
            least = min(ratios.values())
            blocking = [at for at in blocking if ratios[at] == least]
            if len(blocking) == 1:
                break
        leaving, basis[blocking[0]] = basis[blocking[0]], entering
        factors.exchange(blocking[0], column)
        if leaving == artificial:
            solutions = (dict(zip(basis, factors.solve(each))) for each in constants)
            return [[each.get(size + at, ZERO) for at in range(size)] for each in solutions]
        if len(factors.exchanges) > MOST_EXCHANGES:
            factors = Factors([columns[variable] for variable in basis])
        entering = (leaving + size) % (2 * size)
    raise TooLarge("Lemke's path is too long; 'solve within=0.1%' gives a bounded answer")
