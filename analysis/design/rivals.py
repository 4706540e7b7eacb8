"""Other equilibria of a game's first layer, by regret matching from random starts.

It is a search in floats. It may miss some, and what it finds is only near an equilibrium.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from model.limits import Need
from model.numbers import ZERO
from model.progress import track
from model.strategy import Strategy
from model.tree import has_more_nodes
from solvers.extensive.sequence_form import sequence_form
from solvers.numerical.bounded import in_fractions, matching_for, scaled_worths
from verify import values_of

STARTS, LOOKS = 16, 8  # of regret matching; a start that is not near by then is dropped
NEAR = 0.0001  # the most that anyone may gain, as a share of the range of payoffs
MOST_NODES, MOST_LAYERS = 20_000, 200  # nobody asked for this search, so it must be short


def rivals(solved: Strategy) -> Iterator[Strategy] | None:
    """None if the game is too large for that. Later layers are played as solved."""
    game = solved.game
    if not game.affords(Need.OPTIONS) or game.count > MOST_LAYERS or game.loop_of(game.start):
        return None
    layer = game.layer(game.start)
    if not layer.size or has_more_nodes(layer, MOST_NODES):
        return None
    form, random = sequence_form(layer), np.random.default_rng(0)
    worths, _ = scaled_worths(form, values_of(solved))

    def found() -> Iterator[Strategy]:
        for _ in track(range(STARTS), "Looking for other equilibria", STARTS):
            matching = matching_for(form, worths)
            matching.restart(random)
            near = (weights for gap, weights in islice(matching.looks(), LOOKS) if gap < NEAR)
            if weights := next(near, None):
                plan = in_fractions(form, weights, ZERO)
                yield Strategy(game, {**solved.plans, game.start: plan}, rounded=True)

    return found()
