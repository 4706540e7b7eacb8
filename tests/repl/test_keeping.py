"""No command loses a user's file or work."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from random import Random

import pytest

from analysis.simulate import simulate
from analysis.sweep import sweep
from formats.records import read_record
from model.errors import MiaError
from model.words import Words
from repl.registry import dispatch
from repl.session import Session
from repl.terminal.history import PlainHistory
from repl.terminal.screen import Screen
from tests.support import EXAMPLES, ROOT, solved
from tests.terminal import Terminal

MIA = f"{sys.executable} {ROOT / 'shell.py'}"


def sh(line, **options):
    return subprocess.run(["bash", "-c", line], capture_output=True, **options)


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    ("commands", "path"),
    [
        ("load file a.json; export csv", "a.json"),
        ("load file a.json; set habit random; undo; export html", "a.json"),
        ("load game dice dice.csv; store file", "dice.csv"),
        ("load game dice dice.csv; store file s; load file s; export csv", "dice.csv"),
    ],
)
def test_a_file_is_known_by_any_name(shell, commands, path, link):
    shutil.copy(EXAMPLES / "dice.csv", ".")
    shell("load game mia; store file a.json")
    before = Path(path).read_bytes()
    link(path, "other")
    assert "write to another file" in shell(f"{commands} other").err
    assert Path(path).read_bytes() == before


def test_a_save_may_be_stored_again(shell):
    assert (
        shell("load game mia; store file a; load file a; set habit random; store file a").err == ""
    )
    assert "write to another file" in shell("load game mia; store file b; export csv b").err


def test_read_only_files_and_folders(shell):
    Path("mine").write_text("mine")
    Path("mine").chmod(0o444)
    assert "read-only" in shell("load game mia; store file mine").err
    assert "folder" in shell("load game mia; store file newdir/").err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("mine", "mine")]


@pytest.mark.parametrize("redirect", ["/dev/stdout' >>", "/dev/fd/3' 3>>"])
def test_writing_to_a_stream_adds_to_its_log(redirect):
    Path("log").write_text("earlier\n")
    sh(f"{MIA} -c 'load game equal 2; store file {redirect} log")
    assert Path("log").read_text().startswith("earlier\n")
    assert '"layers"' in Path("log").read_text()


@pytest.mark.parametrize("streams", ["| true", ">&-", ">&- 2>&-", "2>&-"])
def test_commands_run_whoever_listens(streams):
    commands = "load game mia; set habit random; get pc_nn; verify; store file p.json"
    done = sh(f"set -o pipefail; {MIA} -c '{commands}' {streams}")
    assert (done.returncode, done.stderr, Path("p.json").exists()) == (1, b"", True)
    done = sh(f"set -o pipefail; {MIA} --json -c 'load game mia; bogus' {streams}")
    assert (done.returncode, b"Traceback" in done.stderr, b"error" in done.stdout) == (
        2,
        False,
        False,
    )


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("how", ["script", "< script"])
def test_scripts_and_standard_input_in_any_encoding(encoding, how):
    Path("script").write_bytes("load game standoff Jörg=1 Søren=1\r\n".encode(encoding))
    assert "Jörg and Søren" in sh(f"{MIA} {how}").stdout.decode()


def test_a_kill_leaves_no_draft():
    program = "import os, formats.files as f; f.write_text('s', map(os.kill, [os.getpid()], [15]))"
    done = subprocess.run([sys.executable, "-c", program], env={"PYTHONPATH": str(ROOT)})
    assert (done.returncode, [*Path().iterdir()]) == (-signal.SIGTERM, [])


def test_undo_reaches_changes_over_several_loads(ask):
    loads = "load game standoff; load game maneuvers; solve; load file mia"
    assert (
        ask(f"load game mia; set habit never-calls; {loads}; undo; action c 66 21")["choice"]
        == "trust"
    )


def test_leaving_asks_once_before_changes_are_lost():
    terminal = Terminal()
    terminal.enter("load game mia; set habit never-calls; load game kuhn", "Loaded Kuhn")
    terminal.enter("exit", "'undo' goes back to them")
    terminal.enter("undo", "Took back")
    terminal.child.sendeof()
    terminal.shows("'store file PATH' keeps them")
    terminal.prompted()
    assert terminal.leave() == 0
    terminal = Terminal()
    terminal.enter("load game mia; set habit never-calls; set habit random; store file s", "Stored")
    assert terminal.leave() == 0


def test_a_long_solve_is_worth_keeping(monkeypatch, ask):
    assert "notes" not in ask("load game mia; solve; load game kuhn")
    monkeypatch.setattr("repl.session.LONG_SOLVE", -1)
    assert "store file" in ask("load game mia; solve")["notes"][0]
    assert ask("load game mia; solve; load game kuhn; undo; verify")["verdict"] == "exact"


def test_a_save_keeps_the_note_about_other_equilibria(shell):
    out = shell("load game standoff 30% 40% 50%; store file s; load file s; get strategy").out
    assert "other pure equilibria" in out


@pytest.mark.parametrize("dialogue", ["advise second; 31; done", "play; hint; done"])
def test_advice_from_a_changed_strategy_says_so(ask, dialogue):
    assert "notes" not in ask(f"load file mia; {dialogue}")
    for keeping in "", "store file s; load file s;":
        notes = ask(f"load game mia; set habit always-calls; {keeping} {dialogue}")["notes"]
        assert "not perfect play" in notes[0]


@pytest.mark.parametrize(
    "commands",
    [
        "maneuvers fuel=600 rounds=50; export html a",
        "maneuvers fuel=600 rounds=50; export csv a",
        "maneuvers; export csv no/folder",
        "maneuvers; sweep fuel 1 2 csv=no/folder",
        "mia; export nfg a",
        "equal 5000; set habit random",
        "equal 5000; set c x0 1 call=1",
        "equal 5000; exploit",
        "equal 5000; play",
        "equal 5000; get strategy",
    ],
)
def test_limits_are_checked_before_solving(shell, monkeypatch, commands):
    monkeypatch.setattr("repl.session.solve", None)
    monkeypatch.setattr("analysis.sweep.solve", None)
    assert shell(f"load game {commands}").status == 2


@pytest.mark.parametrize(
    "variables",
    [{"PAGER": ""}, {"PAGER": "no-such-pager"}, {"PAGER": "cat", "MANPAGER": "true", "LESS": "-X"}],
)
def test_long_output_reaches_the_screen(variables):
    terminal = Terminal(rows=140, **variables)
    terminal.enter("load game equal 150; get layers", "whoever rolls now")
    assert "ESC" not in terminal.text


def test_no_columns():
    terminal = Terminal("-c", "load game mia", prompted=False, COLUMNS="0")
    terminal.shows("Loaded Mia: 21 layers.")


def test_history_keeps_backslashes():
    history = PlainHistory(Path("history"), print)
    history.store_string(line := r"load game matrix C:\games\040\a.csv")
    assert list(history.load_history_strings()) == [line]
    Path("history").write_text(f"_HiStOrY_V2_\nget\\040value\n{line}\n")
    assert list(history.load_history_strings()) == [line, "get value"]


def test_a_misleading_suffix_gets_a_note(ask):
    assert "holds HTML" in ask("load game mia; solve; export html a.pdf")["notes"][0]


def test_the_only_other_option_gets_the_rest(ask, shell):
    assert ask("load game mia; set c x0 61 call=80%")["distribution"] == {
        "call": "4/5",
        "trust": "1/5",
    }
    assert "sum to 4/5" in shell("load game mia; set n x0 61 61=80%").err


def test_bad_arguments_from_python():
    with pytest.raises(MiaError, match="did you mean 'fuel'"):
        sweep(solved("maneuvers").game, "fule", 1, 2)
    with pytest.raises(MiaError, match="from 1 to"):
        simulate(solved("mia"), 0, Random(0))


def session_typing(lines):
    """A session at the prompt. A line that is a function is called instead of typed."""

    def typed(*_):
        while callable(line := next(script, None)):
            line()
        return line

    script, session = iter(lines), Session(Screen(io.StringIO()), typed, False, seed=1)
    session.interactive = True
    return session


def rounds_in(path):
    rounds, broken, _ = read_record(Path(path))
    assert not broken
    return len(rounds)


def test_a_log_that_is_renamed_while_open_starts_anew():
    lines = ["43", "call", lambda: Path("log").rename("old"), "43", "call"]
    session = session_typing(lines)
    for command in "load game mia", "log log", "advise":
        dispatch(session, Words.of(command))
    assert (rounds_in("old"), rounds_in("log")) == (1, 1)
    assert json.loads(Path("log").read_text().splitlines()[0])["version"] == 1
    assert "starts anew" in session.screen.stream.getvalue()


def test_a_full_disk_is_reported_and_loses_no_round():
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    fill = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100, usual[1]))
    free = partial(resource.setrlimit, resource.RLIMIT_FSIZE, usual)
    sizes = []
    lines = [fill, "43", "call", free, lambda: sizes.append(rounds_in("log")), "43", "call"]
    session = session_typing(lines)
    try:
        for command in "load game mia", "log log", "advise":
            dispatch(session, Words.of(command))
    finally:
        free()
    assert "error: cannot write" in session.screen.stream.getvalue()
    assert [*sizes, rounds_in("log")] == [0, 2]


@pytest.mark.parametrize(
    ("game", "other", "rounds"),
    [
        ("mia players=Anna,Ben", "Ben", 0),
        ("standoff Ann=1 Bo=1 Cy=1", "Bo", 0),
        ("mia", "second", 1),
    ],
)
def test_the_computers_moves_are_not_put_down_to_a_friend(ask, game, other, rounds):
    played = f"load game {game}; play; {'auto; ' * 12} done"
    assert min(ask(f"{played}; review {other}")["rounds"], 1) == rounds
    assert ask(f"{played}; review")["rounds"] > 3
