"""Games in which a position can come back."""

import json
from contextlib import suppress
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

import pytest

from analysis.loops.passage import Passage
from benchmarks.random_loops import random_loop
from games import load, load_file, store_file
from games.loops import components, end_components
from model.errors import Illegal, MiaError
from model.game import Game
from model.layer import Decision, Draw, Layer, Outcome, final
from model.numbers import Q
from model.strategy import Strategy
from solve import solve
from tests.support import EXAMPLES, ROOT, from_text, random_strategy, slow, solved, values
from verify import verify

PIG = f'python "{EXAMPLES / "pig.py"}" goal='
BIG_MATCH = """from fractions import Fraction
options, total = {"delta": Fraction(9, 10)}, 1
def start(): return "play"
def moves(state): return ["T", "B"], ["L", "R"]
def outcome(state, row, column):
    if row == "T": return int(column == "L")
    return {"play": options["delta"], int(column == "R"): 1 - options["delta"]}
"""
DILEMMA = """from fractions import Fraction
from games.form import Pay
options = {"delta": Fraction(9, 10)}
def start(): return "play"
def moves(state): return ["C", "D"], ["C", "D"]
def outcome(state, a, b):
    pays, delta = {"CC": (3, 3), "CD": (0, 5), "DC": (5, 0), "DD": (1, 1)}[a + b], options["delta"]
    return [(Pay(*pays, then="play"), delta), (Pay(*pays), 1 - delta)]
"""


def by_table(steps, view="(state,)", extra=""):
    return from_text(
        "python",
        f"""from fractions import Fraction
from games.form import *
class G(Rules):
    {extra}
    def start(self): return "a"
    def step(self, state): return {steps}[state]
    def view(self, state, player): return {view}
""",
    )


def test_components():
    graph = {"a": "b", "b": "ac", "c": "cd", "d": ""}
    assert [*components("a", graph.get)] == [["d"], ["c"], ["b", "a"]]
    ways = {"a": ["b"], "b": ["ax"], "c": ["c", "x"]}
    assert end_components("abc", ways.get) == [{"c"}]


@pytest.mark.parametrize(("goal", "value"), [(10, 0.709424322598), slow(20, 0.615558549805)])
def test_pig(goal, value):
    strategy = solved(f"{PIG}{goal}")
    assert values(strategy)["first"] == pytest.approx(value, abs=1e-11)
    assert verify(strategy.game, strategy).verdict == "exact"


def test_pig_in_which_both_could_hold_for_ever():
    text = (EXAMPLES / "pig.py").read_text().replace("if stake:", "if True:")
    strategy = solve(from_text("python", text + "    endless = (1, 0)\n", "goal=6"))
    assert verify(strategy.game, strategy).verdict == "exact"


def test_gains_too_small_for_floats_are_found_in_fractions():
    steps = (
        '{"a": Turn(0, {"x": "b", "y": "c"}), "b": Deal(["a", "won"]), "won": Pay(1, -1), '
        '"c": Deal(["a", "more"]), "more": Pay(1 + (tiny := Fraction(1, 10**30)), -1 - tiny)}'
    )
    strategy = solve(by_table(steps))
    assert strategy.ask("first a") == {"y": 1} and values(strategy)["first"] == 1 + Q(1, 10**30)


def test_a_walk_that_comes_round_through_many_states():
    """A fair walk from 10 reaches 40 before 0 with the chance 1/4; to give up pays less."""
    text = """from games.form import *
class Walk(Rules):
    def start(self): return 10, True
    def step(self, state):
        at, chooses = state
        if at in (0, 40): return Pay(at // 40, -(at // 40))
        if chooses: return Turn(0, {"quit": (0, True), "go": (at, False)})
        return Deal([(at - 1, True), (at + 1, True)])
    def view(self, state, player): return state
"""
    assert values(solve(from_text("python", text)))["first"] == Q(1, 4)


