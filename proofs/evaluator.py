"""What every evaluator answers, for one seat in one layer."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from model.layer import Mix, Option, expectation
from model.numbers import ONE, Q


class Choice(NamedTuple):
    """A decision as its maker sees it. If it never arises it has no payoffs."""

    weight: Q  # how often chance and the others lead there, once in the layer
    payoffs: dict[Option, Q]
    own: Q = ONE  # how often its maker's earlier moves in the layer do


class Odds(NamedTuple):
    """What the answer to a statement turns on, if it may be a lie."""

    lie: Q | None  # the chance that it is one, if it is ever made
    break_even: Q | None  # the chance of a lie at which doubt and trust are as good
    if_true: dict[Option, Q]
    if_lie: dict[Option, Q]


class Evaluator(ABC):
    @abstractmethod
    def appraise(self) -> tuple[Q, Q]:
        """The seat's value under the plan, and with its best choices in this layer."""

    def best_value(self) -> Q:
        return self.appraise()[1]

    @abstractmethod
    def choice(self, slot: int, best: bool = False) -> Choice:
        """What each option brings if the seat then follows the plan, or plays its best."""

    def odds(self, slot: int) -> Odds | None:
        return None


def average(mix: Mix, payoffs: Mapping[Option, Q]) -> Q:
    """In an equilibrium the options in use all pay the same, which spares a sum of long numbers."""
    first, *others = (payoffs[option] for option in mix)
    return first if others.count(first) == len(others) else expectation(mix, payoffs.__getitem__)
