"""Which refinement `verify credible` reports, and which decisions it blames."""

from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest

from games import load
from model.layer import Outcome, final
from model.numbers import ONE, ZERO, Q
from model.strategy import Strategy
from model.tree import Fork, InformationSet, Tree
from tests.proofs.staged import Staged, random_mix
from verify import credibility, verify

HALF, TINY, LIMIT = Q(1, 2), Q(1, 10**25), Q(1, 10**20)


def pays(*payoffs):
    return final(*map(Q, payoffs))


def tree(key, root, seats):
    """A layer whose decisions belong to these seats, by slot."""
    options = {fork.slot: fork.events for fork in forks(root)}
    return Tree(key, root, [InformationSet(x, (), options[slot]) for slot, x in enumerate(seats)])


def forks(node):
    if isinstance(node, Fork):
        yield node
        for child in node.nodes:
            yield from forks(child)


def coin(heads, tails, chance=HALF):
    return Fork(None, "ht", [heads, tails], [chance, 1 - chance])


def one_layer(root, seats):
    return Staged([[tree("start", root, seats)]])


def off_the_path(*nodes):
    """The first player does best to stay out, with `o`. The second cannot tell the nodes apart."""
    return one_layer(Fork(0, "ijo", [*nodes, pays(1, 1)]), [0, 1])


def pure(moves):
    return [{move: ONE} for move in moves]


def judged(game, plans, **more):
    strategy = Strategy(game, plans, **more)
    found = credibility(strategy, verify(game, strategy))
    return found.refinement, [tuple(decision) for _, decision in found.threats]


SIEGE = """from games.form import *
class Siege(Rules):
    players = "raider", "town"
    def start(self): return "camp"
    def view(self, state, player): return (state,)
    def step(self, state):
        return {
            "camp": Turn(0, {"leave": "peace", "besiege": "walls"}),
            "walls": Turn(1, {"yield": "sacked", "hold": "walls"}),
            "peace": Pay(2, 2),
            "sacked": Pay(1, -3),
        }[state]
"""


@pytest.mark.parametrize(
    ("move", "refinement", "gap"), [("yield", "nash", "3"), ("hold", "perfect bayesian", "0")]
)
def test_a_gain_from_stalling_off_the_path_is_not_subgame_perfect(ask, move, refinement, gap):
    """Holding once and then yielding gains nothing, so no one decision is to blame."""
    Path("siege.py").write_text(SIEGE)
    moves = f"set raider camp leave=1; set town walls {move}=1"
    found = ask(f"load game python siege.py; {moves}; verify credible")
    assert (found["refinement"], found["gap"]) == (refinement, gap)
    assert found["gains"] == {"raider": "0", "town": "0"}


def with_a_slip(where, loss):
    """A game and its plans, in which one move loses so much, and all others are best."""
    slip = Fork(1, "ab", [pays(0, -loss), pays(0, 0)])
    if where == "on the path":
        return one_layer(Fork(0, "io", [slip, pays(-1, 0)]), [0, 1]), {"start": pure("ia")}
    if where == "in a later layer":
        later = tree("later", slip._replace(slot=0), [1])
        start = tree("start", Fork(0, "io", [Outcome("later"), pays(1, 1)]), [0])
        return Staged([[later], [start]]), {"start": pure("o"), "later": pure("a")}
    if where == "under the best belief":  # which is 1/2 for each node
        nodes = [Fork(1, "abc", [pays(0, -loss), pays(0, x), pays(0, -x)]) for x in (1, -1)]
    else:
        nodes = {"in a subgame": [slip, pays(0, 0)], "at every node": [slip, slip]}[where]
    return off_the_path(*nodes), {"start": pure("oa")}


@pytest.mark.parametrize(
    ("where", "refinement", "threat"),
    [
        ("on the path", "none", ("start", 1)),
        ("in a later layer", "nash", ("later", 0)),
        ("in a subgame", "nash", ("start", 1)),
        ("at every node", "subgame perfect", ("start", 1)),
        ("under the best belief", "subgame perfect", ("start", 1)),
    ],
)
def test_only_a_rounded_strategy_may_lose_up_to_1e_minus_20(where, refinement, threat):
    for loss, rounded in product([ZERO, TINY, LIMIT, LIMIT + TINY, ONE], [False, True]):
        is_flaw = loss > (LIMIT if rounded else 0)
        expected = (refinement, [threat]) if is_flaw else ("perfect bayesian", [])
        assert judged(*with_a_slip(where, loss), rounded=rounded) == expected


def has_support(payoffs, used):
    """For two nodes. If any belief serves, so does a sure one or one at which two moves tie."""
    beliefs = {ZERO, ONE}
    for (a, b), (c, d) in combinations(payoffs.values(), 2):
        if slope := (a - b) - (c - d):
            beliefs.add(Q(d - b, slope))
    worths = [{move: p * a + (1 - p) * b for move, (a, b) in payoffs.items()} for p in beliefs]
    return any(
        0 <= p <= 1 and all(worth[move] == max(worth.values()) for move in used)
        for p, worth in zip(beliefs, worths)
    )


def test_a_move_off_the_path_needs_one_belief_that_makes_it_best():
    random, met = Random(0), []
    for _ in range(200):
        payoffs = {move: (random.randint(-3, 3), random.randint(-3, 3)) for move in "abc"}
        nodes = [Fork(1, "abc", [pays(0, x) for x in node]) for node in zip(*payoffs.values())]
        mix = random_mix("abc", random)
        met.append(has_support(payoffs, [move for move in mix if mix[move]]))
        expected = ("perfect bayesian", []) if met[-1] else ("subgame perfect", [("start", 1)])
        assert judged(off_the_path(*nodes), {"start": [{"o": ONE}, mix]}) == expected
    assert 50 < sum(met) < 150


