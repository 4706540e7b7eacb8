from functools import partial
from pathlib import Path

import pytest

import repl.commands  # noqa: F401
from games import load
from repl.prompt import completions
from repl.registry import dispatch
from repl.session import Session, Work
from tests.terminal import Terminal

HISTORY = Path(".mia_shell_history")


def test_a_first_visit():
    terminal = Terminal()
    terminal.shows("load game mia")
    terminal.enter("load game mia", "Mia | unsolved")
    terminal.enter("slove", "did you mean 'solve'?")
    terminal.enter("solve; verify", "Mia | solved | verified: exact | unsaved")
    terminal.enter("get pc_nn", "## is always")
    terminal.enter("store file s.json", "| saved")
    terminal.child.send("action c 66 \t")
    terminal.shows("action c 66 21")
    terminal.enter("", "Always: call")
    terminal.child.send("get c\t")
    terminal.shows("what to claim with each roll")
    terminal.child.sendintr()
    terminal.prompted()
    assert terminal.leave() == 0


def test_ctrl_c_stops_long_work_and_keeps_the_state():
    terminal = Terminal()
    terminal.enter("load game mia; solve; verify", "verified: exact")
    terminal.child.send("simulate 10000000\r")
    terminal.shows("Simulating")
    terminal.child.sendintr()
    terminal.shows("stopped")
    terminal.prompted()
    assert "verified: exact" in terminal.text
    assert "Simulating" not in terminal.text
    terminal.enter("load game equal 120; get layers", "whoever rolls now")
    assert "reached" not in terminal.text  # the pager got it


def test_history_survives_a_crash_and_a_second_shell():
    HISTORY.write_text("load game equal 17")
    first, second = Terminal(), Terminal()
    first.enter("load game standoff", "Loaded")
    second.enter("load game maneuvers", "Loaded")
    first.child.terminate(force=True)
    second.leave()
    assert HISTORY.read_text() == "load game equal 17\nload game standoff\nload game maneuvers\n"
    third = Terminal()
    third.child.send("load game e")
    third.shows("load game equal 17")


def test_an_unwritable_history_warns_once():
    HISTORY.mkdir()
    terminal = Terminal()
    terminal.enter("load game mia", "Loaded")
    terminal.enter("solve", "Solved")
    assert terminal.text.count("History is not being saved") == 1


def test_play_and_advise_at_the_prompt():
    terminal = Terminal("--seed", "3", rows=60)
    terminal.enter("load game mia; play", "I rolled 62")
    assert "│ ●   ● │" in terminal.text
    terminal.enter("99", "not a value")
    terminal.enter("hnit", "did you mean 'hint'")
    terminal.enter("hint", "100%")
    terminal.enter("21", "your decision")
    terminal.child.sendintr()
    terminal.shows("what your mistakes cost")
    terminal.prompted()
    terminal.enter("advise", "your roll>")
    terminal.enter("65", "Your move: 65")
    terminal.child.send("tr\t")
    terminal.shows("says> trust")
    terminal.enter("", "second claims>")
    terminal.enter("done; verify", "verified: exact")
    assert "trust" not in HISTORY.read_text()


@pytest.mark.parametrize(
    ("game", "text", "expected"),
    [
        ("mia", "s", "store solve set simulate sweep"),
        ("mia", "solve; get p", "pc_nn pn_nd"),
        ("mia", "load game m", "mia meyer maneuvers matrix"),
        ("mia", "load game mia lives=2 r", "ranking= repeat= reroll="),
        ("mia", "load game mia opener=", "opener=loser opener=winner opener=caller opener=next"),
        ("mia", "load game dice m", "'my dice.csv'"),
        ("mia", "load game maneuvers table=m", "'table=my dice.csv'"),
        ("mia", "load file saves/mi", "saves/mia.json"),
        ("mia", "action c 44 ", "55 66 21"),
        ("mia", "set c x0 61 ", "call= trust= for="),
        ("mia", "set habit n", "never-calls"),
        ("mia", "get value ", "games= for= exact"),
        ("mia", "help get v", "value"),
        ("mia", "solve # s", ""),
        ("mia reroll=yes lives=2", "action c x0 61 b", "blind"),
        ("equal 1000000", "action c 999997 ", "999998 999999 1000000"),
        ("equal 1000000", "action n x0 100000", "100000 1000000"),
        ("standoff", "action target China alive=China,G", "alive=China,Germany"),
        ("kuhn", "action second Q ", "check bet"),
        ("liars-dice sides=2", "action second 2 1x2 2x1 ", "2x2"),
        ("mia", "set habit random for=", "for=first for=second"),
        ("maneuvers", "sweep ", "fuel rounds"),
    ],
)
def test_completion(game, text, expected):
    Path("my dice.csv").touch()
    session = Session(None, None, True, 0)
    session.load(Work(load(game)))
    found = [each.text.replace('"', "'") for each in completions(partial(dispatch, session), text)]
    assert " ".join(found) == expected
    assert session.work.strategy is None


def test_completing_never_acts():
    session = Session(None, None, True, 0)
    session.load(Work(load("mia")))
    Path("game.py").write_text("open('ran', 'w')")
    for text in (
        "store file out ",
        "load game python game.py ",
        "export csv out ",
        "play first ",
        "exit ",
    ):
        list(completions(partial(dispatch, session), text))
    assert [path.name for path in Path().iterdir()] == ["game.py"]
