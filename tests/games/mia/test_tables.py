"""Mia at a table of several players with lives."""

from fractions import Fraction
from random import Random

import pytest

from analysis.replies import shortfall, weigh_all
from games import load
from mia import X0, Position
from model.layer import OUT
from solve import solve
from tests.support import dice, random_weights, solved, values
from verify import TOLERANCE, verify

TABLE = "equal 6 players=Anna,Ben,Cem,Dan,Eva lives=2"


@pytest.mark.parametrize(
    ("players", "lives", "scores"), [(4, 3, 117), (6, 3, 1089), (4, 6, 1548), (8, 3, 9837)]
)
def test_how_many_scores_there_are(players, lives, scores):
    assert load(f"mia players={players} lives={lives}").count == 21 * scores


@pytest.mark.parametrize(
    ("opener", "loser", "lives", "seats"),
    [
        ("loser", 0, (2, 1, 2, 3), (0, 1, 2, 3)),
        ("winner", 0, (1, 2, 3, 2), (3, 0, 1, 2)),
        ("loser", 1, (2, 3, 3), (2, OUT, 0, 1)),
        ("winner", 1, (3, 2, 3), (0, OUT, 1, 2)),
        ("next", 1, (2, 3, 3), (2, OUT, 0, 1)),
    ],
)
def test_who_opens_and_who_is_out(opener, loser, lives, seats):
    outcome = load(f"mia players=4 lives=3 opener={opener}").round((3, 1, 2, 3)).loses(loser, 1)
    assert (outcome.layer, outcome.seats) == (Position(X0, lives), seats)


@pytest.mark.parametrize("seed", range(60))
def test_random_tables(seed):
    random = Random(seed)
    players, ending = random.randint(3, 4), random.choice(["last-standing", "first-out"])
    game = dice(
        random_weights(random, 5),
        *(f"players={players}", f"lives={random.randint(1, 2)}", f"ending={ending}"),
        *(
            f"opener={random.choice(['loser', 'winner', 'next'])}",
            f"reroll={random.choice(['yes', 'no'])}",
        ),
        f"repeat={random.choice(['once', 'no'])}",
        *(f"{stake}={random.randint(1, 3)}" for stake in ("give-up", "wrong-call", "caught")),
    )
    strategy = solve(game)
    report = verify(game, strategy, full=True)
    assert report.gap <= TOLERANCE
    assert sum(report.values[game.start]) == (1 if ending == "last-standing" else players - 1)
    for key in game.layers()[:20]:
        for mix, choice in zip(strategy.plans[key], weigh_all(strategy, report.values, key)):
            assert not choice.payoffs or shortfall(mix, choice.payoffs) <= TOLERANCE


def test_layers_in_which_losing_a_life_is_welcome():
    for game in (
        load("mia players=4 lives=2 opener=next"),
        dice([1] * 19 + [200], "give-up=5", "wrong-call=5", "caught=5", "lives=4"),
    ):
        assert verify(game, solve(game)).gap <= TOLERANCE


def test_the_last_two_play_the_match_for_two():
    table, match = solved("equal 4 players=3 lives=2"), solved("equal 4 lives=2")
    assert table.values[Position(X0, (2, 1))] == (*match.values[Position(X0, (2, 1))], 0)


def test_other_names_for_the_game():
    assert load("mäxchen").title == load("Meiern").title == "Mia"
    assert load("meyer").recipe == load("mia ranking=danish reroll=yes caught=2 repeat=yes").recipe
    assert (
        load("meyer players=3 caught=1").title
        == "Mia ranking=danish repeat=once reroll=yes players=3"
    )


def test_a_claim_that_perfect_play_never_makes(ask, shell):
    assert "add lives" in ask("load game mia players=5")["notes"][0]
    result = ask("load game mia players=5; action c x0 66")
    assert (result["off_path"], result["choice"]) == (True, "call")
    assert (
        "call if more than 7% of these are lies"
        in shell("load game mia players=5; action c x0 66").out
    )
    assert not ask("load game mia; action c x0 52")["off_path"]
    assert ask("load game mia; action n 41 43")["off_path"]
    assert [
        ask(f"load game equal 5000; action c x0 {claim}")["off_path"] for claim in (1839, 1840)
    ] == [True, False]


