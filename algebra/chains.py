"""The values of a Markov chain: x = c + P·x, by Gaussian elimination in the given order.

Say state 0 pays 1/2 and stays with chance 1/2, and otherwise ends. Then x₀ = 1/2 + x₀/2, so x₀ = 1.
This is quick if most states lead only to earlier ones, as they do in the order of a search. It
works in any kind of number.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Vector = Sequence[Any]


class Step(NamedTuple):
    """One state's equation. Several are solved at once, as the constant is a vector."""

    chances: Mapping[int, Any]  # of the next states; what is missing to 1 ends the chain
    constant: Vector


def chain_values(steps: Sequence[Step], for_ever: Vector) -> tuple[list[Vector], dict[int, Vector]]:
    """The value of each state. In a closed class, which the chain never leaves, it is `for_ever`.

    Also returns one state of each closed class, with what is paid on average between two visits to
    it. Unless that is 0, the payments there can add up without end.
    """
    reduced: list[Step] = []  # each in terms of later states only
    closed = {}
    for at, (given, constant) in enumerate(steps):
        chances = dict(given)
        while chances and (earlier := min(chances)) < at:
            chance, (onward, gained) = chances.pop(earlier), reduced[earlier]
            constant = [a + chance * b for a, b in zip(constant, gained)]
            for later, share in onward.items():
                chances[later] = (
                    chances[later] + chance * share if later in chances else chance * share
                )
        if (stay := chances.pop(at, 0)) == 1:
            closed[at], chances, constant = constant, {}, for_ever
        elif stay:
            chances = {later: chance / (1 - stay) for later, chance in chances.items()}
            constant = [each / (1 - stay) for each in constant]
        reduced.append(Step(chances, constant))
    values: list[Vector] = [()] * len(steps)
    for at in reversed(range(len(steps))):
        values[at] = one_step(reduced[at], values)
    return values, closed


def one_step(step: Step, values: Sequence[Vector]) -> Vector:
    """The right side of a state's equation: c + P·values."""
    found = step.constant
    for state, chance in step.chances.items():
        found = [a + chance * b for a, b in zip(found, values[state])]
    return found
