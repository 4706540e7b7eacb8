from random import Random

import pytest

from model.numbers import Q
from model.numerals import number
from solve import solve
from solvers.extensive import minimax
from solvers.solution import Stage
from solvers.strategic import zero_sum
from tests.support import from_text, matrix_value


def proved_value(matrix):
    game = from_text("matrix", "\n".join(",".join(map(str, row)) for row in matrix))
    mixes = zip(solve(game).plans["start"], game.layer("start").moves)
    rows, columns = ([mix.get(move, 0) for move in moves] for mix, moves in mixes)
    assert sum(rows) == sum(columns) == 1
    assert min(*rows, *columns) >= 0
    least = min(sum(p * x for p, x in zip(rows, column)) for column in zip(*matrix))
    assert least == max(sum(p * x for p, x in zip(columns, row)) for row in matrix)
    return least


@pytest.mark.parametrize(
    ("matrix", "value"),
    [
        ("0 1; 1 1/6", "6/11"),
        ("4 2 1 0; 1 3 0 -1; -2 2 2 -2; -1 0 3 1; 0 1 2 4", "14/9"),
        ("0 -1 1 1; 1 0 -1 -1; -1 1 0 -1; -1 1 1 0", "0"),
        ("-100 0 0 -100; 0 0 0 -100; -100 0 0 0; 0 0 0 -33.3333333", "-33333333300/1333333333"),
        ("7", "7"),
        ("3 1 2", "1"),
        ("3; 1; 5", "5"),
        ("0 0; 0 0", "0"),
        ("1e300 -1e300; -1e-300 1e-300", "0"),
    ],
)
def test_known_values(matrix, value):
    assert proved_value([[*map(number, row.split())] for row in matrix.split(";")]) == number(value)


@pytest.mark.parametrize("seed", range(120))
def test_random_and_degenerate_matrices_against_scipy(seed):
    random = Random(seed)
    spread, width = random.choice([1, 1, 2, 50]), random.randint(1, 9)
    matrix = [[Q(random.randint(-spread, spread)) for _ in range(width)] for _ in range(9)]
    matrix = random.choices(matrix, k=random.randint(1, 12))  # with duplicate rows
    assert proved_value(matrix) == pytest.approx(matrix_value(matrix), abs=1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_the_short_cut_for_large_matrices_agrees_with_the_program_or_declines(seed):
    random = Random(seed)
    scale, height, width = (
        Q(10) ** random.choice([-30, 0, 30]) / 7,
        *random.sample(range(22, 35), 2),
    )
    matrix = [[scale * random.randint(-999, 999) for _ in range(width)] for _ in range(height)]
    twins = seed % 3 == 0
    game = from_text("matrix", "\n".join(",".join(map(str, row)) for row in matrix * (1 + twins)))
    stage = Stage(game, [game.layer("start")], {})
    assert zero_sum.accepts(stage)
    assert (zero_sum.only_equilibrium(stage.layers[0]) is None) == twins
    assert zero_sum.solve(stage) == minimax.solve(stage)
