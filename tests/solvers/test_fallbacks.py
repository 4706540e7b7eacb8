"""The ways out that the numerical methods take when their usual step will not do."""

from itertools import count
from random import Random

import pytest

import solve as solving
from algebra.supports import proposed_supports
from games import load
from model.errors import TooLarge, Unsolved
from model.numbers import ONE, ZERO, Q
from solve import equilibria_of, solve
from solvers.extensive import minimax
from solvers.mia import greedy, repeated_claims
from solvers.numerical import local_search
from solvers.numerical.indifference import refine
from solvers.solution import Stage
from solvers.strategic.normal_form import StrategicForm, TablePayoffs
from solvers.strategic.vertex_enumeration import extreme_equilibria
from tests.support import dice, from_text, values
from verify import credibility, verify


@pytest.mark.parametrize("seed", range(60))
def test_dice_that_floats_cannot_tell_from_a_tie(seed, monkeypatch):
    random = Random(seed)
    sizes = [random.choice([1, 1, 2] if seed % 2 else [0, 0, 1]) for _ in range(seed // 4 + 2)]
    weights = [size * 10**25 + random.randint(1, 3) for size in sizes]
    listed = solve(game := dice(weights))
    assert verify(game, listed, full=True).verdict == "exact"
    monkeypatch.setattr(greedy, "MOST_LISTED", 0)
    on_demand = solve(game)
    assert all(list(on_demand.plans[key]) == list(listed.plans[key]) for key in game.layers())


def test_a_secant_that_is_no_help_gives_way_to_doubling_or_halving():
    last, this = (repeated_claims.Lap(Q(x), ONE, []) for x in (0, 1))
    assert repeated_claims.next_guess(last, this, this, None) == 4
    assert repeated_claims.next_guess(last, this, this, Q(3)) == 2


def pairs(cell, size):
    lines = (",".join("({}, {})".format(*cell(r, c)) for c in range(size)) for r in range(size))
    return from_text("matrix", "\n".join(lines))


def test_a_guess_far_from_any_equilibrium_comes_back_as_it_is():
    game = pairs(lambda r, c: (r, c), 2)
    table = StrategicForm(Stage(game, [game.layer(game.start)], {}))
    guess = [{0: 0.5, 1: 0.5}] * 2
    assert list(refine(lambda number: TablePayoffs(table, number), guess, True)) == [guess]


@pytest.mark.parametrize("cell", [lambda r, c: 0, lambda r, c: int(r % 3 == c % 3)])
def test_a_large_matrix_full_of_ties(cell):
    lines = (",".join(str(cell(r, c)) for c in range(30)) for r in range(30))
    strategy = solve(from_text("matrix", "\n".join(lines)))
    assert verify(strategy.game, strategy).verdict == "exact"
    assert values(strategy)["row"] == Q(cell(0, 0), 3)


@pytest.mark.parametrize("supports", [([], []), ([0, 3], [0, 3]), ([0, 1], [0, 1])])
def test_misleading_supports_are_found_out(supports, monkeypatch):
    monkeypatch.setattr("algebra.supports.proposed_supports", lambda *_: supports)
    lines = (",".join(str(int(r % 3 == c % 3)) for c in range(30)) for r in range(30))
    assert values(solve(from_text("matrix", "\n".join(lines))))["row"] == Q(1, 3)


def test_a_game_too_large_to_list_takes_a_pure_equilibrium():
    game = pairs(lambda r, c: (r + 1, 20 - r) if r == c else (0, 0), 20)
    assert [len(mix) for mix in solve(game).plans[game.start]] == [1, 1]
    with pytest.raises(TooLarge):
        equilibria_of(game, game.start, None)


def test_ties_can_make_a_list_too_long():
    random = Random(1)
    game = pairs(lambda r, c: (random.randint(0, 1), random.randint(0, 1)), 8)
    assert equilibria_of(game, game.start, None).complete
    grids = [[row[at : at + 8] for at in range(0, 64, 8)] for row in game.table.payoffs]
    with pytest.raises(TooLarge, match="ties"):
        list(extreme_equilibria(*grids, most=5))


def test_a_failed_search_among_four_gives_way_to_regret_matching(monkeypatch):
    def payoffs(cell):
        moves = [cell >> seat & 1 for seat in range(4)]
        return [int((moves[seat] == moves[seat - 1]) == bool(seat)) for seat in range(4)]

    numbers = " ".join(str(x) for cell in range(16) for x in payoffs(cell))
    game = from_text("matrix", f'NFG 1 R "" {{ "a" "b" "c" "d" }} {{ 2 2 2 2 }} {numbers}')
    assert verify(game, solve(game)).gap == ZERO
    monkeypatch.setattr(local_search, "ATTEMPTS", 0)
    assert verify(game, solve(game)).verdict != "exploitable"


def test_a_rounding_that_gives_too_much_away_is_not_handed_over(monkeypatch):
    monkeypatch.setattr(solving, "ROUNDED_PLACES", 3)
    with pytest.raises(Unsolved, match="gives away"):
        solve(load("mia lives=3"))


def test_a_decision_that_chance_never_leads_to_is_still_played_well():
    """B guesses in the dark, so that no plain backward induction applies."""
    game = from_text(
        "tree",
        """EFG 2 R "" { "A" "B" }
        c "" 1 "" { "sure" 1 "never" 0 } 0
        p "" 1 1 "real" { "l" "r" } 0
          p "" 2 1 "" { "l" "r" } 0  t "" 1 "" { -1 1 }  t "" 2 "" { 1 -1 }
          p "" 2 1 0  t "" 2  t "" 1
        p "" 1 2 "unreal" { "bad" "good" "worse" } 0  t "" 1  t "" 2  t "" 3 "" { -2 2 }""",
    )
    assert solve(game).ask("A unreal") == {"good": 1}


@pytest.mark.parametrize("height, width", [(25, 25), (3, 60), (60, 3), (70, 40)])
def test_floats_name_the_moves_that_the_exact_program_plays(height, width):
    random = Random(height)
    rows = [[random.randint(-999, 999) for _ in range(width)] for _ in range(height)]
    game = from_text("matrix", "\n".join(",".join(map(str, row)) for row in rows))
    (exact,) = minimax.solve(Stage(game, [game.table], {}))
    played = [sorted(map(moves.index, mix)) for moves, mix in zip(game.table.moves, exact.plan)]
    assert list(proposed_supports(game.table.payoffs[0], width)) == played


@pytest.mark.parametrize("seed", range(5))
def test_a_large_tree_without_secrets_needs_no_program(monkeypatch, seed):
    random, numbers = Random(seed), count(1)

    def nodes(depth):
        if depth == 4:
            won = random.randint(-9, 9)
            return f't "" {next(numbers)} "" {{ {won} {-won} }}\n'
        fork = f'p "" {depth % 2 + 1} {next(numbers)} "" {{ "a" "b" "c" }} 0\n'
        return fork + "".join(nodes(depth + 1) for _ in range(3))

    game = from_text("tree", 'EFG 2 R "" { "A" "B" }\n' + nodes(0))
    expected = values(solve(game))
    monkeypatch.setattr("solvers.extensive.credible.MOST_TIE_BROKEN", 10)
    monkeypatch.delattr("solvers.extensive.minimax.solve")
    report = verify(game, strategy := solve(game))
    assert values(strategy) == expected
    assert credibility(strategy, report).refinement == "perfect bayesian"
