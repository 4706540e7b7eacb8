"""Games with hidden information: ours, Gambit's, and the user's own."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import algebra.simplex
from analysis.normal_form import normal_form
from analysis.replies import shortfall, weigh_all
from games import load
from model.errors import MiaError
from model.layer import Decision
from model.numbers import Q
from model.numerals import number
from model.words import Words
from solve import solve
from tests.support import EXAMPLES, ROOT, from_text, matrix_value, slow, solved, values
from verify import verify

LEDUC = "-1454920850547486749701863871533/16995463438839962469905132501930"
LEDUC_5 = "-35218006363421785353538286651298673623049/312302377649515583433939664579927348213692"
KNOWN = {  # the first player's value, and what each takes from random play
    "kuhn": ("-1/18", 0.166666666667, 0.166666666667),
    "kuhn cards=13": ("-5/78", 0.239316239316, 0.217948717949),
    "kuhn cards=5 bet=2": ("-1/15", 0.183333333333, 0.275),
    "leduc": (LEDUC, 0.622079816189, 0.870854867519),
    "leduc ranks=5": (LEDUC_5, 0.393939962624, 0.727710439113),
    "liars-dice sides=4": ("-1/8", 0.786011904762, 0.710677083333),
    "liars-dice sides=5 wild=lowest": ("0", 0.663650793651, 0.627314814815),
}
SLOW = {
    "liars-dice wild=lowest": ("-7/327", 0.706380357535, 0.682081530787),
    "liars-dice": ("-1/9",),
    "liars-dice wild=highest": ("-7/258",),
    "liars-dice dice=2:1 sides=4": ("345/1696",),
    "liars-dice dice=1:2 sides=4 wild=lowest": ("-1/32",),
    "leduc ranks=13": ("-113743011961333498012928459/1227346755696326019173737500",),
}


def against_random(strategy, player):
    game = strategy.game
    rule = game.habits()["random"].read(Words([]))
    others = strategy.follow(lambda at: game.layer(at.layer).seat(at.slot) != player and rule(at))
    return values(others)[game.players[player]]


@pytest.mark.parametrize("description", [*KNOWN, *map(slow, SLOW)])
def test_known_values(description):
    value, *spoils = (KNOWN | SLOW)[description]
    strategy = solve(load(description))
    report = verify(strategy.game, strategy)
    assert (report.verdict, report.values["start"][0]) == ("exact", number(value))
    for player, expected in enumerate(spoils):
        assert against_random(strategy, player) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("cards", "bids"),
    [
        (5, [0.046989, 0.832726, 0.120285, 0, 0]),
        (6, [0.164996, 0.577363, 0.257641, 0, 0, 0]),
    ],
)
@pytest.mark.slow
def test_goofspiel(cards, bids):
    strategy = solve(load(f'python "{EXAMPLES / "goofspiel.py"}" cards={cards}'))
    hand = ",".join(map(str, range(1, cards + 1)))
    mix = strategy.ask(f"first {hand} {hand} {hand} 1")
    assert [float(mix.get(bid, 0)) for bid in hand.split(",")] == pytest.approx(bids, abs=1e-6)
    assert max(strategy.game.layer(key).size for key in strategy.game.layers()) == 2


@pytest.mark.parametrize("folder", ["games", "tests/released/745f937"])
def test_our_games_load_as_a_users_would(folder):
    game = load(f'python "{ROOT / folder / "kuhn.py"}" cards=13')
    assert values(solve(game))["first"] == Q(-5, 78)
    assert "sees part of the deal and all of second's moves" in game.recipe.source.reading.summary


def test_addresses():
    assert solved("kuhn").ask("SECOND 3 bet") == solved("kuhn").ask("second K bet") == {"call": 1}
    assert load("leduc").decision("first K check bet call 2")
    game = load("liars-dice dice=2:1 sides=2")
    assert game.address(game.decision("first 1,2 1x2 2x1")) == "first 2,1 1x2 2x1"


def test_decisions_off_the_path(ask):
    game = "load game liars-dice sides=3"
    blunder = ask(f"{game}; action second 1 2x3")
    assert (blunder["off_path"], blunder["choice"]) == (True, "liar")
    assert ask(f"{game}; explain second 1 2x3")["payoffs"] is None
    assert "Off the path" in " ".join(ask(f"{game}; advise second; 1; 2x3; done")["transcript"])
    assert not ask("load game kuhn; action first Q check bet")["off_path"]
    assert ask("load game maneuvers; set habit plan 1 1 1 1 3; action laser 2 5")["off_path"]
    assert not ask("load game maneuvers; set habit plan 1 1 1 1 3; action missile 2 5")["off_path"]


def test_advice_and_play_in_poker(ask):
    result = ask("load game kuhn; advise second; 3; bet; Q; J; bet; done")
    assert [each["move"] for each in result["moves"]] == ["call", "fold"]
    assert {"You get 2.", "You get -1."} <= set(result["transcript"])
    played = " ".join(ask(f"load game kuhn; play second; {'auto; ' * 40} done")["transcript"])
    for game in played.split("Game ")[1:-1]:
        assert ("Their card" in game) == ("fold" not in game.split("your decision")[0])


@st.composite
def trees(draw, payoffs):
    """An .efg with perfect recall: each event is shown to a player or not, at random."""
    lines, sets = ['EFG 2 R "" { "A" "B" }'], {}
    actors = draw(st.lists(st.sampled_from([0, 1, 2, 1, 2]), min_size=1, max_size=4))
    shown = draw(st.lists(st.sets(st.sampled_from([1, 2])), min_size=4, max_size=4))

    def grow(past):
        if len(past) == len(actors) or (past and draw(st.integers(0, 5)) == 5):
            lines.append(f't "" {len(lines)} "" {{ {(x := draw(payoffs))} {1 - x} }}')
            return
        if actor := actors[len(past)]:
            known = tuple(
                e if actor in (who, *to) else None for e, who, to in zip(past, actors, shown)
            )
            lines.append(f'p "" {actor} {sets.setdefault(known, len(sets) + 1)} "" {{ "x" "y" }} 0')
        else:
            chance = Q(draw(st.integers(0, 3)), 3)
            lines.append(f'c "" {len(lines)} "" {{ "h" {chance} "t" {1 - chance} }} 0')
        for event in 0, 1:
            grow((*past, event))

    grow(())
    return from_text("tree", "\n".join(lines))


@given(trees(st.integers(-2, 2).map(Q)))
@settings(max_examples=150)
def test_random_trees_against_the_matrix_of_pure_strategies(game):
    strategy = solve(game)
    assert verify(game, strategy).verdict == "exact"
    table = normal_form(game, "start", {})
    height = len(table.strategies[0])
    matrix = [[cell[0] for cell in table.payoffs[row::height]] for row in range(height)]
    value = values(strategy)["A"]
    assert value == pytest.approx(matrix_value(matrix), abs=1e-8)
    for row in matrix:  # no perfect pure strategy takes more from random play
        assert min(row) < value or sum(row) / len(row) <= against_random(strategy, 0)


WILD = st.builds(
    lambda x, power: x * Q(10) ** power, st.integers(-2, 2), st.sampled_from([-20, 0, 20])
)


@given(trees(WILD))
@settings(max_examples=150)
def test_floats_cannot_mislead(game):
    by_pivots = solve(game)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(algebra.simplex, "SMALL", 0)
        steered = solve(game)
    assert verify(game, steered).verdict == verify(game, by_pivots).verdict == "exact"
    for player in 0, 1:
        assert against_random(steered, player) == against_random(by_pivots, player)


def test_every_decision_is_a_best_reply_where_the_other_leads():
    strategy = solved("liars-dice sides=3")
    for slot, choice in enumerate(weigh_all(strategy, {}, "start", best=True)):
        assert (
            not choice.payoffs or shortfall(strategy[Decision("start", slot)], choice.payoffs) == 0
        )


EFG = """EFG 2 D "t" { "A" "" }
c "" 1 "" { "" 0.333333 "" 0.333333 "" 0.333333 } 1 "ante" { 1, -1 }
p "" 1 1 "same" { "x" "x" } 0
t "" 2 "" { 1.5 -1.5 }
t "" 0
p "" 1 2 "same" { "l" "r" } 1
t "" 2 "again"
t "" 3 "" { 7/2,-7/2 }
p "" 1 1 0
t "" 2
t "" 0
"""


def test_all_that_an_efg_may_leave_out():
    game = from_text("tree", EFG)
    strategy = solve(game)
    assert values(strategy)["1"] == 1 + (Q(3, 2) + Q(9, 2) + Q(3, 2)) / 3
    assert (strategy.ask("1 1"), strategy.ask("1 2")) == ({"1": 1}, {"r": 1})
    assert "scaled" in game.recipe.source.reading.notes[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0.333333 }", "0.3 }", "line 2: the chances sum to"),
        ('t "" 2\nt "" 0\n', "", "cut short"),
        ('t "" 2\n', 't "" 9\n', "line 10: outcome 9 has no payoffs"),
        ('2 "again"', '2 "" { 1 1 }', "line 7: outcome 2 had other payoffs"),
        ('p "" 1 1 0', 'p "" 1 3 0', "line 9: information set 3 has no actions"),
        ('p "" 1 1 0', 'p "" 3 1 0', "line 9: the player"),
        ('t "" 2 "again"', 'p "" 1 1 0 t "" 0 t "" 0', "at '1 1' .* perfect recall"),
        ('EFG 2 D "t"', "1,2", "load game matrix"),
    ],
)
def test_bad_trees_name_the_cause(old, new, cause):
    assert old in EFG
    with pytest.raises(MiaError, match=cause):
        from_text("tree", EFG.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "else (mine, *state.moves)",
            "else state.moves[-1:] or (mine,)",
            "State.*State.* look alike to second.*remember",
        ),
        (
            "else (mine, *state.moves)",
            "else (mine,)",
            "State.*State.* look alike to .*different moves",
        ),
        (
            "else (mine, *state.moves)",
            "else mine",
            r"line \d+, in view\(State.*must return a tuple",
        ),
        ("Pay(1, -1) if", "Pay(1.0, -1) if", r"in step\(State.*float"),
        ("Pay(1, -1) if", "Pay(1) if", "payoff for each of the 2"),
        ("Pay(1, -1) if", "Pay(1, -1, then=State()) if", "can add up without end"),
        ("Pay(1, -1) if", "1 if", "must return a Deal, a Turn or a Pay"),
        ("Turn(player,", "Turn(2,", "player from 0 to 1"),
        ("len(moves) % 2", "len(moves) % 0", r"line \d+, in step.*ZeroDivisionError"),
        ("def view(", "def sight(", "no method view"),
    ],
)
def test_mistakes_in_a_users_rules(old, new, cause):
    text = (ROOT / "tests/released/745f937/kuhn.py").read_text()
    assert old in text
    with pytest.raises(MiaError, match=cause):
        from_text("python", text.replace(old, new))


def test_a_game_of_functions_may_have_any_helpers():
    text = (EXAMPLES / "inspection.py").read_text() + "def view(x): 1 / 0\ndef turn(x): 1 / 0\n"
    assert values(solve(from_text("python", text)))["inspector"] == Q(-3, 8)


def test_deep_trees_need_no_recursion(ask):
    with Path("deep").open("w") as file:
        file.write('EFG 2 R "" { "A" "B" }\n')
        for at in range(1500):
            file.write(
                f'p "" 1 {at + 1} "" {{ "stop" "go" }} 0 t "" {at + 1} "" {{ {at} {-at} }}\n'
            )
        file.write('t "" 0')
    commands = "load game tree deep; store file s; load file s; export efg out; get value"
    assert ask(commands)["values"]["A"] == "1499"
