"""Any loop. Candidates are tried from the quickest on, until the verifier's method accepts one.

Two players with a constant sum have a method with a guarantee, in `constant_sum`. Otherwise there
is none, and some loops have no equilibrium that depends only on the state. We look for a fixed
point of the values (`iteration`), and then for pure and mixed strategies (`search`). If nothing
closes the gap, the nearest answer is handed back as such.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import itemgetter

from model.layer import Layer, Plan
from model.mixes import round_relatively
from model.numbers import Q
from proofs.loop import BestReply
from solvers.extensive.off_path import completed_plan
from solvers.loops import search
from solvers.loops.constant_sum import NEGLIGIBLE, NONE_AT_ALL, NearlyOptimal, nearly_optimal
from solvers.loops.form import LoopForm
from solvers.loops.iteration import (
    Estimate,
    Trial,
    averaged,
    hurried,
    iterated,
    loop_of_plans,
    played_out,
    simplified,
    small_steps,
    trial,
    values_by,
)
from solvers.solution import ROUNDED_PLACES, Solution, Stage

GOOD_ENOUGH = Q(1, 10**22)  # a gain that leaves room within the verifier's tolerance
SHARES = Q(1, 3), Q(1, 20), Q(1, 150)  # of a full step, for the small ones
LARGE = 30  # leaves of a layer

Solutions = list[Solution]  # by layer


def accepts(stage: Stage[Layer]) -> bool:
    return True


def solve(stage: Stage[Layer], start: Estimate | None = None) -> Solutions:
    form = LoopForm(stage)
    if form.constant is None:
        return best_of(stage, candidates(form, start))[1]
    near = nearly_optimal(form)
    if form.is_constant_sum and near.gap > NEGLIGIBLE * form.scale:  # so no check would find 0
        found = list(map(rounded, guaranteed(form, near)))
    else:
        gap, found = best_of(stage, tidied(form, near))
        if gap > max(GOOD_ENOUGH, stage.within) and not form.is_constant_sum:
            other_gap, other = best_of(stage, candidates(form, start))
            found = other if other_gap < gap else found
    return [each._replace(sole=form.is_constant_sum) for each in found]


def best_of(stage: Stage[Layer], tried: Iterator[Solutions]) -> tuple[Q, Solutions]:
    """The first that is good enough, or else the best; with its gap."""
    found = []
    for solutions in tried:
        gap, solutions = checked(stage, solutions)
        if gap:
            short = list(map(rounded, solutions))
            is_same = all(a.plan == b.plan for a, b in zip(short, solutions))
            gap, solutions = (gap, short) if is_same else checked(stage, short)
        if gap <= max(GOOD_ENOUGH, stage.within):
            return gap, solutions
        found.append((gap, solutions))
    return min(found, key=itemgetter(0))


def rounded(solution: Solution) -> Solution:
    """In a loop even a chance of 10⁻⁴⁰ can decide the game, so it keeps its leading digits."""
    plan = [round_relatively(mix, ROUNDED_PLACES) for mix in solution.plan]
    return solution._replace(plan=plan, exact=False, is_rounded=True)


def checked(stage: Stage[Layer], solutions: Sequence[Solution]) -> tuple[Q, Solutions]:
    """The most that anyone gains within the loop, and the solutions with their true values."""
    loop = loop_of_plans(stage, [each.plan for each in solutions])
    values = loop.values(stage.values)
    replies = (BestReply(loop, p, stage.values, values) for p in loop.places[0].seating)
    gap = max(best - own[r.player] for r in replies for best, own in zip(r.values, values))
    return gap, [
        each._replace(
            values=loop.by_seat(at, values[at]), exact=not gap, close=gap <= GOOD_ENOUGH, sole=False
        )
        for at, each in enumerate(solutions)
    ]


def guaranteed(form: LoopForm, near: NearlyOptimal) -> Solutions:
    """The plans as they are, but with best replies where a player's own moves never lead."""
    found, values = [], values_by(form.stage, near.values)
    for layer, plan, worth in zip(form.forms, near.plans, near.values):
        if any(len(side.branchings) > 1 for side in layer.sides):
            alone = form.stage._replace(layers=[layer.layer], values=values, solved={})
            plan = completed_plan(layer, alone, plan).plan
        is_close = near.gap <= GOOD_ENOUGH
        solution = Solution(plan, worth, exact=False, credible=None, close=is_close)
        found.append(solution._replace(unattained=near.needs_rare_moves))
    return found


def tidied(form: LoopForm, near: NearlyOptimal) -> Iterator[Solutions]:
    """The layers' usual solvers break ties best and make no empty threat, so they come first."""
    stage, own = form.stage, guaranteed(form, near)
    is_exact = near.gap < NONE_AT_ALL * form.scale / 10**10 and not checked(stage, own)[0]
    if is_exact:
        estimate = played_out(stage, near.plans)
    else:
        estimate = simplified(near.values, max(near.gap, NONE_AT_ALL * form.scale))
    usual = trial(stage, estimate).solutions
    if not (is_exact and checked(stage, usual)[0]):
        yield usual
    yield own


def candidates(form: LoopForm, start: Estimate | None) -> Iterator[Solutions]:
    stage, enough = form.stage, max(NONE_AT_ALL, form.stage.within / 10)
    now = iterated(stage, start or [form.endless] * form.size, enough)
    yield now.solutions
    if now.error <= enough:  # a false fixed point, in which someone who is ahead waits for ever
        yield hurried(stage, now.estimate).solutions
    # Large layers are best left to their own solvers, and small ones to the search.
    ways = [searched(form, hurrying=False), in_small_steps(form, now, enough)]
    is_large = sum(len(layer.leaves) for layer in form.forms) > LARGE * form.size
    yield from chain(*(ways[::-1] if is_large else ways), searched(form, hurrying=True))


def searched(form: LoopForm, hurrying: bool) -> Iterator[Solutions]:
    for plans in search.from_scratch(form, hurrying):
        yield from filled_in(form.stage, plans)


def in_small_steps(form: LoopForm, now: Trial, enough: Q) -> Iterator[Solutions]:
    stage = form.stage
    for share in SHARES:
        trials = small_steps(stage, now, share)
        now, mixes = trials[-1], averaged(stage, trials)
        plans = [[x.get(at, mix) for at, mix in enumerate(y)] for x, y in zip(mixes, now.plans)]
        yield next(filled_in(stage, plans))
        if (closest := iterated(stage, now.estimate, enough)).error <= enough:
            yield closest.solutions
        for balanced in search.near(form, plans, mixes) if share < SHARES[0] else ():
            yield from filled_in(stage, balanced)


def filled_in(stage: Stage[Layer], plans: Sequence[Plan]) -> Iterator[Solutions]:
    """First with the usual solvers' moves at the decisions that never arise, then as they are."""
    usual = trial(stage, simplified(played_out(stage, plans), NONE_AT_ALL))
    own = [Solution(plan, (), credible=None) for plan in plans]
    arising = averaged(stage, [usual._replace(solutions=own)])
    filled = [
        [mine[slot] if slot in slots else mix for slot, mix in enumerate(theirs)]
        for mine, theirs, slots in zip(plans, usual.plans, arising)
    ]
    yield [each._replace(plan=plan) for each, plan in zip(own, filled)]
    if filled != plans:
        yield own
