"""Values and best replies where play can come back: with payments, secrets and moving seats."""

from pathlib import Path
from random import Random

import pytest

from games import load
from games.tree.open_move import OpenMove
from model.errors import Illegal
from model.layer import Cyclic, Outcome, Simultaneous, final
from model.numbers import ONE, ZERO, Q
from model.strategy import Strategy
from model.tree import Fork, InformationSet, Tree
from tests.proofs.brute_force import check
from tests.proofs.staged import Staged, random_plans
from verify import verify


class AtOnce(Simultaneous):
    def __init__(self, key, actors, lotteries):
        self.key, self.actors, self.lotteries = key, actors, lotteries
        self.size, self.moves = len(actors), ["xy"] * len(actors)

    def lottery(self, profile):
        return self.lotteries["".join(profile)]


class Link(Tree, Cyclic):
    """A layer of a plain circle."""


class LinkAtOnce(AtOnce, Cyclic):
    """The same for a simultaneous move."""


def draw(lottery):
    return Fork(None, range(len(lottery)), [*lottery], [*lottery.values()])


def open_move(key, seat, lotteries):
    options = "xyz"[: len(lotteries)]
    root = Fork(0, options, [*map(draw, lotteries)])
    return OpenMove(key, [InformationSet(seat, (), options)], lotteries, lambda: root)


def random_layer(key, seats, lottery, random):
    kind, (one, other) = random.randrange(5), random.sample(range(seats), 2)
    if kind == 0:
        return AtOnce(key, (one, other), {a + b: lottery() for a in "xy" for b in "xy"})
    if kind == 1:
        return open_move(key, one, [lottery() for _ in "xyz"])
    if kind == 2:
        return OpenMove(key, [], [only := lottery()], lambda: draw(only))
    # The second decision is the same player's, or that of one who has not seen the first move.
    second = [Fork(1, "xy", [draw(lottery()), draw(lottery())]) for _ in "xy"]
    root = Fork(0, "xy", second if kind == 3 else [second[0], draw(lottery())])
    movers = one, other if kind == 3 else one
    return Tree(key, root, [InformationSet(seat, (), "xy") for seat in movers])


def random_game(random, sizes, seats, moving=False):
    """A loop for each of `sizes`. Whatever pays has a chance to leave, so payments stay finite."""
    orders = [(*range(by, seats), *range(by)) for by in range(seats)] if moving else [()]

    def pays():
        return tuple(Q(random.randint(-3, 3)) for _ in range(seats))

    def lottery():
        later = [layer.key for stage in stages for layer in stage]
        leave = final(*pays())
        if later and random.random() < 0.6:
            leave = Outcome(random.choice(later), random.choice(orders), pays())
        stay, other = (Outcome(random.choice(keys), random.choice(orders)) for _ in "12")
        paid = {stay._replace(payoffs=pays()): Q(1, 2), leave: Q(1, 3), other: Q(1, 6)}
        split = {stay: Q(1, 4), other: Q(3, 4)} if stay != other else {stay: ONE}
        return random.choice([{leave: ONE}, {stay: ONE}, {stay: ONE}, split, paid, paid])

    stages = []
    for number, size in enumerate(sizes):
        keys = [f"{number}.{at}" for at in range(size)]
        stages.append([random_layer(key, seats, lottery, random) for key in keys])
    endless = Q(random.randint(-2, 2)) if moving else pays()
    return Staged(stages, "ABC"[:seats], endless, orders if moving else None)


@pytest.mark.parametrize("seed", range(60))
def test_loops_with_payments_match_brute_force(seed):
    random = Random(seed)
    game = random_game(random, random.choice([[3], [2, 2], [1, 3, 1]]), random.choice([2, 3]))
    check(Strategy(game, random_plans(game, random)))


@pytest.mark.parametrize("seed", range(30))
def test_loops_in_which_players_change_seats_match_brute_force(seed):
    random = Random(seed)
    seats = random.choice([2, 3])
    game = random_game(random, [2, 1] if seats == 2 else [1, 1], seats, moving=True)
    own = {who: random_plans(game, random) for who in random.sample(range(seats), seed % 3)}
    check(Strategy(game, random_plans(game, random), own=own))


@pytest.mark.parametrize("seed", range(30))
def test_plain_circles_match_brute_force(seed):
    random = Random(seed)
    size = random.randint(1, 3)

    def link(key):
        def lottery():
            end, share = final(*(Q(random.randint(-4, 4)) for _ in "AB")), random.randint(0, 4)
            return {to: Q(p, 4) for to, p in [(again, share), (end, 4 - share)] if p}

        again = Outcome((key + 1) % size)
        root = Fork(0, "wxyz", [again, *(draw(lottery()) for _ in "xyz")])
        layer = Link(key, root, [InformationSet(random.randrange(2), (), "wxyz")])
        layer.again = again
        return layer

    endless = Q(random.randint(-3, 3)), Q(random.randint(-3, 3))
    game = Staged([[*map(link, range(size))]], endless=endless)
    check(Strategy(game, random_plans(game, random)))


