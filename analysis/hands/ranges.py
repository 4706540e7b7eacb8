"""A strategy for many hands, summed up as a poker player would: by history, and by strength."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.balance import Balance, PlayerMove, Use
from games.hands.graph import END, nodes_below
from games.hands.layer import HandRound
from model.layer import Plan
from model.numbers import ONE, ZERO, Q, total

BANDS = 5  # of strength, so that a decision's rows fit on a screen


class Band(NamedTuple):
    """Hands of about the same strength."""

    hands: Sequence[str]  # the strongest first
    shares: dict[str, Q]  # of the moves


class Turning(NamedTuple):
    """A history at which someone moves."""

    player: int
    said: tuple[str, ...]
    chance: Q  # that play comes to it
    whole: Band
    bands: Sequence[Band]


def strengths(round: HandRound, player: int) -> NDArray[np.float64]:
    """By hand, what it wins on average in all showdowns together."""
    found = np.zeros(len(round.hands[player]))
    for node in nodes_below(round.root):
        if node.actor == END and node.shows_hands:
            won = node.dense_stakes.facing(player).floats(round.scale).sum(axis=1)
            dealt = node.dense_chances.facing(player).floats(ONE).sum(axis=1)
            found += (-1 if player else 1) * won / np.maximum(dealt, 1e-300)
    return found


def turnings(round: HandRound, plan: Plan) -> Iterator[Turning]:
    """Each band holds about as much of the range that comes there."""
    ranks = [strengths(round, player) for player in (0, 1)]
    for (node, slot, said), reaches in round.reached(plan):
        if (me := node.actor) < 0:
            continue
        mine = sorted(reaches[me], key=ranks[me].__getitem__, reverse=True)
        met = node.dense_chances.facing(me).against(reaches[1 - me], mine)
        weights = {hand: reaches[me][hand] * x for hand, x in zip(mine, met) if x}
        if not (chance := total(weights.values())):
            continue
        groups, so_far = defaultdict[int, list[int]](list), ZERO
        for hand, weight in weights.items():
            groups[int(BANDS * so_far / chance)].append(hand)
            so_far += weight
        whole, *bands = (
            Band(
                [round.hands[me][hand] for hand in hands],
                shares_of(plan, slot, node.labels, {hand: weights[hand] for hand in hands}),
            )
            for hands in (weights, *groups.values())
        )
        yield Turning(me, said, chance, whole, bands)


def shares_of(plan: Plan, slot: int, moves: Sequence[str], weights: dict[int, Q]) -> dict[str, Q]:
    mixes, whole = {hand: plan[slot + hand] for hand in weights}, total(weights.values())
    return {
        move: total(weight * mixes[hand].get(move, ZERO) for hand, weight in weights.items())
        / whole
        for move in moves
    }


def balance_by_history(round: HandRound, plan: Plan, players: Sequence[str]) -> Balance:
    uses, length = defaultdict[PlayerMove, Use](Use), ZERO
    for player, _, chance, whole, _ in turnings(round, plan):
        length += chance
        for move, share in whole.shares.items():
            offered, used, _ = uses[players[player], move]
            uses[players[player], move] = Use(offered + chance, used + chance * share)
    return Balance(length, dict(uses))
