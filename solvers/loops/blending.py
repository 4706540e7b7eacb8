"""An equilibrium of a loop whose layers' solutions jump back and forth.

Say I am nearly indifferent between two claims, but the others are not. If the estimate says "make
the first", the values that follow say "make the second", and the other way round. The equilibrium
mixes the two, at just the values that leave me indifferent.

So we take small steps, and average the plans on the way. That shows the moves in use. Newton's
method then finds the chances at which those moves pay alike.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from algebra.newton import dot, eliminate, slopes
from model.layer import Layer, Mix, Option, Plan, Values, expectation
from model.numbers import ONE, ZERO, Q, nearest, precision, real, total
from model.value_table import worth_to
from proofs import evaluator
from proofs.evaluator import Choice
from solvers.loops.trial import LeakyLoop, Trial, distance, moved, simplified
from solvers.solution import Solution

SHARES = Q(1, 3), Q(1, 20), Q(1, 150)  # of a full step
MOST_STEPS, AVERAGED = 200, 24  # for each of those
ARRIVED = Q(1, 10**4)
GRID = 10**50
NUDGE, SOLVED = Q(1, 10**22), Q(1, 10**36)
MOST_CORRECTIONS, MOST_SUPPORTS = 40, 2
FIRST_CHANCE = Q(1, 100)


def small_steps(loop: LeakyLoop, now: Trial, share: Q) -> list[Trial]:
    """Move the estimate by `share` of a step at a time, and return the trials to average.

    Those are the last few once the estimate only goes to and fro, or the last one if it converges.
    """
    trials = [now]
    while len(trials) < MOST_STEPS and now.error > ARRIVED * share:
        estimate = moved(now.estimate, [each.values for each in now.solutions], share)
        trials.append(now := loop.trial(simplified(estimate, share / 10**8)))
        if len(recent := trials[-AVERAGED:]) == AVERAGED:
            walked = share * total(each.error for each in recent)
            if distance(recent[0].estimate, now.estimate) < walked / 8:
                break
    return trials[-AVERAGED:] if now.error > ARRIVED * share else [now]


def blends(loop: LeakyLoop, trials: Sequence[Trial]) -> Iterator[list[Solution]]:
    """Candidate equilibria near the trials' average plans.

    Between tries, a move whose chance comes out below 0 is dropped, or one that tempts is taken up.
    """
    rough = averaged(loop, trials)
    for _ in range(MOST_SUPPORTS):
        if (plans := balanced(loop, rough)) is None:
            return
        chances = (
            (p, at, slot, o)
            for at, plan in enumerate(plans)
            for slot, mix in enumerate(plan)
            for o, p in mix.items()
        )
        least, at, slot, option = min(chances, key=lambda each: each[0])
        if least < 0:
            rough[at][slot] = normalised({o: p for o, p in rough[at][slot].items() if o != option})
            continue
        yield (solutions := completed(loop, plans))
        rough, values = plans, loop.values([each.values for each in solutions])
        gain, at, slot, option = max(temptations(loop, plans, values), key=lambda each: each[0])
        if gain < NUDGE:
            return
        rough[at][slot] = normalised({**rough[at][slot], option: FIRST_CHANCE})


def temptations(
    loop: LeakyLoop, plans: Sequence[Plan], values: Values
) -> Iterator[tuple[Q, int, int, Option]]:
    """For each decision that arises: what its best move gains, where that is, and the move."""
    for at, (layer, plan) in enumerate(zip(loop.stage.layers, plans)):
        choice = choices(layer, plan, values)
        for slot in range(layer.size):
            if payoffs := choice(slot).payoffs:
                best = max(payoffs, key=payoffs.__getitem__)
                yield payoffs[best] - expectation(plan[slot], payoffs.__getitem__), at, slot, best


def normalised(weights: Mix) -> Mix:
    return {
        option: weight / total(weights.values()) for option, weight in weights.items() if weight
    }


def choices(layer: Layer, plan: Plan, values: Values) -> Callable[[int], Choice]:
    of_seat = cache(lambda seat: evaluator(layer, plan, seat, worth_to(seat, values), once=True))
    return lambda slot: of_seat(layer.seat(slot)).choice(slot)


def averaged(loop: LeakyLoop, trials: Sequence[Trial]) -> list[list[Mix]]:
    """The trials' average plans. Each mix counts by how often its decision arises."""
    plans = []
    for at, layer in enumerate(loop.stage.layers):
        sums: list[dict[Option, Q]] = [defaultdict(Q) for _ in range(layer.size)]
        for trial in trials:
            choice = choices(layer, plan := trial.plans[at], loop.values(trial.estimate))
            for slot, mix in enumerate(plan):
                weight, _, own = choice(slot)
                for option, chance in mix.items() if weight and own else ():
                    sums[slot][option] += nearest(weight * own * chance, 10**15)
        mixes = map(normalised, sums)
        plans.append([mix or last for mix, last in zip(mixes, trials[-1].plans[at])])
    return plans


