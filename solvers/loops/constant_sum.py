"""A loop of two players with a constant sum: strategies that are as near to optimal as is asked.

The right values do not give a good strategy. If a state is worth 1, then "win now" and "stay here"
both pay 1, but whoever always stays gets the payoff of endless play. Everett (1957) showed that
strategies as near to optimal as one likes exist all the same. Thuijsman and Vrieze (1992) build
them from the game in which play may stop after any round, and then pays as endless play does:

- Where a player is ahead of endless play, they play as in that game, and so get on with it.
- Elsewhere they leave out the moves whose chances vanish with the chance to stop. Those are small
  risks, which are harmless only as long as the opponent cannot wait for ever.

We make the chance to stop ever smaller, until the two players' guarantees meet closely enough. Each
strategy is also tried in simple fractions, which finds those that are optimal exactly.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, count, product
from math import ceil, log10, prod
from typing import Any, NamedTuple

from algebra.newton import Vector
from model.layer import Mix, Payoffs, Plan, uniform
from model.mixes import in_proportion, supports
from model.numbers import ONE, ZERO, Q, precision, real, simplest, total
from solvers.extensive.sequence_form import Side
from solvers.loops.discounting import Duel, distance
from solvers.loops.form import LoopForm
from solvers.numerical.tree_payoffs import Mixes, plan_of, weights_of

# Gaps, as shares of the payoffs' size
NONE_AT_ALL = Q(1, 10**45)  # at which values that are fractions can be recognised
NEGLIGIBLE = Q(1, 10**26)  # which leaves room within the verifier's tolerance
DECENT = Q(1, 10**5)  # which is reached whatever it takes, unless another is asked for
WORK = 60_000  # layers that a game may solve on the way from a decent gap to a negligible one
MOST_DIGITS = 400  # of the chance to stop
MOST_EVEN = 400  # strategies of even mixes that are tried
MOST_UNHURRIED = 200  # layers; a larger game heads straight for a gap that is asked for
BEYOND = 60  # digits by which that chance is smaller still, to stand for none in a guarantee


class Guaranteed(NamedTuple):
    """One player's mixes by layer, and the first player's figures against the best reply."""

    mixes: list[Mixes]
    figures: Vector


class NearlyOptimal(NamedTuple):
    plans: Sequence[Plan]
    values: list[Payoffs]  # of optimal play, give or take the gap
    gap: Q
    needs_rare_moves: bool  # whether it seems that the rarer they are, the better


def nearly_optimal(form: LoopForm) -> NearlyOptimal:
    """If endless play has another sum than the rest, both players' payoffs for it move alike."""
    stage, constant = form.stage, form.constant
    assert constant is not None
    endless = [each + (constant - total(form.endless)) / 2 for each in form.endless]
    duel, places = Duel(form, endless), 2
    best: list[list[Guaranteed]] = [[], []]  # by seat, the safest so far; empty at first
    is_hurried = bool(stage.within) and stage.game.count > MOST_UNHURRIED
    if is_hurried:
        places = max(places, ceil(-log10(stage.within / form.scale)))
    for round in count(1):
        with precision(8 * places + 3 * BEYOND):
            duel.solve(leak := real(10) ** -places)
            for seat in 0, 1:
                even = even_mixes(duel, seat) if round == 3 else ()  # if the quick ways have failed
                found = [*chain(even, variants(duel, seat, few=is_hurried and round < 4))]
                tried = (guaranteed(duel, seat, each) for each in found)
                best[seat] = [safest(seat, [*best[seat], *tried])]
            (low,), (high,) = best
            gap = max(ZERO, *(Q(b - a) for a, b in zip(low.figures, high.figures)))
            work = duel.steps * max(stage.game.count, 50)
            aim = stage.within / form.scale or aim_of(gap, leak, work)
            if gap <= aim or places == MOST_DIGITS:
                needs = needs_rare_moves(duel, 0, low, gap) or needs_rare_moves(duel, 1, high, gap)
                break
        # The gap shrinks as some power of the chance to stop.
        guess = places * log10(aim) / log10(gap) if gap < 0.1 else MOST_DIGITS
        places = min(max(ceil(guess), places + 1), 2 * places, MOST_DIGITS)
    middles = ((Q(a) + Q(b)) / 2 for a, b in zip(low.figures, high.figures))
    firsts = [middle * form.scale + endless[0] for middle in middles]
    values: list[Payoffs] = [(first, constant - first) for first in firsts]
    plans = [plan_of(x, {**a, **b}) for x, a, b in zip(form.forms, low.mixes, high.mixes)]
    return NearlyOptimal(plans, values, gap * form.scale, needs)