@pytest.mark.parametrize("move", "xy")
def test_a_lone_mover_who_can_wait_for_ever_and_an_onlooker(move):
    again = Outcome("a")
    layer = LinkAtOnce("a", [1], {"x": {again: ONE}, "y": {final(Q(2), ONE): ONE}})
    layer.again = again
    check(Strategy(Staged([[layer]], endless=(-ONE, Q(3))), {"a": [{move: ONE}]}))


@pytest.mark.parametrize(
    "description",
    [
        "equal 2 repeat=yes lives=2",
        "equal 2 repeat=yes players=3",
        "equal 2 repeat=yes players=3 lives=1",
        "equal 2 repeat=once players=3 lives=1",
        "standoff 1/2 1/3:1 1 hold=yes",
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_repeats_in_our_games_match_brute_force(description, seed):
    game, random = load(description), Random(seed)
    own = {1: random_plans(game, random)} if seed % 2 else None
    check(Strategy(game, random_plans(game, random), own=own))


TOLL = """from games.form import *
class Toll(Rules):
    players = "driver", "keeper"
    def start(self): return "gate"
    def view(self, state, player): return (state,)
    def step(self, state):
        return {
            "gate": Turn(0, {"park": "home", "drive": "toll"}),
            "toll": Pay(3, -3, then="road"),
            "road": Turn(1, {"left": "coin", "right": "coin"}),
            "coin": Deal(["home", "gate"]),
            "home": Pay(0, 0),
        }[state]
"""


@pytest.mark.parametrize("command", ["verify", "verify full"])
def test_a_payment_on_the_way_round_is_a_reason_to_deviate(ask, command):
    """Each lap pays 3, and is followed by another half of the time."""
    Path("toll.py").write_text(TOLL)
    found = ask(f"load game python toll.py; set driver gate park=1; {command}")
    assert (found["verdict"], found["gap"]) == ("exploitable", "6")
    assert found["gains"] == {"driver": "6", "keeper": "0"}


@pytest.mark.parametrize("payoffs", [(ONE, -ONE), (ONE, ZERO)])
@pytest.mark.parametrize("move", "xy")
def test_payments_without_end_are_refused_in_play_and_in_a_reply(payoffs, move):
    lotteries = [{Outcome("a", (), payoffs): ONE}, {final(ZERO, ZERO): ONE}]
    game = Staged([[open_move("a", 0, lotteries)]])
    with pytest.raises(Illegal, match="without end"):
        verify(game, Strategy(game, {"a": [{move: ONE}]}))


@pytest.mark.parametrize("order", [1, -1])
def test_a_gamble_can_be_worth_it_only_because_one_can_stall_after_losing(order):
    """The gamble wins 2, or leads to where quitting costs 8 and waiting for ever pays 0."""
    gamble = {final(Q(2), ZERO): Q(1, 2), Outcome("lost"): Q(1, 2)}
    back = {final(Q(-20), ZERO): Q(1, 2), Outcome("table"): Q(1, 2)}
    table = open_move("table", 0, [{final(-ONE, ZERO): ONE}, {Outcome("table"): ONE}, gamble])
    lost = open_move("lost", 0, [{final(Q(-8), ZERO): ONE}, {Outcome("lost"): ONE}, back])
    game = Staged([[table, lost][::order]])
    report = verify(game, Strategy(game, {key: [{"x": ONE}] for key in game.layers()}))
    assert (report.bests["table"], report.bests["lost"], report.gap) == ((1, 0), (0, 0), 8)


@pytest.mark.parametrize("fee", [(-ONE, ONE), (-ONE, ZERO)])
def test_waiting_at_a_price_is_no_way_to_stall(fee):
    lotteries = [{final(Q(-5), ZERO): ONE}, {Outcome("a", (), fee): ONE}]
    game = Staged([[open_move("a", 0, lotteries)]])
    assert verify(game, Strategy(game, {"a": [{"x": ONE}]})).verdict == "exact"


def test_a_loop_of_which_only_the_first_layer_is_cyclic():
    first = LinkAtOnce("a", [0], {"x": {Outcome("b"): ONE}, "y": {final(ONE, ZERO): ONE}})
    first.again = Outcome("b")
    second = open_move("b", 1, [{Outcome("a"): ONE}, {final(ZERO, ONE): ONE}])
    check(Strategy(Staged([[first, second]]), {key: [{"y": ONE}] for key in "ab"}))
