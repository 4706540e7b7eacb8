from random import Random

import pytest

import solve as solving
from games import load
from model.numbers import Q
from solve import solve
from solvers.mia import large_table
from tests.support import dice, random_weights
from verify import verify

WITHIN = Q(1, 10**9)
OPENERS = "loser", "winner", "next"


@pytest.fixture(autouse=True)
def every_table_is_large(monkeypatch):
    monkeypatch.setattr(solving, "LEAST_IN_FLOATS", 0)


def assert_floats_find_the_same_equilibrium(game):
    rough, exact = solving.in_floats(game, WITHIN), solve(game)
    assert verify(game, rough).gap < 1e-11
    for key in game.layers():
        assert [*map(float, rough.values[key])] == pytest.approx(exact.values[key], abs=1e-11)


@pytest.mark.parametrize("rules", ["players=3 lives=3", "players=4 lives=2 opener=winner"])
def test_floats_find_the_equilibrium_that_fractions_do(rules):
    assert_floats_find_the_same_equilibrium(load(f"mia {rules}"))


@pytest.mark.parametrize("seed", range(40))
def test_random_dice_and_rules(seed):
    random = Random(seed)
    weights = [weight + 1 for weight in random_weights(random, 6)]
    rules = [f"players={random.randint(3, 4)}", f"lives={random.randint(1, 3)}"]
    rules += [f"caught={random.randint(1, 2)}", f"opener={random.choice(OPENERS)}"]
    game = dice(weights, *rules)
    assert verify(game, solving.in_floats(game, WITHIN)).gap < 1e-11


def test_a_layer_with_odd_stakes_is_pivoted(monkeypatch):
    met, pivoted = [], large_table.pivoted
    monkeypatch.setattr(large_table, "pivoted", lambda *given: met.append(1) or pivoted(*given))
    assert_floats_find_the_same_equilibrium(load("equal 5 players=4 lives=3 opener=next"))
    assert met


@pytest.mark.parametrize("rule", ["repeat=once", "reroll=yes", "ending=first-out", "players=2"])
def test_other_rules_are_left_to_fractions(rule):
    game = load(f"equal 4 lives=2 {rule}" + ("" if "players" in rule else " players=3"))
    assert solving.in_floats(game, WITHIN) is None


def test_a_gap_that_floats_cannot_keep_to_is_left_to_fractions():
    game = load("equal 4 players=3 lives=2")
    assert verify(game, solve(game, within="1e-15")).verdict == "exact"
    assert verify(game, solve(game, within="1e-6")).verdict == "bounded"


def test_plans_that_give_away_too_much_are_dropped(monkeypatch):
    monkeypatch.setattr(
        large_table, "in_parts", lambda x: (x.round(2) * 10**12).round().astype(int)
    )
    game = load("equal 4 players=3 lives=2")
    assert verify(game, solve(game, within="1e-6")).verdict == "exact"