@pytest.mark.parametrize("belief", [[ZERO, ZERO], [Q(2), -ONE]])
def test_a_proposed_belief_is_checked(monkeypatch, belief):
    """Either pair of numbers would excuse a move that loses at both nodes."""
    monkeypatch.setattr("proofs.credibility.maximin", lambda margins: (ZERO, belief, [ONE]))
    game = off_the_path(*(Fork(1, "ab", [pays(0, 0), pays(0, x)]) for x in (1, 2)))
    assert judged(game, {"start": pure("oa")}) == ("subgame perfect", [("start", 1)])


@pytest.mark.parametrize(("sure", "refinement"), [(1, "perfect bayesian"), (3, "subgame perfect")])
@pytest.mark.parametrize("depth", [0, 3000])
def test_a_gamble_off_the_path_counts_at_its_mean(sure, refinement, depth):
    gamble = coin(pays(0, 8), pays(0, 0), Q(1, 4))
    for _ in range(depth):
        gamble = Fork(None, "h", [gamble], [ONE])
    node = Fork(1, "ab", [gamble, pays(0, sure)])
    sets = [InformationSet(0, (), "ijo"), InformationSet(1, (), "ab")]
    game = Staged([[Tree("start", Fork(0, "ijo", [node, node, pays(1, 1)]), sets)]])
    assert judged(game, {"start": pure("oa")})[0] == refinement


def test_chance_inside_and_outside_a_subgame_does_not_hide_it():
    slip = Fork(1, "ab", [coin(pays(0, 0), pays(0, 1)), pays(0, 1)])
    game = one_layer(Fork(0, "io", [slip, coin(pays(1, 1), pays(2, 2))]), [0, 1])
    assert judged(game, {"start": pure("oa")}) == ("nash", [("start", 1)])


@pytest.mark.parametrize(
    ("chance", "refinement"),
    [(ZERO, "subgame perfect"), (TINY, "perfect bayesian"), (HALF, "none")],
)
def test_a_rounded_strategys_slip_on_the_path_counts_by_how_often_it_arises(chance, refinement):
    slip = Fork(1, "ab", [pays(0, -1), pays(0, 0)])
    game = one_layer(Fork(0, "ijo", [slip, slip, pays(0, 0)]), [0, 1])
    plan = [{"i": chance, "o": 1 - chance}, {"a": ONE}]
    assert judged(game, {"start": plan}, rounded=True)[0] == refinement


@pytest.mark.parametrize(("move", "refinement"), [("a", "perfect bayesian"), ("b", "nash")])
def test_a_later_layer_is_worth_what_those_who_then_sit_there_make_of_it(move, refinement):
    """After `a` the players swap seats. The last mover cannot gain, but only B is generous."""
    last = tree("last", Fork(0, "gm", [pays(0, 2), pays(0, -2)]), [0])
    swap = Fork(1, "ab", [Outcome("last", (1, 0)), pays(0, 0)])
    start = tree("start", Fork(0, "io", [swap, pays(3, 3)]), [0, 0])
    game = Staged([[last], [start]], seatings=[(0, 1), (1, 0)])
    plans = {"start": pure("o" + move), "last": pure("m")}
    own = {1: {"start": pure("ob"), "last": pure("g")}}
    assert judged(game, plans, own=own)[0] == refinement


def test_the_blame_falls_on_the_moves_that_a_best_reply_changes_on_the_way():
    """One player takes three steps, and the other's decision keeps them from being subgames."""

    def steps(prize):
        third = Fork(3, "ab", [pays(0, 0), pays(prize, 0)])
        return Fork(1, "ab", [pays(1, 0), Fork(2, "ab", [third, pays(-1, 0)])])

    game = one_layer(Fork(0, "ab", [steps(5), steps(5)]), [1, 0, 0, 0])
    assert judged(game, {"start": pure("aaaa")}) == ("none", [("start", 1)])
    assert judged(game, {"start": pure("abaa")}) == ("none", [("start", 3)])


def test_a_move_is_judged_by_how_later_layers_are_played_and_not_by_how_they_could_be():
    later = tree("later", Fork(0, "ab", [pays(0, 0), pays(5, 0)]), [0])
    start = tree("start", Fork(0, "io", [Outcome("later"), pays(1, 0)]), [0])
    plans = {"start": pure("o"), "later": pure("a")}
    assert judged(Staged([[later], [start]]), plans) == ("none", [("later", 0)])


def test_a_simultaneous_move_can_be_to_blame():
    game = load('matrix payoffs="(3,3) (0,5); (5,0) (1,1)"')
    row, column = game.layer(game.start).moves
    assert judged(game, {game.start: pure([row[0], column[1]])}) == ("none", [(game.start, 0)])


@pytest.mark.parametrize(
    ("stake", "hidden", "refinement"),
    [(0, True, "subgame perfect"), (0, False, "nash"), (2, False, "none")],
)
def test_every_threat_is_named_and_earlier_layers_come_first(stake, hidden, refinement):
    def layer(key, onward):
        slip = Fork(1, "ab", [pays(stake, 0), pays(0, 1)])
        return tree(key, Fork(0, "ijo", [slip, slip if hidden else pays(0, 0), onward]), [0, 1])

    game = Staged([[layer("later", pays(1, 1))], [layer("start", Outcome("later"))]])
    found, threats = judged(game, dict.fromkeys(game.layers(), pure("oa")))
    assert found == refinement
    assert [key for key, slot in threats if slot] == ["start", "later"]
    assert len(threats) == (4 if stake else 2)
