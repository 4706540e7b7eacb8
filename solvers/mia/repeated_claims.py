"""Layers of Mia in which repeating the claim can lead back to the same layer.

Such a layer's value depends on itself. Suppose that it is x. Solving once round the cycle then
gives a value H(x), and we want H(x) = x. If H(x) were 1/4 - x/2, the value would be 1/6. H(x) - x
never rises with x, and where it has several roots the right one is nearest to the payoff of endless
play.

The root is often irrational. The secant method closes in on it through the simplest fractions that
will do, and either hits it or runs out of digits. It is only slow where the root itself means
endless play. Then no strategy is quite optimal: whoever is ahead must end the round, the more
rarely the better.

This is a fast path for two. A larger circle has no constant sum, and takes the general way.
"""

from itertools import count
from typing import NamedTuple

from mia import OneAnswer
from model.layer import Key, Payoffs
from model.numbers import ZERO, Q, simplest
from solvers.mia.claims import inherit, solve_claims
from solvers.solution import MOST_DIGITS, WORKING_PLACES, Solution, Stage, overlaid

CRAWLING = 40  # steps after which convergence counts as slow; about half as many are usual
CRAWLED_PLACES = 23  # inside the verifier's tolerance, yet a chance this small survives rounding


class Lap(NamedTuple):
    x: Q
    excess: Q
    solutions: list[Solution]


def accepts(stage: Stage[OneAnswer]) -> bool:
    return True


def solve(stage: Stage[OneAnswer]) -> list[Solution]:
    game, _, values, solved, exact, _ = stage
    layers, endless = stage.layers, game.endless_payoffs(stage.layer.key)[0]
    keys, out = {layer.key for layer in layers}, [ZERO] * (len(game.players) - 2)
    known = overlaid(supposed := dict[Key, Payoffs](), values)

    def trial(x: Q) -> Lap:
        supposed[layers[0].key], solutions = (x, 2 * endless - x, *out), list[Solution]()
        for layer in reversed(layers):
            solutions.insert(0, solve_claims(layer, known, solved.get(layer.like)))
            supposed[layer.key] = solutions[0].values
        return Lap(x, solutions[0].values[0] - x, solutions)

    def ends(found: Lap) -> bool:
        """Whether play ever leaves the loop."""
        flows = (layer.flow(solution.plan) for layer, solution in zip(layers, found.solutions))
        return any(outcome.layer not in keys for flow in flows for outcome in flow)

    if layers[0].like is not None:  # often the repeated claim is never worth making
        supposed.update({layer.key: values[layer.like] for layer in layers})
        same = [found for layer in layers if (found := inherit(layer, known, solved[layer.like]))]
        if len(same) == len(layers):
            return same
    if layers[0].round.circle > 2:
        from solvers.loops.general import solve as solve_any_loop

        start = None if layers[0].like is None else [known[layer.key] for layer in layers]
        return solve_any_loop(stage, start)
    near = last = trial(endless)  # `near` stays on this side of the root, and `far` beyond it
    if not near.excess:
        return near.solutions
    far, x, places = None, near.x + near.excess, 2 * MOST_DIGITS if exact else WORKING_PLACES
    for step in count():
        this = trial(x)
        if not this.excess and ends(this):
            return this.solutions
        if this.excess * near.excess > 0:
            near = this
        else:
            far = this.x
        x, last = next_guess(last, this, near, far), this
        if step > CRAWLING and abs(x - near.x) * 10**CRAWLED_PLACES < 1:
            last = near
            break
        if this.excess and abs(x - this.x) * 10**places < 1:
            break
    return [solution._replace(exact=False) for solution in last.solutions]


def next_guess(last: Lap, this: Lap, near: Lap, far: Q | None) -> Q:
    """The secant's root, simplified; or, if that lies outside the bracket, a point inside."""
    if this.excess != last.excess:
        leap = this.excess * (this.x - last.x) / (last.excess - this.excess)
        x = simplest(this.x + leap, min(abs(leap), Q(1, 100)) ** 2)
        if (x - near.x) * near.excess > 0 and (far is None or (far - x) * near.excess > 0):
            return x
    if far is None:
        return near.x + 2 * (near.x - last.x) + near.excess
    return simplest((near.x + far) / 2, abs(far - near.x) / 8)