def aim_of(gap: Q, leak: Any, work: int) -> Q:
    """The gap to reach if none is asked for: the least that comes at a fair price."""
    if work > WORK:
        return DECENT
    return NONE_AT_ALL if gap < 1000 * leak else NEGLIGIBLE


def guaranteed(duel: Duel, seat: int, mixes: list[Mixes]) -> Guaranteed:
    play = [[*map(real, weights_of(sides[seat], x))] for sides, x in zip(duel.sides, mixes)]
    return Guaranteed(mixes, duel.guarantee(seat, play, duel.leak**2 / 10**BEYOND))


def safest(seat: int, found: Sequence[Guaranteed]) -> Guaranteed:
    """The first that no other clearly beats."""
    merits = [sum(each.figures) * (-1 if seat else 1) for each in found]
    return next(x for x, merit in zip(found, merits) if merit >= max(merits) - NONE_AT_ALL / 1000)


def variants(duel: Duel, seat: int, few: bool) -> Iterator[list[Mixes]]:
    """A player's play in the game that may stop, made fit for the real one; the simplest first."""
    mixes = [mixes_of(sides[seat], x) for sides, x in zip(duel.sides, duel.plays[seat])]
    leads, seen = [-figure if seat else figure for figure in duel.figures], []
    # How fast a chance vanishes is not known, so there are several guesses at what is small.
    smalls = [Q(duel.leak**power) for power in ((3 / 7,) if few else (1 / 8, 1 / 4, 3 / 7))]
    simple = ([in_simple_fractions(each, small) for each in mixes] for small in smalls)
    careful = (
        [each if lead > small else without_rare(each, small) for each, lead in zip(mixes, leads)]
        for small in smalls
    )
    for variant in *(() if few else simple), *careful, mixes:
        if variant not in seen:
            seen.append(variant)
            yield variant


def even_mixes(duel: Duel, seat: int) -> Iterator[list[Mixes]]:
    """Every strategy that mixes evenly or not at all, if there are few.

    One of them may be optimal though the game that may stop leads elsewhere.
    """
    decisions = [[*sides[seat].branchings.values()] for sides in duel.sides]
    if prod(2 ** len(each.children) - 1 for own in decisions for each in own) > MOST_EVEN:
        return

    by_layer = (
        [
            dict(zip((x.slot for x in own), mixes))
            for mixes in product(*(map(uniform, supports(x.children)) for x in own))
        ]
        for own in decisions
    )
    yield from map(list, product(*by_layer))


def mixes_of(side: Side, weights: Vector) -> Mixes:
    """Where the side's own moves never lead, it takes the first move."""
    mixes: dict[int, Mix] = {}
    for slot, _, children in side.branchings.values():
        used: Mix = {move: Q(weights[move]) for move in children}
        mixes[slot] = in_proportion(used) or {children[0]: ONE}
    return mixes


def without_rare(mixes: Mixes, small: Q) -> Mixes:
    return {
        slot: in_proportion({m: p for m, p in mix.items() if p > small * max(mix.values())})
        for slot, mix in mixes.items()
    }


def in_simple_fractions(mixes: Mixes, within: Q) -> Mixes:
    """The chances are taken relative to the largest, so that equal ones stay equal."""
    return {
        slot: in_proportion({m: simplest(p / max(mix.values()), within) for m, p in mix.items()})
        for slot, mix in mixes.items()
    }


def needs_rare_moves(duel: Duel, seat: int, found: Guaranteed, gap: Q) -> bool:
    """Whether some moves are as rare as the gap is small, and yet much is lost without them."""
    common = [without_rare(mixes, min(4 * gap, Q(1, 10))) for mixes in found.mixes]
    if common == found.mixes:
        return False
    figures = guaranteed(duel, seat, common).figures
    return bool(distance(figures, found.figures) > min(100 * gap, 0.25))
