"""Play against people: what it wins, checked by the exact verifier and against known figures."""

import re
from functools import cache
from itertools import pairwise, product
from random import Random
from statistics import fmean

import pytest

from analysis.explain import explain
from analysis.mia.coach import MiaCoach
from analysis.mia.evenings import Evenings
from analysis.mia.practical import Practical
from analysis.mia.sheet_rows import MOST_ROWS, ONE_UP, row_of
from games import load
from mia import X0, Position
from model.habits import read_habits
from model.layer import Decision
from model.strategy import Lazy, Strategy
from model.words import Words
from tests.support import random_strategy, slow, solved
from verify import verify

SMALL = [
    "equal 4",
    "equal 4 repeat=yes reroll=yes lives=2",
    "equal 4 players=3 lives=2 opener=winner caught=2",
    "equal 3 players=4 lives=2 ending=first-out repeat=once",
    "equal 4 players=3 reroll=yes",
    "equal 4 pass=same repeat=yes reroll=yes",
    "equal 4 pass=higher players=3 lives=2 caught=2 opener=winner",
    "equal 3 pass=same players=4 lives=1 repeat=once reroll=yes",
    "equal 4 pass=either players=3 lives=2 opener=caller",
]


@cache
def coach_of(description):
    return MiaCoach(solved(description).game, lambda: solved(description))


def following(coach, habits):
    rule = read_habits(coach.game, Words.of(habits))[1]
    return coach.people.following(lambda at: rule.adjust(at, {}))


def by_truth(strategy):
    """A roller whose cup comes back goes only by whether the claim holds, as a style does."""

    def mix(at):
        layer = strategy.game.layer(at.layer)
        if at.slot in layer.rolls or (asked := layer.asked(at.slot)).roll is None:
            return None
        holds = layer.round.honesty(asked.bid, asked.roll) == 1 or layer.round.blind(asked.bid)
        return strategy[layer.answering(*asked._replace(roll=layer.rolls[-1] * holds))]

    return strategy.follow(mix)


def exactly(mine, theirs):
    """What one way of playing wins against a table of another, averaged over the seats."""
    game = mine.game
    tables = (Strategy(game, theirs.plans, own={x: mine.plans}) for x in range(len(game.players)))
    return fmean(verify(game, x).values[game.start][seat] for seat, x in enumerate(tables))


@pytest.mark.parametrize("description", SMALL)
@pytest.mark.slow
def test_winnings_in_floats_agree_with_the_verifier(description):
    people, random = coach_of(description).people, Random(description)
    mine, theirs = (by_truth(random_strategy(people.game, random)) for _ in range(2))
    found = people.winnings(people.playing(mine), people.playing(theirs))
    assert found == pytest.approx((exactly(mine, theirs), 0), abs=1e-9)


def test_drawn_evenings_agree_with_those_that_are_worked_out():
    people = coach_of(SMALL[2]).people
    evenings = Evenings(people.model, people.perfect, [people.ordinary, people.perfect])
    mean, margin = evenings.winnings(6_000)
    assert abs(mean - evenings.worked_out()) < margin < 0.015


@pytest.mark.slow
@pytest.mark.parametrize("description", SMALL)
def test_given_one_company_it_is_the_best_reply(description):
    people = coach_of(description).people
    game, company = people.game, people.among_people
    reply, ordinary = Practical(people, [company], is_tidy=False), Strategy(game, company.plans)
    bests = verify(game, ordinary).bests[game.start]
    assert reply.values[game.start] == pytest.approx(bests, abs=1e-9)
    assert exactly(reply, ordinary) == pytest.approx(fmean(bests), abs=1e-8)


@pytest.mark.parametrize("description", SMALL[:5])
def test_the_figures_that_explain_a_move_are_those_that_chose_it(description):
    practical = Practical(coach_of(description).people, is_tidy=False)
    for layer in map(practical.game.layer, practical.game.layers()[:8]):
        for at in (Decision(layer.key, slot) for slot in range(layer.size)):
            payoffs, (move,) = explain(practical, at).payoffs, practical[at]
            assert max(payoffs.values()) - payoffs[move] < 1e-8


@pytest.mark.parametrize("table", ["players=4 lives=3", "players=6 lives=6", "players=12 lives=3"])
@pytest.mark.slow
def test_practical_calls_have_no_quirks(ask, table):
    calls = ask(f"load game mia {table}; get calls practical")["pc_nn"]
    for row in calls.values():
        assert re.fullmatch("1*|0+1*|1+0+|1+000+1+", "".join([*row.values()][:-1]))
    assert {calls["64"][claim] for claim in ("65", "11", "22", "33", "44")} == {"1"}


