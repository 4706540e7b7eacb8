"""A game of hands, by a double oracle (Bošanský, Kiekintveld, Lisý and Pěchouček, 2014).

Liar's Dice with three dice has a quarter of a million histories, but an equilibrium needs few of
them. So we solve a game in which both players mostly make their default move. Then we find each
one's best reply in the whole game, which is cheap since it only follows moves that the other really
makes. We allow the sequences that it uses, and solve again, until neither gains.

All that is in floats. The last program is then solved in fractions, and the answer is checked.
"""

from functools import lru_cache
from itertools import count
from math import inf

from games.hands.layer import HandRound, PublicTree
from model.layer import Mix, Plan, expectation
from model.mixes import round_mix
from model.numbers import ZERO, Q
from model.numerals import bound
from model.progress import remark, track
from model.value_table import worth_to
from proofs.public_tree import PublicTreeEvaluator
from solvers.hands.best_reply import Mixes, Replier
from solvers.hands.restricted import RestrictedGame
from solvers.solution import Solution, Stage

MOST_WORK = 500_000  # the sequences of all rounds together
NEGLIGIBLE = 1e-10


def accepts(stage: Stage[PublicTree]) -> bool:
    return True


def solve(stage: Stage[PublicTree]) -> list[Solution]:
    layer = stage.layer
    plan, is_exact = optimal_plan(layer.round, stage.within)
    flow = layer.flow(plan)
    values = tuple(expectation(flow, worth_to(seat, stage.values)) for seat in (0, 1))
    return [Solution(plan, values, is_exact, sole=True, close=is_exact)]


@lru_cache(8)
def optimal_plan(round: HandRound, within: Q) -> tuple[Plan, bool]:
    """And whether it is proved to be so. If the work runs out, it is the safest that was met."""
    game, work = RestrictedGame(round), 0
    repliers = [Replier(game, player) for player in (0, 1)]
    safest: list[tuple[float, Mixes]] = [(inf, [])] * 2  # what a best reply gets against it
    for _ in track(count(), "Adding best replies", 0):
        x, y = game.program.in_floats()
        mixes = [
            list(game.mixes(p, w.__getitem__, NEGLIGIBLE))
            for p, w in enumerate((x, [*map(abs, y)]))
        ]
        replies = [each.reply(mixes[1 - each.me]) for each in repliers]
        bests, before = [float(reply.values.sum()) for reply in replies], game.sequences
        safest = [
            min(old, new, key=lambda pair: pair[0])
            for old, new in zip(safest, zip(bests[::-1], mixes))
        ]
        for each, reply, best, value in zip(
            repliers, replies, bests, (x[game.value], -x[game.value])
        ):
            if best > value + NEGLIGIBLE:
                each.allow(reply, game.root, range(len(reply.values)))
        if game.sequences == before:
            return exact_plan(game)
        work += game.sequences
        remark(f"gap {bound(abs(Q(safest[0][0] + safest[1][0])) * game.scale)}")
        if work > MOST_WORK or (safest[0][0] + safest[1][0]) * game.scale <= within:
            break
    given = {
        spot.slot + hand: round_mix({spot.node.labels[m]: Q(p) for m, p in mix.items()}, 10**9)
        for _, found in safest
        for spot, hand, mix in found
    }
    return round.plan(given), False


def exact_plan(game: RestrictedGame) -> tuple[Plan, bool]:
    optimum, given = game.program.exactly(), dict[int, Mix]()
    weights = (lambda column: optimum.x.get(column, ZERO)), optimum.prices.__getitem__
    for player, weight in enumerate(weights):
        for spot, hand, mix in game.mixes(player, weight):
            given[spot.slot + hand] = {spot.node.labels[move]: mix[move] for move in sorted(mix)}
    plan, layer = game.round.plan(given), PublicTree(None, game.round)
    bests = (PublicTreeEvaluator(layer, plan, s, worth_to(s, {})).best_value() for s in (0, 1))
    return plan, sum(bests) == 0
