"""Private hands and public moves, against the same games written out."""

from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

import pytest

from analysis.course import at_random
from analysis.replies import evaluator_at
from games import load, load_file, store_file
from games.hands.form import HandRules
from games.liars_dice.round import LiarsDice
from games.saving.tree_data import to_data
from model.layer import Decision
from model.numbers import Q
from model.strategy import Strategy
from solve import solve
from tests.support import ROOT, from_text, random_strategy, slow, solved, values
from verify import credibility, verify

SMALL = (
    "kuhn cards=4",
    "leduc ranks=2 raises=1",
    "liars-dice sides=2 dice=2:1 wild=lowest",
    "liars-dice sides=3",
)


@pytest.fixture
def both(monkeypatch):
    def both(description):
        written = load(description)
        with monkeypatch.context() as patch:
            for rules in HandRules, LiarsDice:
                patch.setattr(rules, "prefers_whole_tree", False)
            return written, load(description)

    return both


def carried(strategy, game):
    """Into the same game written out."""
    layer, other = game.layer("start"), strategy.game
    plan = [strategy[other.decision(game.address(Decision("start", s)))] for s in range(layer.size)]
    return Strategy(game, {"start": plan})


def weigh(strategy, at):
    game = strategy.game
    seat = game.layer(at.layer).seat(at.slot)
    return evaluator_at(strategy, {}, game.place(at.layer), seat).choice(at.slot)


@pytest.mark.parametrize("description", SMALL)
def test_the_two_verifiers_agree(both, description):
    (written, public), random = both(description), Random(1)
    best, noise = solve(public), random_strategy(public, random)
    slots = random.sample(range(public.layer("start").size), 6)
    spoiled = best.replace({(at := Decision("start", slot)): noise[at] for slot in slots})
    assert values(best) == values(solve(written))
    layer, move = (
        public.layer("start"),
        cache(lambda said, labels: labels[-(random.random() < 0.4)]),
    )
    places = (layer.round.locate(slot)[0] for slot in range(layer.size))
    # All hands play alike, so that many histories look the same but for what the plan says there.
    blind = Strategy(
        public, {"start": [{move(at.said, tuple(at.node.labels)): Q(1)} for at in places]}
    )
    for strategy in best, spoiled, noise, blind:
        ours, theirs = verify(public, strategy), verify(written, copy := carried(strategy, written))
        assert (ours.values, ours.bests) == (theirs.values, theirs.bests)
        for at in (Decision("start", slot) for slot in range(0, written.layer("start").size, 5)):
            choice = weigh(copy, at)
            assert not choice.weight or choice == weigh(
                strategy, public.decision(written.address(at))
            )
    assert verify(public, best).verdict == "exact" and verify(public, noise).gap > 0


@pytest.mark.parametrize(
    ("description", "value"),
    [
        ("liars-dice bids=perudo", Q(-1, 18)),
        ("liars-dice dice=1:2", Q(-22, 81)),
        slow("liars-dice dice=2:1", 0.274805846),
        slow("liars-dice dice=2:1 wild=lowest", Q(7, 27)),
        slow("liars-dice dice=2:2", -0.016849028),
        slow("liars-dice dice=3:1", 0.342560183),
        slow("liars-dice dice=2:1 bids=perudo", 0.260347276),
        slow("liars-dice dice=1:2 bids=perudo", -0.234405458),
        slow("perudo dice=2:1", 0.80481386),
        slow("perudo dice=1:2", 0.20203189),
    ],
)
def test_known_values(description, value):
    strategy = solved(description)
    assert verify(strategy.game, strategy).verdict == "exact"
    assert values(strategy)["first"] == (
        value if type(value) is Q else pytest.approx(value, abs=1e-8)
    )


def test_a_true_bid_is_never_called_if_it_can_be_raised():
    strategy = solved("liars-dice dice=1:2")
    for a, b, count in product(range(1, 7), range(1, 7), (1, 2)):
        if (a, b).count(a) >= count:
            assert "liar" not in strategy.ask(f"second {a},{b} {count}x{a}")


def test_when_the_program_grows_too_large_regret_matching_takes_over(monkeypatch):
    monkeypatch.setattr("solvers.hands.double_oracle.MOST_WORK", 0)
    strategy = solve(load("liars-dice bids=perudo"), within=Q(1, 50))
    report = verify(strategy.game, strategy)
    assert report.verdict == "bounded" and 0 < sum(report.bests["start"]) < Q(1, 50)


