"""An evening in real life: it stops and goes on, people join, and the direction changes."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.support import slow

MIA = "load game mia players=Me,Ben,Cem,Dan,Eva lives=3"
PERUDO = "load game perudo players=Me,Ben,Cem,Dan calza=yes"
LINES = {
    f"{MIA} pass=either reroll=yes repeat=once": [
        *("Cem lost 2", "41", "pass up", "Eva lost", "Dan left", "Ben opens", "52", "52", "call"),
        *("lie", "Flo joins after Ben with 2", "Ben opens", "Ben 61 blind", "reverse", "Ben lost"),
        *("Me opens", "43", "Eva 65", "Ben lost"),
    ],
    PERUDO: [
        *("dice 5:2:5:5", "Ben lost", "55132", "1x4", "2x4", "reverse", "Ben lost", "Cem opens"),
        *("Flo joins", "66421", "Cem 3x2", "Flo calza", "true", "seats Me Flo Cem Dan Ben"),
    ],
}


def state():
    return json.loads(Path(".mia_shell_evening").read_text())["state"]


@pytest.mark.parametrize("game", LINES)
@pytest.mark.slow
def test_an_evening_can_stop_after_any_line(ask, game):
    lines = LINES[game]
    ask(f"{game}; advise Me practical; {'; '.join(lines)}; done")
    unbroken = state()
    ask(f"{game}; advise Me practical; {lines[0]}")
    for line in lines[1:]:
        ask(f"resume; {line}")
    assert {**state(), "said": None} == {**unbroken, "said": None}


def test_it_goes_on_with_the_same_rules_names_score_mode_and_log(shell, ask):
    ask(f"{MIA} caught=2; log a.log; advise Cem practical adapt; Ben lost 2; 43; Ben 52")
    out = " ".join(shell("resume").out.split())
    assert "caught=2" in out and "'advise Cem practical adapt', logging to a.log" in out
    assert "Me 3, Ben 1, you 3" in out and "The cup is with you after 52" in out


def test_a_log_is_enough(shell, ask):
    ask(f"{PERUDO}; log a.log; advise Ben; Cem lost; Dan lost")
    ask(f"{MIA}; advise practical; Ben lost")
    assert "Me 5, you 5, Cem 4, Dan 4; Dan opens" in shell("resume a.log").out
    assert "you 3, Ben 2" in shell("resume").out  # nothing was typed in the other one


def test_a_log_of_rounds_alone_gives_the_score_too(shell, ask):
    for last, score in ("call; 31", "Ben 1, Cem 3"), ("call true", "Ben 2, Cem 2"):
        ask(f"{MIA}; log {(path := Path(last[-2:]))}; advise practical; Ben lost; 62; {last}")
        lines = path.read_text().splitlines(True)
        entries = [{k: x for k, x in json.loads(line).items() if k != "evening"} for line in lines]
        path.write_text("".join(f"{json.dumps(entry)}\n" for entry in entries if entry))
        Path(".mia_shell_evening").unlink()
        assert f"you 3, {score}" in shell(f"resume {path}").out


def test_within_one_shell_any_game_goes_on_and_can_be_undone(shell):
    ran = shell("load game kuhn; advise second; K; done; resume; undo; J; done")
    assert ran.status == 0 and "Taken back" in ran.out


def test_starting_anew_by_mistake_loses_nothing(shell, ask):
    ask(f"{MIA}; advise practical; Ben lost")
    ask(f"{MIA}; advise practical; done")
    assert "Ben 2" in shell("resume").out
    twice = f"{MIA}; advise practical; Cem lost; done; advise practical; done; resume"
    assert "Cem 2" in shell(twice).out.splitlines()[-1]


@pytest.mark.parametrize("game", LINES)
def test_a_damaged_evening_is_an_error_of_one_line(shell, ask, game):
    ask(f"{game}; advise practical; {'; '.join(LINES[game][:4])}")
    whole, random = Path(".mia_shell_evening").read_text(), Random(0)
    for _ in range(40):
        bookmark = json.loads(whole)
        holder = random.choice([bookmark, bookmark["state"], bookmark["state"]])
        holder[random.choice([*holder])] = random.choice([None, 7, "x", [], ["Ben"], [[1]], {}])
        Path(".mia_shell_evening").write_text(json.dumps(bookmark))
        assert shell("resume").err.count("\n") <= 1


def test_a_log_never_makes_us_run_a_program(shell):
    Path("game.py").write_text("open('ran', 'w')")
    evening = {"game": ["python", "game.py"], "as": "first", "mode": [], "state": {}}
    header = {"format": "mia-shell-record", "version": 1}
    Path("a.log").write_text(f"{json.dumps(header)}\n{json.dumps({'evening': evening})}\n")
    assert "not one of Mia or Perudo" in shell("resume a.log").err and not Path("ran").exists()


def test_with_nothing_to_resume_it_says_how_to_start(shell):
    assert "start one with 'advise'" in shell("resume").err
    assert "there is no log" in shell("resume a.log").err and not Path("a.log").exists()


@pytest.mark.parametrize("change", ["reverse", "seats Me Cem Dan Eva Ben", "Ben sits before me"])
@pytest.mark.parametrize(
    ("game", "lines"), [(MIA, "Ben 66"), (f"{PERUDO[:-10]},Eva", "11234; Ben 20x6")]
)
def test_after_a_change_of_seats_the_standing_claim_is_mine_to_answer(ask, change, game, lines):
    start = f"{game}; advise Me practical; Ben opens; {lines}"
    assert ask(f"{start}; done")["moves"] == []
    assert ask(f"{start}; {change}; done")["moves"][0]["move"] in ("call", "trust", "liar")
    assert ask(f"{start}; {change}; undo; done")["moves"] == []


def test_someone_joins_and_stays_for_the_next_game(shell):
    lines = "Ben lost; Flo joins after Ben with 1; lives 0:1:1:1:1:1; done; get game"
    out = " ".join(shell(f"{MIA}; advise practical; {lines}").out.split())
    assert "you 3, Ben 2, Flo 1, Cem 3" in out and "you 3, Ben 3, Flo 3, Cem 3" in out


def test_someone_who_left_comes_back(shell):
    assert (
        "Cem 5, Dan 5; you" in shell(f"{PERUDO}; advise; Cem left; Cem joins").out.splitlines()[-1]
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Ben joins", "in the game already"),
        ("seats Me Ben", "each player once"),
        ("Flo joins after Gus", "Gus"),
        ("Ben moves", "say where"),
        ("Flo joins with 9", "from 1 to 3"),
        ("Ben 62; call; reverse", "not settled"),
    ],
)
def test_a_change_that_cannot_be_is_refused(shell, line, message):
    assert message in shell(f"{MIA}; advise practical; {line}").err


def test_a_change_of_direction_keeps_what_was_solved(shell):
    out = shell("load game mia players=A,B,C lives=1; advise A; reverse; 43; done; get value").out
    assert out.count("solved first") == 1


@pytest.mark.parametrize(
    "game", ["mia players=6 lives=6", "mia players=3 lives=2", "perudo players=3"]
)
def test_ordinary_friends_need_no_solving_and_the_hints_are_no_mistakes(ask, monkeypatch, game):
    monkeypatch.setattr("repl.session.solve", None)
    result = ask(f"load game {game}; play practical; why; {'auto; ' * 12}done")
    assert result["estimated"] and {move["cost"] for move in result["moves"]} == {"0"}
    assert "Your chance to win" in " ".join(result["transcript"])


def test_why_explains_the_costly_move_that_was_just_shown(shell):
    out = shell("load game mia; set habit always-calls for=second; play; 21; why; why; done").out
    assert out.count("About 'n x0") == 1 and out.count("Your payoff") == 2


@pytest.mark.parametrize("table", ["mia players=3 lives=2", slow("mia players=6 lives=6"), "meyer"])
def test_the_app_wins_at_least_as_much_as_the_rule(ask, table):
    result = ask(f"load game {table}; export app a.html")
    assert result["wins"]["ordinary"] >= result["rule_wins"]["ordinary"] and result["estimated"]


@pytest.mark.slow
def test_the_app_beats_ordinary_friends_at_perudo(ask):
    assert ask("load game perudo players=4; export app a.html")["wins"]["ordinary"] > 0.45


@pytest.mark.parametrize("game", ["mia", "mia players=3 lives=1", "perudo players=4"])
def test_a_sheet_starts_with_the_order_and_the_rule(ask, game):
    ask(f"load game {game}; export html a.html")
    top = Path("a.html").read_text().partition("</h1>")[2].partition("<section")[0]
    assert "<ol><li>" in top and ("31 32 41" in top or "count" in top)


def test_other_games_have_no_app(shell):
    assert "try 'export html'" in shell("load game kuhn; export app a.html").err
