"""What each move brings against the others' mixes, in a chosen kind of number: exact, or fast.

A prospect is a pair: what the rounds that change something bring, and their chance. Where nothing
repeats, that chance is 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from algebra.newton import Steps
from model.layer import Option

Profile = Sequence[Mapping[Option, Any]]  # a plan, in the outlook's numbers
Asked = Sequence[Collection[Option]]  # the moves of each player that are of interest
Prospects = dict[Option, tuple[Any, Any]]


class Outlook(ABC):
    moves: Sequence[Sequence[Option]]  # by player

    @abstractmethod
    def against(self, profile: Profile, asked: Asked | None = None) -> list[Prospects]:
        """By player and move."""

    def steps(self, start: Profile, scales: Sequence[float]) -> Steps | None:
        """A faster way to balance the moves of `start`, if this outlook has one."""
        return None

    def appraise(self, profile: Profile) -> tuple[list[Any], Any]:
        """Each player's value, and the most that any of them gains by another move."""
        values, gap = [], 0
        for mix, prospects in zip(profile, self.against(profile)):
            values.append(if_kept_up(*blend(mix, prospects)))
            gap = max(gap, *(if_kept_up(*prospect) - values[-1] for prospect in prospects.values()))
        return values, gap


Outlooks = Callable[[Callable[[Any], Any]], Outlook]  # given the kind of number


def blend(
    mix: Mapping[Option, Any], prospects: Mapping[Option, tuple[Any, Any]]
) -> tuple[Any, Any]:
    gain, change = (sum(p * prospects[move][part] for move, p in mix.items()) for part in (0, 1))
    return gain, change


def if_kept_up(gain: Any, change: Any) -> Any:
    """What a way of playing is worth if it is kept up until something changes."""
    return gain / change if change else 0
