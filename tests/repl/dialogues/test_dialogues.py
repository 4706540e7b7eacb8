"""`play` and `advise`, from a script."""

import re
from fractions import Fraction
from random import Random

import pytest

from analysis.simulate import dealer_for
from model.words import Words
from repl.presenters import presenter_for
from repl.registry import dispatch, offers, probe
from repl.session import Session
from repl.terminal.layout import Picture
from repl.terminal.screen import Screen
from tests.support import solved, values


@pytest.mark.parametrize(
    "game",
    [
        "mia",
        "mia players=3",
        "equal 4 lives=2 reroll=yes",
        "maneuvers",
        "standoff",
        "kuhn",
        "leduc",
    ],
)
def test_perfect_play_costs_nothing_and_the_account_adds_up(ask, game):
    commands = f"load game {game}; play; {'auto; ' * 30} done"
    result = ask(commands)
    assert result == ask(commands) != ask(commands, seed=2)
    assert result["games"] > 1
    assert result["skill"] == "0"
    assert Fraction(result["par"]) == result["games"] * next(iter(values(solved(game)).values()))
    told = [line for line in result["transcript"] if "Score:" in line]
    assert f"Score: {result['score']} in {len(told)} games" in told[-1]


def test_a_mistake_is_priced(ask):
    result = ask("load game maneuvers rounds=1 fuel=2; play missile; hint; 0; done")
    laser = solved("maneuvers rounds=1 fuel=2").ask("laser 1 2")  # a burn of 2 is never hit
    assert result["moves"] == [{"decision": "missile 1 2", "move": "0", "cost": str(laser["0"])}]
    result = ask("load game standoff; play China; America")
    assert Fraction(result["moves"][0]["cost"]) == (
        Fraction(1726, 2511) - Fraction(577, 972)
    ) * Fraction(972, 1000)


def test_among_equally_good_moves_the_review_names_the_strategys(shell):
    out = shell("load game mia; play; 31; done", seed=5).out
    assert re.search(r"n x0 43 +31 +\S+ +54\n", out)


def test_the_others_dice_show_only_after_a_call():
    strategy = solved("mia")
    dealer = dealer_for(strategy, Random(0))
    for _ in range(50):
        for moment in dealer.deal():
            seen = list(presenter_for(strategy.game).narrate(moment, player=1))
            if moment.place.seating[0] == 0 and "call" not in moment.past:
                assert not any(isinstance(block, Picture) or "roll" in block for block in seen)


def test_a_seat_without_choices_does_not_play_for_ever(ask):
    assert ask("load game standoff 0 0; play; go; done")["games"] == 2


def test_leaving_loses_nothing(ask):
    assert ask("load game mia; solve; play; done; advise; 43; done; verify")["verdict"] == "exact"


def moves(ask, game, lines):
    result = ask(f"load game {game}; advise {lines}; done")
    return [f"{move['decision']}: {move['move']}" for move in result["moves"]]


def test_advice_follows_the_round(ask):
    assert moves(ask, "mia", "first; 6,2; trust; 11") == ["n x0 62: 62", "c 62 11: call"]
    assert moves(ask, "mia", "second; 41; 4 3") == ["c x0 41: trust", "n 41 43: 54"]
    assert moves(ask, "mia", "first; seat second; 41") == ["c x0 41: trust"]


def test_a_slip_and_a_departure(ask):
    assert moves(ask, "mia", "first; 65; undo; 62") == ["n x0 62: 62"]
    assert moves(ask, "mia", "first; 62; instead 65; trust; 11; instead trust; 22") == [
        "n x0 62: 65",
        "c 65 11: trust",
        "n 11 22: 22",
    ]
    assert len({tuple(moves(ask, "mia", "first; 31" + "; undo; 31" * n)) for n in range(6)}) == 1


def test_advice_keeps_the_lives_and_the_seats(ask):
    match = moves(ask, "mia lives=2", "first; 62; instead 66; call; 66")
    assert match[-1].startswith("n x0 66 lives=1:2")
    assert moves(ask, "mia players=3", "third; 52; trust; 61") == ["c 52 61: call"]


def test_advice_in_simultaneous_games(ask):
    assert moves(ask, "maneuvers", "laser; 2; 0")[-1].startswith("laser 3 5")
    assert (
        moves(ask, "standoff", "china; nobody; AMERICA")[-1]
        == "target China alive=China,Germany: Germany"
    )
    limited = moves(ask, "standoff 30% 60%:1 hold=yes", "a; nobody; 1")
    assert re.match("target A", limited[-1])


def test_an_illegal_move_stops_a_script(shell):
    status, _, err = shell("load game mia; advise; 62; trust; 52")
    assert (status, err) == (2, "error: 52 cannot follow 62; the lowest legal claim is 63\n")


