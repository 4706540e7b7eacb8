"""What a first attempt at a game in Python gets wrong, and what its author is told."""

import pytest

from model.errors import MiaError
from tests.support import from_text

RULES = """from games.form import Deal, Pay, Rules, Turn
class Attempt(Rules):
    {top}
    def start(self): return "start"
    def view(self, state, player): return (state,)
    def step(self, state):
        return {turn} if state == "start" else {pay}
"""


def attempt(top="", turn='Turn(0, {"go": "end"})', pay="Pay(1, -1)"):
    return from_text("python", RULES.format(top=top, turn=turn, pay=pay))


def test_players_may_be_numbers():
    assert attempt("players = 1, 2").players == ["1", "2"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"top": 'players = "", "b"'}, "a player has no name"),
    ],
)
def test_a_mistake_in_the_general_form(mistake, message):
    with pytest.raises(MiaError, match=message):
        attempt(**mistake)
