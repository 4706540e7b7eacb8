"""A list of equilibria, as `get equilibria` shows it, and the order that it comes in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from model.layer import Payoffs
from model.numbers import Q
from solvers.solution import Solution

MOST_PURE = 500  # that are listed for three or more players
ATTEMPTS = 30  # at finding a mixed equilibrium, where no method lists them all
SLIGHT = Q(1, 10**9)  # a chance below this counts as a move that is not in use


class Equilibrium(NamedTuple):
    strategies: Mapping[int, Mapping[str, Q]]  # by seat
    values: Payoffs  # of those seats
    exact: bool
    solution: Callable[[], Solution]
    component: int = 0  # the same for those that are joined by other equilibria
    refinement: str | None = None  # in a tree: the strongest that holds for `solution`


class Enumeration(NamedTuple):
    equilibria: Sequence[Equilibrium]
    complete: bool


def distinct(found: Iterable[Equilibrium]) -> list[Equilibrium]:
    """One for each choice of the moves in use, as more would often be points along one line.

    Nothing is known of how they are connected, so each is a component of its own.
    """
    firsts: dict[object, Equilibrium] = {}
    for each in found:
        mixes = each.strategies.values()
        supports = tuple(frozenset(m for m in mix if mix[m] > SLIGHT) for mix in mixes)
        firsts.setdefault(supports, each)
    return [each._replace(component=at) for at, each in enumerate(firsts.values())]


def ranked(found: Sequence[Equilibrium]) -> list[Equilibrium]:
    """The best first, except that connected ones stay together. Components then count from 1.

    The order is by the sum of the payoffs, then by the worst-off player's, then by each player's in
    turn, and last by how few moves are mixed.
    """

    def merit(each: Equilibrium) -> tuple[object, ...]:
        moves = prod(map(len, each.strategies.values()))
        return -sum(each.values), -min(each.values, default=0), *(-v for v in each.values), moves

    by_merit = sorted(found, key=merit)
    numbers = {old: new for new, old in enumerate(dict.fromkeys(e.component for e in by_merit), 1)}
    renumbered = (each._replace(component=numbers[each.component]) for each in by_merit)
    return sorted(renumbered, key=lambda each: each.component)
