"""The exact values of a Markov chain that comes round through few states, in whole numbers.

A turn of Pig is a long run of rolls, and play only comes round when a turn begins. Give those few
states a value, and one *sweep* from the last state to the first values all the others. A sweep is
linear, so a few of them show the small system that the few states' true values solve.

Fractions would spend most of their time on common divisors. So all values share one denominator,
which is large enough for every division to come out even.
"""

from collections.abc import Mapping, Sequence
from itertools import repeat
from math import lcm
from operator import mul
from typing import NamedTuple

from algebra.chains import Step, chain_values
from model.numbers import Q, common_denominator, mpz

FEW = 12  # states through which play comes round; with more, elimination is quicker than sweeps


class Equation(NamedTuple):
    """The state's value is the sum of the `onward` values times their `weights`, over `whole`."""

    state: int
    onward: Sequence[int]
    weights: Sequence[int]
    whole: int


class Scaled(NamedTuple):
    numerators: dict[int, int]  # by state
    denominator: int


def exact_values(
    equations: Sequence[Equation], exits: Mapping[int, Sequence[Q]], for_ever: Sequence[Q]
) -> list[Scaled]:
    """Several chains that differ in what their `exits`, the states without an equation, are worth.

    Each has its figure in `for_ever`, for the states from which no exit is ever reached.
    """
    sure = {state: onward[0] for state, onward, _, _ in equations if len(onward) == 1}
    same = {state: later for state, later in sure.items() if later not in sure}
    equations = [simplified(each, same) for each in equations if each.state not in same]
    scales: dict[int, int] = {}  # by state, a denominator that does if the given values are whole
    met_early = set(same.values()).difference(each.state for each in equations)
    for state, onward, _, whole in equations:
        known = [*map(scales.get, onward, repeat(0))]
        if 0 in known:
            met_early.update(later for later, scale in zip(onward, known) if not scale)
        scales[state] = whole * lcm(*set(known) - {0})
    returns = sorted(met_early & scales.keys())
    exits = {state: exits[state] for state in met_early.difference(returns)}
    if len(returns) > FEW:
        found = by_elimination(equations, exits, for_ever)
    else:
        found = by_sweeps(equations, exits, for_ever, returns, lcm(*set(scales.values())))
    for values, _ in found:
        values.update(zip(same, map(values.__getitem__, same.values())))
    return found


def simplified(equation: Equation, same: Mapping[int, int]) -> Equation:
    """Without the states that are the `same` as another, and solved for its own state."""
    state, given, weights, whole = equation
    onward = [*map(same.get, given, given)]
    if state in onward and (others := [at for at, later in enumerate(onward) if later != state]):
        whole -= sum(weight for weight, later in zip(weights, onward) if later == state)
        return Equation(state, [onward[at] for at in others], [weights[at] for at in others], whole)
    return Equation(state, onward, weights, whole)


def by_sweeps(
    equations: Sequence[Equation],
    exits: Mapping[int, Sequence[Q]],
    for_ever: Sequence[Q],
    returns: Sequence[int],
    scale: int,
) -> list[Scaled]:
    def swept(given: Mapping[int, Q | int]) -> Scaled:
        common = scale * mpz(lcm(*{value.denominator for value in given.values()}))
        values = {s: x.numerator * (common // x.denominator) for s, x in given.items()}
        value_of = values.__getitem__
        for state, onward, weights, whole in equations:
            values[state] = sum(map(mul, weights, map(value_of, onward))) // whole
        return Scaled(values, common)

    def at_returns(given: Mapping[int, Q | int]) -> list[Q]:
        values, common = swept({**nothing, **given})
        return [Q(values[state], common) for state in returns]

    nothing: dict[int, Q | int] = dict.fromkeys([*exits, *returns], 0)
    outside = [{state: x[at] for state, x in exits.items()} for at in range(len(for_ever))]
    chances = zip(*(at_returns({state: 1}) for state in returns))
    gains = zip(*map(at_returns, outside)) if returns else ()
    steps = [Step({to: p for to, p in enumerate(ps) if p}, x) for ps, x in zip(chances, gains)]
    solved, _ = chain_values(steps, for_ever)
    inside = [{s: x[at] for s, x in zip(returns, solved)} for at in range(len(for_ever))]
    found = [swept(given | own) for given, own in zip(outside, inside)]
    for (values, common), own in zip(found, inside):
        assert all(values[state] == value * common for state, value in own.items())
    return found


def by_elimination(
    equations: Sequence[Equation], exits: Mapping[int, Sequence[Q]], for_ever: Sequence[Q]
) -> list[Scaled]:
    places = {state: at for at, state in enumerate([*exits, *(each.state for each in equations)])}
    steps = [Step({}, worths) for worths in exits.values()]
    for _, onward, weights, whole in equations:
        chances: dict[int, Q] = {}
        for later, weight in zip(onward, weights):
            chances[places[later]] = chances.get(places[later], 0) + Q(weight, whole)
        steps.append(Step(chances, [0] * len(for_ever)))
    found = []
    for values in zip(*chain_values(steps, for_ever)[0]):
        numerators, common = common_denominator(values)
        found.append(Scaled(dict(zip(places, numerators)), common))
    return found
