"""Answers that are only near an equilibrium."""

from pathlib import Path
from random import Random

import pytest

from model.numbers import Q
from solve import solve
from solvers.numerical.regret_matching import RegretMatching
from tests.support import from_text, values
from tests.test_credibility import random_tree
from verify import verify

KUHN_FOR_THREE = """from itertools import permutations
from games.form import Deal, Pay, Rules, Turn
class Three(Rules):
    players = "A", "B", "C"
    def start(self): return (), ()
    def step(self, state):
        cards, moves = state
        if not cards: return Deal([(deal, ()) for deal in permutations(range(4), 3)])
        if len(moves) < 3 + (moves.index("bet") if "bet" in moves else 0):
            options = ("call", "fold") if "bet" in moves else ("check", "bet")
            return Turn(len(moves) % 3, {move: (cards, (*moves, move)) for move in options})
        stakes = [1 + ("bet" in moves[seat::3] or "call" in moves[seat::3]) for seat in range(3)]
        winner = max(range(3), key=lambda seat: (stakes[seat], cards[seat]))
        return Pay(*(sum(stakes) * (seat == winner) - stakes[seat] for seat in range(3)))
    def view(self, state, player): return (*state[0][player : player + 1], *state[1])
"""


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
