"""A loop's layers, solved one by one against an estimate of each other's values."""

from collections import ChainMap
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from algebra.chains import Step
from model.layer import Key, Layer, Payoffs, Plan, Values
from model.numbers import ZERO, Q, simplest, total
from proofs.loop import Loop
from solvers import SOLVERS, solve_with
from solvers.solution import NOISE, Solution, Stage

Estimate = list[Payoffs]  # by layer


class Trial(NamedTuple):
    estimate: Estimate
    solutions: list[Solution]
    error: Q  # how far the solutions' values are from the estimate

    @property
    def plans(self) -> list[Plan]:
        return [each.plan for each in self.solutions]


class LeakyLoop(NamedTuple):
    """`leak` is a chance that play stops before each next layer, and pays as endless play does."""

    stage: Stage[Layer]
    leak: Q = ZERO

    def endless(self) -> Estimate:
        return [self.stage.game.endless_payoffs(layer.key) for layer in self.stage.layers]

    def values(self, estimate: Estimate) -> Values:
        """The values of the loop's layers by the estimate, and of the later ones as solved."""
        if self.leak:
            estimate = moved(estimate, self.endless(), self.leak)
        inside = {layer.key: values for layer, values in zip(self.stage.layers, estimate)}
        return ChainMap[Key, Payoffs](inside, self.stage.values)  # type: ignore[arg-type]

    def trial(self, estimate: Estimate) -> Trial:
        game, layers, _, _, exact, _ = self.stage
        values = self.values(estimate)
        solutions = [solve_with(SOLVERS, Stage(game, [x], values, {}, exact))[0] for x in layers]
        return Trial(estimate, solutions, distance(estimate, [each.values for each in solutions]))

    def played_out(self, plans: Sequence[Plan]) -> Estimate:
        """The values if all follow these plans for ever."""
        loop, steps = loop_of_plans(self.stage, plans), []
        for at, plan in enumerate(loop.plans):
            chances, gains = step = loop.step(at, plan, self.stage.values)
            if self.leak:
                leaked = self.leak * total(chances.values())
                step = Step(
                    {to: (1 - self.leak) * chance for to, chance in chances.items()},
                    [gain + leaked * end for gain, end in zip(gains, loop.endless)],
                )
            steps.append(step)
        values = loop.solved(steps, loop.endless)
        return [loop.by_seat(at, values[at]) for at in range(len(plans))]


def loop_of_plans(stage: Stage[Layer], plans: Sequence[Plan]) -> Loop:
    by_key = {layer.key: plan for layer, plan in zip(stage.layers, plans)}
    places = (stage.game.place(layer.key) for layer in stage.layers)
    return Loop(stage.game, places, lambda place: by_key[place.layer])


def has_constant_sum(stage: Stage[Layer], steps: Iterable[Step]) -> bool:
    """Whether there are two players, and every way out of the loop gives them the same sum.

    Only then are all equilibria sure to have the same values.
    """
    if len(stage.game.players) != 2:
        return False
    sums = [(1 - sum(chances.values()), sum(constant)) for chances, constant in steps]
    whole = next((paid / leaves for leaves, paid in sums if leaves), ZERO)
    return all(abs(paid - whole * leaves) <= NOISE for leaves, paid in sums)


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
