"""A list of equilibria, as `get equilibria` shows it, and the order that it comes in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import prod
from typing import NamedTuple

from model.layer import Payoffs
from model.numbers import ONE, Q, nearest
from solvers.solution import Solution

MOST_PURE = 500  # that are listed for three or more players
ATTEMPTS = 30  # at finding a mixed equilibrium, where no method lists them all
SLIGHT = Q(1, 10**9)  # a chance below this counts as a move that is not in use
RELIABLE = 10**20  # a rounded value is good to one part in this many


class Equilibrium(NamedTuple):
    strategies: Mapping[int, Mapping[str, Q]]  # by seat, of those who move
    values: Payoffs  # by seat, of all
    exact: bool
    solution: Callable[[], Solution]
    component: int = 0  # the same for those that are joined by other equilibria
    refinement: str | None = None  # in a tree: the strongest that holds for `solution`
    is_corner: bool = True  # false if it lies between others of its component
    with_all_perfect: bool = False  # whether its list is known to have every subgame perfect one


class Enumeration(NamedTuple):
    equilibria: Sequence[Equilibrium]
    complete: bool  # whether every corner of every component is listed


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


def comparable_values(found: Sequence[Equilibrium]) -> list[Payoffs]:
    """Each one's values, without the last digits if any are rounded: those must not break a tie."""
    if all(each.exact for each in found):
        return [each.values for each in found]
    scale = max(abs(value) for each in found for value in each.values) or ONE
    return [tuple(nearest(value / scale, RELIABLE) for value in each.values) for each in found]


def ranked(found: Sequence[Equilibrium]) -> list[Equilibrium]:
    """The best first, except that connected ones stay together. Components then count from 1.

    The order is by the sum of the movers' payoffs, then by the worst-off one's, then by each one's
    in turn, and last by how few moves are mixed.
    """

    def merit(pair: tuple[Equilibrium, Payoffs]) -> tuple[object, ...]:
        each, everyones = pair
        values = [everyones[seat] for seat in each.strategies]
        moves = prod(map(len, each.strategies.values()))
        return -sum(values), -min(values, default=0), *(-value for value in values), moves

    by_merit = [each for each, _ in sorted(zip(found, comparable_values(found)), key=merit)]
    return sorted(numbered(by_merit), key=lambda each: each.component)


def numbered(found: Sequence[Equilibrium]) -> list[Equilibrium]:
    """The same, with their components counted from 1 in the order that they come."""
    numbers = {old: new for new, old in enumerate(dict.fromkeys(e.component for e in found), 1)}
    return [each._replace(component=numbers[each.component]) for each in found]
