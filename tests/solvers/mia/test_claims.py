from random import Random

import pytest

from analysis.replies import shortfall, weigh_all
from games import load
from model.value_table import worth_to
from solve import solve
from solvers.mia.bids import Bid
from solvers.mia.claims import answer
from solvers.mia.complementarity import solve_by_pivoting
from tests.support import claim_value, dice, mia_value, random_rules, random_weights, solved, values
from verify import TOLERANCE, verify


@pytest.mark.parametrize("seed", range(250))
def test_random_house_rules(seed):
    random = Random(seed)
    game = dice(random_weights(random, 5), *random_rules(random))
    strategy, rules = solve(game), game.house
    report = verify(game, strategy)
    assert report.verdict == ("approximate" if strategy.rounded else "exact")
    assert report.values == dict(strategy.values)
    if rules.players == 2 and not rules.repeat and (rules.lives or 1) < 3:
        expected = mia_value(game.dice.weights, rules)
        assert values(strategy)["first"] == pytest.approx(expected, abs=1e-7)
    for key in game.layers():  # also after rolls that never happen, which no gap would show
        for mix, choice in zip(strategy.plans[key], weigh_all(strategy, report.values, key)):
            assert not choice.payoffs or shortfall(mix, choice.payoffs) <= TOLERANCE


@pytest.mark.parametrize("rules", ["", "reroll=yes caught=2", "lives=2 opener=winner"])
def test_each_repeating_layer_is_a_fixed_point_of_scipys_lp(rules):
    strategy = solved(f"equal 5 repeat=yes {rules}")
    game, worth = strategy.game, worth_to(0, strategy.values)
    for layer in map(game.layer, game.layers()):
        stakes = [layer.stakes(layer.round.bid(claim), worth) for claim in range(5)]
        trusted, true, false = ([float(x) for x in part] for part in zip(*stakes))
        value = claim_value([0.2] * 5, layer.lowest, trusted, true, false, game.house.reroll)
        assert strategy.values[layer.key][0] == pytest.approx(value, abs=1e-7)


@pytest.mark.parametrize(
    ("weights", "rules"),
    [
        ([1, 1, 0], "give-up=3 caught=3 repeat=yes reroll=yes lives=2"),  # no optimum, only a limit
        ([1, 7, 0], "repeat=yes reroll=yes lives=3 opener=winner"),
        ([1, 0], "repeat=yes lives=3"),  # nobody has to lie, ever
        (
            [2, 3],
            "give-up=3 wrong-call=7 caught=7 lives=3",
        ),  # losing a life can be better than taking one
    ],
)
def test_degenerate_matches(weights, rules):
    game = dice(weights, *rules.split())
    assert verify(game, solve(game), full=True).gap <= TOLERANCE


@pytest.mark.parametrize("description", ["equal 4", "equal 3 reroll=yes", "equal 4 players=3"])
def test_pivoting_finds_an_equilibrium_too(description):
    strategy = solved(description)
    game = strategy.game
    layer = game.layer(game.start)
    bids = [Bid(layer, bid, strategy.values) for bid in layer.bids]
    rows, calls = solve_by_pivoting(layer, bids)
    plan = [*map(rows.get, layer.rolls), *map(answer, reversed(calls))]
    changed = strategy.replace({(game.start, slot): mix for slot, mix in enumerate(plan)})
    assert verify(game, changed).verdict == "exact"


@pytest.mark.parametrize("players", range(3, 9))
def test_every_seat_of_a_circle(players):
    game = load(f"mia players={players}")
    report = verify(game, solve(game))
    assert (report.verdict, len(report.gains), sum(report.values[game.start])) == (
        "exact",
        players,
        0,
    )
