"""A game of hands as plain data: its public positions, with a figure for each pair of hands."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

from games.loops import components
from model.numbers import Q

if TYPE_CHECKING:
    from games.hands.dense import Dense

CHANCE, END = -1, -2  # who acts in a position, if no player does
Matrix = Sequence[Sequence[Q]]  # by the first player's hand, and then the second's


class PublicNode:
    """A public state, with the cards that were shown on the way. Many histories can lead to one.

    The matrices are only worked out when asked for, as a game may be too large for that.
    """

    def __init__(
        self,
        actor: int,
        labels: Sequence[str],
        onward: "Sequence[PublicNode]",
        hands: Sequence[int],
        chances: Callable[[], Matrix],
        payoffs: Callable[[], Matrix] = list,
        shows_hands: bool = False,
    ) -> None:
        self.actor, self.labels, self.onward, self.shows_hands = actor, labels, onward, shows_hands
        self._chances, self._payoffs = chances, payoffs
        # Decisions are numbered depth first: one for each hand here, then those after each move.
        own = hands[actor] if actor >= 0 else 0
        *self.offsets, size = accumulate((each.size for each in onward), initial=own)
        self.size: int = size
        self.ends: int = sum(each.ends for each in onward) or 1

    @cached_property
    def chances(self) -> Matrix:
        """For each deal, the chance of that deal and of the cards shown so far."""
        return self._chances()

    @cached_property
    def payoffs(self) -> Matrix:
        """At an end, what the first player wins."""
        return self._payoffs()

    @cached_property
    def stakes(self) -> Matrix:
        """The payoffs, each times its chance."""
        return [[*map(mul, *rows)] for rows in zip(self.chances, self.payoffs)]

    @cached_property
    def dense_chances(self) -> "Dense":
        return dense_of(self._chances)

    @cached_property
    def dense_payoffs(self) -> "Dense":
        return dense(self.payoffs)

    @property
    def dense_stakes(self) -> "Dense":
        return self.dense_chances.times(self.dense_payoffs)


@lru_cache(1)
def dense_of(chances: Callable[[], Matrix]) -> "Dense":
    """Neighbouring nodes share their chances."""
    return dense(chances())


def dense(matrix: Matrix) -> "Dense":
    from games.hands.dense import Dense  # small games never wait for numpy

    return Dense.of(matrix)


def facing(matrix: Matrix, player: int) -> Matrix:
    """The matrix with a row for each of this player's hands."""
    return [*zip(*matrix)] if player else matrix


def nodes_below(root: PublicNode) -> list[PublicNode]:
    """Every node from the root on, once each, and after all those that it leads to."""
    return [node for (node,) in components([root], lambda node: node.onward)]
