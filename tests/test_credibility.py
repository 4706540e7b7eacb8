"""Empty threats: what `solve` avoids, and what `verify credible` finds."""

from itertools import count, product
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from model.layer import Outcome
from model.numbers import Q
from model.strategy import Strategy
from solve import solve
from solvers.extensive import minimax
from solvers.extensive.quasi_perfect import by_complementarity, by_programs
from solvers.extensive.sequence_form import sequence_form
from solvers.solution import Stage
from tests.support import EXAMPLES, from_text, random_strategy, slow, solved, values
from verify import credibility, verify

SUBGAME = """EFG 2 R "" { "E" "I" } p "" 1 1 "start" { "Out" "In" } 0 t "" 1 "" { 4 5 }
p "" 1 2 "after" { "U" "D" } 0 p "" 2 1 "entered" { "L" "R" } 0 t "" 2 "" { 1 1 } t "" 3 "" { 5 2 }
p "" 2 1 0 t "" 4 "" { 0 0 } t "" 5 "" { 3 3 }"""
HORSE = """EFG 2 R "" { "One" "Two" "Three" } p "" 1 1 "" { "C" "D" } 0 p "" 2 1 "" { "c" "d" } 0
t "" 1 "" { 1 1 1 } p "" 3 1 "" { "L" "R" } 0 t "" 2 "" { 4 4 0 } t "" 3 "" { 0 0 1 }
p "" 3 1 0 t "" 4 "" { 3 3 2 } t "" 5 "" { 0 0 0 }"""


def judged(strategy):
    found = credibility(strategy, verify(strategy.game, strategy))
    return found.refinement, [strategy.game.address(at) for _, at in found.threats]


def playing(game, **moves):
    strategy = solve(game)
    for address, move in moves.items():
        strategy = strategy.set(address.replace("_", " "), {move: 1})
    return strategy


def test_a_threat_inside_a_subgame():
    game = from_text("tree", SUBGAME)
    assert values(solve(game)) == {"E": 5, "I": 2}
    assert judged(solve(game)) == ("perfect bayesian", [])
    assert judged(playing(game, E_start="Out", I_entered="L")) == ("nash", ["I entered"])
    assert judged(playing(game, E_start="Out"))[0] == "none"


def test_seltens_horse():
    game = from_text("tree", HORSE)
    assert values(solve(game)) == {"One": 1, "Two": 1, "Three": 1}
    assert judged(solve(game)) == ("perfect bayesian", [])
    other = playing(game, One_1="D", Two_1="c", Three_1="L")
    assert judged(other) == ("subgame perfect", ["Two 1"])


@pytest.mark.parametrize(
    "description",
    [
        *("kuhn", "leduc", "equal 5", "maneuvers", "standoff", "equal 3 players=3"),
        "liars-dice dice=1:2 sides=3 wild=lowest",
        slow("liars-dice sides=5 wild=lowest"),
    ],
)
def test_our_games_make_no_empty_threat(description):
    assert judged(solved(description)) == ("perfect bayesian", [])


def random_tree(random, players, zero_sum=False):
    """Nodes of one depth may share a set if their player's own past is the same."""
    lines, numbers, sets = [], count(1), {}

    def grow(depth, pasts):
        if depth == 4 or (depth and random.random() < 0.25):
            pays = [random.randint(0, 6) for _ in range(players)]
            pays = [pays[0], -pays[0]] if zero_sum else pays
            lines.append(f't "" {next(numbers)} "" {{ {" ".join(map(str, pays))} }}')
        elif random.random() < 0.1:
            lines.append(f'c "" {next(numbers)} "" {{ "h" 1/3 "t" 2/3 }} 0')
            grow(depth + 1, pasts), grow(depth + 1, pasts)
        else:
            who = (depth + (random.random() < 0.1)) % players
            at = sets.setdefault((who, depth, pasts[who], random.random() < 0.3), next(numbers))
            lines.append(f'p "" {who + 1} {at} "" {{ "a" "b" }} 0')
            for move in "ab":
                grow(depth + 1, (*pasts[:who], (at, move), *pasts[who + 1 :]))

    grow(0, ((),) * players)
    names = " ".join(f'"{name}"' for name in "ABC"[:players])
    return from_text("tree", f'EFG 2 R "" {{ {names} }}\n' + "\n".join(lines))


