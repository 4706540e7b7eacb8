from fractions import Fraction
from random import Random

import pytest

from analysis.course import reach
from games import load
from games.tree.game import TreeGame
from model.errors import Illegal, TooLarge
from model.game import Recipe
from model.layer import Decision, final
from model.numbers import ONE, Q
from model.numerals import number
from model.strategy import Strategy
from model.tree import Fork, InformationSet, Tree
from solve import solve
from tests.support import (
    dice,
    enumerated_best,
    from_text,
    random_rules,
    random_strategy,
    random_weights,
    solved,
)
from verify import verify


def both(strategy):
    quick, full = (verify(strategy.game, strategy, full=full) for full in (False, True))
    assert (quick.values, quick.bests, quick.gap) == (full.values, full.bests, full.gap)
    return quick


@pytest.mark.parametrize(
    ("description", "address", "mix", "reached"),
    [
        ("mia", "c x0 61", {"call": 1}, True),
        ("mia", "n x0 66", {"21": 1}, True),
        ("mia", "c 41 21", {"trust": 1}, False),
        ("mia", "n 32 65", {"41": 1}, False),
        ("mia", "c 31 32", {"call": 1}, False),
        ("mia players=4", "n 66 21", {"21": 1}, None),
        ("maneuvers", "missile 2 3", {3: 1}, None),
        ("maneuvers", "laser 4 2", {0: 1}, False),
        ("kuhn", "first J check bet", {"call": 1}, True),
        ("standoff", "target China", {"America": 1}, True),
        ("standoff hold=yes", "target America alive=America,Germany", {"hold": 1}, False),
    ],
)
def test_one_change_is_caught_reached_or_not(description, address, mix, reached):
    report = both(solved(description).set(address, mix))
    assert report.verdict == ("exact" if reached is None else "exploitable")
    if reached is not None:
        strategy = solved(description)
        layer = strategy.game.decision(address).layer
        assert (reach(strategy)[layer] > 0) == reached
        assert report.flawed[layer, ()] > 0
        assert reached or report.values[strategy.game.start] == strategy.values[strategy.game.start]


def test_a_tiny_error_is_not_called_exact():
    call = solved("mia").ask("c x0 61")["call"]
    for error, verdict in (Q(1, 10**25), "approximate"), (Q(1, 10**15), "exploitable"):
        changed = solved("mia").set("c x0 61", {"call": call - error, "trust": 1 - call + error})
        assert both(changed).verdict == verdict


@pytest.mark.parametrize("seed", range(150))
def test_the_running_evaluator_agrees_with_the_plain_check_on_any_strategy(seed):
    random = Random(seed)
    game = dice(random_weights(random), *random_rules(random))
    assert both(random_strategy(game, random)).gap >= 0


@pytest.mark.parametrize("seed", range(40))
def test_the_running_evaluator_follows_single_changes_to_shared_layers(seed):
    random = Random(seed)
    strategy = solved(random.choice(["equal 9", "equal 7 reroll=yes", "equal 6 players=3"]))
    layer = strategy.game.layer(random.choice(strategy.game.layers()))
    slot = random.randrange(layer.size)
    mix = {random.choice(layer.options(slot)): ONE}
    assert both(strategy.replace({Decision(layer.key, slot): mix})).gap >= 0


