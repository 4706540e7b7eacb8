"""Two players with a constant sum, in a loop: the method with a guarantee."""

from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from algebra import small_matrix
from benchmarks.random_loops import RANGE, random_loop
from games import load_file, store_file
from model.numbers import Q
from solve import solve
from tests.support import from_text, matrix_value, values
from verify import verify

LADDER = """# Guess a number several times running. Too low starts anew, and too high loses.
options, total = {"rungs": 2}, 1
def start(): return (0,)
def moves(state): return [1, 2], [1, 2]
def outcome(state, guess, hidden):
    if guess != hidden: return 0 if guess > hidden else (0,)
    return 1 if state[0] + 1 == options["rungs"] else (state[0] + 1,)
"""


def by_cells(endless=0, **states):
    """Each state is a matrix of payoffs and states. A list in a cell is an even lottery."""
    return from_text(
        "python",
        f"""endless, states = {endless}, {states}
def start(): return "a"
def moves(state): return range(len(states[state])), range(len(states[state][0]))
def outcome(state, row, column):
    cell = states[state][row][column]
    return [(end, f"1/{{len(cell)}}") for end in cell] if isinstance(cell, list) else cell""",
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_small_matrix_against_scipy(seed):
    random = Random(seed)
    width, most = random.randint(1, 5), random.choice([1, 9])
    matrix = [
        [random.randint(-most, most) for _ in range(width)] for _ in range(random.randint(1, 5))
    ]
    value, rows, columns, whole = small_matrix.solved(matrix)
    assert value / whole == pytest.approx(matrix_value(matrix), abs=1e-9)
    assert sum(rows) == sum(columns) == whole and min(*rows, *columns) >= 0
    assert min(sum(x * p for x, p in zip(line, rows)) for line in zip(*matrix)) == value
    assert max(sum(x * p for x, p in zip(line, columns)) for line in matrix) == value


def test_a_player_who_can_win_at_once_does():
    strategy = solve(game := by_cells(a=[["a", "b"], [1, 1]], b=[["a", "b"], ["b", 1]]))
    assert values(strategy)["row"] == 1 and verify(game, strategy).verdict == "exact"


def test_whoever_is_behind_takes_no_risk_that_waiting_could_make_certain():
    """Column must never throw, or row would hide until then; so it has no vanishing chance."""
    strategy = solve(by_cells(a=[["a", 1], [1, -1]]), within="1/100")
    assert min(strategy.ask("row")["1"], strategy.ask("row")["0"]) > 0
    assert verify(strategy.game, strategy).gap <= Q(1, 100)
    strategy = solve(by_cells(endless=1, a=[["a", 1], [1, -1]]))
    assert strategy.ask("row") == {"0": 1} and not strategy.rounded


def test_an_even_mix_is_found_though_the_game_that_may_stop_leads_elsewhere():
    game = by_cells(endless=1, a=[[0, ["a", "b"]], ["b", -2]], b=[["a", -2], [0, 2]])
    assert verify(game, solve(game)).verdict == "exact"


def test_newtons_method_is_brought_back_when_it_goes_astray():
    game = by_cells(
        endless=1,
        a=[[-2, "b", 2], ["b", "a", "a"], ["a", "b", "a"]],
        b=[[2, "b", -1], [-1, -1, "c"], ["b", "c", "a"]],
        c=[["b", 0, "c"], ["c", 2, -1], ["c", -2, "a"]],
    )
    assert verify(game, solve(game)).gap < Q(1, 10**20)


@pytest.mark.parametrize("rungs", [1, 2, 3])
@pytest.mark.parametrize("within", [Q(1, 100), Q(1, 10**9)])
def test_where_no_strategy_is_optimal_one_is_as_near_as_asked(rungs, within):
    strategy = solve(from_text("python", LADDER, f"rungs={rungs}"), within=within)
    store_file("a", strategy)
    report = verify(strategy.game, load_file("a"), full=True)
    assert 0 < report.gap <= within and strategy.unattained
    assert report.values[strategy.game.start][0] >= 1 - within


def test_the_prompt_says_so(shell):
    Path("ladder.py").write_text(LADDER)
    out = shell("load game python ladder.py; solve").out
    assert "no optimal strategy" in out and "irrational" not in out


def test_the_tolerance_holds_along_a_chain_of_many_loops():
    names = ["a", *(f"s{number}" for number in range(100)), 1]
    game = by_cells(**{name: [[name, later], [later, -1]] for name, later in pairwise(names)})
    assert solve(game, within="1/100").within == Q(1, 100)


@pytest.mark.parametrize("shape", ["turns", "at once", "secrets"])
def test_random_loops(shape):
    gaps = []
    for seed in range(40):
        game = from_text("python", random_loop(Random(seed), shape))
        gaps.append(verify(game, solve(game), full=True).gap)
        assert verify(game, solve(game, within="0.0001")).gap <= Q(1, 10**4)
    assert max(gaps) < RANGE / 10**6 and gaps.count(0) >= 28
