"""A round of the standoff in which all fire at once.

A target is good if their fall leaves a position that is worth much, and those values are known from
the smaller standoffs. With rates of 30%, 60% and 90%, the two weaker fire at the strongest, who
fires at the second. Nobody gains by another target, so that is a pure equilibrium.

We look for such a one first, strongest targets first. If there is none, `solvers.numerical` finds a
mix.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product

from games.standoff.volley import Volley
from model.layer import Option, Values, expectation
from model.numbers import ONE, ZERO, Q, total
from model.value_table import worth_to
from solvers.numerical.expected_payoffs import if_kept_up
from solvers.numerical.search import checked, mixed_equilibria, nearest_play
from solvers.solution import NOISE, Solution, Stage
from solvers.standoff.expected_payoffs import FEW_PLAYERS, volley_payoffs

FEW_LAYERS = 20  # up to here, trying every combination is quicker than loading numpy


def accepts(stage: Stage[Volley]) -> bool:
    return True


def solve(stage: Stage[Volley]) -> list[Solution]:
    layer, values, exact = stage.layer, stage.values, stage.exact
    pure = pure_equilibria(layer, values, exact)
    if first := next(pure, None):
        return [first._replace(contested=next(pure, None) is not None)]
    payoff_in = partial(volley_payoffs, layer, values)
    mixed = next(mixed_equilibria(payoff_in, exact), None) or nearest_play(payoff_in)
    return [by_seat(layer, mixed)]


def pure_equilibria(layer: Volley, values: Values, exact: bool) -> Iterator[Solution]:
    payoff_in = cache(partial(volley_payoffs, layer, values))
    for profile, beyond_doubt in candidates(layer, values):
        plan = [{move: ONE} for move in profile]
        if beyond_doubt:
            flow = {to: chance for to, chance in layer.flow(plan).items() if to != layer.again}
            gains = (expectation(flow, worth_to(seat, values)) for seat in layer.actors)
            worths = tuple(Q(if_kept_up(gain, total(flow.values()))) for gain in gains)
            yield by_seat(layer, Solution(plan, worths))
        else:
            found = checked(payoff_in, [plan], ZERO if exact else NOISE)
            yield from (by_seat(layer, each) for each in found)


def candidates(layer: Volley, values: Values) -> Iterator[tuple[list[Option], bool]]:
    """Moves that may be an equilibrium, and whether that is beyond doubt.

    A small standoff lists all combinations, as it is not worth loading numpy for a search.
    """
    if len(layer.key) > FEW_PLAYERS or len(values) > FEW_LAYERS:
        from solvers.standoff import branch_and_bound

        return branch_and_bound.candidates(layer, values)
    order = list(map(layer.actors.index, layer.by_strength()))
    profiles = product(*map(layer.preferences, order))
    return (([move for _, move in sorted(zip(order, each))], False) for each in profiles)


def by_seat(layer: Volley, solution: Solution) -> Solution:
    """The solution with its values by seat instead of by slot. The fallen get 0."""
    values = dict(zip(layer.actors, solution.values))
    return solution._replace(values=tuple(values.get(seat, ZERO) for seat in range(len(layer.key))))
