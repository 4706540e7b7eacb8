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
@pytest.mark.slow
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


@pytest.mark.slow
def test_the_same_seed_gives_the_same_on_any_number_of_cores(ask, monkeypatch):
    monkeypatch.setattr("analysis.trials.PATIENCE", 0)
    monkeypatch.setattr("analysis.trials.BATCH", 0.02)
    found = []
    for cores, seed in (1, 1), (3, 1), (3, 2):
        monkeypatch.setattr("analysis.workers.cores", lambda cores=cores: cores)
        found.append(ask(f"{QUICK}; get balance games=12", seed))
    assert found[0] == found[1] != found[2]


@pytest.mark.slow
def test_ctrl_c_keeps_the_games_so_far(shell, monkeypatch):
    played = analysis.trials.played

    def interrupted(strategy, seed, *rest):
        if rest[-1] == 7:
            raise KeyboardInterrupt
        return played(strategy, seed, *rest)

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
    assert "may be the fairest" in " ".join(out.split())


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


FACE_DOWN = """
class Down(Rules):
    def start(self): return ()
    def view(self, s, p): return (*s[:1] * p, *["down"] * len(s[1:2]), *s[2:])
    def step(self, s):
        if not s: return Deal([(frozenset({n, 20}),) for n in range(9, 12)])
        if not s[1:]: return Turn(1, {f"lay{min(s[0])}": (*s, 0)})
        return Pay(1, -1) if s[2:] else Turn(0, {move: (*s, move) for move in ("call", "fold")})
"""


def test_a_forced_move_that_is_hidden_stays_hidden(unlisted, shell):
    out = shell(f"load game {written(FACE_DOWN)}; play; call; done").out
    assert "You see down." in out
    assert "lay" not in out.replace("play", "").replace("Play", "")


def test_a_set_is_typed_in_order(unlisted, ask):
    assert ask(f"load game {written(FACE_DOWN)}; action second 9,20")["choice"] == "lay9"


OH_HELL = f"load game python {EXAMPLES}/oh_hell.py players=3 cards=2; solve estimate effort=2"


def test_each_of_two_like_words_is_a_report(ask):
    assert ask(f"{OH_HELL}; advise third; 2c 3c Kd 0 0; done")["moves"][0]["decision"].endswith(
        "0 0"
    )


def test_advice_asks_for_a_card_even_if_its_sample_knows_just_one(ask, monkeypatch):
    monkeypatch.setattr("games.live.belief.SIZE", 1)
    found = ask(f"{OH_HELL}; advise third; 2c 3c Kd 0 0; As Ah; instead 2c; 4h; done")
    assert "first plays> 4h" in found["transcript"]


def test_the_first_of_two_moves_in_a_row_can_be_corrected(ask):
    start = f"{OH_HELL}; advise third; Ad Qd 2d 0 0; 3c 4c"
    for card, other in ("Ad", "Qd"), ("Qd", "Ad"):
        moves = ask(f"{start}; instead earlier {card}; done")["moves"]
        assert [each["move"] for each in moves[1:]] == [card, other]


def test_both_may_pick_the_same_move_at_once(unlisted, ask):
    game = (
        "start = lambda: (0,)\nmoves = lambda _: ([4, 5], [4, 5])\noutcome = lambda _, a, b: a - b"
    )
    found = ask(f"load game {written(game)}; advise column; instead 5; 5; done")
    assert "You get 0." in found["transcript"] or "It is a draw." in found["transcript"]
