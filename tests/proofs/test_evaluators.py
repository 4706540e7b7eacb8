"""The fast paths agree with the general proof, and that with plain enumeration."""

from itertools import product
from math import prod
from random import Random

import pytest

import proofs.appraiser
from games import load
from games.matrix.layer import PayoffTable
from model.layer import uniform
from model.numbers import Q
from model.strategy import Strategy
from model.value_table import worth_to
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
    monkeypatch.setattr("games.standoff.volley.Volley.repeats_in_place", False)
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


@pytest.mark.parametrize("seed", range(20))
def test_a_tables_averages_are_those_of_trying_every_cell(seed):
    random = Random(seed)
    moves = [list("abc"[: random.randint(1, 3)]) for _ in range(random.randint(1, 3))]
    cells = range(prod(map(len, moves)))
    payoffs = [[Q(random.randint(-9, 9), random.randint(1, 6)) for _ in cells] for _ in moves]
    table = PayoffTable(moves, payoffs)
    plan = [uniform(random.sample(side, random.randint(1, len(side)))) for side in moves]
    for seat, whose in product(table.actors, repeat=2):
        given = table, plan, seat, worth_to(whose, {})
        assert evaluator(*given).choice(seat) == TreeEvaluator(*given).choice(seat)


@pytest.mark.parametrize("seed", range(30))
def test_a_random_standoff_is_appraised_as_by_its_plain_rules(seed):
    random = Random(seed)
    rates, shots = ["0", "1", "1/2", "3/10", "7/9"], ["", "", ":0", ":1", ":2"]
    players = [random.choice(rates) + random.choice(shots) for _ in range(random.randint(2, 4))]
    game = load(f"standoff {' '.join(players)} hold={random.choice(['yes', 'no'])}")
    strategy = random_strategy(game, random)
    fast, plain = (verify(game, strategy, full=full) for full in (False, True))
    assert (fast.values, fast.bests) == (plain.values, plain.bests)
