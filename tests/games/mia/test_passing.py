"""The unseen pass: its rules, its solutions, and the move at the prompt."""

from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

from games import load, load_file, store_file
from mia import CALL, PASS, PASS_UP, TRUST
from model.layer import Decision
from model.mixes import in_proportion
from model.numbers import Q
from proofs.mia.passing import PassingEvaluator
from proofs.tree import TreeEvaluator
from solve import solve
from tests.support import dice, random_rules, random_weights, slow, solved, values
from verify import credibility, verify

TABLE = "mia players=Ann,Ben,Cem lives=2 pass=higher"


@pytest.mark.parametrize(
    ("description", "value"),
    [
        ("mia pass=same", Q(76987, 366282)),
        ("mia pass=higher", Q(59411713723787, 199943380929600)),
        ("equal 5 pass=same", Q(9, 25)),
    ],
)
def test_known_values(description, value):
    strategy = solved(description)
    assert values(strategy)["first"] == value
    assert verify(strategy.game, strategy).verdict == "exact"


@pytest.mark.parametrize("seed", range(12))
def test_two_players_are_solved_without_empty_threats(seed):
    """The verifier walks the whole tree, in which the roller's last move is not settled."""
    random = Random(seed)
    passing = f"pass={random.choice(['same', 'higher', 'either'])}"
    rules = [rule for rule in random_rules(random) if not rule.startswith("players")]
    game = dice(random_weights(random, 4), *rules, passing)
    report = verify(game, strategy := solve(game))
    assert report.verdict in ("exact", "approximate")
    assert credibility(strategy, report).threats == []


@pytest.mark.parametrize(
    "rules",
    [
        "pass=same lives=2",
        "pass=higher reroll=yes",
        slow("pass=same repeat=yes lives=1"),
        "pass=same",
        "pass=either lives=1",
    ],
)
def test_a_table_is_solved_to_a_small_proved_gap(rules):
    strategy = solved(f"equal 5 players=3 {rules}")
    report = verify(strategy.game, strategy)
    assert report.verdict != "exploitable" and report.gap < 0.002


def test_whoever_passed_last_pays_for_a_lie():
    game = load("equal 5 players=4 pass=higher caught=3")
    step, third = game.layer(game.start).step, Q(1, 3)
    assert step([1, 1, PASS, CALL]).payoffs == (third, -1, third, third)
    assert step([2, 1, PASS, CALL]).payoffs == (third, third, -1, third)
    assert step([0, 1, PASS, PASS, PASS, CALL]).payoffs == (1, 1, 1, -3)
    assert step([0, 0, PASS, PASS, TRUST])[:2] == (game.key("3"), (1, 2, 3, 0))


def test_neither_the_top_claim_nor_a_cup_that_came_back_is_passed():
    game = load("equal 5 players=3 pass=higher")
    layer = game.layer(game.start)
    for past, may in ([0, 3], True), ([0, 3, PASS], False), ([0, 0, PASS, PASS], False):
        assert (PASS in layer.options(layer.step(past).slot)) == may


@pytest.mark.parametrize("rules", ["lives=2 pass=higher reroll=yes repeat=once", "pass=either"])
def test_every_decision_has_an_address_that_is_read_back_and_stored(rules):
    strategy = solved(f"equal 3 players=3 {rules}")
    store_file("a", strategy)
    game, again = strategy.game, load_file("a")
    for key in game.layers():
        for slot, mix in enumerate(strategy.plans[key]):
            assert again.ask(game.address(Decision(key, slot))) == {
                game.name(x): p for x, p in mix.items()
            }


def test_the_title_and_saves_of_a_game_without_passing_are_as_before():
    assert load("mia pass=no").recipe == load("mia").recipe
    assert "pass" not in load("mia").identity()


@pytest.mark.parametrize(
    ("decision", "message"),
    [
        ("x0 3 passes=2", "add what they rolled"),
        ("x0 3 passes=1 roll=2", "only the roller knows"),
        ("x0 1 passes=1", "cannot stand after 1 pass"),
        ("x0 3 passes=2 lives=1:1", "back with the roller at passes=1"),
    ],
)
def test_a_decision_that_cannot_be_is_refused(shell, decision, message):
    game = "equal 4 players=3 lives=1 pass=higher"
    assert message in shell(f"load game {game}; action c {decision}").err


def test_advice_follows_the_cup(ask, shell):
    def decisions(lines):
        result = ask(f"load game {TABLE}; advise practical {lines}; done")
        return [(move["decision"], move["move"]) for move in result["moves"]]

    assert decisions("Cem; 41; pass")[0][0] == "c x0 42 passes=1 lives=2:2:2"
    assert decisions("Ann; Ann 65; pass pass; 31") == [
        ("c x0 22 passes=2 roll=31 lives=2:2:2", CALL)
    ]
    start = f"load game {TABLE}; advise practical Ann; Ann 65; pass"
    assert "you 2, Ben 1, Cem 2" in shell(f"{start}; call; lie").out
    assert "you 2, Ben 2, Cem 1" in shell(f"{start}; call; true").out


def test_a_pass_is_told_in_play(shell):
    game = "load game equal 6 players=3 lives=1 pass=higher"
    out = shell(f"{game}; set habit always-passes; play first; 1").out
    assert "Second passes it on unseen, as 2." in out and "Third passes it on unseen, as 3." in out


def test_the_crib_sheets_know_the_pass(shell, scratch):
    for game in "equal 6 pass=same", "equal 6 pass=same players=3 lives=1":
        assert shell(f"load game {game}; export html a.html").status == 0
        assert "comes back" in (page := Path("a.html").read_text()) and "pass" in page.casefold()
        Path("a.html").unlink()


@pytest.mark.parametrize("passing", ["same", "higher", "either"])
@pytest.mark.parametrize("rules", ["players=2", "players=4", "players=3 reroll=yes repeat=once"])
def test_following_the_cup_by_legs_agrees_with_the_whole_tree(passing, rules):
    game, random = dice([2, 0, 1, 3], *rules.split(), f"pass={passing}"), Random(rules)
    worth = cache(lambda outcome: Q(random.randint(-9, 9)))

    def mix(options):
        some = random.sample(options, random.randint(1, len(options)))
        return in_proportion({option: Q(random.randint(1, 3)) for option in some})

    for layer in map(game.layer, game.layers()):
        plan = [mix(layer.options(slot)) for slot in range(layer.size)]
        for seat in range(len(game.players)):
            ours, tree = (
                kind(layer, plan, seat, worth) for kind in (PassingEvaluator, TreeEvaluator)
            )
            assert ours.appraise() == tree.appraise()
            for slot, best in product(layer.slots(seat), (False, True)):
                assert ours.choice(slot, best) == tree.choice(slot, best)


def test_a_passer_who_may_choose_keeps_the_claim_or_raises_it(ask):
    game = load("equal 5 players=4 pass=either")
    step = game.layer(game.start).step
    assert step([2, 1, PASS_UP, PASS, CALL]).payoffs[3] == -1
    assert step([2, 1, PASS_UP, PASS_UP, CALL]).payoffs[2] == -1
    assert step([2, 1, PASS, PASS_UP]) == step([2, 1, PASS_UP, PASS])
    for passes in "pass up; pass", "pass 42; pass 42", "pass; pass-up":
        table = "mia players=4 lives=3 pass=either"
        (move,) = ask(f"load game {table}; advise fourth practical; 41; {passes}; done")["moves"]
        assert move["decision"] == "c x0 42 passes=2 raised=1 lives=3:3:3:3"