def balanced(loop: LeakyLoop, rough: Sequence[Plan]) -> list[list[Mix]] | None:
    """Plans with the same moves in use as `rough`, at chances that make those moves pay alike.

    The unknowns are the chances of all but each decision's likeliest move, which takes the rest.
    """
    main: dict[tuple[int, int], Option] = {}
    for at, (layer, plan) in enumerate(zip(loop.stage.layers, rough)):
        choice = choices(layer, plan, loop.values(loop.endless()))
        for slot, mix in enumerate(plan):
            if len(mix) > 1 and choice(slot).weight:
                main[at, slot] = max(mix, key=mix.__getitem__)
    moves = [
        (at, slot, o) for (at, slot), first in main.items() for o in rough[at][slot] if o != first
    ]

    def plans_for(x: Sequence[Q]) -> list[list[Mix]]:
        mixes = {place: {first: ONE} for place, first in main.items()}
        for (at, slot, option), chance in zip(moves, x):
            mixes[at, slot][option] = chance
            mixes[at, slot][main[at, slot]] -= chance
        return [
            [mixes.get((at, slot), mix) for slot, mix in enumerate(plan)]
            for at, plan in enumerate(rough)
        ]

    def regrets(x: list[Q]) -> list[Q]:
        values = loop.values(loop.played_out(plans := plans_for(x)))
        choice = [
            cache(choices(layer, plan, values)) for layer, plan in zip(loop.stage.layers, plans)
        ]
        found = ((choice[at](slot).payoffs, option, main[at, slot]) for at, slot, option in moves)
        return [nearest(pays[a] - pays[b], GRID**2) if pays else ZERO for pays, a, b in found]

    x = [nearest(rough[at][slot][option], 10**12) for at, slot, option in moves]
    room = [min(rough[at][slot][o], rough[at][slot][main[at, slot]]) for at, slot, o in moves]
    found = nearest_root(regrets, x, room)
    return None if found is None else plans_for(found)


def nearest_root(
    equations: Callable[[list[Q]], list[Q]], x: list[Q], room: Sequence[Q]
) -> list[Q] | None:
    """A root near x, by Newton's method.

    Many roots may do, so each step is the shortest that it can be, measured by each unknown's
    `room` to move. The slopes are only taken anew when the error has stopped falling fast.
    """
    columns, before = list[list[Any]](), ZERO
    for _ in range(MOST_CORRECTIONS):
        errors = equations(x)
        if (error := max(map(abs, errors), default=ZERO)) < SOLVED:
            return x
        if columns and error > 2 * before:
            break
        with precision(60):
            if not columns or error > before / 20:
                columns = [[*map(real, each)] for each in slopes(equations, x, errors, NUDGE)]
                rows = [*dict.fromkeys(zip(*columns))]
                firsts = [[*zip(*columns)].index(row) for row in rows]
                scaled = [[a * b for a, b in zip(row, room)] for row in rows]
                normal = [[dot(list(a), b) for b in scaled] for a in rows]
            weights = eliminate(normal, [real(errors[at]) for at in firsts], 1e-16)
            change = [dot(list(column), weights) for column in zip(*scaled)]
        x, before = [nearest(old - Q(step), GRID) for old, step in zip(x, change)], error
    return None


def completed(loop: LeakyLoop, plans: list[list[Mix]]) -> list[Solution]:
    """Decisions that never arise are answered as the layer's own solver does, at the new values."""
    trial = loop.trial(simplified(loop.played_out(plans), Q(1, GRID)))
    for layer, plan, usual in zip(loop.stage.layers, plans, trial.plans):
        choice = choices(layer, list(plan), loop.values(trial.estimate))
        for slot in range(layer.size):
            weight, _, own = choice(slot)
            plan[slot] = (
                {o: p for o, p in plan[slot].items() if p} if weight and own else usual[slot]
            )
    return [Solution(plan, values, exact=False) for plan, values in zip(plans, trial.estimate)]
