"""A game of any size loads, and is only listed when a command needs that."""

import pytest

from games import load
from games.catalogue import read_game
from games.compiler.rulebook import Rulebook
from games.compiler.states import States
from games.live.probe import Probe
from model.errors import MiaError, TooLarge
from model.words import Words
from solve import solve
from tests.support import EXAMPLES, ROOT, values, written
from verify import verify

# Each of two players gets a secret number, and then they name 30 numbers in turn.
HUGE = """
class Huge(Rules):
    def start(self): return ()
    def step(self, s):
        if len(s) < 2: return Deal([(*s, n) for n in range(5)])
        if len(s) == 32: return {pay}
        return Turn(len(s) % 2, {{n: (*s, n) for n in range({moves})}})
    def view(self, s, p): return {view}
"""


def huge(pay="Pay(sum(s) % 2, 1 - sum(s) % 2)", moves="3", view="*s[p : p + 1], *s[2:]"):
    return written(HUGE.format(pay=pay, moves=moves, view=view))


def test_a_huge_game_loads_and_says_who_sees_what(ask):
    loaded = ask(f"load game {huge()}")
    assert loaded["layers"] is None
    assert loaded["read"].startswith("First sees part of the deal and all of second's moves")


@pytest.mark.parametrize("command", ["solve", "get strategy", "exploit", "export csv a.csv"])
def test_what_needs_a_list_is_refused_with_what_still_works(shell, command):
    error = shell(f"load game {huge()}; {command}").err
    assert "limited to 2,500,000 states, and random play suggests" in error
    assert "'solve estimate', 'play'" in error


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"pay": "Pay(1 // (s[0] or s[2] or s[9]), 0)"}, r"line 7, in step.*ZeroDivisionError"),
        ({"pay": "Pay(1) if s[2] == s[3] == 0 else Pay(0, 0)"}, "a payoff for each of the 2"),
        ({"moves": "2 + s[0] % 2", "view": "s[2:]"}, "look alike to .* different moves"),
        ({"view": "[] if s[2:4] == (0, 0) else s[2:]"}, "must return a tuple"),
    ],
)
def test_random_play_finds_mistakes_beyond_the_first_states(mistake, message):
    with pytest.raises(MiaError, match=message):
        load(huge(**mistake))


def test_a_mistake_that_only_comes_up_later_is_placed_too(unlisted, shell):
    game = written("""
import itertools
calls = itertools.count()
class Late(Rules):
    def start(self): return 0
    def view(self, s, p): return (s,)
    def step(self, s):
        assert next(calls) < 3_000, "worn out"
        return Pay(1, 0) if s > 8 else Turn(s % 2, {"a": s + 1, "b": s + 2})
""")
    ran = shell(f"load game {game}; simulate 50")
    assert "Loaded" in ran.out
    assert ran.err.startswith("error: game.py, line 9, in step(")


def test_a_large_game_that_never_ends_is_refused(monkeypatch):
    monkeypatch.setattr("games.compiler.state_graph.LONGEST_PLAY", 20_000)
    game = written("""
class Endless(Rules):
    def start(self): return 0, 0
    def view(self, s, p): return s
    def step(self, s): return Turn(0, {"a": (s[0] + 1, s[1]), "b": (s[0], s[1] + 1)})
""")
    with pytest.raises(TooLarge, match="may never end"):
        load(game)


@pytest.mark.parametrize(
    "description",
    ["treasure.py", "pig.py goal=6", "inspection.py", "maneuvers.py fuel=3", "kuhn_for_three.py"],
)
def test_listing_later_gives_the_same_answer(request, description):
    description = f"python {EXAMPLES}/{description}"
    expected = values(solve(load(description)))
    request.getfixturevalue("unlisted")
    game = load(description)
    assert not game.is_listed
    assert values(strategy := solve(game)) == expected
    assert verify(game, strategy).verdict != "exploitable"


def test_the_shell_lists_a_game_for_a_command_that_needs_it(unlisted, ask):
    load_it = f"load game python {EXAMPLES}/treasure.py"
    assert ask(load_it)["layers"] is None
    assert ask(f"{load_it}; solve estimate; solve; verify")["verdict"] == "exact"
    assert "estimated" not in ask(f"{load_it}; get strategy")
    assert ask(f"{load_it}; solve estimate; solve; undo; action pirate gold")["estimated"]


def test_a_listed_game_that_proves_too_large_still_plays(monkeypatch, ask, shell):
    monkeypatch.setattr("games.compiler.sizing.FEW_STATES", 0)
    monkeypatch.setattr("games.compiler.sizing.MOST_WORK", 0)
    monkeypatch.setattr("model.limits.STATES.most", 100)
    load_it = f"load game python {EXAMPLES}/pig.py goal=8"
    assert ask(f"{load_it}; action first 0 0 0 2")["estimated"]
    assert "limited to 100 states, and this has more" in shell(f"{load_it}; solve").err


def test_the_size_of_a_lopsided_tree_is_guessed_within_half():
    rules = read_game(Words.of(f"python {ROOT}/benchmarks/games/skull.py roses=1")).form
    (states := States(Rulebook(rules))).explore()
    assert 2 / 3 < Probe(Rulebook(rules)).states / len(states.facts) < 3 / 2


@pytest.mark.parametrize(
    ("top", "options", "players"),
    [
        ("players = 2", "players=3", ["first", "second", "third"]),
        ("players = 'Ann,Bo'", "players=Cy,Di,Ed", ["Cy", "Di", "Ed"]),
        ("n = 2; players = property(lambda self: tuple('xyz'[: self.n]))", "n=3", ["x", "y", "z"]),
    ],
)
def test_the_players_may_depend_on_an_option(ask, top, options, players):
    game = written(f"""
class Table(Rules):
    {top}
    def start(self): return 0
    def view(self, s, p): return (s,)
    def step(self, s): return Pay(1, 2, 3) if s else Turn(2, {{"go": 1}})
""")
    assert ask(f"load game {game} {options}; solve")["values"] == dict(zip(players, "123"))
