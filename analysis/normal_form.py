"""One layer as a table of pure strategies, each of which fixes all its seat's choices."""

from itertools import product
from math import prod

from formats.nfg import NormalForm
from model.game import Game
from model.layer import Key, Layer, Values, expectation
from model.limits import NFG_CELLS
from model.progress import track
from model.value_table import worth_to
from solvers.strategic.normal_form import lotteries


def count_cells(layer: Layer) -> int:
    cells = prod(len(layer.options(slot)) for slot in range(layer.size))
    NFG_CELLS.check("an exported table", cells)
    return cells


def normal_form(game: Game, key: Key, values: Values) -> NormalForm:
    """One layer's table, in which `values` stand for the layers that follow."""
    layer, seats = game.layer(key), range(len(game.players))
    cells, payoffs = count_cells(layer), []
    sides = [
        [dict(zip(own, picks)) for picks in product(*map(layer.options, own))]
        for own in map(layer.slots, seats)
    ]
    for lottery in track(lotteries(layer, sides[::-1]), "Exporting", cells):
        payoffs.append(tuple(expectation(lottery, worth_to(seat, values)) for seat in seats))
    names = [[" ".join(map(game.name, pick.values())) or "none" for pick in side] for side in sides]
    return NormalForm(f"{game.title}, {game.label(key)}", game.players, names, payoffs)
