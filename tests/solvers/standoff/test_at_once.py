from itertools import product
from random import Random

import pytest

import solvers.numerical.local_search
import solvers.standoff.at_once
import solvers.standoff.expected_payoffs
from games import load
from model.numbers import ONE, Q
from model.value_table import worth_to
from proofs import evaluator
from solve import solve
from solvers.standoff.at_once import pure_equilibria
from tests.support import solved, values
from verify import TOLERANCE, verify


def pure(strategy, key=None):
    layer = strategy.game.layer(key or strategy.game.start)
    found = pure_equilibria(layer, strategy.values, exact=True)
    return [" ".join(move for (move,) in each.plan) for each in found]


def test_known_equilibria():
    assert pure(solved("standoff")) == ["Germany Germany America"]
    assert sorted(pure(solved("standoff 30% 40% 50%"))) == ["B C A", "C A B"]
    assert pure(solved("standoff 5% 10% 15% 20%")) == ["D A D C"]


def test_among_several_the_best_shot_fires_at_the_strongest_it_can():
    strategy = solved("standoff 30% 40% 50%")
    assert strategy.ask("target C") == {"B": 1}
    assert strategy.contested == [strategy.game.start]
    assert not solved("standoff").contested


def test_a_rational_mix_is_exact():
    strategy = solved("standoff 5% 10% 25% 50% 80%")
    assert pure(strategy) == []
    assert [name for name in "ABCDE" if len(strategy.ask(f"target {name}")) > 1] == ["A", "C"]
    assert verify(strategy.game, strategy, full=True).verdict == "exact"


def test_an_irrational_mix_is_rounded():
    strategy = solved("standoff 85%:1 60%:1 55% 50% hold=yes")
    assert strategy.rounded
    assert verify(strategy.game, strategy).verdict == "approximate"


@pytest.mark.slow
def test_the_slow_way_finds_chances_of_very_different_sizes():
    game = load("standoff 99%:0 1% 99%:2 1% hold=yes")
    assert verify(game, solve(game)).gap <= TOLERANCE


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("few_layers", [-1, 10**6], ids=["searched", "all tried"])
def test_random_games_and_no_pure_equilibrium_is_pruned(seed, few_layers, monkeypatch):
    monkeypatch.setattr(solvers.standoff.at_once, "FEW_LAYERS", few_layers)
    random = Random(seed)
    rates = ["0", "100%", "50%", *(f"{random.randint(1, 99)}%" for _ in range(6))]
    shots = ["", "", "", "", ":0", ":1"]
    entries = [random.choice(rates) + random.choice(shots) for _ in range(random.randint(2, 4))]
    game = load(f"standoff {' '.join(entries)} hold={random.choice(['yes', 'no'])}")
    strategy = solve(game)
    assert verify(game, strategy).verdict == ("approximate" if strategy.rounded else "exact")
    layer = game.layer(game.start)

    def stable(profile):
        plan = [{move: ONE} for move in profile]
        books = (
            evaluator(layer, plan, s, worth_to(s, strategy.values)).appraise() for s in layer.actors
        )
        return all(value == best for value, best in books)

    expected = [" ".join(profile) for profile in product(*layer.moves) if stable(profile)]
    assert sorted(pure(strategy)) == sorted(expected)
    if expected and not strategy.rounded:
        assert all(len(mix) == 1 for mix in strategy.plans[game.start])


@pytest.mark.parametrize("players", ["5% 10% 25% 50% 1", "30%:1 48% 49%:2 91% 6%:0 hold=yes"])
def test_the_payoffs_in_arrays_are_the_exact_ones(players):
    game, random = load(f"standoff {players}"), Random(0)
    layer, values = game.layer(game.start), solve(game).values
    weights = [{move: random.randint(1, 9) for move in moves} for moves in layer.moves]
    plan = [{move: Q(w, sum(mix.values())) for move, w in mix.items()} for mix in weights]
    floats = [{move: float(p) for move, p in mix.items()} for mix in plan]
    exact = solvers.standoff.expected_payoffs.volley_payoffs(layer, values, Q).against(plan)
    rough = solvers.standoff.expected_payoffs.volley_payoffs(layer, values, float).against(floats)
    for expected, found in zip(exact, rough, strict=True):
        assert found == {move: pytest.approx([*map(float, x)]) for move, x in expected.items()}


def test_equal_shots_keep_the_first_releases_pick_from_a_range_of_equilibria():
    mix = solved("standoff 30% 80% 40% 40% 20%").ask("target A")
    assert float(mix["C"]) == pytest.approx(0.106054100472, abs=1e-11)


@pytest.mark.parametrize("rates", ["5% 10% 25% 50% 80%", "30% 48% 49% 91% 6% 11%"])
def test_arrays_lead_to_the_same_mixes(rates, monkeypatch):
    game = load(f"standoff {rates}")
    fast = solve(game)
    monkeypatch.setattr(solvers.standoff.expected_payoffs, "FEW_PLAYERS", 8)
    assert any(len(mix) > 1 for plan in fast.plans.values() for mix in plan)
    assert solve(game).plans == fast.plans


@pytest.mark.parametrize(
    ("description", "chance"),
    [
        ("standoff 32% 68% 27% 99%:2 hold=yes", 0.00300361046),
        ("standoff 10% 11%:2 70% 59%:1 hold=yes", 0.04200742089),
        ("standoff 66% 85% 10% 65% 90% 70% 29% 45% hold=yes", 0.05416193283),
    ],
)
def test_the_first_releases_choice_among_equilibria_stands(description, chance):
    assert float(values(solved(description))["A"]) == pytest.approx(chance, abs=1e-11)