@pytest.mark.slow
def test_what_each_way_wins_at_a_table_of_four():
    coach = coach_of("mia players=4 lives=3")
    honest = [following(coach, f"lies-only-when-forced and calls-from {x}") for x in (62, 11)]

    def wins(me):
        friends = *honest, coach.people.perfect
        return [round(100 * coach.people.winnings(me, each).mean, 1) for each in friends]

    assert wins(coach.people.perfect) == [17.0, 14.7, 25.0]
    assert wins(following(coach, "lies-only-when-forced and calls-after 61")) == [43.2, 41.9, 13.6]
    assert wins(coach.practical.player) == [46.1, 46.6, 21.7]
    assert wins(coach.rule.player) == [43.9, 41.5, 13.7]


@pytest.mark.parametrize("description", SMALL[1:])
@pytest.mark.slow
def test_the_rule_and_the_sheet_win_what_they_say(description):
    coach = coach_of(description)
    game, equilibrium = coach.game, coach.equilibrium
    assert len(coach.rule.lines()) <= 5
    ways = [(coach.rule, coach.rule.player), (coach.pocket, coach.pocket.player)]
    if game.is_table:
        sheet = coach.sheet(equilibrium, 6)
        ways.append((sheet, sheet.player(coach.people)))
    for rule, player in ways:
        expected = exactly(equilibrium.follow(rule), equilibrium)
        assert coach.winnings(player)["perfect"].mean == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("rules", ["", "reroll=yes repeat=once"])
def test_a_row_plays_as_the_plan_that_it_was_read_from(rules):
    game = load(f"equal 6 players=3 lives=1 {rules}")
    strategy = random_strategy(game, Random(1))
    for layer in (game.layer(Position(previous, (1, 1, 1))) for previous in range(X0, 3)):
        plan = strategy.plans[layer.key]
        played = [{x: p for x, p in mix.items() if p} for mix in row_of(layer, plan).plan(layer)]
        assert played == plan


def test_a_sheet_is_short_and_never_goes_one_up_from_nothing():
    coach = coach_of("mia players=3 lives=2")
    for strategy in coach.equilibrium, coach.practical:
        for rows in coach.sheet(strategy, 60).rows.values():
            assert sum(a != b for a, b in pairwise(rows)) < MOST_ROWS
            assert not rows[0].needs_a_claim()


@pytest.mark.parametrize(
    "table",
    [
        "mia players=3 lives=2",
        "mia players=6 lives=6",
        slow("mia players=4 lives=3"),
        slow("mia players=8 lives=3 wrong-call=1"),
        slow("meyer players=5 lives=3"),
        slow("mia players=5 lives=3 pass=either"),
    ],
)
def test_a_sheet_names_no_illegal_claim_and_calls_a_sure_lie(table):
    game = load(table)
    coach = MiaCoach(game, lambda: solved(table))
    for strategy, parts in product((coach.equilibrium, coach.practical), (6, 60)):
        for rows in coach.sheet(strategy, parts).rows.values():
            layers = [game.layer(game.start._replace(previous=x)) for x in range(X0, 20)]
            for row, layer in zip(rows, layers):
                named = [claim for _, mix in row.sayings for claim, _ in mix if claim != ONE_UP]
                named += [x.claims[0] for x in row.callings if x.claims not in (1, 2, range(21))]
                assert min(named, default=20) >= layer.lowest
            to_mia_after_66 = row.plan(layer)[layer.round.slot(layer.round.bid(20))]
            assert game.house.repeat or to_mia_after_66 == {"call": 1}


def test_an_estimate_is_an_equilibrium_of_its_round():
    """With one life each and two left, nothing is left to estimate."""
    game = load("mia players=8 lives=10")
    estimate, duel = MiaCoach(game, None).equilibrium, load("mia lives=1")
    assert verify(duel, Strategy(duel, Lazy(duel, estimate.plans.__getitem__))).gap < 1e-20


@pytest.mark.parametrize("size", [slow("players=6 lives=6"), "players=8 lives=3"])
@pytest.mark.slow
def test_practical_play_beats_ordinary_friends_at_a_large_table(size):
    coach = MiaCoach(load(f"mia {size}"), None)
    mean, margin = coach.people.winnings(coach.practical.player, coach.people.ordinary, 30)
    assert mean - margin > 1 / len(coach.game.players)
