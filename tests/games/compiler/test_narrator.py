"""A user's game reads like a game."""

import pytest

from games import load
from model.errors import MiaError
from solve import solve
from tests.support import EXAMPLES, values, written


@pytest.fixture(params=["listed", "unlisted"])
def either_way(request):
    if request.param == "unlisted":
        request.getfixturevalue("unlisted")


def played(shell, game):
    return " ".join(shell(f"load game {game}; play; {'auto; ' * 12}done").out.split())


def test_pig_names_the_die_the_scores_and_the_winner(either_way, shell):
    out = played(shell, "pig goal=10")
    for words in "You roll a ", "Second rolls a ", "at stake in this turn", "You win.", "You lose.":
        assert words in out
    assert "You see" not in out


def test_advice_in_pig_takes_the_die(either_way, ask):
    found = ask("load game pig goal=20; advise; 2; 3; done")
    assert found["moves"][-1] == {"decision": "first 0 0 0 5", "move": "roll"}


def test_the_named_game_is_the_example(ask):
    example = load(f"python {EXAMPLES}/pig.py goal=12")
    assert values(solve(load("pig goal=12"))) == values(solve(example))
    assert ask("load game pig goal=12; store file a; load file a; verify")["verdict"] == "exact"
    assert ask("load game pig")["game"] == "Pig"


def test_the_parts_of_a_state_name_those_of_a_view(either_way, shell):
    out = played(shell, f"python {EXAMPLES}/pig.py goal=10")
    for words in "Player: 0. Own: 0. Other: ", "Now: stake 0 → ", "You lose.":
        assert words in out


@pytest.mark.parametrize(
    ("hook", "message"),
    [("return 1 // 0", "line 7, in view_in_words.*ZeroDivision"), ("return 7", "return a text")],
)
def test_a_mistake_in_a_games_own_words_is_placed(either_way, hook, message):
    game = written(f"""
class Wordy(Rules):
    def start(self): return 0
    def view(self, s, p): return (s,)
    def step(self, s): return Pay(1, 0) if s else Turn(0, {{"a": 1, "b": 2}})
    def view_in_words(self, view, player): {hook}
""")
    with pytest.raises(MiaError, match=message):
        (game := load(game)).question(game.decision("first 0"))