def test_a_users_game_is_saved_without_its_code():
    text = (ROOT / "games" / "leduc.py").read_text() + "\n    prefers_whole_tree = False\n"
    strategy = solve(from_text("python", text, "ranks=2", "raises=1"))
    store_file("a", strategy)
    again = load_file("a")
    assert values(again) == values(strategy) == values(solved("leduc ranks=2 raises=1"))
    assert verify(again.game, again).verdict == "exact"


@pytest.mark.parametrize("actor", [2, -3, 10**30])
def test_a_save_with_an_actor_who_does_not_exist_is_refused(shell, actor):
    text = (ROOT / "games" / "kuhn.py").read_text()
    text = text.replace("    cards = 3", "    prefers_whole_tree = False\n    cards = 3")
    store_file("a", solve(from_text("python", text)))
    Path("a").write_text(Path("a").read_text().replace('"actor": 1', f'"actor": {actor}', 1))
    assert "do not fit together" in shell("load file a").err


@pytest.mark.parametrize(
    "command",
    [
        *("set habit random", "exploit", "export csv a", "export efg a", "export html a"),
        *("explain layer", "get tree", "get matrix", "get equilibria", "get balance"),
        *("solve; verify full", "solve; verify credible", "get thresholds", "advise adapt"),
        *("action first 3", "action first 3,1 1x1", "action second 3 9x9", "compare sides=3"),
    ],
)
def test_what_cannot_be_done_is_refused(shell, command):
    status, _, err = shell(f"load game liars-dice dice=2:1 sides=3 bids=perudo; {command}")
    assert status == 2 and len(err.splitlines()) == 1


def test_advice_follows_a_match(ask):
    game = "load game perudo dice=2:1 sides=3; "
    found = ask(game + "advise first; 2,2; instead 3x3; liar; 1; 3; done")
    assert found["moves"][-1]["decision"] == "first 1:1 3"


def test_odds_by_counting(ask):
    found = ask("load game perudo dice=5:5; odds 4x5 hand=5,1,3 dice=7")
    rolls = [*product(range(1, 7), repeat=4)]
    for bid, chance in {"4x5": found["chance"], **found["raises"]}.items():
        count, face = map(int, bid.split("x"))
        hits = sum(sum(die in (1, face) for die in (5, 1, 3, *roll)) >= count for roll in rolls)
        assert Fraction(chance) == Fraction(hits, len(rolls))
    assert sorted(found["raises"]) == ["2x1", "4x6", "5x2", "5x3", "5x4", "5x5"]


@pytest.mark.parametrize("description", SMALL)
def test_the_short_way_to_the_whole_tree(monkeypatch, description):
    general = load(description)
    monkeypatch.setattr("games.compiler.class_form.FEW_LEAVES", 0)
    assert to_data(load(description))["trees"] == to_data(general)["trees"]


@pytest.mark.parametrize(
    ("description", "against_random"),
    [
        slow("liars-dice", (Q(36031, 41580), Q(24953, 30240))),
        slow("liars-dice sides=5 wild=lowest", (Q(4181, 6300), Q(271, 432))),
        slow("liars-dice dice=2:1 sides=3", (Q(54403, 68040), Q(2822, 3645))),
        ("kuhn cards=60", (Q(4801, 21240), Q(4699, 21240))),
        ("leduc raises=4", (0.875676598109943, 1.122497951546352)),
        ("leduc raises=6", (0.965536134942778, 1.242057590146009)),
        slow("leduc ranks=12", (0.340500691653465, 0.594698146728970)),
        slow("liars-dice wild=highest", (Q(20906237, 29257200), Q(174315838009, 248569171200))),
    ],
)
def test_released_results_against_random_play_are_kept_without_threats(description, against_random):
    strategy = solved(description)
    layer, plan = strategy.game.layer("start"), strategy.plans["start"]
    for seat, wanted in enumerate(against_random):
        mixed = at_random(layer, plan, lambda other, seat=seat: other != seat)
        won = sum(chance * end.payoffs[seat] for end, chance in layer.flow(mixed).items())
        assert won == (wanted if type(wanted) is Q else pytest.approx(wanted, abs=1e-14))
    if layer.size < 20_000:
        report = verify(strategy.game, strategy, full=True)
        assert (report.gap, credibility(strategy, report).refinement) == (0, "perfect bayesian")


def test_solving_and_verifying_write_out_no_deal():
    game = load("leduc ranks=5")
    assert verify(game, solve(game)).verdict == "exact" and "root" not in vars(game.layer("start"))


def test_the_quick_check_of_a_listed_game_agrees_with_the_full_one():
    game = load("leduc ranks=4 raises=3")
    strategy = random_strategy(game, Random(3))
    quick, full = verify(game, strategy), verify(game, strategy, full=True)
    assert (quick.values, quick.bests) == (full.values, full.bests) and quick.gap > 0
