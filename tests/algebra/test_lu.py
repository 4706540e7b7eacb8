from random import Random

import pytest

from algebra.lu import DENSE, Factors
from model.numbers import ONE, Q


@pytest.mark.parametrize("seed", range(24))
def test_factors_of_sparse_dense_and_singular_matrices(seed):
    random = Random(seed)
    size, filled = random.choice([(6, 0.3), (12, 0.2), (DENSE + 8, 0.97)])

    def column():
        return {r: Q(random.randint(1, 9)) for r in range(size) if random.random() < filled}

    columns = [column() for _ in range(size)]
    if seed % 2:
        columns[-1] = columns[0]
    factors = Factors(columns)
    assert factors.repairs or not seed % 2
    for at, row in factors.repairs.items():
        columns[at] = {row: ONE}
    for _ in range(3):
        right = [Q(random.randint(-9, 9)) for _ in range(size)]
        assert times(columns, factors.solve(dict(enumerate(right)))) == right
        y = factors.solve_transposed(right)
        assert [sum(y[row] * entry for row, entry in c.items()) for c in columns] == right
        solved = factors.solve(new := column() | {0: ONE})
        at = next(at for at, entry in enumerate(solved) if entry)
        factors.exchange(at, solved)
        columns[at] = new


def times(columns, x):
    return [sum(c.get(row, 0) * part for c, part in zip(columns, x)) for row in range(len(x))]
