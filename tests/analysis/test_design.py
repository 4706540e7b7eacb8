"""A designer's questions: dead and needed moves, bans, roles, skill, and real ranges in poker."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from analysis.design.optimal_moves import DEAD, NEEDED, layer_by_layer, optimal_moves
from games import load
from games.banning import without
from games.hands.dense import Dense
from model.numbers import Q
from solve import solve
from tests.support import EXAMPLES, solved, values
from verify import verify

GAMES = EXAMPLES.parent.parent / "benchmarks/games"


@pytest.fixture(autouse=True)
def files(scratch):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    shutil.copytree(GAMES, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("seed", range(40))
def test_each_row_of_a_matrix_is_judged_as_a_program_in_floats_does(seed):
    table = np.random.default_rng(seed).integers(-1, 2, (4, 3))
    strategy = solve(load(table.tolist()))
    game, verdicts = strategy.game, optimal_moves(strategy).moves
    player, value = game.players[0], float(values(strategy)[game.players[0]])
    for row, move in zip(np.eye(4), game.layer(game.start).options(0)):
        face = {"A_ub": -table.T, "b_ub": [1e-9 - value] * 3, "A_eq": [[1] * 4], "b_eq": [1]}
        least, most = linprog(row, **face).fun, -linprog(-row, **face).fun
        verdict = verdicts[player, game.name(move)]
        assert (verdict == DEAD, verdict == NEEDED) == (most < 1e-6, least > 1e-6)


@pytest.mark.parametrize(
    "description",
    [
        "kuhn",
        "kuhn cards=12 bet=3",
        "python treasure.py",
        "maneuvers rounds=3 fuel=4",
        "python river.py lowest=A",
    ],
)
def test_a_move_is_needed_just_if_a_ban_costs_its_player(description):
    strategy = solve(game := load(description))
    for (player, move), verdict in optimal_moves(strategy).moves.items():
        banned = solve(without(game, move, game.players.index(player)).listed())
        assert (values(banned)[player] < values(strategy)[player]) == (verdict == NEEDED)
        assert verify(banned.game, banned).verdict == "exact"


def test_layer_by_layer_finds_the_same_needs():
    strategy = solved("maneuvers rounds=3 fuel=4")
    whole, layers = optimal_moves(strategy).moves, layer_by_layer(strategy)
    assert {x for x in whole if whole[x] == NEEDED} == {x for x in layers if layers[x] == NEEDED}
    assert all(layers[x] == DEAD for x in whole if whole[x] == DEAD)


@pytest.mark.slow
def test_two_bets_are_dead_on_the_river(ask):
    result = ask("load game python river.py lowest=Q; get balance")
    assert result["dead"] == {"oop": ["bet33", "bet150"], "ip": []}


@pytest.mark.parametrize(
    "game", ["matrix battle.csv", "python love_letter.py; solve estimate effort=2"]
)
def test_elsewhere_dead_moves_are_not_known(ask, game):
    assert ask(f"load game {game}; get balance games=3")["dead"] is None


def test_a_long_balance_shows_some_moves_of_each_player(shell, monkeypatch):
    monkeypatch.setattr("repl.presenters.design.balance.MOST_ROWS", 4)
    out = shell('load game matrix payoffs="5 6 7 8; 1 2 3 4; 0 1 2 3; 0 0 0 0"; get balance').out
    firsts = [line.split()[0] for line in out.splitlines()]
    assert firsts.count("row") == firsts.count("column") == 2
    assert "and 4 more" in out and "6 of the 8 moves" in out


def test_a_ban_for_all_and_for_one(ask, shell):
    start = 'load game matrix payoffs="r p s; r 0 -1 1; p 1 0 -1; s -1 1 0"; compare without r'
    row = load("matrix payoffs=1").players[0]
    assert ask(start)["other_values"][row] == "0"
    assert ask(f"{start} for={row}")["other_values"][row] == "-1/3"
    assert "try r, p or s" in shell(f"{start}ock").err
    assert (
        ask("load game equal 3; compare without 3")["other_values"]["first"]
        != ask("load game equal 3; get value")["values"]["first"]
    )


def test_a_game_that_loops_is_called_endless_and_not_large(shell):
    assert "endless" in shell("load game standoff 30%:1 60%:2 hold=yes; get tree whole").err


def test_a_player_who_never_moves_has_nothing_to_ban(shell):
    Path("idle.efg").write_text(
        'EFG 2 R "" { "A" "B" } ""\np "" 2 1 "" { "x" "y" } 0\nt "" 1 "" { 1 2 }\nt "" 2 "" { 0 0 }'
    )
    assert "A has no move" in shell("load game tree idle.efg; compare without x for=A").err


def test_a_ban_in_a_round_that_repeats(ask):
    banned = ask("load game standoff 1/3 2/3 1 hold=yes turns=yes; compare without hold")
    plain = ask("load game standoff 1/3 2/3 1 turns=yes; get value")
    assert banned["other_values"] == plain["values"]
    banned = ask("load game standoff 1/2 1/2 hold=yes; compare without hold")
    assert banned["other_values"] == ask("load game standoff 1/2 1/2; get value")["values"]


def test_no_shortcut_for_a_whole_game_overlooks_a_ban(ask, monkeypatch):
    monkeypatch.setattr("solve.LEAST_IN_FLOATS", 0)
    found = ask("load game equal 3 players=3 lives=2; solve within=1e-9; compare without 3")
    assert any("3" in each["now"] for each in found["differences"])
    assert not any("3" in each["other"] for each in found["differences"])


def test_a_ban_in_a_saved_game_in_turns(ask):
    ask("load game pig goal=5; solve; store file pig.json")
    ways = "load game pig goal=5", "load file pig.json"
    written, saved = (ask(f"{way}; compare without roll for=first") for way in ways)
    assert saved["other_values"] == written["other_values"] != written["values"]


def test_decisions_that_a_ban_cuts_off_are_neither_compared_nor_in_the_way(ask):
    found = ask("load game tree signalling.efg; compare without beer")["differences"]
    assert found and not any(each["decision"] == "receiver beer" for each in found)
    ask("load game python kuhn_for_three.py; export efg three.efg")
    found = ask("load game tree three.efg; solve within=0.01; compare without bet for=A")
    assert all(each["other"] for each in found["differences"])


def test_a_ban_in_a_game_that_is_searched(ask, unlisted):
    result = ask(
        "load game python pig.py goal=8; solve estimate effort=3; compare without hold games=30"
    )
    assert "without hold" in result["other"] and result["other_intervals"]


@pytest.mark.slow
def test_results_by_role_add_up_to_the_values(ask):
    for game, by in ("kuhn", 1), ("leduc", 2), ("python wolf.py", 2):
        result, due = (ask(f"load game {game}; get {x}") for x in (f"balance by={by}", "value"))
        for player, value in due["values"].items():
            rows = result["by"][player].values()
            assert sum(Q(row["chance"]) for row in rows) == 1
            assert sum(Q(row["chance"]) * Q(row["value"]) for row in rows) == Q(value)


def test_the_wolf_does_worse_in_other_equilibria(ask):
    wolf = ask("load game python wolf.py; get balance by=1")["by"]["anyone"]["wolf"]
    least, most = map(Q, wolf["range"])
    assert wolf["value"] == "1/2" and least <= Q(1, 3) and most >= Q(1, 2)


def test_results_by_card_from_playing(ask):
    by = ask("load game kuhn; solve estimate effort=30; get balance by=1 games=300")["by"]["anyone"]
    assert by["K"]["interval"][0] > 0.9 and by["J"]["interval"][1] < -0.7


def test_the_ladder_of_skill(ask):
    levels = ask("load game kuhn; get skill games=200 to=a.svg")["levels"]
    assert [levels[at]["level"] for at in (0, -1)] == ["random", "optimal"]
    assert [levels[at]["values"]["first"] for at in (0, -1)] == ["1/8", "-1/18"]
    assert levels[1]["interval"][0] > 0 and "search" in Path("a.svg").read_text()


def test_a_level_is_measured_against_what_the_level_below_gets(shell):
    """Defecting among random players brings 3, where they get 9/4. In equilibrium all get 1."""
    out = shell('load game matrix payoffs="(3,3) (0,5); (5,0) (1,1)"; get skill games=400').out
    rows = [line.split() for line in out.splitlines() if line.startswith("search")]
    assert "an equal there" in out and rows[0][4] == "2.25"
    assert f"Clearly better than the level below: search {rows[0][1]}." in out


def test_every_setting_of_a_sweep_gets_the_same_deals(ask):
    Path("dice.py").write_text(
        "from games.form import *\n"
        "class Dice(Rules):\n"
        "    waits = 1\n"
        "    def start(self): return 0\n"
        "    def view(self, state, player): return (state,)\n"
        "    def step(self, state):\n"
        "        if isinstance(state, str): return Pay(int(state), -int(state))\n"
        "        if state == self.waits: return Deal(map(str, range(-50, 50)))\n"
        "        return Turn(state % 2, {'a': state + 1, 'b': state + 1})\n"
    )
    result = ask("load game python dice.py; solve estimate effort=4; sweep waits 1 3 games=20")
    assert len({row["values"]["first"] for row in result["rows"]}) == 1
    assert result["fairest"] is None and len(result["may_be_fairest"]) == 3


@pytest.mark.slow
def test_many_hands_get_a_proved_gap_and_a_summary(shell, ask):
    start = "load game python river.py lowest=J; solve within=0.1"
    out = shell(f"{start}; get strategy to=a.svg; get strategy oop KhKd").out
    assert "oop at the start, in 100% of games" in out and len(out.splitlines()) < 130


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lowest", "least", "most"), [("T", -2.565, -2.478), ("9", -2.881, -2.785)]
)
def test_values_on_the_river(lowest, least, most):
    strategy = solve(load(f"python river.py lowest={lowest}"), within="0.1")
    assert least < values(strategy)["oop"] < most and strategy.proof.gap <= Q(1, 10)


def test_the_verifier_agrees_with_itself_on_arrays(monkeypatch):
    from tests.support import random_strategy

    strategy = random_strategy(load("python river.py lowest=K"), Random(0))
    by_deal = verify(strategy.game, strategy, full=True)
    monkeypatch.setattr("games.hands.layer.FEW_DEALS", 0)
    in_bulk = verify(strategy.game, strategy)
    assert (in_bulk.gains, in_bulk.gap) == (by_deal.gains, by_deal.gap)


@pytest.mark.parametrize("largest", [9, 10**30])
def test_whole_numbers_in_an_array_are_exact(largest):
    random = Random(largest)
    rows = [
        [Q(random.randint(-largest, largest), random.randint(1, 9)) for _ in "abc"] for _ in "ab"
    ]
    squares, weights = Dense.of(rows).times(Dense.of(rows)), {0: Q(1, 3), 2: Q(5, 7)}
    assert squares.row_sums() == [sum(x * x for x in row) for row in rows]
    assert squares.against(weights, [1]) == [sum(p * rows[1][at] ** 2 for at, p in weights.items())]


def test_the_bot_plays_from_the_json(ask):
    ask("load game kuhn; export json kuhn.json")
    decisions = json.loads(Path("kuhn.json").read_text())["decisions"]
    assert len(decisions) == 12 and decisions["second Q bet"]["call"] == pytest.approx(1 / 3)
    for card, move in ("K", "call"), ("J", "fold"):
        command = [sys.executable, "bot.py", "kuhn.json", "second", card, "bet"]
        assert subprocess.run(command, capture_output=True, text=True).stdout == f"{move}\n"


def test_figures_agree_with_their_tables(ask):
    ask("load game kuhn; get balance to=a.svg; sweep bet 1 3 1 to=b.svg")
    assert "29.2%" in Path("a.svg").read_text()
    assert ">1.25<" not in Path("b.svg").read_text() and ">2<" in Path("b.svg").read_text()


def test_payoffs_beyond_floats_are_shown_but_not_drawn(shell):
    ran = shell(
        "load game kuhn bet=1e400; solve estimate effort=5; get balance by=1 games=9; "
        "get skill games=3; get skill games=3 to=a.svg"
    )
    assert "e+399" in ran.out and "too large to draw" in ran.err


def test_a_table_that_is_too_large_to_search_for_rivals_still_gets_its_balance(ask, monkeypatch):
    monkeypatch.setattr("analysis.design.rivals.MOST_NODES", 3)
    Path("hunt.csv").write_text('"(4,4)","(0,3)"\n"(3,0)","(3,3)"')
    result = ask("load game matrix hunt.csv; get balance")
    assert result["length"] == "1" and "range" not in result
