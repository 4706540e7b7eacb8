"""Any loop, as a fixed point of its layers' values (Shapley, 1953).

Suppose values for the layers. Then each is an ordinary game, which its usual solver solves. If all
follow those plans for ever, the layers have new values; and an equilibrium is where the two agree.
With a constant sum, going straight to the new values is Newton's method (Pollatschek and
Avi-Itzhak). Otherwise it only gains a digit or so in each step, and Anderson's extrapolation from
the last few steps speeds it up. Each estimate is made a simple fraction, so that a rational answer
is hit exactly.

A fixed point can be a false one, in which a player who is ahead never ends the game. So each is
checked by the verifier's method. If it fails, we try again with a tiny chance that play stops in
each round, which makes waiting cost something. If the values never settle, `solvers.loops.blending`
takes over. If nothing closes the gap, the nearest answer is handed back as such.
"""

from collections.abc import Iterator, Sequence

from algebra.newton import dot, eliminate
from model.layer import Layer
from model.mixes import round_mix
from model.numbers import HALF, ONE, Q
from proofs.loop import BestReply
from solvers.loops.blending import SHARES, averaged, blends, completed, small_steps
from solvers.loops.trial import (
    Estimate,
    LeakyLoop,
    Trial,
    distance,
    has_constant_sum,
    loop_of_plans,
    moved,
    simplified,
)
from solvers.solution import ROUNDED_PLACES, Solution, Stage

LEAKS = Q(1, 10**24), Q(1, 10**46)
CLOSE = Q(1, 10**45)  # an error at which we stop looking for a fraction
GOOD_ENOUGH = Q(1, 10**22)  # a gain that leaves room within the verifier's tolerance
MOST_STEPS = 400
PATIENCE = 5  # steps in which the error must halve
MEMORY = 4  # steps that are extrapolated from


def accepts(stage: Stage[Layer]) -> bool:
    return True


def solve(stage: Stage[Layer], start: Estimate | None = None) -> list[Solution]:
    found = []
    for solutions in candidates(stage, start):
        gap, solutions = checked(stage, solutions)
        if gap:  # the strategy will be rounded, and a chance of 10⁻⁴⁰ would not survive that
            gap, solutions = checked(stage, [rounded(each) for each in solutions])
        if gap <= max(GOOD_ENOUGH, stage.within):
            return solutions
        found.append((gap, solutions))
    return min(found, key=lambda pair: pair[0])[1]


def rounded(solution: Solution) -> Solution:
    plan = [round_mix(mix, 10**ROUNDED_PLACES) if len(mix) > 1 else mix for mix in solution.plan]
    return solution._replace(plan=plan, exact=False)


def checked(stage: Stage[Layer], solutions: Sequence[Solution]) -> tuple[Q, list[Solution]]:
    """The most that anyone gains within the loop, and the solutions with their true values."""
    loop = loop_of_plans(stage, [each.plan for each in solutions])
    values = loop.values(stage.values)
    replies = (BestReply(loop, p, stage.values, values) for p in loop.places[0].seating)
    gap = max(best - own[r.player] for r in replies for best, own in zip(r.values, values))
    ends = ((at, to) for at, layer in enumerate(loop.layers) for to in layer.outcomes())
    sole = has_constant_sum(stage, (loop.step_by(at, {to: ONE}, stage.values) for at, to in ends))
    return gap, [
        each._replace(
            values=loop.by_seat(at, values[at]), sole=sole, exact=not gap, close=gap <= GOOD_ENOUGH
        )
        for at, each in enumerate(solutions)
    ]


def candidates(stage: Stage[Layer], start: Estimate | None) -> Iterator[list[Solution]]:
    plain, enough = LeakyLoop(stage), max(CLOSE, stage.within / 10)
    now = iterated(plain, start or plain.endless(), enough)
    yield now.solutions
    if now.error <= enough:  # a false fixed point
        yield from with_leaks(stage)
    for share in SHARES:
        trials = small_steps(plain, now, share)
        now = trials[-1]
        yield completed(plain, averaged(plain, trials))
        if (closest := iterated(plain, now.estimate, enough)).error <= enough:
            yield closest.solutions
        if share < SHARES[0]:
            yield from blends(plain, trials)
    yield from with_leaks(stage)


def with_leaks(stage: Stage[Layer]) -> Iterator[list[Solution]]:
    for leak in LEAKS:
        loop = LeakyLoop(stage, leak)
        yield iterated(loop, loop.endless(), CLOSE * leak).solutions


def iterated(loop: LeakyLoop, start: Estimate, enough: Q) -> Trial:
    """The closest trial, once the error is tiny or has stopped falling."""
    best = now = loop.trial(start)
    history: list[tuple[Estimate, Estimate]] = []  # estimates, and where they led
    errors = [now.error]
    while len(errors) < MOST_STEPS and now.error > enough:
        if len(errors) > PATIENCE and 2 * best.error > min(errors[:-PATIENCE]):
            break
        history = [*history[1 - MEMORY :], (now.estimate, loop.played_out(now.plans))]
        for estimate in next_estimates(now, history):
            if (now := loop.trial(estimate)).error < errors[-1]:
                break
        best = min(best, now, key=lambda trial: trial.error)
        errors.append(now.error)
    return best


def next_estimates(now: Trial, history: Sequence[tuple[Estimate, Estimate]]) -> Iterator[Estimate]:
    """The estimates to try next, from the boldest step to the safest."""
    target = history[-1][1]
    apart = distance(now.estimate, target)
    within = min(apart, Q(1, 100)) ** 2
    if history[1:] and apart > distance(*history[-2]) / 1000:
        yield simplified(extrapolated(history), within)
    for share in ONE, Q(1, 4), Q(1, 16):
        yield simplified(moved(now.estimate, target, share), within * share**2)
    yield simplified(
        moved(now.estimate, [each.values for each in now.solutions], HALF), within / 1000
    )


def extrapolated(history: Sequence[tuple[Estimate, Estimate]]) -> Estimate:
    """Anderson's extrapolation: the targets' average, weighted so that their steps cancel best."""
    *earlier, last = [
        [b - a for pair in zip(estimate, target) for a, b in zip(*pair)]
        for estimate, target in history
    ]
    changes = [[a - b for a, b in zip(last, step)] for step in earlier]
    normal = [[dot(a, b) for b in changes] for a in changes]
    negligible = max(map(max, normal)) / 10**24
    weights = eliminate(normal, [dot(change, last) for change in changes], negligible)
    found = newest = history[-1][1]
    for weight, (_, target) in zip(weights, history):
        found = [
            tuple(x + weight * (b - a) for x, a, b in zip(*layer))
            for layer in zip(found, newest, target)
        ]
    return found
