"""What the shell says about an answer is as true as the answer."""

from pathlib import Path

import pytest


def tree(*nodes, players='"one" "two"'):
    Path("game.efg").write_text(f'EFG 2 R "" {{ {players} }} ""\n' + "\n".join(nodes))
    return "load game tree game.efg"


def python(text, options=""):
    Path("game.py").write_text("from fractions import Fraction\nfrom games.form import *\n" + text)
    return f"load game python game.py {options}"


def said(shell, commands):
    """The screen, with its lines joined."""
    _, out, err = shell(commands)
    assert err == ""
    return " ".join(out.split())


def centipede():
    pots = [(1, 0), (0, 2), (3, 1), (2, 4)]
    legs = (
        f'p "" {at % 2 + 1} {at // 2 + 1} "n{at + 1}" {{ "take" "pass" }} 0 '
        f't "" {at + 1} "" {{ {a} {b} }}'
        for at, (a, b) in enumerate(pots)
    )
    return tree(*legs, 't "" 5 "" { 5 3 }')


@pytest.mark.parametrize("whose", ["", "reply"])
def test_off_the_path_later_play_follows_the_strategy(shell, whose):
    text = said(shell, f"{centipede()}; set two n2 pass=1; explain {whose} two n2 exact")
    take, passing = ("take 1 2", "pass 0 1") if whose else ("take 0 2", "pass 1 1")
    assert take in text and passing in text
    assert "take would be best." in text and "hidden" not in text
    assert ("empty threat" in text) == (not whose)


def test_an_empty_threat_is_shown_under_the_belief_that_random_play_gives(ask):
    game = tree(
        'p "" 1 1 "a" { "out" "left" "right" } 0 t "" 1 "" { 1 0 }',
        'p "" 2 1 "b" { "fight" "share" } 0 t "" 2 "" { 0 0 } t "" 3 "" { 2 1 }',
        'p "" 2 1 0 t "" 4 "" { 0 0 } t "" 5 "" { 2 3 }',
    )
    found = ask(f"{game}; set one a out=1; set two b fight=1; explain two b")
    assert found["beliefs"] == {"one played left": "1/2", "one played right": "1/2"}
    assert "share would be best" in found["why"][0] and "empty threat" in found["why"][0]


ULTIMATUM = """
class Ultimatum(Rules):
    players, pie = ("A", "B"), 2
    def start(self): return ()
    def step(self, said):
        if len(said) == 2:
            return Pay(self.pie - said[0], said[0]) if said[1] == "yes" else Pay(0, 0)
        moves = ("yes", "no") if said else range(self.pie + 1)
        return Turn(len(said), {move: (*said, move) for move in moves})
    def view(self, said, player): return said
"""


def test_a_tie_is_called_one_and_the_other_equilibrium_is_named(shell):
    text = said(shell, f"{python(ULTIMATUM)}; explain layer")
    assert "yes pays 0, no pays 0: yes and no tie, and this equilibrium takes yes." in text
    assert "'A' plays 1: another subgame perfect equilibrium, worth (1, 1)." in text
    assert text.count("tie,") == 1


def test_the_working_of_a_matrix_finds_what_only_a_mix_dominates(ask):
    """B goes first; then R does worse than L, and then M worse than T."""
    table = "L R; T (3,1) (0,0); M (0,1) (3,0); B (1,0) (1,9)"
    working = ask(f'load game matrix payoffs="{table}"; explain layer')["working"]
    assert working[1:4] == [
        "For row, 1/2 T + 1/2 M beats B.",
        "For column, L beats R.",
        "For row, T beats M.",
    ]


def test_a_move_that_one_equilibrium_leaves_out_is_not_called_worthless(shell):
    text = said(shell, "load game matrix docs/examples/battle.csv; get balance")
    assert "Against this strategy, never worth using" in text and "Another equilibrium" in text
    assert "lasts 1 turn on" in text and "never worth it" not in text


def test_the_working_of_a_small_table_has_its_figure(shell):
    said(shell, "load game matrix docs/examples/battle.csv; explain layer to=a.svg")
    assert "best replies" in Path("a.svg").read_text()
