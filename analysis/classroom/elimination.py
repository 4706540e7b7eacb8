"""Iterated elimination of dominated strategies, round by round.

A strategy is *strictly* dominated if another, or a mix of others, pays more whatever the other
players do. No equilibrium uses it. It is *weakly* dominated if the other never pays less, and
sometimes more. Removing such a one can lose equilibria, and the order can matter. So we only do
that when nothing is strictly dominated, and each round removes all that it can at once.

In a large table a mix of dozens explains nothing, so there a single strategy is always tried first.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from algebra.mixtures import best_mixture, maximin
from analysis.classroom.table import GameTable
from model.numbers import ONE, Q, total
from proofs.credibility import dot

FEW_STRATEGIES = 12  # with more, single moves are tried before mixes, which are slow
Kept = Sequence[Sequence[int]]  # by side, the strategies that are left


class Domination(NamedTuple):
    round: int
    side: int
    strategy: int
    by: dict[int, Q]
    is_strict: bool


def eliminations(table: GameTable, only_strictly: bool = False) -> Iterator[Domination]:
    kept = [list(range(len(names))) for names in table.names]
    ranks = [ranks_of(table, side) for side in range(len(kept))]
    # Each test is whether it must be strict, and whether a mix may be needed.
    tests = [(True, True), (False, True)]
    if max(map(len, kept)) > FEW_STRATEGIES:
        tests = [(True, False), (False, False), *tests]
    for round in count(1):
        tried = (x for x in tests if x[0] or not only_strictly)
        attempts = ([*dominated(table, ranks, kept, round, *test)] for test in tried)
        if not (found := next(filter(None, attempts), None)):
            return
        for each in found:
            kept[each.side].remove(each.strategy)
        yield from found


def ranks_of(table: GameTable, side: int) -> NDArray[np.intp]:
    """A side's payoffs as their places in order, with an axis for each side."""
    places = {x: at for at, x in enumerate(sorted({pays[side] for pays in table.payoffs.values()}))}
    return np.reshape(
        [places[pays[side]] for pays in table.payoffs.values()], [*map(len, table.names)]
    )


def left_after(table: GameTable, steps: Sequence[Domination]) -> list[list[int]]:
    gone = {(each.side, each.strategy) for each in steps}
    return [
        [at for at in range(len(names)) if (side, at) not in gone]
        for side, names in enumerate(table.names)
    ]


def dominated(
    table: GameTable,
    ranks: Sequence[NDArray[np.intp]],
    kept: Kept,
    round: int,
    strictly: bool,
    by_mixes: bool,
) -> Iterator[Domination]:
    for side, own in enumerate(kept):
        rows = np.moveaxis(ranks[side][np.ix_(*kept)], side, 0).reshape(len(own), -1)  # by case
        for at, mine in enumerate(own):
            margins = np.delete(rows - rows[at], at, axis=0)  # by rival and case
            rivals = [other for other in own if other != mine]
            beats = (margins.min(axis=1) >= strictly) & margins.any(axis=1)
            if beats.any():
                yield Domination(round, side, mine, {rivals[beats.argmax()]: ONE}, strictly)
            elif by_mixes and rivals and margins.max(axis=0).min() >= strictly:  # never the best
                gains = [
                    [table.payoff(side, x, case) - table.payoff(side, mine, case) for x in rivals]
                    for case in table.others(side, kept)
                ]
                if mix := dominating(gains, strictly):
                    yield Domination(
                        round, side, mine, {x: p for x, p in zip(rivals, mix) if p}, strictly
                    )


def dominating(gains: Sequence[Sequence[Q]], strictly: bool) -> list[Q] | None:
    """A mix of rival strategies that dominates a given one, if any; a pure one is preferred.

    `gains[case][rival]` is how much more the rival pays against one combination of the others'
    strategies.
    """

    def dominates(margins: Sequence[Q]) -> bool:
        return min(margins) > 0 if strictly else min(margins) >= 0 and any(margins)

    for rival, margins in enumerate(zip(*gains)):
        if dominates(margins):
            return [Q(at == rival) for at in range(len(gains[0]))]
    if any(max(case) <= 0 if strictly else max(case) < 0 for case in gains):
        return None  # it is the best reply in some case
    value, mix, _ = maximin(gains)
    if value == 0 and not strictly:
        mix = best_mixture([*map(total, zip(*gains))], gains)
    return mix if dominates([dot(case, mix) for case in gains]) else None