def by_brute_force(strategy):
    """From the definitions: every pure deviation in every subgame, and scipy for the beliefs."""
    layer, plan = strategy.game.layer("start"), list(strategy.plans["start"])

    def below(node, reach=1):
        if not isinstance(node, Outcome):
            yield node, reach
            for child, chance in zip(node.nodes, node.chances_under(plan)):
                yield from below(child, reach * chance)

    def value(node, seat, plan):
        if isinstance(node, Outcome):
            return node.payoffs[seat]
        pairs = zip(node.nodes, node.chances_under(plan))
        return sum(chance * value(child, seat, plan) for child, chance in pairs if chance)

    def slots(node):
        return [fork.slot for fork, _ in below(node) if fork.slot is not None]

    def is_nash(node):
        for seat in range(len(strategy.game.players)):
            own = [slot for slot in set(slots(node)) if layer.seat(slot) == seat]
            for picks in product("ab", repeat=len(own)):
                changed = {slot: {pick: 1} for slot, pick in zip(own, picks)}
                other = [changed.get(slot, mix) for slot, mix in enumerate(plan)]
                if value(node, seat, other) > value(node, seat, plan):
                    return False
        return True

    everywhere = slots(layer.root)
    starts = [
        fork
        for fork, _ in below(layer.root)
        if all(slots(fork).count(slot) == everywhere.count(slot) for slot in slots(fork))
    ]
    if not all(map(is_nash, starts)):
        return "nash" if is_nash(layer.root) else "none"
    for slot in range(layer.size):
        start = [each for each in starts if slot in slots(each)][-1]
        nodes = [(fork, reach) for fork, reach in below(start) if fork.slot == slot]
        pays = np.array(
            [[value(x, layer.seat(slot), plan) for x in f.nodes] for f, _ in nodes], float
        )
        losses = [pays[:, 1 - "ab".index(m)] - pays[:, "ab".index(m)] for m in plan[slot]]
        belief = linprog([0] * len(nodes), losses, [0] * len(losses), [[1] * len(nodes)], [1])
        if not any(reach for _, reach in nodes) and belief.status:
            return "subgame perfect"
    return "perfect bayesian"


def test_the_check_agrees_with_brute_force():
    random, met = Random(1), []
    for _ in range(70):
        game = random_tree(random, random.choice([2, 3]))
        best = solve(game)
        if best.rounded:
            continue
        spoiled = list(best.plans["start"])
        for slot in random.sample(range(len(spoiled)), min(2, len(spoiled))):
            spoiled[slot] = {random.choice("ab"): Q(1)}
        for strategy in best, Strategy(game, {"start": spoiled}), random_strategy(game, random):
            met.append(by_brute_force(strategy))
            assert judged(strategy)[0] == met[-1]
        wanted = "perfect bayesian" if best.credible else "subgame perfect"
        assert met[-3] == wanted and (best.credible or len(game.players) == 3)
    assert all(met.count(each) > 2 for each in set(met)) and len(set(met)) == 4


@pytest.mark.parametrize("zero_sum", [False, True])
def test_quasi_perfect_equilibria_are_credible(zero_sum):
    random, tried = Random(2), 0
    for _ in range(40):
        game = random_tree(random, 2, zero_sum)
        stage, form = Stage(game, [game.layer("start")], {}), sequence_form(game.layer("start"))
        if len(form.sides) == 2:
            assert minimax.accepts(stage) or not zero_sum
            found = [*by_programs(form, stage)][-1] if zero_sum else by_complementarity(form, stage)
            assert by_brute_force(Strategy(game, {"start": found.plan})) == "perfect bayesian"
            tried += 1
    assert tried > 30


def test_the_prompt_names_the_threat(ask, tmp_path):
    (tmp_path / "a.efg").write_text(SUBGAME)
    found = ask("load game tree a.efg; set E start Out=1; set I entered L=1; verify credible")
    assert (found["refinement"], found["threats"]) == ("nash", ["I entered"])
    assert found["verdict"] == "exact"


def test_explain_gives_the_beliefs_that_support_a_move(shell, ask):
    both_beer = (
        f'load game tree "{EXAMPLES / "signalling.efg"}"; set sender strong beer=1; '
        "set sender weak beer=1; set receiver beer peace=1; set receiver quiche duel=1; "
    )
    found = ask(both_beer + "explain receiver quiche")
    assert found["supporting"] == {"strong": ["0", "1/2"], "weak": ["1/2", "1"]}
    assert "50% or more" in shell(both_beer + "explain receiver quiche").out


def test_explain_calls_an_empty_threat_one(shell, tmp_path):
    (tmp_path / "a.efg").write_text(HORSE)
    moves = "set One 1 D=1; set Two 1 c=1; set Three 1 L=1"
    assert "empty threat" in shell(f"load game tree a.efg; {moves}; explain Two 1").out