def test_values_that_grow_too_long_are_rounded(monkeypatch):
    monkeypatch.setattr("solve.LONGEST_VALUE", 2)
    strategy = solve(load(f"{PIG}10"))
    assert values(strategy)["first"] == pytest.approx(Q(7776, 10961), abs=1e-40)


def test_simultaneous_moves():
    assert values(solve(from_text("python", BIG_MATCH))) == {"row": Q(1, 2), "column": Q(1, 2)}
    assert values(solve(from_text("python", DILEMMA))) == {"row": 10, "column": 10}


def test_an_irrational_value_is_rounded():
    text = """from fractions import Fraction as F
def start(): return "s"
def moves(state): return ["a", "b"], ["a", "b"]
def outcome(state, a, b): return {"aa": {"s": F(1, 2), 1: F(1, 2)}, "bb": 1}.get(a + b, 0)
"""
    strategy = solve(from_text("python", text))  # v = (1 + v) / (3 + v)
    assert float(values(strategy)["row"]) == pytest.approx(2**0.5 - 1, abs=1e-14)
    assert verify(strategy.game, strategy).verdict == "approximate"


WAITING = '{"a": Turn(0, {"pay": "paid", "wait": "a"}), "paid": Pay(%s, %s)}'


def test_the_verifier_is_not_fooled_by_stalling():
    game = by_table(WAITING % (-1, 1))
    assert solve(game).ask("first a") == {"wait": 1}
    assert verify(game, solve(game).set("first a", {"pay": 1})).gains == {"first": 1, "second": 0}
    assert solve(by_table(WAITING % (-1, 1), extra="endless = -2")).ask("first a") == {"pay": 1}


def test_whoever_is_ahead_ends_the_game(ask):
    game = by_table(WAITING % (1, -1))
    assert solve(game).ask("first a") == {"pay": 1}
    store_file("a", solve(game).set("first a", {"wait": 1}))
    assert ask("load file a; verify")["gains"]["first"] == "1"
    assert ask("load file a; action reply first a")["choice"] == "pay"
    assert ask("load file a; simulate 20")["means"]["first"] == "0"


def random_game(random, at_once):
    def end():
        return random.choice([*"abcd", *"abcd", *range(-2, 3)])

    if at_once:
        cells = {
            s + a + b: [(end(), "1/2"), (end(), "1/2")] for s in "abcd" for a in "xy" for b in "xy"
        }
        return from_text(
            "python",
            f"""endless = {random.randint(-1, 1)}
def start(): return "a"
def moves(state): return ["x", "y"], ["x", "y"]
def outcome(state, a, b): return {cells}[state + a + b]""",
        )
    steps = [f"{x}: Pay({x}, {-x})" for x in range(-2, 3)]
    steps += [
        f"'{s}': Turn({random.randint(0, 1)}, { {move: end() for move in 'xyz'} })" for s in "abc"
    ]
    return by_table(
        f"{{{', '.join(steps)}, 'd': Deal({[end(), end(), end()]})}}", extra="endless = 1, -1"
    )


def truncated_best(strategy, seat, rounds=400):
    """In floats, for a game that is cut off after so many rounds; but with no gain from the cut."""
    game = strategy.game
    endless = float(game.endless_payoffs(game.start)[seat])

    @cache
    def ways(key):
        layer, plan = game.layer(key), strategy.plans[key]
        plans = [
            [*plan[:s], {m: Q(1)}, *plan[s + 1 :]]
            for s in layer.slots(seat)
            for m in layer.options(s)
        ]
        return [[(to, float(p)) for to, p in layer.flow(each).items()] for each in plans or [plan]]

    found = dict.fromkeys(game.layers(), endless)
    for _ in range(rounds):
        found = {
            key: max(
                sum(p * (float(to.payoffs[seat]) if to.over else found[to.layer]) for to, p in way)
                for way in ways(key)
            )
            for key in found
        }
    return found[game.start]


