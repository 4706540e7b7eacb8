"""What people type before they have read the manual."""

from pathlib import Path

import pytest

from games import load
from games.catalogue import CATALOGUE
from model.numbers import Q
from solve import solve
from tests.support import values

TABLE = "load game mia players=Me,Ben,Cem,Dan lives=1"


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("mia", "reroll="),
        ("meiern", "reroll="),
        ("pass", "reroll="),
        ("fuel", "load game maneuvers"),
        ("python", "games.form.Rules"),
        ("matrix", "get matrix"),
        ("crib", "export [reply"),
        ("balance", "get balance"),
        ("Nash", "get equilibria"),
        ("latex", "LaTeX (.tex)"),
        ("examples", "treasure.py"),
    ],
)
def test_help_finds_a_word(shell, word, text):
    assert text in shell(f"help {word}").out


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_example_on_a_games_page_loads(shell, name):
    (example,) = (line for line in shell(f"help {name}").out.splitlines() if "  load game" in line)
    assert shell(example).status == 0


@pytest.mark.parametrize(
    ("commands", "way_out"),
    [
        ("help tre", "did you mean 'tree'?"),
        ("load game tree signalling.efg", "type docs/examples/signalling.efg"),
        ("load game python docs/examples/treasur.py", "did you mean 'treasure.py'?"),
        ('load game matrix payoffs="3,3 0,5; 5,0 1,1"', "write (3,3)"),
        ('load game matrix payoffs="(1,1,1) (0,0,0)"', "load an .nfg"),
        ("load game perudo dice=5:5:6", "dice=5:4:3"),
        ("load game perudo dice=5:5; odds 12x5", "dice=N"),
    ],
)
def test_an_error_names_the_way_out(shell, commands, way_out):
    assert way_out in shell(commands).err


@pytest.mark.parametrize(
    "typed",
    [
        "[[3,-1],[-2,1]]",
        "[[3, -1], [-2, 1]]",
        "[3 -1; -2 1]",
        "[3,-1]; [-2,1]",
        "[[[3,-3],[-1,1]],[[-2,2],[1,-1]]]",
    ],
)
def test_a_matrix_may_be_typed_as_an_array(typed):
    assert values(solve(load(f'matrix payoffs="{typed}"')))["row"] == Q(1, 7)


def test_so_may_a_file_on_one_line():
    Path("array").write_text("[[3, -1], [-2, 1]]\n")
    assert values(solve(load("matrix array")))["row"] == Q(1, 7)


def test_a_game_in_python_lists_its_options(shell):
    assert (
        "Its options are stake=3."
        in shell("load game python docs/examples/high_die.py; get game").out
    )


def test_dice_may_be_typed_without_commas(ask):
    asked = [
        ask(f"load game liars dice dice=2:1 sides=3; action first {hand}") for hand in ("23", "3,2")
    ]
    assert asked[0] == asked[1]


def test_a_letter_that_could_begin_a_name(shell):
    assert "'c' is taken as call; for Cem," in shell(f"{TABLE}; advise Me; 43; b 61; c 62").out
    assert "Cem 0" in shell(f"{TABLE}; advise Me; c lost").out.replace("Cem out", "Cem 0")


def test_my_own_roll_may_be_reported_in_words(ask):
    assert ask(f"{TABLE}; advise Me; I rolled 61")["moves"][0]["decision"].startswith("n x0 61")


def test_a_pass_against_the_advice_is_not_taken_for_somebody_elses(shell):
    assert "'instead pass'" in shell("load game mia pass=same; advise second; 31; pass").err


def test_a_crib_sheet_without_mixes_speaks_of_no_rounding(shell):
    shell("load game mia pass=same; export html pure practical; export html mixed")
    assert "rounded to" not in Path("pure").read_text()
    assert "rounded to" in Path("mixed").read_text()


def test_long_headings_wrap_to_keep_a_table_whole(shell):
    heads = ",".join(f"the long name of move {number} and more" for number in range(3))
    out = shell(f'load game matrix payoffs=",{heads}; only,1,2,3"; get matrix').out
    assert [line.split() for line in out.splitlines() if "only" in line] == [
        ["only", "1", "2", "3", "100%"]
    ]


def test_a_figure_names_a_move_that_is_too_long_for_its_bar(shell):
    name = "a rather long name for a move of any kind"
    shell(f'load game matrix payoffs=",x,y; {name},3,0; b,0,1"; get strategy to=bars.svg')
    assert name in Path("bars.svg").read_text()