def evening(ask, lines, game=TABLE):
    result = ask(f"load game {game}; advise {lines}; done")
    scores = [line for line in result["transcript"] if line.startswith("Lives")]
    return [each["decision"] for each in result["moves"]], scores[-1]


@pytest.mark.parametrize(
    ("lines", "decision"),
    [
        ("Cem; 2; trust; 3", "c 2 3 lives=2:2:2:2:2"),
        ("Cem; 2; 3", "c 2 3 lives=2:2:2:2:2"),
        ("Dan; 1 2 4", "c 2 4 lives=2:2:2:2:2"),
        ("Eva; 4 5", "c 4 5 lives=2:2:2:2:2"),
        ("Eva; dan 3", "c x0 3 lives=2:2:2:2:2"),
        ("Cem; 2; 2 3", "c 2 3 lives=2:2:2:2:2"),
        ("Cem; 2; pass", "c x0 2 lives=2:2:2:2:2"),
        ("Cem lives=1:2:0:1:2; 2 3", "c 2 3 lives=1:2:1:2"),
        ("Cem; 2; lives ben=1; 3", "c 2 3 lives=2:2:2:2:1"),
        ("Cem; b out; 4", "c x0 4 lives=2:2:2:2"),
        ("Cem; Cem opens; 6", "n x0 6 lives=2:2:2:2:2"),
    ],
)
def test_what_leads_to_my_turn(ask, lines, decision):
    assert evening(ask, lines)[0] == [decision]


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        ("Eva; 3 call 2", "Anna 1, Ben 2, Cem 2, Dan 2, you 2; Anna opens"),
        ("Eva; 3 c true", "Anna 2, Ben 1, Cem 2, Dan 2, you 2; Ben opens"),
        ("Eva; 6 call 6", "Anna 2, Ben out, Cem 2, Dan 2, you 2; Cem opens"),
        ("Eva; 6 give up", "Anna 2, Ben 1, Cem 2, Dan 2, you 2; Ben opens"),
        ("Eva; cem lost; c 4", None),
        ("Eva; dan lost; dan lost", "Anna 2, Ben 2, Cem 2, Dan out, you 2; you open"),
        ("Eva; dan lost 2; undo; ben lost", "Anna 2, Ben 1, Cem 2, Dan 2, you 2; Ben opens"),
    ],
)
def test_the_score_is_kept(ask, shell, lines, score):
    if score is None:
        assert "no claim to answer" in shell(f"load game {TABLE}; advise {lines}").err
    else:
        assert evening(ask, lines)[1] == f"Lives: {score}"


def test_the_winner_has_to_be_named_if_they_open(ask, shell):
    game = "equal 3 players=3 lives=2 opener=winner"
    assert "lost to NAME" in shell(f"load game {game}; advise; third lost").err
    assert evening(ask, "; third lost to second", game)[1].endswith("third 1; second opens")


def test_play_ends_when_i_am_out(ask):
    result = ask(f"load game equal 4 players=4 lives=1; play third; {'auto; ' * 30} done")
    lines = result["transcript"]
    assert any(line.startswith("Lives: first") for line in lines)
    assert lines[lines.index("You are out.") :][:8].count("Game 1") == 0
    assert Fraction(result["score"]) == sum("You win" in line for line in lines) < result["games"]


def test_layers_are_summed_up_by_score(shell):
    out = shell("load game equal 4 players=3 lives=2; get layers").out
    rows = [line.split() for line in out.splitlines() if line[0].isdigit()]
    assert len(rows) == 12
    assert rows[0][:2] == ["2:2:2", "100%"]
    assert float(rows[0][2][:-1]) == pytest.approx(
        100 * values(solved("equal 4 players=3 lives=2"))["first"], abs=0.01
    )


@pytest.mark.parametrize(("roll", "lives"), [(20, (2, 3, 3)), (0, (3, 3, 2))])
def test_the_caller_can_open_whoever_lost(roll, lives):
    game = load("mia players=3 lives=3 opener=caller")
    outcome = game.layer(game.start).step([roll, 10, "call"])
    assert (outcome.layer.lives, outcome.seats) == (lives, (2, 0, 1))


def test_twelve_get_advice_and_thirteen_are_refused(ask, shell):
    result = ask("load game mia players=12 lives=3; advise practical; 43; 65 11; done")
    assert result["moves"][-1]["move"] == "call" and result["estimated"]
    assert "12" in shell("load game mia players=13").err
