"""All the plans for a large table of Mia, from floats, if the user allows a small gap.

A round leads only to scores with fewer lives in all, and within it a trusted claim leads to the
same score as the next player sees it. So we take all the scores with one total together, and go
down their claims. With five players and six lives, a step covers up to a thousand layers.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from games.mia.rules import MiaRules
from mia import X0, Endings, OneAnswer, Position, Round, surely
from model.layer import Key, Mix, Payoffs, Plan, Values
from model.mixes import round_mix
from model.numbers import Q
from model.progress import track
from solvers.mia.claims import answer, solve_claims
from solvers.mia.many_layers import Floats, Layers

PARTS = 10**12  # a probability is a whole number of these
MOST_KEPT = 50_000  # mixes; neighbouring layers share most of theirs


def plans_of(game: MiaRules) -> dict[Key, Plan] | None:
    """None for two players, under rules that add moves, and where the first one out ends the game.

    There the stakes often tie, and the noise of floats would pick another equilibrium.
    """
    house, dice = game.house, game.dice
    adds_moves = house.repeat or house.reroll or house.passing
    if adds_moves or house.ending == "first-out" or not (game.is_table and all(dice.weights)):
        return None
    values, plans = dict[Key, Payoffs](), dict[Key, Plan]()
    levels = ([*scores] for _, scores in groupby(game.scores(), lambda lives: sum(lives or ())))
    for scores in track(levels, "Solving", game.count // dice.size, weigh=len):
        rounds = list(map(game.round, scores))
        stakes, (rows, seats) = stakes_of(rounds, values), after_trusting(rounds)
        for previous in range(dice.top - 1, X0 - 1, -1):
            keys = [Position(previous, lives) for lives in scores]
            layers = Layers(dice.weights, Endings(*stakes[:, :, previous + 1 :]))
            λ = layers.lowest()
            made, calls = layers.made(λ), layers.calls(λ)
            worths = layers.values(made, calls)
            plans.update(zip(keys, written(made / layers.chances[:, None], calls)))
            for row in layers.odd(λ):  # these need pivoting, which takes fractions
                plans[keys[row]], worths[row] = pivoted(OneAnswer(rounds[row], keys[row]), values)
            values.update(zip(keys, map(tuple, worths.tolist())))
            if previous != X0:
                Endings(*stakes).trusted[:, previous] = worths[rows, seats]
    return plans


def pivoted(layer: OneAnswer, values: Values) -> tuple[Plan, list[float]]:
    ends = (end for bid in layer.bids for end in layer.endings(bid) if not end.over)
    later = {end.layer: tuple(map(Q, values[end.layer])) for end in ends}
    solution = solve_claims(layer, later)
    return [round_mix(mix, PARTS) for mix in solution.plan], [*map(float, solution.values)]


def stakes_of(rounds: Sequence[Round], values: Values) -> Floats:
    """By ending, round, claim and seat. Trusting a claim below the top is yet to be filled in."""
    top, worths = rounds[0].domain.top, []
    for round in rounds:
        usual = round.endings(0)._replace(trusted=round.endings(0).true)
        worths.append(
            [[end.worths(values) for end in ends] for ends in (usual, round.endings(top))]
        )
    by_claim = np.array(worths, float).repeat([top, 1], axis=1)
    return np.moveaxis(by_claim, 2, 0)


def after_trusting(rounds: Sequence[Round]) -> tuple[list[list[int]], list[tuple[int, ...]]]:
    """By round: which of these rounds play goes on in, as a column, and where each seat moves."""
    row_of = {round.lives: row for row, round in enumerate(rounds)}
    turns = [round.trusted(0) for round in rounds]
    return [[row_of[Position.of(turn.layer).lives]] for turn in turns], [t.seats for t in turns]


def written(claims: Floats, calls: Floats) -> list[Plan]:
    """Plans from the chances by layer, roll and legal claim, and those of a call."""
    _, rolls, legal = claims.shape
    lowest = rolls - legal
    parts = np.diff(in_parts(claims.cumsum(axis=2)), prepend=0)  # so that they sum to a whole
    bids = np.array([surely(claim) for claim in range(lowest, rolls)])[parts.argmax(axis=2)]
    is_mixed = parts.max(axis=2) < PARTS
    padded = np.pad(parts[is_mixed], [(0, 0), (lowest, 0)])
    bids[is_mixed] = [bidding(*row) for row in padded.tolist()]
    answers = in_parts(calls[:, ::-1]).tolist()
    return [[*mixes, *map(calling, row)] for mixes, row in zip(bids.tolist(), answers)]


def in_parts(chances: Floats) -> NDArray[np.int64]:
    return np.rint(chances * PARTS).astype(np.int64)


@lru_cache(MOST_KEPT)
def bidding(*parts: int) -> Mix:
    return {claim: Q(part, PARTS) for claim, part in reversed([*enumerate(parts)]) if part}


@lru_cache(MOST_KEPT)
def calling(parts: int) -> Mix:
    return answer(Q(parts, PARTS))
