"""What a solver is given and hands back, and the point at which exactness is given up."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from model.game import Game
from model.layer import Key, Layer, Payoffs, Plan, Values
from model.numbers import Q, nearest

MOST_DIGITS = 2_000  # in the denominator of a probability; past it the strategy is rounded
ROUNDED_PLACES = 30  # of a rounded probability
WORKING_PLACES = 40  # of the values passed between layers once the strategy is to be rounded
NOISE = Q(1, 10**ROUNDED_PLACES)  # a gain this small can come from rounding alone
WORKING_GRID = Q(10**WORKING_PLACES).numerator


class Solution(NamedTuple):
    plan: Plan
    values: Payoffs
    exact: bool = True
    contested: bool = False  # whether another pure equilibrium exists
    level: Q | None = None  # λ, the payoff of a bluff
    bids: dict[int, Any] | None = None  # those priced so far in its round
    against_random: Payoffs = ()  # what each seat gets if the other plays at random


class Stage(NamedTuple):
    game: Game
    layers: Sequence[Layer]  # more than one if they can lead to each other
    values: Values
    solved: Mapping[Key, Solution] = {}
    exact: bool = True  # whether the values are


def shortened(value: Q) -> Q:
    return nearest(value, WORKING_GRID)
