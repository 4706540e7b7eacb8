"""What `explain` says is hidden."""

import json
import sys
from fractions import Fraction
from itertools import count
from pathlib import Path

import pytest

from tests.support import EXAMPLES


def test_the_other_die_may_show_what_mine_does(ask):
    found = ask("load game liars-dice sides=3; explain first 2")["beliefs"]
    assert found == {f"second has {face}": "1/3" for face in (1, 2, 3)}


def test_a_sure_guess_names_the_secret_and_not_the_public_moves(ask):
    told = "set first 1 1x1=1; set first 2 1x2=1; set first 3 1x3=1"
    found = ask(f"load game liars-dice sides=3; {told}; explain second 2 1x2")["beliefs"]
    assert found == {"first has 2": "1"}


def test_the_same_secrets_in_another_order_are_another_possibility(ask):
    Path("t.efg").write_text("""EFG 2 R "" { "A" }
        c "" 1 "" { "x" 1/4 "y" 3/4 } 0
        c "" 2 "" { "y" 1 } 0  p "" 1 1 "" { "go" } 0  t "" 0
        c "" 3 "" { "x" 1 } 0  p "" 1 1 0  t "" 0""")
    assert ask("load game tree t.efg; explain A 1")["beliefs"] == {"y, x": "3/4", "x, y": "1/4"}


@pytest.mark.parametrize(
    "game",
    ["liars-dice sides=2 dice=2:1", "leduc ranks=2 raises=1", f'tree "{EXAMPLES}/bluff.efg"'],
)
def test_beliefs_sum_to_1(ask, shell, game):
    addresses = ask(f"load game {game}; get strategy")["decisions"]
    _, out, _ = shell(f"load game {game}; explain " + "; explain ".join(addresses), as_json=True)
    found = [each["beliefs"] for each in map(json.loads, out.splitlines()) if "beliefs" in each]
    assert {sum(map(Fraction, each.values())) for each in found} == {1}


def test_the_work_in_a_deep_tree_grows_with_its_depth_and_no_faster(shell):
    def calls(depth):
        turns = (
            f'p "" {at % 2 + 1} {at + 1} "" {{ "take" "pass" }} 0 t "" 0' for at in range(depth)
        )
        Path("t.efg").write_text(f'EFG 2 R "" {{ "A" "B" }} {" ".join(turns)} t "" 0')
        counter = count()

        def trace(*_):
            next(counter)
            return trace

        sys.settrace(trace)  # counts the lines that are run
        try:
            ran = shell(f"load game tree t.efg; action B {depth}; action A 1; explain B {depth}")
        finally:
            sys.settrace(None)
        assert ran.status == 0
        return next(counter)

    calls(2)  # imports what is needed
    assert calls(600) < 3.2 * calls(200)
