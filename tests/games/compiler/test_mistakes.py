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
        ({"pay": "Pay([1, -1])"}, r"each of the 2 players, as in Pay\(0, 0\)"),
        ({"turn": 'Turn(0, ["go"])'}, "a Turn needs moves and where they lead"),
        ({"turn": 'Turn(0, {"go": ["end"]})'}, "unhashable type: 'list'.*use a tuple"),
        ({"turn": 'Deal({["end"]: 1})'}, "line 7.*use a tuple"),
        ({"turn": 'Turn(2, {"go": "end"})'}, "from 0 to 1; 'players' says who plays"),
    ],
)
def test_a_mistake_in_the_general_form(mistake, message):
    with pytest.raises(MiaError, match=message):
        attempt(**mistake)


HANDS = """from games.form import Pay, Turn
from games.hands.form import HandRules, Showdown
class Attempt(HandRules):
    def hands({arguments}): return range(3)
    def opening(self): return "start"
    def public_step(self, state):
        return Turn(0, {{"go": "end"}}) if state == "start" else {end}
"""


@pytest.mark.parametrize(
    ("arguments", "end", "message"),
    [
        ("self", "Pay(1, -1)", r"line 4, in hands\(0\): TypeError"),
        ("self, player", "Showdown(1)", r"line 6, in public_step\('end'\): .*Showdown\(function"),
        ("self, player", "Showdown(lambda a, b: (1, -1))", r"line 6, in public_step.* is a tuple"),
        ("self, player", "Showdown(lambda a, b: a // b)", r"line 7, in public_step.*ZeroDivision"),
        ("self, player", "Pay(0, -1)", "line 6, .*such as a rake, derive from games.form.Rules"),
    ],
)
def test_a_mistake_in_a_game_of_hands_is_placed_in_its_file(arguments, end, message):
    with pytest.raises(MiaError, match=message):
        from_text("python", HANDS.format(arguments=arguments, end=end))


@pytest.mark.parametrize(("start", "outcome"), [("[1, 2]", "0"), ("(1, 2)", "[0, 2]")])
def test_a_list_as_a_state_of_a_game_of_functions(start, outcome):
    text = f"start = lambda: {start}\nmoves = lambda _: ([1], [1])\noutcome = lambda *_: {outcome}"
    with pytest.raises(MiaError, match="use a tuple"):
        from_text("python", text)


def test_a_view_that_forgets_is_printed():
    text = """from games.form import Pay, Rules, Turn
class Forgetful(Rules):
    def start(self): return ()
    def view(self, state, player): return ("turn", len(state))
    def step(self, state):
        return Pay(0, 0) if state[1:] else Turn(0, {move: (*state, move) for move in "ab"})
"""
    with pytest.raises(MiaError, match=r"view\(\) gives only \(turn, 1\)"):
        from_text("python", text)
