"""An evening of Perudo at the prompt."""

import pytest

TABLE = "load game perudo players=Me,Ben,Cem,Dan calza=yes"
MY_TURN = f"{TABLE}; advise Me; Ben opens; 43322"  # then Ben bids, and I am last


@pytest.fixture
def said(ask):
    return lambda commands: " ".join(ask(f"{commands}; done")["transcript"])


@pytest.mark.parametrize(
    ("reports", "bids"),
    [
        ("3x2; four fives; 5 5s", "3x2 4x5 5x5"),
        ("3x2 four fives 3 aces", "3x2 4x5 3x1"),
        ("3 2; 4 2; 5 2", "3x2 4x2 5x2"),
        ("Dan 5x5", "? ? 5x5"),
        ("c 4x2; 5x5", "? 4x2 5x5"),
        ("4x2 5x5", "? 4x2 5x5"),
        ("3x2; 4x2; undo; undo; 2x2 3x2 4x2", "2x2 3x2 4x2"),
    ],
)
def test_bids_as_they_are_said_or_skipped(ask, reports, bids):
    (move,) = ask(f"{MY_TURN}; {reports}; done")["moves"]
    assert move["decision"] == f"Me 5:5:5:5 4,3,3,2,2 {bids}"


@pytest.mark.parametrize(
    ("reports", "score"),
    [
        ("7x5 dudo 7", "Ben 5, Cem 4, Dan 5; Cem opens"),
        ("7x5 dudo 6", "Ben 4, Cem 5, Dan 5; Ben opens"),
        ("7x5; Cem calls; lie", "Ben 4, Cem 5, Dan 5; Ben opens"),
        ("7x5 dudo; Ben 55551 Cem 5 5 6 6 6 Dan=66666", "Ben 5, Cem 4, Dan 5; Cem opens"),
        ("7x5; Dan calza; 8", "Ben 5, Cem 5, Dan 4; Dan opens"),
        ("dice 5:5:5:2; 7x5; Dan calza; true", "Ben 5, Cem 5, Dan 3; Dan opens"),
        ("Dan 7x5 dudo 7", "you 4, Ben 5, Cem 5, Dan 5; you open"),
        ("Dan 7x5 Cem calza 6", "Ben 5, Cem 4, Dan 5; Cem opens"),
        ("dice 5:3:3:3; 3x4; dudo; Cem won", "Ben 2, Cem 3, Dan 3; Ben opens"),
        ("3x4; dudo; five", "Ben 5, Cem 4, Dan 5; Cem opens"),
        ("3x4; dudo; 2 fours", "Ben 4, Cem 5, Dan 5; Ben opens"),
        ("Dan 19x6; dudo; Ben 66431 Cem 55532 Dan 64211 7", "Dan 4; Dan opens"),
        ("Dan lost a die", "Dan 4; Dan opens"),
        ("dice Ben=2; Ben lost; no palifico", "Ben 1, Cem 5, Dan 5; Ben opens"),
        ("dice Ben=2; Ben lost; Cem opens", "Cem opens"),
        ("Dan lost", "Ben 5, Cem 5, Dan 4; Dan opens"),
        ("Dan lost; undo; Ben lost", "Ben 4, Cem 5, Dan 5; Ben opens"),
        ("Ben left", "Ben out, Cem 5, Dan 5; Cem opens"),
        ("dice Cem=1; Cem lost", "Ben 5, Cem out, Dan 5; Dan opens"),
        ("Dan 20x6; instead calza; 3", "you 4, Ben 5, Cem 5, Dan 5; you open"),
    ],
)
def test_it_keeps_everyones_dice(ask, reports, score):
    transcript = ask(f"{MY_TURN}; {reports}; done")["transcript"]
    assert [line for line in transcript if " dice: " in line][-1].endswith(f"{score}.")


@pytest.mark.parametrize(
    ("reports", "cause"),
    [
        ("4x5; 3x2", "3x2 cannot follow 4x5"),
        ("three fivs", "'three fivs' is no bid"),
        ("3x3; dudo; 1", "hold 2, so 1 cannot be"),
        ("palifico", "an opener with one die"),
        ("3x3; dudo; Dan won", "no part in that call"),
        ("9x9", "9x9 cannot be"),
        ("2x1", "nobody may open with ones"),
        ("dudo", "no bid to call"),
        ("4x5; Dan dudo", "for Cem to doubt"),
        ("4x5; Ben calza", "the last bid was by Ben"),
        ("4x5 dudo 5x6", "not settled yet"),
        ("4x5 dudo 66431", "name whose hand"),
        ("me 4332", "is 4 dice"),
        ("Ben sneezed", "what did Ben do"),
        ("dice 5:2:5:5; Ben lost; 43322; 2x4; 3x5", "the face stays"),
    ],
)
def test_a_slip_is_named(shell, reports, cause):
    assert cause in shell(f"{MY_TURN}; {reports}").err


