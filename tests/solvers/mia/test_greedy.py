from random import Random

import pytest

from mia import X0, Position, State
from solve import solve, walk
from solvers.mia.greedy import Walk
from tests.support import dice, mia_value, random_weights, solved, values
from verify import verify


def random_game(seed):
    random = Random(seed)
    return dice(random_weights(random, 14), f"wrong-call={random.choice([1, 2, 2, 5, 40])}")


@pytest.mark.parametrize("seed", range(80))
def test_random_dice_against_the_verifier_the_general_solver_and_scipy(seed):
    game = random_game(seed)
    strategy = solve(game)
    assert verify(game, strategy, full=True).verdict == "exact"
    assert dict(strategy.values) == walk(game).values
    if seed < 20:
        assert values(strategy)["first"] == pytest.approx(mia_value(game.dice.weights, game.house))


@pytest.mark.parametrize("seed", range(80))
def test_plans_are_sparse_natural_and_the_same_when_unwritten(seed):
    game = random_game(seed)
    strategy, n = solve(game), game.dice.size
    state, lazy = State(game, strategy), Walk(game.round(None))
    for key in game.layers():
        plan = strategy.plans[key]
        assert sum(map(len, plan[:n])) <= 2 * n
        assert list(lazy.unwritten_plan(key)) == plan
        for claim in range(key.previous + 1, n):
            if not game.dice.below[claim]:
                assert state.pc_nn(key.previous, claim) == 0
            if claim > lazy.threshold:
                assert state.pn_nd(key.previous, claim) == {claim: 1}


def test_the_threshold_of_mia_is_52():
    game = solved("mia").game
    assert game.dice.name(Walk(game.round(None)).threshold) == "52"


def test_unwritten_layers_of_a_larger_game():
    strategy = solved("equal 300")
    lazy = Walk(strategy.game.round(None))
    for previous in X0, 110, 150, 290:
        assert list(lazy.unwritten_plan(Position(previous))) == strategy.plans[Position(previous)]
