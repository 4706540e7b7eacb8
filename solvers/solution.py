"""What a layer solver hands back, and the point at which exactness is given up."""

from typing import NamedTuple

from model.layer import Layer, Payoffs, Plan, Values, expectation, worth_to
from model.numbers import Q

MOST_DIGITS = 2_000  # in the denominator of a probability; past it the strategy is rounded
ROUNDED_PLACES = 30  # of a rounded probability
WORKING_PLACES = 40  # of the values passed between layers once the strategy is to be rounded


class Solution(NamedTuple):
    plan: Plan
    values: Payoffs
    exact: bool = True
    contested: bool = False  # whether another pure equilibrium exists
    level: Q | None = None  # λ, the payoff of a bluff


def valued(layer: Layer, plan: Plan, values: Values, seats: int) -> Solution:
    flow = layer.flow(plan)
    return Solution(plan, tuple(expectation(flow, worth_to(s, values)) for s in range(seats)))
