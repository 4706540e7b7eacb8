"""Habits with a degree, the record, the review, and adapting."""

import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from analysis.learning.adapting import Adapter
from analysis.learning.learner import SLIP, HabitModel
from analysis.learning.observations import courses, observe
from analysis.simulate import dealer_for
from tests.support import slow, solved

CALLED = "62; call; 63; call; 11; call; 65; call; " * 3


@pytest.mark.parametrize(
    ("habit", "address", "mix"),
    [
        ("calls-more 50%", "c x0 61", {"call": "25/38", "trust": "13/38"}),
        ("calls less 1/3", "c x0 61", {"call": "4/19", "trust": "15/19"}),
        ("always-calls 50%", "c x0 61", {"call": "25/38", "trust": "13/38"}),
        ("calls-from 62", "c x0 61", {"trust": "1"}),
        ("calls from 62", "c 41 62", {"call": "1"}),
        ("bluffs-more", "n x0 61", {"61": "3/4", "62": "1/4"}),
        ("bluffs-less 40%", "n x0 43", {"54": "3/5", "43": "2/5"}),
        ("bluffs-high", "n x0 43", {"21": "1"}),
        ("bluffs-by-one-step", "n x0 43", {"51": "1"}),
        (
            "bluffs-more 10% and bluffs-high and never-calls",
            "n x0 61",
            {"61": "9/10", "21": "1/10"},
        ),
    ],
)
def test_habits(ask, habit, address, mix):
    assert ask(f"load game mia; set habit {habit}; action {address}")["distribution"] == mix


def test_habits_of_any_game(ask):
    assert (
        ask("load game kuhn; set habit prefers bet 30%; action first Q")["distribution"]["bet"]
        == "3/10"
    )
    assert ask("load game kuhn; set habit avoids fold; action second J bet")["choice"] == "call"
    blended = ask("load game maneuvers fuel=20; set habit plan 1 1 1 1 3 50%; action missile 1 20")
    assert blended["distribution"] == {"1": "1/2", "2": "1/2"}


def test_the_likelihood_sums_over_hidden_dice():
    strategy = solved("mia")
    game, habits = strategy.game, HabitModel(strategy)
    seen = observe(game, game.opening, (0, game.dice.read("61"), "trust"), player=1)
    assert seen.seen == ("61", "trust")
    assert len(courses(game, seen)) == 21
    equilibrium, honest, *_ = habits.likelihoods(seen, 0, 0)
    made = Fraction(1, 18) / Fraction(19, 36)  # of such claims, 17 in 36 are lies
    blurred = [(1 - SLIP) * chance + SLIP / 21 for chance in (made, 1 / 18)]
    assert equilibrium / honest == pytest.approx(blurred[0] / blurred[1])


@pytest.mark.parametrize("description", ["mia", "kuhn", "equal 4 players=3 lives=2 reroll=yes"])
def test_hidden_dice_cannot_change_an_adapters_moves(description):
    """Every game is also shown to a second adapter with other hidden draws, wherever that fits."""
    equilibrium = solved(description)
    game, habits, random, swaps = equilibrium.game, HabitModel(equilibrium), Random(0), 0
    adapters = Adapter(habits, 1), Adapter(habits, 1)
    dealer = dealer_for(equilibrium.follow(habits.rule("random"), game.players[0]), random)
    for _ in range(25):
        for place, layer, past, onward, _ in dealer.deal():
            if onward and 1 in place.seating:
                seat, twin = place.seat_of(1), past
                for draw in layer.step(()).events:
                    other = (draw, *past[1:])
                    sights = [
                        [layer.sight(p[: at + 1], seat) for at in range(len(p))]
                        for p in (past, other)
                    ]
                    if (
                        other != past
                        and sights[0] == sights[1]
                        and layer.step(other) == layer.step(past)
                    ):
                        twin = other
                swaps += twin != past
                for adapter, course in zip(adapters, (past, twin)):
                    adapter.learner.learn([observe(game, place, course, 1)])
    assert swaps > 3
    assert adapters[0].suspects() == [game.players[0]]
    plans = [dict(each.response().against(equilibrium).of(1).plans) for each in adapters]
    assert plans[0] == plans[1] != dict(equilibrium.plans)


