from math import hypot

import pytest

from algebra.newton import follow


def test_a_curve_that_never_gets_there_is_given_up():
    def circle(x):
        return [hypot(*x) - 1]

    def corner(x):
        return [abs(x[0]) + abs(x[1]) - 1]

    assert follow(circle, [1.0, 0.0], end=2, nudge=1e-8) is None
    assert follow(corner, [0.5, 0.5], end=2, nudge=1e-8) is None
    assert hypot(*follow(circle, [1.0, 0.0], end=0.3, nudge=1e-8)) == pytest.approx(1)