@pytest.mark.parametrize("at_once", [False, True])
def test_random_loops(at_once):
    """A cut-off game lets a player gamble just before the cut, so it may be worth more; as a rule
    it is not.
    """
    random, agree = Random(3), []
    for _ in range(15):
        game = random_game(random, at_once)
        assert verify(game, solve(game)).verdict != "exploitable"
        report = verify(game, spoiled := random_strategy(game, random))
        for seat, best in enumerate(report.bests[game.start]):
            limit = truncated_best(spoiled, seat)
            assert best <= limit + 1e-6
            agree.append(abs(best - limit) < 1e-6)
    assert sum(agree) >= 28


@pytest.mark.parametrize(
    ("steps", "view", "message"),
    [
        (
            '{"a": Turn(0, {"on": "b", "off": "c"}), "b": Pay(1, 0, then="a"), "c": Pay(0, 0)}',
            "(state,)",
            "without end",
        ),
        ('{"a": Pay(1, 0, then="a")}', "(state,)", "without end"),
        (
            '{"a": Deal("bc"), "b": Turn(0, {"on": "c"}), '
            '"c": Turn(0, {"on": "b", "off": "d"}), "d": Pay(0, 0)}',
            "(state,) if player == 0 else ()",
            "remembered round a loop",
        ),
    ],
)
def test_refusals(steps, view, message):
    with pytest.raises(Illegal, match=message):
        by_table(steps, view)


def test_secrets_within_a_round_are_fine():
    """Matching pennies in turns, played again after heads twice."""
    steps = (
        '{"a": Turn(0, {"h": "h", "t": "t"}), "h": Turn(1, {"h": "a", "t": "lost"}), '
        '"t": Turn(1, {"h": "lost", "t": "won"}), "won": Pay(1, -1), "lost": Pay(0, 0)}'
    )
    game = by_table(steps, '("?",) if player and len(state) == 1 and state != "a" else (state,)')
    assert values(solve(game))["first"] == 0


def test_a_cycle_of_three_layers_of_ones_own():
    class Pass(Layer):
        size = 1

        def __init__(self, key):
            self.key, self.again = key, Outcome((key + 1) % 3)

        def seat(self, slot):
            return self.key

        def options(self, slot):
            return "pass", "grab"

        def step(self, past):
            if not past:
                return Decision(self.key, 0)
            if past == ("grab",):
                return Draw.of({"got": Q(1, 2), "missed": Q(1, 2)})
            return final(*(Q(s == self.key) for s in range(3))) if past[-1] == "got" else self.again

    class Ring(Game):
        players, start, count = "abc", 0, 3
        layer = staticmethod(Pass)

        def stages(self):
            return [[2, 1, 0]]

    strategy = solve(Ring())
    assert values(strategy) == {"a": Q(4, 7), "b": Q(2, 7), "c": Q(1, 7)}
    assert verify(strategy.game, strategy).verdict == "exact"


@pytest.mark.parametrize(
    "rules", ["players=3", "players=3 lives=2", "players=4 lives=1 ending=first-out"]
)
def test_free_repeats_in_a_circle(rules):
    strategy = solved(f"equal 3 repeat=yes {rules}")
    game = strategy.game
    assert verify(game, strategy, full=True).verdict != "exploitable"
    spoiled = random_strategy(game, Random(1))
    fast, general = verify(game, spoiled), verify(game, spoiled, full=True)
    assert (fast.values, fast.bests) == (general.values, general.bests)


def test_meyer_says_how_to_lift_its_limit(ask):
    assert "repeat=yes" in ask("load game meyer players=3 lives=2")["notes"][0]


def test_saves_hold_loops():
    for game in (
        from_text("python", DILEMMA),
        load(f"{PIG}5"),
        by_table(WAITING % (-1, 1), extra="endless = 3"),
    ):
        store_file("a", strategy := solve(game))
        assert values(again := load_file("a")) == values(strategy) == values(solve(again.game))


def test_the_prompt(ask, shell):
    Path("d.py").write_text(DILEMMA)
    assert "depends only on the state" in shell("load game python d.py; solve").out
    assert ask("load game python d.py; get balance")["length"] == "10"
    assert ask("load game python d.py; set column C=1; exploit")["values"]["row"] == "50"
    assert "for ever" in shell("load game python d.py; export efg a").err
    assert "without end" in shell("load game python d.py delta=1").err
    mean = ask("load game python d.py delta=0.999999999; simulate 2")["means"]["row"]
    assert Q(mean) == pytest.approx(1e9, rel=1e-3)


