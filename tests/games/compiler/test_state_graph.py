"""States and views that Python takes for equal, or that print alike; and games without an end."""

import pytest

from games import load
from games.compiler import state_graph
from model.errors import Illegal, MiaError, TooLarge
from solve import solve
from tests.support import EXAMPLES, from_text, values

PRELUDE = """
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple
from games.form import Deal, Pay, Rules, Turn

class Low(NamedTuple):
    pot: int
class High(NamedTuple):
    pot: int
@dataclass(frozen=True)
class Box:
    content: object
@dataclass(frozen=True, slots=True)
class Slim:
    content: object
Suit, Rank = IntEnum("Suit", "club"), IntEnum("Rank", "ace")
"""
EQUAL = [
    "Low(1), High(1)",
    "(0, (Low(1),)), (0, (High(1),))",
    "frozenset([2, Low(1)]), frozenset([2, High(1)])",
    "Box((Low(1),)), Box((High(1),))",
    "Slim(Low(1)), Slim(High(1))",
    "(1,), (True,)",
    "(Suit.club,), (Rank.ace,)",
    "Low(1), (1,)",
]
PRINTED_ALIKE = [
    "((4,), (5, 6)), ((4, 5), (6,))",
    "1, '1'",
    "((1,),), (1,)",
    "('a,b',), ('a', 'b')",
]


def game_of(text):
    return from_text("python", PRELUDE + text)


@pytest.mark.parametrize("pair", [*EQUAL, "(1,), (Fraction(1),)"])
def test_equal_states_that_play_differently_stay_apart(pair):
    game = game_of(f"""
BAD, GOOD = {pair}
class G(Rules):
    def start(self): return "start"
    def step(self, s):
        if s == "start": return Turn(0, dict(bad=BAD, good=GOOD))
        return Pay(1, -1) if s is GOOD else Pay(-1, 1)
    def view(self, s, p): return ()
""")
    assert values(solve(game))["first"] == 1


@pytest.mark.parametrize("pair", EQUAL)
def test_a_game_of_functions_keeps_them_apart_or_names_both(pair):
    text = f"""
BAD, GOOD = {pair}
def start(): return "start"
def moves(s): return ["bad", "good"], ["wait"]
def outcome(s, move, _):
    if s == "start": return GOOD if move == "good" else BAD
    return 1 if s is GOOD else -1
"""
    try:
        assert values(solve(game_of(text)))["row"] == 1
    except MiaError as error:
        assert "are both called" in str(error)
        assert values(solve(game_of(text + "def label(s): return id(s)")))["row"] == 1


@pytest.mark.parametrize("view", ["(s[0],)", "s[0] if isinstance(s[0], tuple) else s[:1]"])
@pytest.mark.parametrize("pair", EQUAL + PRINTED_ALIKE)
def test_different_views_are_different_decisions(pair, view):
    """Whoever sees which of two things was dealt can name it."""
    game = game_of(f"""
A, B = {pair}
class G(Rules):
    def start(self): return ()
    def step(self, s):
        if not s: return Deal([(A, "a"), (B, "b")])
        if len(s) == 2: return Turn(0, dict(a=(*s, "a"), b=(*s, "b")))
        return Pay(1, -1) if s[1] == s[2] else Pay(-1, 1)
    def view(self, s, p): return ({view}) if s and p == 0 else ()
""")
    strategy = solve(game)
    assert values(strategy)["first"] == 1
    answers = [strategy.ask(game.address(at)) for at in game.addresses.decisions.values()]
    assert answers == [{"a": 1}, {"b": 1}]


def test_a_pot_is_the_same_as_an_int_and_as_a_fraction():
    """The view drops the past, which is only allowed if both ways lead to one state."""
    written = game_of("""
class G(Rules):
    def start(self): return "start"
    def step(self, s):
        if s == "start": return Turn(0, dict(whole=(1,), halves=(Fraction(1, 2) * 2,)))
        return Pay(1, -1) if s == "end" else Turn(0, dict(take="end"))
    def view(self, s, p): return (s,)
""")
    functions = game_of("""
def start(): return "start"
def moves(s): return ["whole", "halves"], ["wait"]
def outcome(s, move, _):
    return s[0] if s != "start" else (1,) if move == "whole" else (Fraction(1),)
""")
    assert written.layers() == functions.layers() == ["start", "1"]


def test_a_player_may_not_forget_their_own_move():
    with pytest.raises(Illegal, match="look alike to first, who saw or did other things"):
        game_of("""
class G(Rules):
    def start(self): return ()
    def step(self, s):
        return Pay(1, -1) if len(s) == 2 else Turn(0, {m: (*s, m) for m in "ab"})
    def view(self, s, p): return (len(s),)
""")


ENDLESS = """
class G(Rules):
    def start(self): return {start}
    def step(self, s): return Pay(1, -1) if s is ... else Turn(0, dict(stop=..., go={onward}))
    def view(self, s, p): return ()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("start", "onward", "cause"),
    [("()", "(*s, 'go')", "a history"), ("0", "s + 1", "a count"), ("'ab'", "s + s", "a history")],
)
def test_a_game_without_an_end_is_refused_early(monkeypatch, start, onward, cause):
    monkeypatch.setattr(state_graph, "LONGEST_PLAY", 10_000)
    with pytest.raises(TooLarge, match=rf"after [\d,]{{2,6}} steps.*never end; if {cause}"):
        game_of(ENDLESS.format(start=start, onward=onward))


def test_a_game_that_is_merely_large_is_not_called_endless(monkeypatch):
    monkeypatch.setattr("model.limits.STATES.most", 500)
    with pytest.raises(TooLarge, match="limited to 500 states"):
        game_of("""
class G(Rules):
    def start(self): return ()
    def step(self, s): return Pay(1, -1) if s[20:] else Turn(0, {m: (*s, m) for m in "ab"})
    def view(self, s, p): return s
""")


@pytest.mark.slow
def test_nor_is_one_whose_long_plays_do_end(monkeypatch):
    monkeypatch.setattr("model.limits.STATES.most", 60_000)
    with pytest.raises(TooLarge, match="limited to 60,000 states"):
        load(f'python "{EXAMPLES / "inspection.py"}" periods=1500 inspections=20').listed()
