"""Practical play in Perudo: reading bids, looking ahead, and learning friends."""

from functools import partial
from itertools import product
from random import Random

import numpy as np
import pytest

from analysis.dealer import Dealer
from analysis.learning.observations import observe
from analysis.liars_dice.coach import RULE_OF_THUMB
from analysis.liars_dice.cups import cups_of
from analysis.liars_dice.friends import FRIENDS, as_agent, by_the_odds, matches_won, played_out
from analysis.liars_dice.learning import Acquaintance
from analysis.liars_dice.lookahead import Lookahead
from analysis.liars_dice.odds import chance_to_hold, safest_raises
from analysis.liars_dice.people import PRIOR
from analysis.liars_dice.practical import BidReader
from analysis.liars_dice.reading import ReadTable
from games import load
from games.liars_dice.round import DiceBid
from solve import solve
from tests.support import slow

FOUR = load("perudo players=4")


def view(address, game=FOUR):
    return game.view(game.decision(address))


def mix(address, game=FOUR, endgames=False, priors=None):
    return BidReader(game, endgames, priors).finding(game.opening, game.decision(address)).mix


def test_before_any_bid_the_chances_are_those_of_the_dice():
    table = ReadTable(opening := view("first 5:4:3:2 55132"), {})
    for bid in opening.round.ladder.bids[::5]:
        exact = chance_to_hold(opening.round.ladder.rules, bid, opening.hand, 14)
        assert table.chances(bid)[0] == pytest.approx(float(exact))


def test_the_chance_of_a_bid_against_plain_enumeration():
    table = ReadTable(at := view("third 2:1:2:0 43 1x5 2x5"), {})
    hands = [zip(at.round.hands(p), table.beliefs[p].sum(axis=(0, 1, 2, 3))) for p in (0, 1)]
    holds = sum(p * q for (a, p), (b, q) in product(*hands) if sum(x in (1, 5) for x in a + b) > 1)
    assert table.chances(DiceBid(2, 5))[0] == pytest.approx(holds)


def test_bids_on_a_face_make_it_likelier():
    alike, unlike = (view(f"fourth 5:5:5:5 43322 {bids} 7x5") for bids in ("5x5 6x5", "5x2 6x6"))
    plain = chance_to_hold(alike.round.ladder.rules, DiceBid(7, 5), alike.hand, 20)
    chances = [ReadTable(each, {}).chances(DiceBid(7, 5))[0] for each in (alike, unlike)]
    assert chances[0] > chances[1] + 0.1
    assert chances[0] > plain + 0.2


def test_a_raise_that_must_be_called_is_worth_what_its_chance_says():
    ahead = Lookahead(table := ReadTable(view("second 1:2:0:0 11 2x6"), {}), seed=0)
    holds, _ = table.chances(DiceBid(3, 1))
    expected = holds * ahead.if_lost[0] + (1 - holds) * ahead.if_lost[1]
    assert ahead.of_raises([DiceBid(3, 1)]).mean() == pytest.approx(expected, abs=0.02)


def test_it_calls_the_absurd_and_never_what_it_holds():
    assert mix("second 5:5:5:5 43322 13x6") == {"liar": 1}
    assert "liar" not in mix("second 5:5:5:5 66611 5x6")
    calza = load("perudo players=3 calza=yes")
    assert "calza" not in mix("second 5:5:5 66611 4x6", calza)


def test_it_bluffs():
    opening = mix("first 5:5:5:5 66632")
    assert 0.1 < sum(chance for bid, chance in opening.items() if bid[-1] in "45") < 0.6


@pytest.mark.slow
def test_the_last_two_dice_are_played_by_the_equilibrium():
    exact = solve(load("liars-dice bids=perudo"))
    assert mix("fourth 0:1:0:1 5 1x3", endgames=True) == exact[exact.game.decision("second 5 1x3")]


def test_the_friend_who_follows_the_odds_does_as_the_command_says():
    for address in (
        "second 5:5:5:5 43322 6x6",
        "second 5:5:5:5 55112 7x4",
        "third 2:2:2:0 61 1x3 1x1",
    ):
        at = view(address)
        rules, dice = at.round.ladder.rules, at.round.ladder.dice
        chances = {str(bid): p for bid, p in safest_raises(rules, at.last, at.hand, dice).items()}
        chances["liar"] = 1 - chance_to_hold(rules, at.last, at.hand, dice)
        assert chances[next(iter(by_the_odds(at)))] == max(chances.values())


@pytest.mark.parametrize(
    "options",
    ["players=3 dice=2 calza=yes", "players=2 dice=3 bids=plain", "players=4 dice=1 sides=2"],
)
def test_every_friend_and_practical_play_only_make_legal_moves(options):
    game = load(f"perudo {options}")
    reader = BidReader(game, endgames=False)

    def agent(place, decision):
        friends = [RULE_OF_THUMB, *(kind.play for kind in FRIENDS.values())]
        mixes = [reader.finding(place, decision).mix, *(x(game.view(decision)) for x in friends)]
        for each in mixes:
            assert sum(each.values()) == 1
            assert set(each) <= set(game.layer(decision.layer).options(decision.slot))
        return random.choice(mixes)

    for seed in range(8):
        Dealer(game, [agent] * len(game.players), random := Random(seed)).result()


@pytest.mark.parametrize("kind", [slow(kind) for kind in ("ordinary", "nervous", "trusting")])
def test_it_wins_well_over_its_share(kind):
    won = 0
    for number in range(50):
        reader, agents = (
            BidReader(FOUR, False, seed=number),
            [partial(as_agent, FOUR, FRIENDS[kind].play)] * 4,
        )
        agents[number % 4] = lambda *at, reader=reader: reader.finding(*at).mix
        won += played_out(FOUR, agents, number % 4, Random(number))
    assert won >= 20  # a fair share is 12


def test_the_rule_wins_over_its_share():
    assert matches_won(FOUR, RULE_OF_THUMB, FRIENDS["ordinary"].play, 80).mean > 0.3


def test_an_evening_of_shown_hands_tells_the_friends_apart():
    kinds = "ordinary", "bluffer", "nervous", "trusting"
    agents = [partial(as_agent, FOUR, FRIENDS[kind].play) for kind in kinds]
    dealer, known = Dealer(FOUR, agents, Random(0)), Acquaintance(FOUR)
    ends = [now for _ in range(4) for now in dealer.deal() if now.onward]
    known.catch_up(seen := [observe(FOUR, now.place, now.past, 0) for now in ends])
    found = {
        kind: [x.does for x, _ in known.quirks(name)] for kind, name in zip(kinds, FOUR.players)
    }
    assert found["bluffer"] == ["bids as high as they dare"]
    assert found["nervous"] == ["calls early", "names the faces that they hold"]
    assert found["trusting"] == ["hardly ever calls", "names the faces that they hold"]

    at = view("third 5:5:5:5 43322 3x2 7x6")
    bold, shy = (ReadTable(at, {1: known.of(x)}).chances(at.last)[0] for x in ("second", "third"))
    assert bold < shy - 0.05
    known.catch_up(seen[:0])
    assert np.array_equal(known.of("second"), PRIOR)


def test_the_tables_of_chances_are_binomial():
    cups = cups_of(FOUR.layer(FOUR.start).ladder)
    assert cups.tails(2)[4].tolist() == pytest.approx([1, 5 / 9, 1 / 9, 0])
    assert cups.tails(2)[0].tolist() == pytest.approx([1, 11 / 36, 1 / 36, 0])
