"""Games of hands, in which many histories lead to one public state and a plan may list only few."""

from random import Random

import pytest

from games.hands.layer import PublicTree
from model.layer import Outcome, final
from model.numbers import ONE, Q
from model.strategy import Strategy
from tests.proofs.brute_force import check
from tests.proofs.staged import Staged, random_mix, random_plans
from tests.support import from_text
from verify import verify


def hand_game(steps, hands, written_out=False):
    return from_text(
        "python",
        f"""from games.form import Pay, Turn
from games.hands.form import HandRules, Reveal, Showdown
class Hands(HandRules):
    prefers_whole_tree = {written_out}
    def hands(self, player): return {hands}[player]
    def opening(self): return "open"
    def public_step(self, state): return {steps}[state]
""",
    )


GREETING = """{
    "open": Turn(0, {"nod": "met", "wave": "met"}),
    "met": Turn(1, {"keep": "kept", "give": "given"}),
    "kept": Pay(0, 0),
    "given": Pay(2, -2),
}"""


@pytest.mark.parametrize("greeting", ["nod", "wave"])
@pytest.mark.parametrize("lists_both", [False, True])
def test_a_slip_after_one_of_two_ways_to_a_state_is_found(greeting, lists_both):
    game = hand_game(GREETING, ["a", "b"])
    other = "wave" if greeting == "nod" else "nod"
    strategy = Strategy(game, {game.start: game.layer(game.start).default_plan()})
    strategy = strategy.set("first a", {other: 1})
    if lists_both:
        strategy = strategy.set(f"second b {other}", {"keep": 1})
    assert verify(game, strategy).verdict == "exact"
    report = verify(game, strategy.set(f"second b {greeting}", {"give": 1}))
    assert (report.verdict, report.gains) == ("exploitable", {"first": 2, "second": 0})


def random_hand_game(random, written_out=False):
    """Both moves, or both cards, often lead to the same state."""

    def table(low, high):
        return {a + b: random.randint(low, high) for a in "ab" for b in "cd"}

    def turn(player, states):
        return f"Turn({player}, { {move: random.choice(states) for move in 'xy'} })"

    first = random.randrange(2)
    steps = {end: f"Showdown(lambda a, b: {table(-4, 4)}[a + b])" for end in ("end", "stop")}
    steps["last"] = f"Turn({first}, dict(x='end', y='stop'))"
    steps["card"] = (
        f"Reveal(dict(r='end', s='stop'), lambda card, a, b: {table(0, 2)}[a + b] + (card == 'r'))"
    )
    steps["reply"] = turn(1 - first, ["last", "card", "end"])
    steps["flop"] = "Reveal(dict(r='reply', s='reply'))"
    steps["open"] = random.choice(
        [turn(first, ["reply", "reply", "card"]), f"Turn({first}, dict(x='flop', y='stop'))"]
    )
    hands = random.choice([("a", "cd"), ("ab", "c"), ({"a": 1, "b": 3}, "cd")])
    text = ", ".join(f"{state!r}: {step}" for state, step in steps.items())
    return hand_game(f"{{{text}}}", hands, written_out)


def sparse_plan(layer, slots, random):
    return layer.round.plan({slot: random_mix(layer.options(slot), random) for slot in slots})


@pytest.mark.parametrize("seed", range(12))
def test_any_one_listed_decision_is_heeded(seed):
    random = Random(seed)
    game = random_hand_game(random)
    layer = game.layer(game.start)
    for slot in range(layer.size):
        unusual = next(x for x in layer.options(slot) if x not in layer.default_plan()[slot])
        plan = layer.round.plan({slot: {unusual: ONE}})
        check(Strategy(game, {game.start: plan}), ways=[False])


@pytest.mark.parametrize("seed", range(10))
def test_written_out_deals_match_brute_force(seed):
    random = Random(seed)
    game = random_hand_game(random, written_out=True)
    check(Strategy(game, random_plans(game, random)))


@pytest.mark.parametrize("seed", range(10))
def test_a_round_with_swapped_seats_that_leads_to_another(seed):
    random = Random(seed)
    game = random_hand_game(random)
    round = game.layer(game.start).round

    def ending(won):
        return Outcome("second", (), (-won, won)) if won > 0 else final(Q(9) - won, won - Q(9))

    layers = PublicTree("second", round), PublicTree("first", round, (1, 0), ending)
    plans = {
        layer.key: sparse_plan(layer, random.sample(range(layer.size), layer.size // 2), random)
        for layer in layers
    }
    check(Strategy(Staged([[layer] for layer in layers]), plans), ways=[False])