def test_it_announces_palifico_and_follows_a_match_to_its_end(said):
    text = said(f"{TABLE}; advise Me dice=3:2:1:0; Ben lost; Ben lost; Cem lost")
    assert "Ben opens. Palifico: nothing is wild" in text
    assert "You win." in text
    assert text.count("A new game") == 2


def test_why_gives_the_chance_with_and_without_the_bids(said):
    text = said(f"{MY_TURN}; 5x5 6x5 7x5; why")
    assert "The bids suggest that " in text
    assert "given the bids, and 20% by your dice alone" in text


def test_odds_uses_the_match_under_way(ask, said):
    assert "Among 19 dice, holding 4 3 3 2 2, 6x2 holds" in said(
        f"{TABLE}; advise Me; Ben lost; 43322; 6x2; odds"
    )
    found = ask(f"{MY_TURN}; done; odds seven fives")
    assert (found["dice"], found["hand"]) == (20, [4, 3, 3, 2, 2])
    assert ask(f"{MY_TURN}; done; odds 7x5 dice=25 hand=5")["dice"] == 25


def test_odds_always_says_how_many_dice_it_assumed(shell):
    assert "Among 10 dice, with no hand given" in shell("load game perudo dice=5:5; odds 8x5").out


def test_play_seats_friends_shows_the_dice_and_prices_a_blunder(ask):
    found = ask(f"{TABLE}; play; 19x6; done")
    text = " ".join(found["transcript"])
    assert len(set(found["company"].values())) == 3
    assert "for 19x6. You lose a die." in text
    assert "seems to cost" in text
    assert "company" not in ask(f"{TABLE}; play Ben practical; done")


def test_a_log_teaches_review_and_adapt_even_at_another_table(ask, said):
    rounds = "; ".join(["dice 5:5:5:5; Ben opens; 7x6 dudo; Ben 54322; lie"] * 12)
    ask(f"{TABLE}; log a.jsonl; advise Me; {rounds}; done")
    other = "load game perudo players=Ben,Me,Eva; log a.jsonl"
    review = ask(f"{other}; review Ben")
    assert review["counts"]["bids on the longest face of a shown hand"] == [0, 12]
    assert "often names a face that they lack" in review["habits"]
    chances = [
        int(said(f"{other}; advise Me {mode}; 43322; 6x6; why").split("with chance ")[1][:2])
        for mode in ("", "adapt")
    ]
    assert chances[1] < chances[0] - 2


def test_the_rule_has_five_lines_and_says_what_it_wins(ask, monkeypatch):
    monkeypatch.setattr("repl.presenters.liars_dice.commands.RULE_DICE", 200)
    found = ask(f"{TABLE}; get rule")
    assert (len(found["rule"]), len(found["wins"]), found["estimated"]) == (5, 5, True)


def test_the_game_for_two_has_practical_play_and_takes_dudo(ask):
    start = "load game perudo dice=2:1 sides=3"
    assert ask(f"{start}; action practical second 2:1 2 3x3")["choice"] == "liar"
    assert "estimated" not in ask(f"{start}; advise second; 2; two threes; done")
    assert ask(f"{start}; set second 2:1 2 1x2 dudo=1")["distribution"] == {"liar": "1"}


def test_the_general_search_and_habits_work_at_a_table(ask):
    small = "load game perudo players=3 dice=1"
    assert ask(f"{small}; solve estimate effort=20; action second 1:1:1 2 3x6")["choice"] == "liar"
    habits = "set habit odds for=first; set habit nervous for=second,third"
    assert ask(f"{small}; {habits}; simulate 20")["games"] == 20


def test_a_correction_keeps_the_hand(ask):
    found = ask(f"{TABLE}; advise Me; 43322; Dan opens; dice Dan=1; palifico; 1 ace; done")
    assert found["moves"][-1]["decision"] == "Me 5:5:5:1 4,3,3,2,2 palifico 1x1"


def test_names_that_are_also_words(said):
    text = said("load game perudo players=Ace,Dice,Six; advise Ace; Dice lost; 43322; six fives")
    assert "Dice loses a die." in text
    assert "Six says>" in text


def test_the_faces_that_one_lacks_are_alike_in_opening_palifico(ask):
    payoffs = ask("load game perudo players=3; explain first 1:2:2 5 palifico")["payoffs"]
    assert len({payoffs[f"1x{face}"] for face in "12346"}) == 1
