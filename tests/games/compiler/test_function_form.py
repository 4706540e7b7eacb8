import pytest

from games import load
from model.errors import MiaError
from model.numbers import Q
from solve import solve
from tests.support import EXAMPLES, from_text, values
from verify import verify

INSPECTION = f'python "{EXAMPLES / "inspection.py"}"'
TEMPLATE = """from fractions import Fraction
def start(): return (0,)
def moves(state): return ["a", "b"], ["c"]
def outcome(state, first, second):
    return {}
"""


def test_the_inspection_game():
    game = load(INSPECTION)
    assert values(solve(game)) == {"inspector": Q(-3, 8), "violator": Q(3, 8)}
    assert verify(game, solve(game)).verdict == "exact"
    assert values(solve(load(f"{INSPECTION} PERIODS=2 inspections=1")))["inspector"] == Q(-1, 3)


def test_lotteries_and_a_constant_sum():
    text = TEMPLATE.format('[(1, "1/4"), (1, Fraction(1, 4)), (0, "50%")] if first == "a" else 0')
    assert values(solve(from_text("python", text + "total = 1"))) == {
        "row": Q(1, 2),
        "column": Q(1, 2),
    }


def test_a_deep_game_needs_no_recursion():
    game = from_text("python", TEMPLATE.format("(state[0] + 1,) if state[0] < 3000 else 1"))
    assert values(solve(game))["row"] == 1


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ("1 // 0", r"line 5, in outcome\(\(0,\), '.', 'c'\): ZeroDivisionError"),
        ("0.5", "line 4, in outcome.*float"),
        ("{1: 0.5, 0: 0.5}", "float"),
        ("{1: Fraction(1, 2)}", "in outcome.*sum to '1/2'"),
        ("(state[0] + 1,)", "steps, so it may never end"),
        ("None", "nothing is returned"),
        ("1 if state == '0' else '0'", r"\(0,\) and '0' are both called"),
        ("__import__('sys').exit(3)", "line 5.*SystemExit"),
        ("(", "line 5: SyntaxError"),
    ],
)
def test_mistakes_are_reported_with_their_place(result, cause):
    with pytest.raises(MiaError, match=cause):
        from_text("python", TEMPLATE.format(result))


def test_unknown_options_and_missing_functions():
    with pytest.raises(MiaError, match="did you mean 'periods='"):
        load(f"{INSPECTION} period=3")
    with pytest.raises(MiaError, match="no function start"):
        from_text("python", "")


def test_a_game_that_never_ends_has_rules():
    assert "Their payoffs sum to 0" in from_text("python", TEMPLATE.format("state")).rules()[0]
