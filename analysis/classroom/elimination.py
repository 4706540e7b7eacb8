"""Iterated elimination of dominated strategies, round by round.

A strategy is *strictly* dominated if another, or a mix of others, pays more whatever the other
players do. No equilibrium uses it. It is *weakly* dominated if the other never pays less, and
sometimes more. Removing such a one can lose equilibria, and the order can matter. So we only do
that when nothing is strictly dominated, and each round removes all that it can at once.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from algebra.mixtures import best_mixture, maximin
from analysis.classroom.table import GameTable
from model.numbers import Q, total
from proofs.credibility import dot

Kept = Sequence[Sequence[int]]  # by side, the strategies that are left


class Domination(NamedTuple):
    round: int
    side: int
    strategy: int
    by: dict[int, Q]
    is_strict: bool


def eliminations(table: GameTable) -> Iterator[Domination]:
    kept = [list(range(len(names))) for names in table.names]
    for round in count(1):
        found = [*dominated(table, kept, round, True)] or [*dominated(table, kept, round, False)]
        if not found:
            return
        for each in found:
            kept[each.side].remove(each.strategy)
        yield from found


def left_after(table: GameTable, steps: Sequence[Domination]) -> list[list[int]]:
    gone = {(each.side, each.strategy) for each in steps}
    return [
        [at for at in range(len(names)) if (side, at) not in gone]
        for side, names in enumerate(table.names)
    ]


def dominated(table: GameTable, kept: Kept, round: int, strictly: bool) -> Iterator[Domination]:
    for side, own in enumerate(kept):
        cases = list(table.others(side, kept))
        rows = {mine: [table.payoff(side, mine, others) for others in cases] for mine in own}
        for mine, row in rows.items():
            rivals = [other for other in own if other != mine]
            gains = [[rows[other][at] - x for other in rivals] for at, x in enumerate(row)]
            if rivals and (mix := dominating(gains, strictly)):
                by = {other: chance for other, chance in zip(rivals, mix) if chance}
                yield Domination(round, side, mine, by, strictly)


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
