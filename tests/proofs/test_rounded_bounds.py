"""What the gap and the verdict say of a strategy that is rounded, or solved to a tolerance."""

import pytest

from model.layer import Outcome, final
from model.numbers import ONE, ZERO, Q
from model.strategy import Strategy
from model.tree import Fork, InformationSet, Tree
from tests.proofs.staged import Staged
from verify import verify

STEP = Q(1, 10**50)  # the quick check cuts a rounded strategy's figures to multiples of this
LONG = Q(1, 3) + Q(1, 10**70)
THIRD = (10**50 // 3) * STEP  # what is left of that


def choosing(key, taken, other):
    return Tree(key, Fork(0, "ab", [taken, other]), [InformationSet(0, (), "ab")])


def taking_the_first(*layers, full=False, **more):
    game = Staged([[layer] for layer in layers])
    plans = {layer.key: [{"a": ONE}] for layer in layers}
    return verify(game, Strategy(game, plans, **more), full=full)


@pytest.mark.parametrize(
    ("payoffs", "gap"),
    [((Q(1, 3), ZERO), 0), ((STEP, ZERO), 0), ((STEP / 2, ZERO), STEP), ((ZERO, LONG), STEP)],
)
def test_only_figures_of_more_than_50_places_are_cut_and_each_cut_is_owned_up_to(payoffs, gap):
    layer = choosing("start", final(*payoffs), final(-ONE, ZERO))
    report = taking_the_first(layer, rounded=True)
    assert (report.gap, report.verdict) == (gap, "approximate" if gap else "exact")
    assert taking_the_first(layer, rounded=True, full=True).verdict == "exact"
    assert taking_the_first(layer).verdict == "exact"


@pytest.mark.parametrize(
    ("value", "best", "gain"),
    [(ZERO, LONG, THIRD), (LONG, ONE, 1 - THIRD), (-LONG, LONG, 2 * THIRD)],
)
def test_a_cut_keeps_a_gain_for_the_layers_before(value, best, gain):
    later = choosing("later", final(value, ZERO), final(best, ZERO))
    start = choosing("start", Outcome("later"), final(-ONE, ZERO))
    report = taking_the_first(later, start, rounded=True)
    assert report.gains == {"A": gain, "B": 0}
    assert best - value < report.gap <= best - value + 2 * STEP


@pytest.mark.parametrize(
    ("loss", "verdict"),
    [
        (ZERO, "exact"),
        (STEP, "approximate"),
        (Q(1, 200), "bounded"),
        (Q(1, 100), "bounded"),
        (Q(1, 100) + STEP, "exploitable"),
    ],
)
def test_a_tolerance_is_met_by_a_gap_that_equals_it(loss, verdict):
    layer = choosing("start", final(-loss, ZERO), final(ZERO, ZERO))
    assert taking_the_first(layer, within=Q(1, 100)).verdict == verdict
