"""What games are called, how their decisions are put to a player, and how tables fit."""

import json
from itertools import chain
from pathlib import Path
from random import Random

import pytest

from games import load
from repl.terminal.layout import Table, as_text, lay_out
from tests.support import EXAMPLES

GOOFSPIEL = f'load game python "{EXAMPLES}/goofspiel.py" cards=2'
TREE = 'EFG 2 R "{}" {{ "a" "b" }}\np "" 1 1 "" {{ "x" "y" }} 0\nt "" 1 "" {{ 1 0 }}\nt "" 0'
TABLE = 'NFG 1 R "{}" {{ "a" "b" }} {{ 1 2 }}\n1 0 0 1'


@pytest.mark.parametrize(
    ("title", "tree", "table"),
    [
        ("Entry  game ", "Entry game", "Entry game"),
        ("long " * 20, "long " * 10 + "long...", "long " * 10 + "long..."),
        ("", "Tree game", "Matrix game game, 1 by 2"),
        ("x" * 100, "Tree game", "Matrix game game, 1 by 2"),
        ("Untitled Extensive Game", "Tree game", "Matrix game game, 1 by 2"),
    ],
)
def test_a_gambit_file_is_called_by_its_title(ask, title, tree, table):
    for kind, text, name in ("tree", TREE, tree), ("matrix", TABLE, table):
        Path("game").write_text(text.format(title))
        assert ask(f"load game {kind} game; solve; store file save; get game")["game"] == name
        assert ask("load file save; get game")["game"] == name


@pytest.mark.parametrize(
    ("kind", "text", "name"),
    [("tree", TREE, "Tree game"), ("matrix", TABLE, "Matrix game game, 1 by 2")],
)
def test_a_record_still_knows_it_by_its_file(shell, kind, text, name):
    Path("game").write_text(text.format("Entry"))
    shell(f"load game {kind} game; solve; store file save; load file save; log log; play; auto")
    identity = json.loads(Path("log").read_text().splitlines()[1])["game"]
    assert identity == load(f"{kind} game").identity()
    assert identity.startswith(f"{name} #")


@pytest.mark.parametrize("again", ["", "; solve; store file save; load file save"])
def test_the_parts_of_a_view_are_named(shell, again):
    out = " ".join(shell(f"{GOOFSPIEL}{again}; action first 1,2 1,2 1,2 2; play first")[1].split())
    situation = "Hand: 1,2. Other hand: 1,2. Prizes left: 1,2. Prize: "
    assert f"{situation}2. Which move does first make?" in out
    assert situation in out.split("Game 1")[1]


@pytest.mark.parametrize(
    ("game", "question"),
    [
        ("kuhn", "Which move do you make?"),
        ("maneuvers", "What do you burn?"),
        ("standoff", "Whom do you fire at?"),
        ('matrix payoffs="1 0; 0 1"', "Which move do you make?"),
        (f'tree "{EXAMPLES}/signalling.efg"', "Which move do you make at"),
    ],
)
def test_play_speaks_to_the_player(shell, game, question):
    assert question in " ".join(shell(f"load game {game}; play")[1].split())


@pytest.mark.parametrize(("decision", "costly"), [("second Q bet", False), ("second K bet", True)])
def test_explain_has_a_column_of_costs_only_if_there_are_any(shell, decision, costly):
    assert ("  costs  " in shell(f"load game kuhn; explain {decision}")[1]) == costly


@pytest.mark.parametrize("seed", range(100))
def test_no_table_makes_the_terminal_break_a_word(seed):
    random = Random(seed)

    def word():
        return "".join(random.choices("abc", k=random.choice([0, 3, 10, 25, 45, 70])))

    columns = random.randint(2, 5)
    rows = [[word() for _ in range(columns)] for _ in range(3)]
    table = Table([f"h{at}" for at in range(columns)], rows, random.choice(["<>", "<><", "<"]))
    lines = [as_text(line)[:-1] for line in lay_out(table, 80)]
    assert max(map(len, lines)) <= 80
    assert {*" ".join(lines).split()} == {*table.headings, *chain(*rows)} - {""}


def test_a_bar_makes_room_for_a_long_label(shell):
    out = shell(f'load game matrix payoffs=",x,y; {"a" * 60},1,1; b,0,0"; get strategy')[1]
    assert f"  {'a' * 60}  100%  ████████\n" in out


@pytest.mark.parametrize("topic", ["", "get", "games"])
def test_a_list_in_help_fits_a_small_terminal(shell, topic):
    assert len(shell(f"help {topic}").out.splitlines()) <= 22


def test_by_may_be_in_any_case(ask):
    assert len(ask("load game equal 4; sweep caught 1 2 By reroll=no,yes")["rows"]) == 4
