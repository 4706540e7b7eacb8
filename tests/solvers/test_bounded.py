"""Answers that are only near an equilibrium."""

from itertools import count
from pathlib import Path
from random import Random

import pytest

from games import load
from model.numbers import Q
from solve import solve
from solvers.numerical.regret_matching import RegretMatching
from tests.support import ROOT, from_text, values
from tests.test_credibility import random_tree
from verify import verify

KUHN_FOR_THREE = (Path(__file__).parents[2] / "docs/examples/kuhn_for_three.py").read_text()


def test_kuhn_poker_for_three():
    strategy = solve(from_text("python", KUHN_FOR_THREE))
    assert verify(strategy.game, strategy).gap < Q(1, 10**4)
    assert values(strategy)["B"] == pytest.approx(-1 / 48, abs=1e-3)


def test_a_tolerance_is_met_and_kept(ask, shell):
    Path("k.py").write_text(KUHN_FOR_THREE)
    commands = (
        "load game python k.py; solve within=1%; store file a; load file a; export csv b; verify"
    )
    found = ask(commands)
    assert (found["verdict"], found["within"]) == ("bounded", "1/100")
    assert 0 < Q(found["gap"]) <= Q(1, 100)
    assert "exact" not in shell(commands).out.lower() + Path("b").read_text()


def test_a_missed_tolerance_says_what_was_reached(shell, monkeypatch):
    monkeypatch.setattr("solvers.numerical.bounded.MOST_WORK", 0)
    monkeypatch.setattr("solvers.numerical.bounded.SIMPLE", ())
    Path("k.py").write_text(KUHN_FOR_THREE)
    status, out, _ = shell("load game python k.py; solve within=1e-18; verify")
    assert status == 0 and "was not reached" in out


def test_ctrl_c_keeps_the_best_so_far(monkeypatch):
    looks = RegretMatching.looks

    def interrupted(self):
        yield next(looks(self))
        raise KeyboardInterrupt

    monkeypatch.setattr(RegretMatching, "looks", interrupted)
    strategy = solve(from_text("python", KUHN_FOR_THREE))
    assert verify(strategy.game, strategy).verdict == "bounded"


def test_random_trees():
    random = Random(5)
    for _ in range(12):
        game = random_tree(random, 3)
        assert verify(game, solve(game, within="0.006")).gap <= Q(6, 1000)


def test_a_clear_support_is_polished_to_an_exact_answer(monkeypatch):
    monkeypatch.setattr("solvers.numerical.bounded.SIMPLE", ())
    strategy = solve(from_text("python", KUHN_FOR_THREE))
    assert verify(strategy.game, strategy).verdict == "exact"
    assert values(strategy)["B"] == Q(-1, 48)


def test_an_irrational_equilibrium_is_polished_to_twenty_places(monkeypatch):
    """Nau, Gomez Canovas and Hansen (2004) give this game's only equilibrium."""
    monkeypatch.setattr("model.limits.CELLS_SEARCHED.most", 0)
    cells = iter(["3 0 2", "1 0 0", "0 2 0", "0 1 0", "0 1 0", "0 3 0", "1 0 0", "2 0 3"])

    def below(seat):
        if seat == 4:
            return f't "" {next(numbers)} "" {{ {next(cells)} }}\n'
        return f'p "" {seat} 1 "" {{ "a" "b" }} 0\n' + below(seat + 1) + below(seat + 1)

    numbers = count(1)
    strategy = solve(from_text("tree", 'EFG 2 R "" { "A" "B" "C" }\n' + below(1)))
    assert verify(strategy.game, strategy).verdict == "approximate"
    assert float(strategy.plans["start"][0]["a"]) == pytest.approx((53 - 601**0.5) / 46, abs=1e-14)


def test_a_standoff_is_answered_though_the_search_fails(monkeypatch):
    monkeypatch.setattr("solvers.standoff.at_once.mixed_equilibria", lambda *_: iter(()))
    monkeypatch.setattr("solvers.standoff.at_once.pure_equilibria", lambda *_: iter(()))
    report = verify(game := load("standoff 30% 60% 90%"), solve(game))
    assert report.verdict != "exploitable" and report.gap < Q(1, 100)


@pytest.mark.slow
def test_a_program_that_floats_cannot_steer_is_given_up(monkeypatch):
    monkeypatch.setattr("algebra.simplex.MOST_WORK", 100_000)
    kuhn = ROOT / "tests/released/745f937/kuhn.py"  # in the general form
    report = verify(game := load(f'python "{kuhn}" cards=30 bet=1e-15'), solve(game))
    assert report.verdict == "bounded" and report.gap < Q(1, 10**4)


def test_so_is_a_standoff_in_turns(monkeypatch):
    for search in "checked", "mixed_equilibria":
        monkeypatch.setattr(f"solvers.standoff.in_turns.{search}", lambda *_: iter(()))
    game = load("standoff 1/3 2/3 1 turns=yes hold=yes")
    report = verify(game, solve(game))
    assert report.verdict != "exploitable"
    assert abs(report.values[game.start][0] - Q(25, 63)) < Q(1, 100)