def test_several_sights_fit_on_a_line(ask):
    assert moves(ask, "kuhn", "second; K bet") == moves(ask, "kuhn", "second; K; bet") != []


def test_a_misspelt_report_gets_a_guess(shell):
    assert "did you mean 'call'" in shell("load game mia; advise; 62; cal").err


TABLE = "mia players=Anna,Ben,Cem lives=1"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("pass", "no claim to pass on; type what Anna claims"),
        ("lie", "no claim to settle; type what Anna claims"),
        ("21; Ben 21", "nothing beats 21"),
        ("54; Cem calls", "that claim is for Ben to answer"),
        ("54; call; Ben 61", "the call is not settled yet"),
        ("54 blind", "no second roll"),
        ("Ben lost to Ben", "the winner must be another player"),
        ("Ben out; Ben 54", "Ben is out"),
        ("lives 1:1:1:1", "that lists 4 players"),
        ("lives Ben", "that is no score"),
        ("Ben", "what did Ben do?"),
        ("Bne 62", "did you mean 'Ben'?"),
    ],
)
def test_a_report_that_cannot_be_is_refused(shell, typed, message):
    assert message in shell(f"load game {TABLE}; advise Cem; {typed}").err


def test_a_cup_that_is_passed_on_stands_for_the_same_claim(ask):
    assert moves(ask, TABLE, "Cem; 54; pass")[0].startswith("c x0 54 ")
    assert moves(ask, TABLE, "Cem; 54; trust; pass")[0].startswith("c 53 54 ")


def test_the_winner_must_be_named_if_they_open(shell):
    start = f"load game {TABLE} opener=winner; advise Cem; Ben lost"
    assert "say who won" in shell(start).err
    assert "Anna 1, Ben out, you 1; Anna opens" in shell(f"{start} to Anna").out
    assert "Anna 1, Ben out, you 1; you open" in shell(f"{start} to me").out


def test_adapt_may_come_before_the_player(ask):
    assert moves(ask, "kuhn", "adapt second; K bet") == ["second K bet: call"]


def test_a_tree_from_a_file_is_followed_by_numbers(ask):
    assert moves(ask, "tree docs/examples/bluff.efg", "Ann; 1") == ["Ann king: raise"]


@pytest.mark.parametrize(
    ("game", "moves"),
    [("mia", ["call"]), ("liars-dice sides=3", ["liar"]), ("kuhn", ["call", "check"])],
)
def test_an_adapting_computer_may_lead_where_its_equilibrium_never_does(game, moves):
    def legal(prompt, reader):
        offered = dict(offers(probe(reader, [], "")))
        return next(move for move in moves if move in offered) if next(turns, None) else None

    turns, session = iter(range(1, 40)), Session(Screen(None), legal, True, seed=1)
    dispatch(session, Words.of(f"load game {game}"))
    _, played = dispatch(session, Words.of("play second adapt"))
    assert len(played.data["moves"]) == 39
    assert any("The computer left" in line for line in played.data["transcript"])


THREE = "load game mia players=Anna,Ben,Cem lives=2; set habit always-calls; advise; 61; instead 32"


@pytest.mark.parametrize(
    ("line", "decision"),
    [
        ("Ben 33; Cem pass 44", "c 33 44"),
        ("Ben 33 pass 44", "c 33 44"),
        ("Ben 33; Cem pass 33", "c 32 33"),
        ("Ben 33; Cem pass", "c 32 33"),
    ],
)
def test_a_value_after_a_pass_is_the_passers_claim(ask, line, decision):
    advised = ask(f"{THREE}; {line}; done")
    assert advised["moves"][-1]["decision"] == f"{decision} lives=2:2:2"
    assert advised["transcript"][-1] == "the dice show> done"
    assert sum("Lives" in said for said in advised["transcript"]) == 1


@pytest.mark.parametrize("line", ["Ben 33 Cem 44 55", "33 44 55", "Ben 33; Cem calls 33"])
def test_no_life_is_lost_on_a_line_that_reads_two_ways(shell, line):
    status, out, err = shell(f"{THREE}; {line}")
    assert (status, out.count("Lives")) == (2, 1)
    assert "could be" in err


@pytest.mark.parametrize("line", ["Ben 33 Cem 44 lie", "Ben 33 Cem 44; 43", "Ben 33; Cem calls 55"])
def test_a_call_is_settled_where_the_line_is_clear(shell, line):
    assert "Lives: you 2, Ben 2, Cem 1" in shell(f"{THREE}; {line}").out


def test_an_adapting_computer_that_stalls_for_ever_ends_the_game(ask):
    played = ask("load game standoff 0:0 0 hold=yes; play A adapt; done")
    assert played["games"] == 1
