"""What a solver is given and hands back, and the point at which exactness is given up."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from model.game import Game
from model.layer import Key, Layer, Payoffs, Plan, Values
from model.numbers import ZERO, Q, nearest

L = TypeVar("L", bound=Layer, covariant=True)

MOST_DIGITS = 2_000  # in the denominator of a probability; past it the strategy is rounded
ROUNDED_PLACES = 30  # of a rounded probability
WORKING_PLACES = 40  # of the values passed between layers once the strategy is to be rounded
NOISE = Q(1, 10**ROUNDED_PLACES)  # a gain this small can come from rounding alone
WORKING_GRID = Q(10**WORKING_PLACES).numerator


class Solution(NamedTuple):
    plan: Plan
    values: Payoffs
    exact: bool = True
    contested: bool = False  # whether the solver saw another equilibrium
    memo: Any = None  # whatever a solver wants to see again when it solves an earlier layer
    against_random: Payoffs = ()  # what each seat gets if the other plays at random
    sole: bool = False  # whether every subgame perfect equilibrium is known to have these values
    # Whether each move off the path of play is best under some belief; None if that is not known
    credible: bool | None = True
    close: bool = True  # false if it is no equilibrium, but only as near to one as was reached
    is_rounded: bool = False  # whether the plan is in decimals already, and must keep them all
    unattained: bool = False  # whether there seems to be no optimal plan, only ever better ones


class Proposal(NamedTuple):
    """Plans for a whole game, which are yet to be confirmed."""

    plans: dict[Key, Plan]
    sole: bool


class Stage(NamedTuple, Generic[L]):
    game: Game
    layers: Sequence[L]  # more than one if they can lead to each other
    values: Values
    solved: Mapping[Key, Solution] = {}
    exact: bool = True  # whether the values are
    within: Q = ZERO  # a gain that may be left in this stage, if that saves work

    @property
    def layer(self) -> L:
        """The first, and usually the only one."""
        return self.layers[0]


def shortened(value: Q) -> Q:
    return nearest(value, WORKING_GRID)


def overlaid(first: dict[Key, Payoffs], others: Values) -> Values:
    """The values in `first`, even as it changes, and otherwise the `others`."""
    return ChainMap(first, others)  # type: ignore[arg-type]
