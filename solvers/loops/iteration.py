"""A loop as a fixed point of its layers' values.

Suppose values for the layers. Then each is an ordinary game, which its usual solver solves. If all
follow those plans for ever, the layers have new values; and an equilibrium is where the two agree.
Going straight to the new values gains a digit or so in each step, and Anderson's extrapolation from
the last few steps speeds that up. Each estimate is made a simple fraction, so that a rational
answer is hit exactly.

Nothing guarantees that the values settle. Say I am nearly indifferent between two claims, but the
others are not. If the estimate says "make the first", the values that follow say "make the second",
and the other way round. Small steps then go to and fro, and their average shows the moves to mix.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.newton import dot, eliminate
from model.layer import Layer, Mix, Option, Payoffs, Plan, Values
from model.mixes import in_proportion
from model.numbers import HALF, ONE, Q, nearest, simplest, total
from model.value_table import worth_to
from proofs import evaluator
from proofs.loop import Loop
from solvers import SOLVERS, solve_with
from solvers.solution import Solution, Stage, overlaid

Estimate = list[Payoffs]  # by layer

MOST_STEPS = 400  # towards a fixed point, which may not exist
PATIENCE = 5  # steps in which the error must halve
MEMORY = 4  # steps that are extrapolated from
MOST_SMALL_STEPS, AVERAGED = 200, 24  # the last few go to and fro, so they are averaged
ARRIVED = Q(1, 10**4)  # an error at which full steps can take over from small ones
HURRY = Q(1, 10**24)  # a chance to stop that breaks ties, and is within the verifier's tolerance


class Trial(NamedTuple):
    estimate: Estimate
    solutions: list[Solution]
    error: Q  # how far the solutions' values are from the estimate

    @property
    def plans(self) -> list[Plan]:
        return [each.plan for each in self.solutions]

    @property
    def values(self) -> Estimate:
        return [each.values for each in self.solutions]


def values_by(stage: Stage[Layer], estimate: Estimate) -> Values:
    """The values of the loop's layers by the estimate, and of the later ones as solved."""
    return overlaid({layer.key: x for layer, x in zip(stage.layers, estimate)}, stage.values)


def trial(stage: Stage[Layer], estimate: Estimate) -> Trial:
    game, values = stage.game, values_by(stage, estimate)
    alone = (Stage(game, [layer], values, {}, stage.exact) for layer in stage.layers)
    solutions = [solve_with(SOLVERS, each)[0] for each in alone]
    return Trial(estimate, solutions, distance(estimate, [each.values for each in solutions]))


def loop_of_plans(stage: Stage[Layer], plans: Sequence[Plan]) -> Loop:
    by_key = {layer.key: plan for layer, plan in zip(stage.layers, plans)}
    places = (stage.game.place(layer.key) for layer in stage.layers)
    return Loop(stage.game, places, lambda place: by_key[place.layer])


def played_out(stage: Stage[Layer], plans: Sequence[Plan]) -> Estimate:
    """The values if all follow these plans for ever."""
    values = (loop := loop_of_plans(stage, plans)).values(stage.values)
    return [loop.by_seat(at, values[at]) for at in range(len(plans))]


def iterated(stage: Stage[Layer], start: Estimate, enough: Q) -> Trial:
    """The closest trial, once the error is tiny or has stopped falling."""
    best = now = trial(stage, start)
    history: list[tuple[Estimate, Estimate]] = []  # estimates, and where they led
    errors = [now.error]
    while len(errors) < MOST_STEPS and now.error > enough:
        if len(errors) > PATIENCE and 2 * best.error > min(errors[:-PATIENCE]):
            break
        history = [*history[1 - MEMORY :], (now.estimate, played_out(stage, now.plans))]
        for estimate in next_estimates(now, history):
            if (now := trial(stage, estimate)).error < errors[-1]:
                break
        best = min(best, now, key=lambda each: each.error)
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
    yield simplified(moved(now.estimate, now.values, HALF), within / 1000)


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


def hurried(stage: Stage[Layer], estimate: Estimate) -> Trial:
    """A trial in which each further round costs a little. That news goes back a layer a step."""
    endless = [stage.game.endless_payoffs(layer.key) for layer in stage.layers]
    for _ in range(min(len(stage.layers), MOST_SMALL_STEPS)):
        now = trial(stage, moved(estimate, endless, HURRY))
        estimate = simplified(now.values, HURRY**2)
    return now


def small_steps(stage: Stage[Layer], now: Trial, share: Q) -> list[Trial]:
    """Move the estimate by `share` of a step at a time, and return the trials to average.

    Those are the last few once the estimate only goes to and fro, or the last one if it converges.
    """
    trials = [now]
    while len(trials) < MOST_SMALL_STEPS and now.error > ARRIVED * share:
        estimate = moved(now.estimate, now.values, share)
        trials.append(now := trial(stage, simplified(estimate, share / 10**8)))
        if len(recent := trials[-AVERAGED:]) == AVERAGED:
            walked = share * total(each.error for each in recent)
            if distance(recent[0].estimate, now.estimate) < walked / 8:
                break
    return trials[-AVERAGED:] if now.error > ARRIVED * share else [now]


def averaged(stage: Stage[Layer], trials: Sequence[Trial]) -> list[dict[int, Mix]]:
    """By layer, the trials' average mix at each decision that arises, weighted by how often."""
    found: list[dict[int, Mix]] = []
    for at, layer in enumerate(stage.layers):
        sums: dict[int, dict[Option, Q]] = defaultdict(lambda: defaultdict(Q))
        for estimate, solutions, _ in trials:
            plan, values = solutions[at].plan, values_by(stage, estimate)
            of_seat = {
                seat: evaluator(layer, plan, seat, worth_to(seat, values), once=True)
                for seat in set(map(layer.seat, range(layer.size)))
            }
            for slot, mix in enumerate(plan):
                weight, _, own = of_seat[layer.seat(slot)].choice(slot)
                for option, chance in mix.items() if weight and own else ():
                    sums[slot][option] += nearest(weight * own * chance, 10**15)
        mixes = {slot: in_proportion(weights) for slot, weights in sums.items()}
        found.append({slot: mix for slot, mix in mixes.items() if mix})
    return found


def distance(one: Estimate, other: Estimate) -> Q:
    return max(abs(a - b) for ours, theirs in zip(one, other) for a, b in zip(ours, theirs))


def moved(start: Estimate, target: Estimate, share: Q) -> Estimate:
    return [tuple(a + share * (b - a) for a, b in zip(*pair)) for pair in zip(start, target)]


def simplified(estimate: Estimate, within: Q) -> Estimate:
    """The estimate in simple fractions. Each layer's sum is simplified too, to stay constant."""
    found = []
    for values in estimate:
        simple = [simplest(value, within) for value in values]
        last = max((at for at, value in enumerate(values) if value), default=0)
        simple[last] += simplest(total(values), within**2) - total(simple)
        found.append(tuple(simple))
    return found
