"""Loops without a constant sum, and what is said when no equilibrium is found."""

from pathlib import Path
from random import Random

import pytest

from benchmarks.random_loops import random_loop
from model.numbers import Q
from solve import solve
from tests.support import from_text, values
from verify import verify

POTATO_IN_TURNS = """from games.form import *
class Potato(Rules):
    def start(self): return 0, "holds"
    def step(self, state):
        who, does = state
        if does == "holds": return Turn(who, {move: (who, move) for move in ("keep", "send")})
        if does == "next": return Deal({(who, "holds"): 3, (who, "over"): 1})
        pays = {(0, "keep"): (1, 0), (0, "send"): (0, 3), (1, "keep"): (3, 1)}.get(state, (0, 0))
        return Pay(*pays, then=None if does == "over" else (who ^ (does == "send"), "next"))
    def view(self, state, player): return state
"""
POTATO_AT_ONCE = """from games.form import Pay
def start(): return (0,)
def moves(state): return [["keep", "send"] if who in state else ["wait"] for who in (0, 1)]
def outcome(state, *moves):
    (who,), sends = state, "send" in moves
    pays = [[(1, 0), (0, 3)], [(3, 1), (0, 0)]][who][sends]
    return [(Pay(*pays, then=(who ^ sends,)), "3/4"), (Pay(*pays), "1/4")]
"""
GAMBLERS = """from fractions import Fraction
from games.form import *
BEATS = {(0, 1): Fraction(7, 10), (1, 2): Fraction(3, 5), (2, 0): Fraction(4, 5)}
class Gamblers(Rules):
    players = "A", "B", "C"
    def start(self): return (3, 3, 3), ()
    def step(self, state):
        coins, pair = state
        left = [who for who in range(3) if coins[who]]
        if len(left) == 1: return Pay(*map(int, map(bool, coins)))
        if not pair: return Deal((coins, (who,)) for who in left)
        onward = {rival: (coins, (*pair, rival)) for rival in left if rival not in pair}
        if len(pair) == 1: return Turn(*pair, onward)
        a, b = pair if pair in BEATS else pair[::-1]
        after = lambda n: (tuple(c + n * ((i == a) - (i == b)) for i, c in enumerate(coins)), ())
        return Deal({after(1): BEATS[a, b], after(-1): 1 - BEATS[a, b]})
    def view(self, state, player): return state
"""


@pytest.mark.parametrize("text", [POTATO_IN_TURNS, POTATO_AT_ONCE])
def test_a_game_in_turns_that_has_only_a_mixed_equilibrium(text):
    """After Zinkevich, Greenwald and Littman (2005)."""
    strategy = solve(game := from_text("python", text))
    assert [*values(strategy).values()] == [4, Q(16, 3)]
    mixes = [mix for plan in strategy.plans.values() for mix in plan if "send" in mix]
    assert {mix["send"] for mix in mixes} == {Q(2, 3), Q(5, 12)}
    assert verify(game, strategy).verdict == "exact"


@pytest.mark.slow
def test_three_gamblers_who_mix_at_two_of_many_decisions():
    strategy = solve(game := from_text("python", GAMBLERS))
    assert [*values(strategy).values()] == pytest.approx([0.1720, 0.3012, 0.5268], abs=1e-4)
    assert verify(game, strategy).verdict == "exact"


@pytest.mark.parametrize("seed", [9, 13, 20, 24, 33, 36, 38, 39, 53])
def test_equilibria_that_the_values_do_not_settle_on(seed):
    game = from_text("python", random_loop(Random(seed), "at once", constant_sum=False))
    assert verify(game, solve(game)).gap < Q(1, 10**20)


@pytest.fixture
def unsolved(monkeypatch):
    """A game whose first candidate is far from an equilibrium, and a solver that has no other."""
    monkeypatch.setattr("solvers.loops.general.SHARES", ())
    monkeypatch.setattr("solvers.loops.search.MOST_LEAVES", 0)
    Path("game.py").write_text(POTATO_AT_ONCE + 'options = {"n": 1}')
    return "load game python game.py"


def test_a_failure_is_called_one(unsolved, ask, shell):
    out = shell(f"{unsolved}; solve; get value").out
    assert "Not solved" in out and out.count("No equilibrium was found") == 2
    assert "near an equilibrium" not in out and "Rounded" not in out
    for then in "", "store file a; load file a;":
        found = ask(f"{unsolved}; solve; {then} verify")
        assert found["verdict"] == "exploitable" and "within" not in found
    assert Q(ask(f"{unsolved}; solve")["missed"]) == Q(found["gap"])
    assert ask(f"{unsolved}; solve within=0.001; verify")["verdict"] == "exploitable"
    assert "no equilibrium was found" in shell(f"{unsolved}; sweep n 1 2").err


def test_unless_that_much_was_asked_for(unsolved, ask):
    assert ask(f"{unsolved}; solve within=100; verify")["verdict"] == "bounded"


def test_an_answer_that_is_only_near_says_so(unsolved, monkeypatch, ask, shell):
    monkeypatch.setattr("solvers.loops.general.NONE_AT_ALL", Q(1, 10**4))
    commands = "load game mia players=3 repeat=yes; solve; store file a; load file a; verify"
    found = ask(commands)
    assert found["verdict"] == "bounded" and 0 < Q(found["gap"]) <= Q(found["within"]) < Q(1, 100)
    status, out, _ = shell(commands)
    assert status == 0 and "exact" not in out.lower()
    assert ask("load file a; set habit random; verify")["verdict"] == "exploitable"