@pytest.mark.parametrize(
    "description",
    [
        "equal 3",
        "equal 3 players=3 caught=2",
        "equal 2 reroll=yes lives=2",
        "maneuvers rounds=3 fuel=4",
        "equal 2 players=3 lives=2 repeat=once",
        "kuhn",
        "standoff 30%:2 1/2:2 100%:2",
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_best_replies_match_plain_enumeration(description, seed):
    game = load(description)
    strategy = random_strategy(game, Random(seed))
    bests = both(strategy).bests[game.start]
    assert list(bests) == [enumerated_best(strategy, seat) for seat in range(len(bests))]


def test_endless_holding_is_worth_nothing_and_firing_gains_it_all():
    strategy = solved("standoff 1% 1% hold=yes")
    report = both(strategy.set("target A", {"hold": 1}).set("target B", {"hold": 1}))
    assert report.values[strategy.game.start] == (0, 0)
    assert report.gains == {"A": 1, "B": 1}  # one try would gain only 1%


def test_a_round_that_never_ends_pays_nothing_and_can_be_the_best_reply():
    strategy = random_strategy(dice([1, 0], "repeat=yes"), Random(0))
    for address in "n x0 v0", "n v0 v0":
        strategy = strategy.set(address, {"v0": 1})
    for address in "c x0 v0", "c v0 v0":
        strategy = strategy.set(address, {"trust": 1})
    assert both(strategy).values[strategy.game.start] == (0, 0)
    half = strategy.set("c v0 v0", {"call": "1/2", "trust": "1/2"})
    assert both(half).values[strategy.game.start] == (Fraction(-1, 3), Fraction(1, 3))


@pytest.mark.parametrize(
    ("mix", "cause"),
    [
        ({20: Q(1, 2)}, "sum to 1/2"),
        ({3: ONE}, "not legal"),
        ({20: Q(2), 19: Q(-1)}, "no exact probability"),
        ({20: 1.0}, "no exact probability"),
        ({}, "sum to 0"),
    ],
)
@pytest.mark.parametrize("full", [False, True])
def test_only_distributions_over_legal_options_pass(mix, cause, full):
    strategy = solved("mia")
    broken = strategy.replace({strategy.game.decision("n 61 43"): mix})
    with pytest.raises(Illegal, match=f"n 61 43.*{cause}"):
        verify(strategy.game, broken, full=full)


def test_missing_layers_and_other_games_are_refused():
    game = load("mia")
    with pytest.raises(Illegal, match="lacks"):
        verify(game, Strategy(game, {}))
    with pytest.raises(Illegal, match="is for"):
        verify(game, solved("maneuvers"))


def test_the_solvers_values_are_not_trusted():
    strategy = solved("mia")
    lying = Strategy(strategy.game, strategy.plans, dict.fromkeys(strategy.plans, (ONE, -ONE)))
    assert verify(strategy.game, lying).values == dict(strategy.values)


def test_the_standard_shortcut_fails_under_house_rules():
    assert verify(load("mia caught=2"), solved("mia")).verdict == "exploitable"


def test_limits():
    for n, full in (2001, False), (301, True):
        strategy = solved(f"equal {n}")
        with pytest.raises(TooLarge):
            verify(strategy.game, strategy, full=full)


@pytest.mark.parametrize(
    ("gap", "verdict"),
    [
        ("0", "exact"),
        ("1e-60", "approximate"),
        ("1e-20", "approximate"),
        ("1.001e-20", "exploitable"),
    ],
)
def test_the_verdict_turns_at_a_gap_of_1e_minus_20(gap, verdict):
    game = from_text("matrix", f"{gap}\n0")
    report = verify(game, solve(game).set("row", {"2": 1}))
    assert (report.gap, report.verdict) == (number(gap), verdict)


def test_what_shortening_can_hide_adds_up_over_the_layers():
    """Each of 40 layers pays a third, which no decimal holds, and so errs in the same direction."""
    game = from_text(
        "python",
        "from fractions import Fraction\nfrom games.form import *\n"
        "class G(Rules):\n"
        "    def start(self): return 0\n"
        "    def view(self, s, p): return (s // 2,)\n"
        "    def step(self, s):\n"
        "        third = Fraction(1, 3) + Fraction(1, 10**70)\n"
        "        if s % 2 == 0: return Turn(0, dict(go=s + 1))\n"
        "        return Pay(third, -third, then=s + 1 if s < 79 else None)\n",
    )
    strategy = Strategy(game, solve(game).plans, rounded=True)
    short, full = verify(game, strategy), verify(game, strategy, full=True)
    error = abs(short.values[game.start][0] - full.values[game.start][0])
    assert (game.count, full.gap) == (40, 0)
    assert Q(10, 10**50) < error <= short.gap / 2


def test_the_verifier_refuses_a_player_who_forgets():
    """It may not count on the solver or the file's reader to have noticed."""
    end = final(Q(0))
    second = Fork(1, "ab", [end, end])
    sets = [InformationSet(0, ("one",), "ab"), InformationSet(0, ("two",), "ab")]
    tree = Tree("start", Fork(0, "ab", [second, second]), sets)
    game = TreeGame("Forgetful", ["me"], [tree], [], Recipe(()))
    with pytest.raises(Illegal, match="perfect recall"):
        verify(game, Strategy(game, {"start": [{"a": Q(1)}] * 2}))
