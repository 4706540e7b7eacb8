"""Tables that a program passes as lists or arrays."""

import numpy as np
import pytest

from games import load
from model.errors import Invalid
from solve import solve
from tests.support import values

pytestmark = pytest.mark.filterwarnings("error")
DILEMMA = [[(9, 9), (1, 10)], [(10, 1), (3, 3)]]


def worth(*tables, **options):
    return list(values(solve(load(*tables, **options))).values())


@pytest.mark.parametrize("table", [np.array(DILEMMA), np.array(DILEMMA).tolist()])
def test_a_table_that_can_be_read_in_two_ways(table):
    with pytest.warns(UserWarning, match="pairs=False or pairs=True") as caught:
        load(table)
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning):
        assert worth(table) == worth(*table) == worth(table, pairs=False) == [9, 10]
    assert worth(table, pairs=True) == [3, 3]


def test_one_that_cannot_gets_no_warning():
    assert worth(DILEMMA) == [3, 3]
    assert worth(DILEMMA, pairs=False) == worth([*np.array(DILEMMA)]) == [9, 10]
    assert worth(np.ones((2, 2, 3), int)) == worth(np.ones((3, 2, 2), int)) == [1, 1]


@pytest.mark.parametrize(
    ("table", "pairs"), [([[1, 2]], True), (np.ones((3, 2, 2)), False), (np.ones((2, 2, 3)), True)]
)
def test_a_reading_that_does_not_fit_is_refused(table, pairs):
    with pytest.raises(Invalid):
        load(table, pairs=pairs)