@pytest.mark.parametrize(
    ("game", "habit", "learner", "other"),
    [
        ("mia", "always-calls", "first", "second"),
        slow("mia", "calls-more 25%", "first", "second"),
        slow("mia", "lies-only-when-forced", "second", "first"),
        ("mia", "bluffs-high", "second", "first"),
        ("kuhn", "random", "first", "second"),
    ],
)
def test_learning_takes_most_of_what_a_best_reply_would(ask, game, habit, learner, other):
    before = f"load game {game}; set habit {habit} for={other}"
    result = ask(f"{before}; simulate 300 adapt={learner}")
    possible = ask(f"{before}; exploit")["gains"]
    gain = Fraction(result["expected"][learner]) - Fraction(result["values"][learner])
    assert 0.7 < gain / Fraction(possible[learner]) < 1


@pytest.mark.parametrize("learner", ["first", "second"])
def test_learning_costs_little_against_perfect_play(ask, learner):
    result = ask(f"load game mia; simulate 300 adapt={learner}")
    assert -0.01 < Fraction(result["expected"][learner]) - Fraction(result["values"][learner]) <= 0


def test_the_adviser_starts_perfect_and_says_why_it_departs(ask):
    result = ask(f"load game mia players=Anna,Ben; advise adapt; 43; call; {CALLED} 43; why; done")
    assert [result["moves"][at]["move"] for at in (0, -1)] == ["54", "31"]
    assert "Ben has called 13 of 13 claims" in " ".join(result["transcript"])


@pytest.mark.slow
def test_the_computer_learns_and_the_chronic_bluffer_is_told(ask):
    result = ask(
        f"load game mia; set habit bluffs-high for=first; play adapt; {'auto; ' * 60} done"
    )
    assert "The computer left perfect play" in " ".join(result["transcript"])
    assert "bluffs high" in result["review"][0]
    assert "0.3750" in result["review"][0]


def test_par_is_against_the_play_that_an_adapting_computer_starts_from(ask):
    result = ask(f"load game kuhn; set habit random for=second; play adapt; {'auto; ' * 9} done")
    assert result["games"] > 0
    assert Fraction(result["par"]) == Fraction(-result["games"], 18)


def test_review_and_learned(ask, shell):
    commands = f"load game mia; advise; {CALLED} done"
    result = ask(f"{commands}; review second")
    called = result["frequencies"]["called"]
    assert (result["rounds"], called["times"], called["chances"]) == pytest.approx((12, 12, 12))
    assert called["interval"][0] == pytest.approx(0.7575, abs=1e-4)
    assert [*result["habits"]] == ["always-calls"]
    assert Fraction(result["gives_away"]) > 0.7
    assert result["changes"][0].startswith("Call less")
    assert ask(f"{commands}; review")["habits"] == {}
    assert ask(f"{commands}; set habit learned for=second; action c x0 31")["choice"] == "call"
    assert "Too few" in shell("load game mia; advise; 62; call; done; review second").out
    assert "too few" in shell("load game mia; set habit learned for=second").err


def test_a_log_lasts_and_goes_by_name_and_rules(ask):
    ask(f"load game mia players=Anna,Ben; log l; advise; {CALLED} 62; call; undo; done")
    assert ask("load game mia players=ben,Cem; log l; review Ben")["rounds"] == 12
    assert ask("load game mia players=ben,Cem; log l; review Cem")["rounds"] == 0
    other = ask("load game equal 21 players=Anna,Ben; log l")
    assert (other["rounds"], other["other"]) == (0, 12)
    assert (
        ask("load game mia players=Cem,Ben; log l; advise adapt; 43; done")["moves"][0]["move"]
        == "31"
    )


def test_a_cut_line_is_reported_and_the_rest_kept(ask, shell):
    ask(f"load game mia; log l; advise; {CALLED} done")
    Path("l").write_bytes(Path("l").read_bytes()[:-20])
    assert "line 13" in ask("load game mia; log l")["notes"][0]
    assert ask("load game mia; log l; advise; 62; call; done; log l")["rounds"] == 12
    assert "no record of play" in shell("load game mia; store file s; log s").err
    assert "open log" in shell("load game mia; log l; export csv l").err


def test_a_record_holds_nothing_that_stayed_hidden(ask):
    ask(f"load game kuhn; log l; play second; {'auto; ' * 30} done")
    rounds = [
        json.loads(line)["layers"][0]["seen"] for line in Path("l").read_text().splitlines()[1:]
    ]
    assert len(rounds) == 30
    assert {("fold" in seen, len({*seen} & {*"JQK"})) for seen in rounds} == {(True, 1), (False, 2)}
