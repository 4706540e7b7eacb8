"""Whether a game's values are *the* values, or those of just one of its equilibria."""

from collections.abc import Mapping
from typing import NamedTuple

from analysis.classroom.scope import whole_game
from model.errors import MiaError, TooLarge
from model.game import Game
from model.numbers import Q
from model.strategy import Strategy
from model.tree import has_more_nodes
from proofs.credibility import NASH
from solvers.equilibria import Enumeration, comparable_values
from solvers.extensive.enumeration import equilibria
from solvers.extensive.sequence_form import sequence_form
from solvers.strategic.normal_form import count_cells
from verify import TOLERANCE, values_of

MOST_NODES = 1_500  # of a game whose other equilibria are looked for
MOST_CELLS = 7_000  # of a table whose equilibria are listed unasked, which must be quick
MOST_VERTICES = 5_000  # likewise


class Contest(NamedTuple):
    """The values are contested (`is_open`) if another subgame perfect equilibrium may differ."""

    is_open: bool = False
    ranges: Mapping[str, tuple[Q, Q]] = {}  # each player's least and most value, if these differ


def contest(strategy: Strategy) -> Contest:
    """Other equilibria are only looked for where that takes a moment."""
    game = strategy.game
    if strategy.sole or game.is_constant_sum:
        return Contest()
    try:
        found, complete = quick_list(game)
    except MiaError:
        return Contest(is_open=True)
    ranges = {}
    for seat, value in enumerate(values_of(strategy)[game.start]):
        values = [value, *(each.values[seat] for each in found if each.refinement != NASH)]
        ranges[game.players[seat]] = min(values), max(values)
    if any(most - least > TOLERANCE for least, most in ranges.values()):
        return Contest(True, ranges)
    return Contest(not (complete and len(set(comparable_values(found))) == 1))


def quick_list(game: Game) -> Enumeration:
    stage = whole_game(game, MOST_NODES).stage
    is_large = has_more_nodes(stage.layer, MOST_NODES)
    if is_large or count_cells(sequence_form(stage.layer)) > MOST_CELLS:
        raise TooLarge
    return equilibria(stage, MOST_VERTICES, attempts=0)
