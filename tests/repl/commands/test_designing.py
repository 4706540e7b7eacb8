"""Changing a game, comparing, sweeping, and taking the result away."""

import csv
import json
import re
import shutil
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import analysis.sweep
from games.catalogue import CATALOGUE
from repl.registry import COMMANDS
from tests.support import EXAMPLES, solved, values

NAMES = ["$a_1^2$ & b", "<b>|*c*\\d%", "=1+[2]#{"]


@pytest.fixture(autouse=True)
def examples(scratch):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)


def test_option_and_undo(ask):
    assert ask("load game mia caught=2; option CAUGHT=3 lives=2")["game"] == "Mia caught=3 lives=2"
    assert ask("load game mia lives=2; option lives=none")["game"] == "Mia"
    assert (
        ask("load game mia; set habit never-calls; option caught=2; undo; action c 66 21")["choice"]
        == "trust"
    )
    assert ask("load game standoff A=1/2:1 B=1/3; option a=1; get game")["table"][1] == [
        "A",
        "1",
        "1",
    ]
    Path("f").write_text("0,1\n1,-1\n-1,1")
    assert ask("load game matrix f; option header=yes; reload; get value")["values"]["row"] == "0"


@pytest.mark.parametrize(
    ("file", "typed", "old", "new", "title"),
    [
        ("treasure.py", "", "fine = 2", "fine = 3", "Treasure"),
        ("treasure.py", "fine=2", "fine = 2", "fine = 3", "Treasure fine=2"),
        ("treasure.py", "; option gold=1/4", "fine", "penalty", "Treasure gold=1/4"),
        ("inspection.py", "", '"periods": 5', '"periods": 3', "f.py periods=3 inspections=2"),
    ],
)
def test_reload_keeps_only_the_options_that_were_typed(
    ask, monkeypatch, file, typed, old, new, title
):
    ask(f"load game python docs/examples/{file}")  # found from any folder
    text = (EXAMPLES / file).read_text()
    Path("f.py").write_text(text)

    def edit(session, words):
        Path("f.py").write_text(text.replace(old, new))
        return COMMANDS["history"].run(session, words)

    monkeypatch.setitem(COMMANDS, "log", COMMANDS["log"]._replace(run=edit))
    assert ask(f"load game python f.py {typed}; log; reload")["game"] == title


def test_only_the_examples_own_folder_stands_for_them(shell):
    Path("battle.csv").unlink()
    assert "there is no 'battle.csv' here" in shell("load game matrix battle.csv").err
    Path("docs/examples").mkdir(parents=True)
    Path("docs/examples/battle.csv").write_text("1,2,3")
    assert "1 by 3" in shell("load game matrix docs/examples/battle.csv").out


def test_a_figure_is_not_titled_with_what_it_sweeps(shell):
    shell("load game equal 4 caught=2 give-up=2; sweep caught 1 2 to=a.svg")
    assert "give-up=2" in (text := Path("a.svg").read_text()) and "caught=2" not in text


def test_a_changed_file_is_noticed_and_read_again(shell, monkeypatch):
    Path("f").write_text("3,0\n1,2")

    def edit(session, words):
        Path("f").write_text("7,7\n7,7")
        return COMMANDS["history"].run(session, words)

    monkeypatch.setitem(COMMANDS, "log", COMMANDS["log"]._replace(run=edit))
    out = shell("load game matrix f; solve; verify; log; verify; reload; solve; undo; verify").out
    lines = [line for line in out.splitlines() if re.match("f has|Exact|row", line)]
    assert [line.split()[0] for line in lines] == [
        "row",
        "Exact:",
        "f",
        "Exact:",
        "row",
        "f",
        "Exact:",
    ]
    assert lines[4].split()[1] == "7"


def test_the_example_is_terminal_maneuvers(ask):
    expected = values(solved("maneuvers"))["missile"]
    assert (
        Fraction(ask("load game python maneuvers.py; get value")["values"]["missile"]) == expected
    )


def test_a_grid(ask, shell):
    result = ask("load game maneuvers; sweep fuel 3 5 by rounds 2 3")
    assert [row["setting"] for row in result["rows"]][:3] == [["3", "2"], ["3", "3"], ["4", "2"]]
    for row in result["rows"]:
        expected = values(solved("maneuvers fuel={} rounds={}".format(*row["setting"])))
        assert Fraction(row["values"]["missile"]) == expected["missile"]
    closest = min(
        result["rows"], key=lambda row: abs(Fraction(row["values"]["laser"]) - Fraction(1, 2))
    )
    assert result["fairest"] == closest["setting"]
    assert shell("load game maneuvers; sweep fuel 3 5 by rounds 2 3").out.count("%*") == 1


def test_lists_and_gaps(ask, shell):
    result = ask("load game equal 4 players=3; sweep repeat=no,twice,once")
    assert [row["values"] is None for row in result["rows"]] == [False, True, False]
    assert "repeat=twice" in result["rows"][1]["error"]
    assert "failed" in shell("load game equal 3; sweep players 12 13 by caught=1,2").out


def test_other_cores_give_the_same_rows(ask, monkeypatch):
    commands = "load game python treasure.py; sweep fine 1 3 by gold=1/4,1/2,2"
    alone = ask(commands)
    monkeypatch.setattr(analysis.sweep, "PATIENCE", -1)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    assert ask(commands) == alone


def test_ctrl_c_keeps_the_rows_so_far_and_stops_a_script(shell, monkeypatch):
    def solve(game, real=analysis.sweep.solve):
        if game.fuel == 3:
            raise KeyboardInterrupt
        return real(game)

    monkeypatch.setattr(analysis.sweep, "solve", solve)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    status, out, err = shell("load game maneuvers; sweep fuel 1 9; solve", as_json=True)
    assert (status, "stopped" in err) == (2, True)
    result = json.loads(out.splitlines()[-1])
    assert (len(result["rows"]), result["notes"]) == (2, ["Stopped after 2 of 9 settings."])


