"""The rules of Perudo at a table."""

from itertools import product
from random import Random

import pytest

from analysis.dealer import Dealer
from games import load
from games.liars_dice.round import DiceBid, spoken_bid
from games.liars_dice.table_round import RoundStart
from model.errors import MiaError
from model.layer import uniform

FOUR = load("perudo players=4 calza=yes")


def after(game, start, hands, *said):
    return game.layer(start).step((*hands, *said))


@pytest.mark.parametrize(
    ("options", "dice", "has_palifico"),
    [
        ("players=4", (5, 5, 5, 5), True),
        ("dice=5:4:3", (5, 4, 3), True),
        ("players=A,B,C dice=2 palifico=no", (2, 2, 2), False),
        ("players=8 bids=plain", (5,) * 8, False),
    ],
)
def test_options(options, dice, has_palifico):
    game = load(f"perudo {options}")
    assert (game.start.dice, game.house.palifico, game.house.calza) == (dice, has_palifico, False)
    assert load(" ".join(game.recipe.words)).title == game.title


@pytest.mark.parametrize(
    "options", ["players=9", "dice=6", "players=3 dice=5:5", "players=3 wild=none", "dice=0:3:3"]
)
def test_options_that_cannot_be(options):
    with pytest.raises(MiaError):
        load(f"perudo {options}")


@pytest.mark.parametrize(
    ("text", "bid"),
    [
        ("4x5", (4, 5)),
        ("four fives", (4, 5)),
        ("4 5s", (4, 5)),
        ("3 Aces", (3, 1)),
        ("a six", (1, 6)),
        ("twenty-one sixes", (21, 6)),
        ("4 5", None),
    ],
)
def test_bids_as_people_say_them(text, bid):
    assert spoken_bid(text) == bid


@pytest.mark.parametrize(
    ("address", "lowest"),
    [
        ("first 5:5:5:5 22222", "1x2 1x3 1x4 1x5 1x6"),
        ("second 5:5:5:5 22222 5x4", "3x1 5x5 5x6 6x2 6x3 6x4 liar calza"),
        ("third 5:5:5:5 22222 5x4 3x1", "4x1 7x2 7x3 7x4 7x5 7x6 liar calza"),
        ("first 1:5:5:5 2 palifico", "1x1 1x2 1x3 1x4 1x5 1x6"),
        ("second 1:5:5:5 22222 palifico 2x1", "3x1 liar"),
        ("second 5:5:0:0 22222 10x6", "5x1 liar"),
    ],
)
def test_the_lowest_raise_on_each_face(address, lowest):
    decision = FOUR.decision(address)
    by_face = {
        move[-1]: move for move in reversed(FOUR.layer(decision.layer).options(decision.slot))
    }
    assert set(by_face.values()) == set(lowest.split())


def test_an_address_names_who_bid_what():
    decision = FOUR.decision("third 5:4:3:0 5,5,1 3x2 4x5")
    assert FOUR.address(decision) == "third 5:4:3:0 5,5,1 3x2 4x5"
    assert decision.layer.opener == 0
    assert FOUR.decision("first 5:4:3:0 55123 4x5").layer.opener == 2


@pytest.mark.parametrize(
    ("dice", "said", "then"),
    [
        ((2, 2, 2, 0), "3x5 liar", RoundStart((2, 1, 2, 0), 1, True)),  # 5, 5 and a wild 1
        ((2, 2, 2, 0), "4x5 dudo", RoundStart((1, 2, 2, 0), 0, True)),
        ((2, 2, 2, 0), "3x5 calza", RoundStart((2, 3, 2, 0), 1)),
        ((2, 2, 2, 0), "2x5 calza", RoundStart((2, 1, 2, 0), 1, True)),
    ],
)
def test_a_call(dice, said, then):
    hands = (5, 2), (5, 1), (4, 3)
    assert after(FOUR, RoundStart(dice), hands, *map(FOUR.spelling, said.split())).layer == then


def test_palifico_comes_once_has_no_wild_face_and_needs_three():
    palifico = RoundStart((1, 2, 2, 0), 0, True)
    hands = (5,), (1, 1), (4, 3)
    assert after(FOUR, palifico, hands, "2x5", "liar").layer == RoundStart((0, 2, 2, 0), 1)
    assert not FOUR.layer(RoundStart((0, 2, 2, 0), 1)).after(1, -1).layer.is_palifico
    regained = FOUR.layer(RoundStart((1, 2, 2, 0))).after(0, +1).layer
    assert not FOUR.layer(regained).after(0, -1).layer.is_palifico
    assert FOUR.layer(RoundStart((5, 2, 2, 0))).after(0, +1).layer.dice[0] == 5


def test_for_two_it_is_the_game_that_we_solve():
    table, solved = load("perudo players=A,B dice=2:1 sides=3"), load("perudo dice=2:1 sides=3")
    random, ours, theirs = Random(0), table.layer(table.start), solved.layer(solved.start)
    for (a, mine), (b, other) in product(*(enumerate(ours.hands(seat)) for seat in (0, 1))):
        said = []
        while "liar" not in said:
            options = ours.options(ours.step((mine, other, *said)).slot)
            assert [*options] == [*theirs.options(theirs.step(((a, b), *said)).slot)]
            said.append(random.choice(options))
        ends = ours.step((mine, other, *said)), theirs.step(((a, b), *said))
        assert ends[0].payoffs == ends[1].payoffs


@pytest.mark.parametrize("options", ["players=8 calza=yes", "players=3 bids=plain wild=highest"])
def test_random_matches_end_with_one_winner_and_every_address_reads_back(options):
    game = load(f"perudo {options}")

    def agent(place, decision):
        assert game.view(game.decision(game.address(decision)))[1:] == game.view(decision)[1:]
        return uniform(game.layer(decision.layer).options(decision.slot)[-8:])

    won = Dealer(game, [agent] * len(game.players), Random(1)).result()
    assert sorted(won) == [0] * (len(game.players) - 1) + [1]


def test_the_odds_of_a_palifico_round_have_no_wild_face():
    ladder = FOUR.layer(RoundStart((1, 2, 2, 0), 0, True)).ladder
    assert (ladder.count(5, (5, 1)), DiceBid(1, 1) in ladder.raises(None)) == (1, True)
