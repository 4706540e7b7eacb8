"""An evening in a pub: practical advice, large tables, and what carries over between evenings."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from tests.support import slow

FOUR = "load game mia players=Anna,Ben,Cem,Dan lives=2"
LARGE = "load game mia players=Anna,Ben,Cem,Dan,Eva,Finn lives=6"
ASSUMED = "our assumption, not data"


def transcript(ask, lines, game=FOUR, mode="practical"):
    return ask(f"{game}; advise Anna {mode}; {lines}; done")["transcript"]


def test_plain_advice_points_to_practical_at_a_table_only(ask):
    assert "'advise Anna practical'" in ask(f"{FOUR}; advise Anna; done")["notes"][0]
    assert "practical" not in str(ask("load game mia; advise; done"))


@pytest.mark.parametrize(
    "command",
    [
        "action practical n x0 43",
        "explain c x0 61 practical",
        "get strategy practical",
        "get calls practical",
        "get claims 54 practical",
        "export csv a.csv practical",
        "export practical html a.html",
        "advise second practical adapt; done",
        "advise adapt practical second; done",
        "set habit practical for=second",
    ],
)
def test_practical_play_always_comes_with_its_warning(ask, command):
    notes = " ".join(ask(f"load game mia; {command}")["notes"])
    assert ASSUMED in notes and "can exploit it" in notes
    assert "gains 0.2647 against an ordinary friend" in notes


def test_other_games_have_none(shell):
    assert (
        "only Mia and Perudo have practical play" in shell("load game kuhn; advise practical").err
    )
    assert "only Mia and a table of Perudo have a rule" in shell("load game kuhn; get rule").err
    assert "limited to 50 values" in shell("load game equal 51; advise practical").err


def test_a_game_may_call_something_practical(ask):
    assert ask("load game standoff practical=1/2 B=1/2; action target practical")["choice"] == "B"


@pytest.mark.slow
def test_the_rule_wins_what_the_verifier_says(ask):
    game, seats = "load game mia players=A,B,C lives=1", "ABC"

    def chance(me):
        others = ",".join(seat for seat in seats if seat != me)
        habits = f"set habit ordinary for={others}; set habit rule-of-thumb for={me}"
        return Fraction(ask(f"{game}; {habits}; get value")["values"][me])

    assert ask(f"{game}; get rule")["wins"]["ordinary"] == pytest.approx(
        sum(map(chance, seats)) / 3
    )


def test_the_move_comes_first_and_why_explains_it(ask):
    lines = transcript(ask, "43; 61 62; why")
    at = lines.index("Ben says> 61 62")
    assert lines[at + 1 : at + 3] == ["Your move: call", "Taken as the claims of Cem and Dan."]
    assert "Calling breaks even" in lines[at + 4]


def test_why_needs_some_advice(shell, ask):
    assert "no advice yet" in shell("load game kuhn; advise; why").err
    assert "Your payoff: bet" in str(ask("load game kuhn; advise second; K; check; why; done"))


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("pasch 3", "33"),
        ("Double 3", "33"),
        ("3er pasch", "33"),
        ("Mäxchen", "21"),
        ("meier", "21"),
    ],
)
def test_what_people_say(ask, said, value):
    (move,) = ask(f"load game mia; advise; {said}; done")["moves"]
    assert move["decision"] == f"n x0 {value}"


def test_a_friend_may_be_called_mia(ask):
    lines = transcript(ask, "Mia lost", "load game mia players=Anna,Mia,Cem lives=2")
    assert "Lives: you 2, Mia 1, Cem 2; Mia opens" in lines


def test_all_lose_to_whoever_holds_the_cup(ask):
    assert "Lives: you 1, Ben 1, Cem 2, Dan 1; Dan opens" in transcript(ask, "Cem mia; all lost")


def test_who_has_left_stays_away_unless_that_is_taken_back(ask, shell):
    assert transcript(ask, "Dan left; me lost 2")[-2].endswith("Cem 2, Dan out; you open")
    assert transcript(ask, "Dan left; undo; Dan lost 2; me lost 2")[-2].endswith("Dan 2; you open")
    assert "option players=" in shell("load game mia lives=2; advise; second left").err


@pytest.mark.parametrize(
    "command",
    [
        "advise Anna practical adapt; 43; 62 63; lie; Ben 65; Finn 66; why; done",
        "advise Anna; 43; why; done",
        "play Cem adapt; auto; auto; done",
        "set habit always-calls for=Ben; explain c x0 61 for=Ben",
        slow("export html a.html practical"),
        "log a.jsonl; review Ben",
    ],
)
def test_a_table_too_large_to_solve(ask, command):
    assert ask(f"{LARGE}; {command}")["estimated"] is True


@pytest.mark.parametrize("command", ["solve", "get value", "get layers", "exploit", "store file a"])
def test_what_needs_every_score_is_refused(shell, command):
    assert "scores, and this has 55,980" in shell(f"{LARGE}; {command}").err


def honest_ben(rounds=14):
    """Ben trusts all that he is told, and his claims are true when Cem calls."""
    claims = ["43", "54", "62", "65", "33", "52", "61"]
    lines = (
        f"Ben opens; Ben {claims[at % 7]}; Cem call true; lives 2:2:2:2" for at in range(rounds)
    )
    calls = "Dan opens; Dan 31; 41; instead 66; Ben trust; Cem lost; lives 2:2:2:2"
    return "; ".join([*lines, *[calls] * 8])


@pytest.mark.parametrize(
    "table",
    [
        slow("players=Anna,Ben,Cem lives=3"),
        slow("players=Ben,Anna lives=1"),
        "players=Anna,Ben",
        slow(LARGE[14:]),
    ],
)
def test_what_is_learned_of_a_friend_carries_over(ask, table):
    here = ask(f"{FOUR}; log a.jsonl; advise Anna; {honest_ben()}; done; review Ben")
    there = ask(f"load game mia {table}; log a.jsonl; review Ben")
    assert there["rounds"] == here["rounds"] == 22
    assert there["frequencies"]["bluffed"]["times"] == here["frequencies"]["bluffed"]["times"] == 0
    assert there["frequencies"]["called"]["chances"] == pytest.approx(8)


@pytest.mark.parametrize(
    "rule",
    ["caught=2", "opener=caller", "repeat=once", "reroll=yes", "ranking=danish", "pass=same"],
)
@pytest.mark.slow
def test_a_changed_house_rule_keeps_what_is_known_of_a_friend(ask, rule):
    ask(f"{FOUR}; log a.jsonl; advise Anna; {honest_ben()}; done")
    assert "lies-only-when-forced" in ask(f"{LARGE} {rule}; log a.jsonl; review Ben")["habits"]


def test_nothing_carries_over_to_other_dice(ask):
    ask(f"{FOUR}; log a.jsonl; advise Anna; {honest_ben(1)}; done")
    assert ask("load game equal 21 players=Anna,Ben; log a.jsonl")["rounds"] == 0


def test_a_review_ends_with_how_to_beat_a_friend(shell):
    evening = "43; trust; 21; instead call; 31; " * 12
    *_, heading, calling, claiming = (
        shell(f"load game mia; log a; advise; {evening} done; review second")
        .out.partition("How to beat second")[2]
        .split("When ")
    )
    assert not heading.strip() and "they say" in calling and claiming.startswith("you claim to")


def test_a_review_of_me_leaves_out_what_was_advised(ask):
    evening = "43; call; " * 12
    assert ask(f"load game mia; log a; advise practical; {evening} done; review")["rounds"] == 0
    assert json.loads(Path("a").read_text().splitlines()[1])["layers"][0]["advised"] is True
    own = "43; instead 66; call; " * 12
    assert ask(f"load game mia; advise practical; {own} done; review")["rounds"] == 12


def test_practical_adapting_starts_from_practical_play_and_learns(ask):
    def moves(mode, lines):
        return [
            x["move"] for x in ask(f"load game mia; advise second {mode}; {lines}done")["moves"]
        ]

    assert moves("practical adapt", "21; ") == moves("practical", "21; ") == ["trust"]
    assert moves("practical adapt", "21; instead call; 31; " * 12 + "21; ")[-1] == "call"


def test_the_evening_sheet_says_what_it_wins(ask):
    wins = ask("load game mia players=3 lives=2; export html a.html practical")["wins"]
    page = Path("a.html").read_text("utf-8")
    assert f"wins {wins['ordinary']:.1%} against ordinary" in page
    assert "Three left" in page and "Two left" in page and ASSUMED in page


def test_a_bluffer_is_found_out_at_a_large_table(ask):
    def lie_chance(rounds):
        lines = f"{'; '.join(rounds)}; lives 3:3:3:3:3:3; Ben opens; Ben 22; why"
        told = ask(f"{table}; advise Me practical adapt; {lines}; done")["transcript"]
        return float(re.search(r"is a lie ([\d.]+)%", " ".join(told))[1])

    table, heal = "load game mia players=Me,Ben,Cem,Dan,Eva,Finn lives=3", "lives 3:3:3:3:3:3"
    shown = [("64", "31"), ("33", "52"), ("65", "65"), ("61", "42"), ("44", "53"), ("63", "63")] * 3
    rounds = [f"{heal}; Ben opens; Ben {claim}; call; {roll}" for claim, roll in shown]
    table_seats = "seats Me Cem Dan Eva Finn Ben"
    assert lie_chance([*rounds, table_seats]) > 2 * lie_chance([table_seats])
