"""The fast paths agree with the general proof, and that with plain enumeration."""

from random import Random

import pytest

import proofs.appraiser
from games import load
from model.numbers import Q
from model.strategy import Strategy
from proofs import evaluator
from proofs.tree import TreeEvaluator
from tests.support import random_strategy, solved
from verify import verify

GAMES = [
    "equal 4 caught=2",
    "equal 3 reroll=yes repeat=yes lives=2",
    "equal 3 players=3 lives=2 repeat=once opener=next",
    "maneuvers rounds=3 fuel=4",
    "standoff 0 30%:1 100% hold=yes",
    "standoff 1/3 1/2 2/3",
]


@pytest.mark.parametrize("description", GAMES)
def test_every_choice(description):
    game, random, worths = load(description), Random(0), {}
    strategy = random_strategy(game, random)

    def worth(outcome):
        return worths.setdefault(outcome, Q(random.randint(-9, 9), 9))

    for layer in map(game.layer, game.layers()):
        for seat in range(len(game.players)):
            given = layer, strategy.plans[layer.key], seat, worth
            fast, general = evaluator(*given, once=True), TreeEvaluator(*given)
            assert type(fast) is not TreeEvaluator
            assert fast.appraise() == general.appraise()
            assert [*map(fast.choice, layer.slots(seat))] == [
                *map(general.choice, layer.slots(seat))
            ]


@pytest.mark.parametrize("description", GAMES)
def test_whole_reports_with_repeats(description, monkeypatch):
    game = load(description)
    strategy = random_strategy(game, Random(1))
    fast = verify(game, strategy)
    monkeypatch.setattr(proofs.appraiser, "evaluator", lambda *given, full: TreeEvaluator(*given))
    monkeypatch.setattr("verify.repeats_in_place", lambda _: False)
    general = verify(game, strategy, full=True)
    assert (fast.values, fast.bests) == (general.values, general.bests)


@pytest.mark.parametrize(
    "description", ["equal 8 lives=4", "equal 6 lives=3 repeat=yes reroll=yes"]
)
def test_the_gap_of_a_rounded_strategy_is_an_upper_bound(description):
    strategy = solved(description)
    bound, exact = (verify(strategy.game, strategy, full=full) for full in (False, True))
    assert 0 == exact.slack < bound.slack < Q(1, 10**45)
    assert exact.gap <= bound.gap <= exact.gap + 2 * bound.slack
    for key, values in exact.values.items():
        assert abs(values[0] - bound.values[key][0]) <= bound.slack


def test_calling_a_strategy_rounded_hides_nothing():
    bad = solved("mia lives=2").set("c x0 61", {"call": 1})
    assert verify(bad.game, Strategy(bad.game, bad.plans, rounded=True)).verdict == "exploitable"