def test_hold_at(ask):
    found = ask(f"load game {PIG}8; set first 0 0 0 4 hold=1; get thresholds")
    assert found["moves"] == ["roll", "hold"]
    assert [each for each in found["thresholds"] if each["at"]] == [
        {"seen": ["0", "0", "0"], "at": 4, "sharp": False}
    ]


def test_a_gain_from_stalling_is_placed(ask):
    """Nobody gains by waiting once. Stalling takes a change at both b and c, and none at a."""
    steps = (
        '{"a": Turn(0, {"in": "b", "out": "lost"}), "b": Turn(1, {"pay": "paid", "on": "c"}), '
        '"c": Turn(1, {"pay": "paid", "on": "b"}), "paid": Pay(1, -1), "lost": Pay(-5, 5)}'
    )
    paying = solve(by_table(steps)).set("second b", {"pay": 1}).set("second c", {"pay": 1})
    store_file("a", paying)
    found = ask("load file a; verify credible")
    worst = {(each["decision"], each["better"], each["gain"]) for each in found["worst"]}
    assert worst == {("second b", "on", "1"), ("second c", "on", "1")}


def test_exploit_shows_a_reply_that_only_ties_in_one_round(ask):
    game = by_table(WAITING % (1, -1))
    store_file("a", Strategy(game, {game.start: [{"wait": Q(1)}]}))  # as if it had been solved so
    found = ask("load file a; exploit")["differences"]["first"]
    assert found == [{"decision": "first a", "reply": {"pay": "1"}, "gain": "1"}]


def test_thresholds_say_why_a_game_has_none(shell):
    game = f'load game python "{ROOT / "benchmarks/games/zombie_dice.py"}" goal=1'
    assert "as cup, feet and shots all change" in shell(f"{game}; get thresholds").err


@pytest.mark.parametrize("shape", ["turns", "at once"])
def test_the_chance_to_meet_each_place_against_one_chain_for_each(shape):
    for seed in range(60):
        game = from_text("python", random_loop(random := Random(seed), shape))
        passage = Passage(game, random_strategy(game, random).plan, game.opening)
        assert passage.meetings() == {x: passage.chance_to_meet({x}) for x in passage.places}


def test_the_quick_proof_of_a_game_in_turns_against_the_full_one():
    confirmed = 0
    for seed in range(150):
        game = from_text("python", random_loop(random := Random(seed), "turns", constant_sum=False))
        for strategy in random_strategy(game, random), random_strategy(game, random), solve(game):
            quick, full = verify(game, strategy), verify(game, strategy, full=True)
            assert (dict(quick.values), dict(quick.bests)) == (full.values, full.bests)
            assert quick.gap == full.gap
            confirmed += quick.values is quick.bests
    assert confirmed > 100


@pytest.mark.slow
def test_a_save_of_a_game_in_turns_lists_its_states(ask):
    store_file("a", strategy := solve(load(f"{PIG}6")).set("first 0 0 0 3", {"hold": "1/3"}))
    content, again = json.loads(Path("a").read_text()), load_file("a")
    assert content["version"] == 3 and again.plans == {
        k: x or () for k, x in strategy.plans.items()
    }
    assert values(again) == values(strategy)
    assert ask("load file a; play first; auto; auto; done")["transcript"]
    random = Random(0)
    for _ in range(150):
        spoiled = deepcopy(content)
        row = random.choice([*spoiled["game"]["data"]["states"], spoiled["layers"]["picks"]])
        row[random.randrange(len(row))] = random.choice([-1, 0, 1, 2, 9, 10**30, "1", None])
        Path("b").write_text(json.dumps(spoiled))
        with suppress(MiaError):
            verify((opened := load_file("b")).game, opened)
