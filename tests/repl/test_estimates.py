"""Play by search at the prompt: what it answers, and that it is always called an estimate."""

from pathlib import Path

import pytest

import analysis.trials
from tests.support import EXAMPLES, ROOT, written

LETTER = f"load game python {ROOT}/benchmarks/games/love_letter.py"
QUICK = f"{LETTER}; solve estimate effort=4"
DECISION = "first open1 open2 open4 6 1"
TREASURE = f"load game python {EXAMPLES}/treasure.py"


@pytest.fixture(autouse=True)
def short_probes(monkeypatch):
    monkeypatch.setattr("games.compiler.sizing.FEW_STATES", 200)
    monkeypatch.setattr("games.live.probe.BRANCHES", 2_000)
    monkeypatch.setattr("solvers.search.searcher.TRIAL_WORK", 5_000)
    monkeypatch.setattr("games.live.redealing.VARYING_WORK", 500)


@pytest.mark.parametrize(
    "command",
    [
        f"action {DECISION}",
        f"explain {DECISION}",
        "get value games=5",
        "get balance games=5",
        "simulate 5",
        "sweep open 2 3 games=5 balance",
        "compare open=1 games=5",
        "set habit search 2 for=second",
        "set habit avoids play1:2",
        "play; auto; done",
        "advise; done",
    ],
)
def test_every_answer_is_called_estimated(ask, command):
    assert ask(f"{QUICK}; {command}")["estimated"] is True


@pytest.mark.parametrize("command", [f"action {DECISION}", "play; done", "advise; done"])
def test_a_large_game_turns_to_search_by_itself_and_says_so(shell, command):
    out = " ".join(shell(f"{LETTER}; {command}").out.split())
    assert "too large to prove at once, so it is played by search" in out
    assert "Estimated: this rests on play by search, and nothing is proved." in out


def test_so_does_a_game_of_hands_that_is_too_large(ask):
    found = ask("load game liars-dice dice=4:4 sides=4; action second 1,1,2,2 8x4")
    assert (found["choice"], found["estimated"]) == ("liar", True)


@pytest.mark.parametrize(
    "command",
    [
        "get value games=5 to=a.md",
        "get balance games=5 to=a.svg",
        "get strategy to=a.svg",
        "sweep cards 3 4 games=5 csv=a.csv",
        "sweep cards 3 4 games=5 to=a.svg",
        "export csv a.csv",
        "export html a.html",
    ],
)
def test_and_every_file(shell, command):
    assert shell(f"load game kuhn; solve estimate effort=20; {command}").status == 0
    (path,) = Path().glob("a.*")
    assert "estimated" in path.read_text("utf-8").lower()


@pytest.mark.parametrize("start", [LETTER, "load game kuhn; solve estimate"])
def test_verify_and_store_say_why_they_cannot(shell, start):
    assert "a proof needs all moves at once" in shell(f"{start}; verify").err
    assert "there is no strategy to store" in shell(f"{start}; store file a.json").err
    assert not Path("a.json").exists()


def test_a_value_has_an_interval_around_the_exact_one(ask):
    found = ask(f"{TREASURE}; solve estimate effort=200; get value games=400")
    low, high = found["intervals"]["pirate"]
    assert found["games"] == 400
    assert ask(f"{TREASURE}; solve")["values"]["pirate"] == "1/3"
    assert low < 1 / 3 < high < low + 0.35


def test_the_same_seed_gives_the_same_on_any_number_of_cores(ask, monkeypatch):
    monkeypatch.setattr("analysis.trials.PATIENCE", 0)
    monkeypatch.setattr("analysis.trials.BATCH", 0.02)
    found = []
    for cores, seed in (1, 1), (3, 1), (3, 2):
        monkeypatch.setattr("analysis.workers.cores", lambda cores=cores: cores)
        found.append(ask(f"{QUICK}; get balance games=12", seed))
    assert found[0] == found[1] != found[2]


def test_ctrl_c_keeps_the_games_so_far(shell, monkeypatch):
    played = analysis.trials.played

    def interrupted(strategy, seed, number):
        if number == 7:
            raise KeyboardInterrupt
        return played(strategy, seed, number)

    monkeypatch.setattr("analysis.workers.cores", lambda: 1)
    monkeypatch.setattr(analysis.trials, "played", interrupted)
    for command in "get value", "get balance", "compare open=1", "sweep open 1 3":
        out = shell(f"{QUICK}; {command} games=50").out
        assert "Stopped after" in out
        assert "7 games" in out or "7 of 50 games" in out


def test_one_player_may_search_against_perfect_play(ask):
    found = ask("load game pig goal=15; solve; set habit search 1 for=first; get value games=200")
    assert found["intervals"]["first"][1] < 0.6  # perfect play wins 65%
    assert "estimated" not in ask("load game kuhn; solve; set habit search 5; undo; get value")


def test_a_sweep_names_the_settings_that_may_be_as_fair(shell):
    out = shell(f"{TREASURE}; solve estimate effort=100; sweep fine=1,2,3 games=30").out
    assert "may be as fair" in " ".join(out.split())


def test_advice_follows_any_legal_move(ask, monkeypatch):
    """The sample is cut to two positions, so that it misses most cards."""
    monkeypatch.setattr("games.live.belief.SIZE", 2)
    start = f"load game python {EXAMPLES}/oh_hell.py players=2 cards=3; solve estimate effort=2"
    found = ask(
        f"{start}; advise second; 2c 3c 4c; Kd; 3; As; instead 2c; Ah; instead 3c; Ad; done"
    )
    assert found["moves"][-1]["decision"].endswith("As 2c Ah 3c Ad")
    assert "A new game; you are second." in found["transcript"][-4:]


def test_an_impossible_report_is_refused_and_loses_nothing(shell, monkeypatch):
    monkeypatch.setattr("games.live.redealing.MENDING_WORK", 5_000)
    start = f"load game python {EXAMPLES}/oh_hell.py players=2 cards=3; solve estimate effort=2"
    assert "'2c'" in shell(f"{start}; advise second; 2c 3c 4c; Kd; 3; 2c").err


def test_signs_that_words_cannot_tell_apart_are_numbered(unlisted, shell):
    game = written("""
class Blind(Rules):
    def start(self): return ()
    def view(self, s, p): return s[1:]
    def step(self, s):
        if not s: return Deal([(1,), (2,)])
        return Pay(s[0], 0) if s[1:] else Turn(0, {"go": (*s, "go")})
""")
    out = shell(f"load game {game}; advise; 2; done").out
    assert "2  it ends, and you get 2" in out
    assert "You get 2." in out
