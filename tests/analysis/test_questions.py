from random import Random

import pytest

from analysis.course import reach
from analysis.explain import explain
from analysis.replies import Reply, worst_mistakes
from analysis.simulate import simulate
from analysis.standoff.outcomes import combinations
from analysis.sweep import fairest, sweep
from games import load
from model.layer import Decision
from model.numbers import Q
from model.numerals import percent
from model.words import Words
from tests.support import dice, random_strategy, solved, values
from verify import verify


def with_habit(strategy, name, arguments=""):
    return strategy.follow(strategy.game.habits()[name].read(Words.of(arguments)))


def test_the_fixed_plan_is_held_to_5_in_108():
    strategy = with_habit(solved("maneuvers"), "plan", "1 1 1 1 3")
    assert 1 - verify(strategy.game, strategy).bests[1, 7][1] == Q(5, 108)


def test_the_pact_pays_both_and_each_should_break_it():
    pact = (
        solved("standoff").set("target America", {"China": 1}).set("target Germany", {"China": 1})
    )
    assert [percent(values(pact)[name], 2) for name in ("America", "Germany")] == [
        "34.67%",
        "25.93%",
    ]
    worst = worst_mistakes(pact, verify(pact.game, pact), 5)
    assert [(pact.game.address(each.decision), each.better) for each in worst] == [
        ("target America", "Germany"),
        ("target Germany", "America"),
    ]


def test_outcomes_of_the_default_standoff():
    strategy = solved("standoff")
    found, count = combinations(strategy, strategy.game.layer(strategy.game.start))
    (equilibrium,), (pact,) = [x for x in found if not x.tempted], [x for x in found if x.pact]
    assert len(found) == count == 8
    assert equilibrium.destroyed == {"China": 0, "America": Q(9, 10), "Germany": Q(72, 100)}
    assert equilibrium.wins == values(strategy)
    assert pact.targets == {"China": "Germany", "America": "China", "Germany": "China"}
    assert pact.pact == [*pact.tempted] == ["America", "Germany"]


def test_firing_at_the_strongest_is_not_always_right():
    for description, verdict in ("standoff", "exact"), ("standoff 30% 40% 50%", "exploitable"):
        strategy = with_habit(solved(description), "fires-at-the-strongest")
        assert verify(strategy.game, strategy).verdict == verdict


@pytest.mark.parametrize("description", ["maneuvers rounds=3", "standoff 30%:1 60% 90% hold=yes"])
def test_playing_the_best_reply_earns_the_best_value(description):
    game = load(description)
    strategy = random_strategy(game, Random(1))
    report = verify(game, strategy)
    reply = Reply(strategy, report, solved(description))
    for seat, player in enumerate(game.players):
        own = strategy.follow(
            lambda at, s=seat: game.layer(at.layer).seat(at.slot) == s and reply[at]
        )
        assert values(own)[player] == report.bests[game.start][seat]


def test_the_best_reply_does_not_repeat_a_claim_for_ever():
    game = dice([1, 0], "repeat=yes")
    trusting = with_habit(
        with_habit(random_strategy(game, Random(0)), "never-calls"), "lies-only-when-forced"
    )
    reply = Reply(trusting, verify(game, trusting), trusting)
    assert reply.ask("n v0 v0") == {"v1": 1}


def test_explaining_a_call(ask):
    strategy = solved("mia")
    payoffs, odds, _ = explain(strategy, strategy.game.decision("c x0 61"))
    assert payoffs == {"call": Q(-1, 18), "trust": Q(-1, 18)}
    assert odds.lie == odds.break_even == Q(17, 36)
    payoffs, odds, _ = explain(strategy, strategy.game.decision("c x0 41"))
    assert (payoffs, odds.lie, odds.if_true["call"], odds.if_lie["call"]) == ({}, None, -1, 1)
    assert "never makes" in ask("load game mia; explain c x0 41")["why"][0]


def test_why_burning_three_is_wrong(ask):
    strategy = solved("maneuvers")
    payoffs, _, _ = explain(strategy, Decision((4, 4), 0))
    assert payoffs[3] == Q(6, 11) < payoffs[2]
    assert "never aims at 3" in ask("load game maneuvers; explain missile 4 4")["why"][-1]


def test_reach_counts_the_rounds_that_repeat():
    strategy = solved("standoff")
    reached = reach(strategy)
    assert reached[strategy.game.start] == 1
    assert reached[strategy.game.key("alive=China,Germany")] == Q(9 * 28, 1000) / Q(972, 1000)
    strategy = solved("equal 4 repeat=yes lives=2")
    assert all(0 <= chance <= 1 for chance in reach(strategy).values())


@pytest.mark.parametrize(
    "description",
    [
        "mia",
        "equal 4 players=3",
        "equal 4 lives=2 reroll=yes repeat=yes",
        "maneuvers",
        "standoff",
        "standoff 0.1% 0.2%",
    ],
)
def test_simulation_meets_the_exact_value_of_any_strategy(description):
    strategy = random_strategy(load(description), Random(2))
    games = 200 if "%" in description else 3000
    for player, (mean, margin) in simulate(strategy, games, Random(0)).items():
        assert abs(mean - values(strategy)[player]) <= 2 * margin + Q(1, 1000)


def test_a_game_that_never_ends_can_be_simulated():
    assert simulate(solved("standoff 0 0"), 3, Random(0))["A"].mean == 0


def test_sweeps():
    assert fairest(sweep(load("maneuvers"), "fuel", Q(1), Q(20))).setting == 10
    assert fairest(sweep(load("maneuvers"), "fuel", Q(4), Q(1))).setting == 1
    assert [p.values["first"] for p in sweep(load("equal 9"), "n", Q(2), Q(4))] == [
        Q(5, 8),
        Q(1, 2),
        Q(67, 160),
    ]
    points = sweep(
        load("standoff China=5% America=60% Germany=90%:1"), "Germany", Q(4, 5), Q(9, 10), Q(3, 40)
    )
    assert [point.setting for point in points] == [Q(4, 5), Q(7, 8), Q(9, 10)]
    assert points[-1].values == values(solved("standoff China=5% America=60% Germany=90%:1"))
