"""What every evaluator answers, for one seat in one layer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from model.layer import Mix, Option, Payoffs, expectation
from model.numbers import ONE, Q
from model.strategy import Visit
from model.value_table import ValueTable


class Choice(NamedTuple):
    """A decision as its maker sees it. If it never arises it has no payoffs."""

    weight: Q  # how often chance and the others lead there, once in the layer
    payoffs: dict[Option, Q]
    own: Q = ONE  # how often its maker's earlier moves in the layer do


Figures = tuple[Payoffs, Payoffs]  # by seat: when all follow the plan; when each alone plays best
Shortcut = Callable[[Visit], Figures]


class Evaluator(ABC):
    """A subclass is built from (layer, plan, seat, worth, full, once); see `proofs/__init__.py`."""

    @abstractmethod
    def appraise(self) -> tuple[Q, Q]:
        """The seat's value under the plan, and with its best choices in this layer."""

    def planned_value(self) -> Q:
        return self.appraise()[0]

    def best_value(self) -> Q:
        return self.appraise()[1]

    @abstractmethod
    def choice(self, slot: int, best: bool = False) -> Choice:
        """What each option brings if the seat then follows the plan, or plays its best."""

    @staticmethod
    def shortcut(values: ValueTable, bests: ValueTable) -> Shortcut | None:
        """A way to appraise all seats at once, layer after layer, if this kind of layer has one."""
        return None


def average(mix: Mix, payoffs: Mapping[Option, Q]) -> Q:
    """In an equilibrium the options in use all pay the same, which spares a sum of long numbers."""
    first, *others = (payoffs[option] for option in mix)
    return first if others.count(first) == len(others) else expectation(mix, payoffs.__getitem__)
