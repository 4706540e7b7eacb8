"""What each move brings against the others' mixes: all that the numerical search knows of a game.

The search works in floats and checks in fractions, so a payoff function is built for a kind of
number.

A move's payoff is a pair, to allow for rounds that change nothing and are played again. The first
part is what the other rounds bring, and the second is their chance. A shot that wins 3 times in 10,
and otherwise changes nothing, has (0.3, 0.3): kept up, it is worth 1. Where nothing repeats, the
chance is 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from algebra.newton import DampedSteps
from model.layer import Option

Profile = Sequence[Mapping[Option, Any]]  # a plan, in floats or in fractions
Asked = Sequence[Collection[Option]]  # the moves of each player that are of interest
MovePayoffs = dict[Option, tuple[Any, Any]]


class PayoffFunction(ABC):
    moves: Sequence[Sequence[Option]]  # by player
    is_cheap = True  # whether it can be asked thousands of times with every move in use
    warm_ups: Sequence[int] = 0, 40, 10, 3  # rounds of best replies, for one attempt after another

    @abstractmethod
    def against(self, profile: Profile, asked: Asked | None = None) -> list[MovePayoffs]:
        """By player and move."""

    def steps(self, start: Profile, scales: Sequence[float]) -> DampedSteps | None:
        """A faster way to balance the moves of `start`, if there is one."""
        return None

    def appraise(self, profile: Profile) -> tuple[list[Any], Any]:
        """Each player's value, and the most that any of them gains by another move."""
        values, gap = [], 0
        for mix, by_move in zip(profile, self.against(profile)):
            values.append(if_kept_up(*blend(mix, by_move)))
            gap = max(gap, *(if_kept_up(*pair) - values[-1] for pair in by_move.values()))
        return values, gap


PayoffFunctionIn = Callable[[Callable[[Any], Any]], PayoffFunction]  # given the kind of number


def blend(mix: Mapping[Option, Any], by_move: Mapping[Option, tuple[Any, Any]]) -> tuple[Any, Any]:
    gain, change = (sum(p * by_move[move][part] for move, p in mix.items()) for part in (0, 1))
    return gain, change


def if_kept_up(gain: Any, change: Any) -> Any:
    """What a way of playing is worth if it is kept up until something changes."""
    return gain / change if change else 0
