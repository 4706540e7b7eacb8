from random import Random

import pytest

from model.layer import expectation
from model.numbers import Q
from model.numerals import number, percent
from model.value_table import worth_to
from solve import solve
from solvers.extensive import minimax
from solvers.solution import Stage
from tests.support import from_text, matrix_value, solved
from verify import verify


@pytest.mark.parametrize(
    ("layer", "value", "burns", "guesses"),
    [
        ("5 1", "6/11", "5/11 6/11", "5/11 6/11"),
        ("5 2", "27/37", "10/37 12/37 15/37", "10/37 12/37 15/37"),
        ("5 3", "47/57", "", ""),
        ("5 4", "77/87", "", ""),
        ("5 5", "137/147", "", ""),
        ("5 6", "1", "", ""),
        ("4 2", "162/445", "148/445 297/445", "223/445 222/445"),
    ],
)
def test_known_layers(layer, value, burns, guesses):
    strategy = solved("maneuvers")
    assert strategy.values[strategy.game.key(layer)][0] == number(value)
    for player, mix in ("missile", burns), ("laser", guesses):
        if mix:
            expected = {str(burn): number(p) for burn, p in enumerate(mix.split())}
            assert strategy.ask(f"{player} {layer}") == expected


def test_round_four_where_plain_indifference_fails():
    strategy = solved("maneuvers")
    layer = strategy.game.layer((4, 4))
    missed = {burn: layer.onward[burn].worth(strategy.values, 0) for burn in range(4)}
    ease = {burn: 1 / (layer.risks[burn] * worth) for burn, worth in missed.items()}
    level = (sum(missed[burn] * ease[burn] for burn in missed) - 1) / sum(ease.values())
    assert percent((missed[3] - level) * ease[3]) == "-19.5%"  # were all four burns made equal
    chances = [percent(strategy.values[4, fuel][0]) for fuel in range(3, 8)]
    assert chances == ["50.5%", "61.5%", "69.9%", "76.4%", "81.6%"]
    assert [*map(percent, strategy.ask("missile 4 4").values())] == ["19.9%", "32.0%", "48.2%"]
    assert [*map(percent, strategy.ask("laser 4 4").values())] == ["30.5%", "38.1%", "31.4%"]


def test_degenerate_layers_get_sensible_answers():
    strategy = solved("maneuvers")
    assert strategy.ask("missile 3 0") == strategy.ask("laser 3 0") == {"0": 1}
    assert strategy.ask("missile 5 7") == {"6": 1}
    assert sum(strategy.ask("laser 5 7").values()) == 1
    adrift = solve(from_text("maneuvers", "1,1/2,0\n2,0,0", "fuel=1"))
    assert adrift.values[2, 0] == (0, 1)


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_against_scipy_and_the_simplex(seed):
    random = Random(seed)
    rounds, cells = random.randint(1, 3), ["", "0", "1", "1/2", "1/2", "1/3", "90%"]
    rows = [[str(burn), *random.choices(cells[burn == 1 :], k=rounds)] for burn in range(4)]
    game = from_text("maneuvers", "\n".join(map(",".join, rows)), "fuel=4")
    strategy = solve(game)
    assert verify(game, strategy, full=True).verdict == "exact"
    for layer in map(game.layer, game.layers()):
        worth, moves = worth_to(0, strategy.values), layer.moves[0]
        matrix = [[expectation(layer.lottery((a, b)), worth) for b in moves] for a in moves]
        value = strategy.values[layer.key][0]
        assert isinstance(value, Q)
        assert value == pytest.approx(matrix_value(matrix), abs=1e-8)
        assert value == minimax.solve(Stage(game, [layer], strategy.values))[0].values[0]
