"""A game of hands, by a double oracle (Bošanský, Kiekintveld, Lisý and Pěchouček, 2014).

Liar's Dice with three dice has a quarter of a million histories, but an equilibrium needs few of
them. So we solve a game in which both players mostly make their default move. Then we find each
one's best reply in the whole game, which is cheap since it only follows moves that the other really
makes. We allow the sequences that it uses, and solve again, until neither gains.

All that is in floats. The last program is then solved in fractions, and the answer is checked.
With many hands, or if the program grows too large first, `growing_tree` takes over, and the answer
is only bounded.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import inf

import numpy as np

from games.hands.layer import HandRound, PublicTree
from model.layer import Mix, Payoffs, Plan, Values
from model.numbers import ZERO, Q
from model.numerals import bound
from model.progress import remark, track
from model.value_table import worth_to
from proofs.public_tree import PublicTreeEvaluator
from solvers.hands.best_reply import SLIGHT, Line, RatedPlay, Replier, Shares, in_fractions
from solvers.hands.growing_tree import GrowingTree
from solvers.hands.restricted import RestrictedGame, Spot
from solvers.solution import Solution, Stage

MOST_WORK = 500_000  # the sequences of all rounds together
MOST_SEQUENCES = 7_000  # of one program; past that, regret matching takes over
MOST_UPDATES = 1_500_000_000  # of a regret in the growing tree; thrice that if a gap is asked for
USUAL = Q(1, 100)  # the gap at which the growing tree stops, unless another is asked for
NEGLIGIBLE = 1e-10  # a smaller gain or chance is noise from HiGHS


def accepts(stage: Stage[PublicTree]) -> bool:
    return True


def solve(stage: Stage[PublicTree]) -> list[Solution]:
    layer = stage.layer
    plan, is_exact = optimal_plan(layer.round, stage.within)
    values = values_of(layer, plan, stage.values)
    return [Solution(plan, values, is_exact, sole=True, credible=None, close=is_exact)]


def values_of(layer: PublicTree, plan: Plan, later: Values) -> Payoffs:
    return tuple(
        PublicTreeEvaluator(layer, plan, s, worth_to(s, later)).planned_value() for s in (0, 1)
    )


@lru_cache(8)
def optimal_plan(round: HandRound, within: Q) -> tuple[Plan, bool]:
    """A plan, and whether it is proved optimal. Otherwise it is the least exploitable one met."""
    game, safest = None if round.has_many_hands else RestrictedGame(round), [RatedPlay(inf, {})] * 2

    def is_near(plays: list[RatedPlay], enough: Q) -> bool:
        safest[:] = (min(pair, key=lambda play: play.risk) for pair in zip(safest, plays))
        gap = abs(Q(safest[0].risk + safest[1].risk)) * round.scale  # both players' gains together
        remark(f"gap {bound(gap)}")
        return gap < enough

    try:
        for plays in track(widened(game), "Adding best replies", 0) if game else ():
            if game and not plays:
                return exact_plan(game)
            # With no gap at all, one more round gives the exact answer.
            if is_near(plays, within) and safest[0].risk + safest[1].risk:
                break
        else:
            tree, most_updates = GrowingTree(round), MOST_UPDATES * (3 if within else 1)
            for plays in track(tree.looks(), "Matching regrets", 0):
                if is_near(plays, within or USUAL) or tree.work > most_updates:
                    break
    except KeyboardInterrupt:
        if safest[0].risk == inf:
            raise
    return in_fractions(round, safest[0].given | safest[1].given), False


def widened(game: RestrictedGame) -> Iterator[list[RatedPlay]]:
    """Both players' optimal play in ever wider games; an empty list once no best reply gains."""
    repliers, work = [Replier(game.round, player) for player in (0, 1)], 0
    while work < MOST_WORK and game.sequences < MOST_SEQUENCES:
        x, y = game.program.in_floats()
        given = [shares_of(game, *each) for each in zip(repliers, (x, [*map(abs, y)]))]
        replies = [each.reply(given[1 - each.me]) for each in repliers]
        bests, before = [float(reply.values.sum()) for reply in replies], game.sequences
        for reply, best, value in zip(replies, bests, (x[game.value], -x[game.value])):
            if best > value + NEGLIGIBLE:
                allow(game, reply, game.root, range(len(reply.values)))
        work += game.sequences
        yield [*map(RatedPlay, bests[::-1], given)] if game.sequences > before else []


def shares_of(
    game: RestrictedGame, replier: Replier, variables: Sequence[float]
) -> dict[int, Shares]:
    given: dict[int, Shares] = {}
    for spot, hand, mix in game.mixes(replier.me, variables.__getitem__, NEGLIGIBLE):
        if spot.slot not in given:
            given[spot.slot] = {move: x.copy() for move, x in replier.defaults[spot.node].items()}
        shares = given[spot.slot]
        shares[game.round.defaults.moves[spot.node][hand]][hand] = 0
        for move, chance in mix.items():
            shares.setdefault(move, np.zeros(spot.node.offsets[0]))[hand] = chance
    return given


def allow(game: RestrictedGame, reply: Line, spot: Spot, hands: Sequence[int]) -> None:
    """Let these hands follow a reply, but keep to moves already allowed that are as good."""
    going: dict[int, Sequence[int]] = dict.fromkeys(reply.onward, hands)
    if reply.picks is not None:
        going = {}
        for hand in hands:
            move = max(spot.decisions[hand], key=lambda m: reply.onward[m].values[hand])
            if reply.onward[move].values[hand] < reply.values[hand] - SLIGHT:
                game.allow(spot, hand, move := int(reply.picks[hand]))
            going[move] = [*going.get(move, ()), hand]
    for branch, each in going.items():
        allow(game, reply.onward[branch], spot.onward[branch], each)


def exact_plan(game: RestrictedGame) -> tuple[Plan, bool]:
    optimum, given = game.program.exactly(), dict[int, Mix]()
    weights = (lambda column: optimum.x.get(column, ZERO)), optimum.prices.__getitem__
    for player, weight in enumerate(weights):
        for spot, hand, mix in game.mixes(player, weight):
            given[spot.slot + hand] = {spot.node.labels[move]: mix[move] for move in sorted(mix)}
    plan, layer = game.round.plan(given), PublicTree(None, game.round)
    bests = (PublicTreeEvaluator(layer, plan, s, worth_to(s, {})).best_value() for s in (0, 1))
    return plan, sum(bests) == 0