def test_compare(ask):
    result = ask("load game python treasure.py; compare fine=3")
    assert (result["values"]["pirate"], result["other_values"]["pirate"]) == ("1/3", "1/2")
    first, second = result["differences"]
    assert (first["decision"], first["arises"], first["apart"]) == ("captain boast", "17/24", "1/6")
    assert (second["now"]["boast"], second["other"]["boast"]) == ("1/3", "1/2")
    changed = ask("load game mia; set c x0 61 call=1; compare file saves/mia.json")["differences"]
    assert [(each["decision"], each["apart"]) for each in changed] == [("c x0 61", "13/19")]


COMMANDS_WITH_TABLES = [
    *(
        f"get {what}"
        for what in (
            "game",
            "value",
            "layers",
            "strategy",
            "calls",
            "claims",
            "tree 2",
            "equilibria 2",
        )
    ),
    *("explain c x0 3", "explain layer", "exploit", "review", "sweep n 2 3", "compare caught=2"),
]


@pytest.mark.parametrize("command", COMMANDS_WITH_TABLES)
def test_every_table_can_be_written(ask, command):
    for suffix in "md", "tex", "csv":
        assert ask(f"load game equal 3; {command} to=out.{suffix}")["path"] == f"out.{suffix}"
        assert not set(text := Path(f"out.{suffix}").read_text("utf-8-sig")) & {"█", "\x1b"}
        assert text.strip()


def test_exact_where_asked_and_a_range_beside_the_path(ask):
    ask("load game mia; get calls from=61 to=62 exact to=a.csv; get calls from=61 to=62 to=b.md")
    assert Path("a.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "after,61,62",
        "x0, 6/19, 8/21",
    ]
    assert "| x0 | 31.6% | 38.1% |" in Path("b.md").read_text()
    ask("load game equal 8 lives=4; get value exact to=c.md")
    assert "Rounded" in Path("c.md").read_text()


def test_names_stay_text(ask):
    with Path("f").open("w", newline="") as file:
        csv.writer(file).writerows(
            [["", *NAMES], *([name, *map(int, map(name.__eq__, NAMES))] for name in NAMES)]
        )
    ask(
        "load game matrix f; "
        + "; ".join(f"get strategy to=a.{x}" for x in ("md", "tex", "csv", "svg"))
    )
    assert r"\<b\>\|\*c\*\\d%" in Path("a.md").read_text()
    assert r"\$a\_1\textasciicircum{}2\$ \& b" in Path("a.tex").read_text()
    assert "'=1+[2]" in Path("a.csv").read_text()
    texts = " ".join(ElementTree.parse("a.svg").getroot().itertext())
    assert all(name in texts for name in NAMES)


@pytest.mark.parametrize(
    ("commands", "word"),
    [
        ("maneuvers; sweep fuel 4 9", "fairest"),
        ("equal 3; sweep reroll=no,yes", "reroll"),
        ("equal 3; sweep players 12 13 by caught 1 2", "failed"),
        ("mia; get calls", "chance to call (%)"),
        ("kuhn; get strategy", "second Q bet"),
        ("tree bluff.efg; get tree", "meet 66.7%"),
    ],
)
def test_figures(ask, commands, word):
    ask(f"load game {commands} to=a.svg")
    assert word in " ".join(ElementTree.parse("a.svg").getroot().itertext())


def test_other_kinds_of_figure_and_none(ask, shell, monkeypatch):
    ask("load game kuhn; get strategy to=a.png; get strategy to=a.pdf")
    assert (Path("a.png").read_bytes()[1:4], Path("a.pdf").read_bytes()[1:4]) == (b"PNG", b"PDF")
    monkeypatch.setattr("repl.outputs.find_spec", lambda _: None)
    assert "pip install matplotlib" in shell("load game kuhn; get strategy to=a.png").err


def test_help_fits_a_screen_and_its_games_load(ask, shell):
    for topic in "", "games":
        lines = shell(f"help {topic}").out.splitlines()
        assert len(lines) <= 22
        assert max(map(len, lines)) <= 80
    games = ask("help games")["games"]
    assert [each["name"] for each in games] == [*CATALOGUE]
    assert shell("; ".join(each["example"] for each in games)).status == 0


@pytest.mark.parametrize(
    ("game", "option", "meant"),
    [
        ("standoff A=30%:2 B=60%", "A=40%", "standoff A=40%:2 B=60%"),
        ("standoff A=30%:2 B=60%", "A=40%:1", "standoff A=40%:1 B=60%"),
        ("liars-dice dice=2:1 sides=2", "dice=1:2", "liars-dice dice=1:2 sides=2"),
        ("meyer caught=3", "caught=1", "meyer caught=1"),
        ("mäxchen caught=3", "caught=2", "mia caught=2"),
        ("eqal 4 caught=3", "caught=2", "equal 4 caught=2"),
    ],
)
def test_an_option_replaces_its_value_but_not_a_limit_on_shots(ask, game, option, meant):
    changed = ask(f"load game {game}; option {option}; get value")
    assert changed == ask(f"load game {meant}; get value")


def test_comparing_games_with_no_decision_in_common(shell):
    out = shell("load game kuhn; store file k; load game mia; compare file k").out
    assert "no decision in common" in out
    assert "play alike" not in out


def test_the_king_is_not_compared_with_a_three(ask):
    assert ask("load game kuhn; compare cards=4")["differences"] == []
