"""How to solve one kind of layer, given the values of the layers after it.

A solver is a module with two functions: `accepts(stage)` and `solve(stage)`.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Protocol

from model.layer import Option
from solvers.solution import Solution, Stage

IN_ORDER = (
    "strategic.guess",
    "mia.claims",
    "mia.repeated_claims",
    "standoff.at_once",
    "standoff.in_turns",
    "strategic.zero_sum",
    "extensive.minimax",
    "extensive.backward_induction",
    "extensive.general_sum",
)


class Solver(Protocol):
    def accepts(self, stage: Stage) -> bool: ...

    def solve(self, stage: Stage) -> list[Solution]:
        """A solution for each of the stage's layers."""


@cache
def _solver(name: str) -> Solver:
    return import_module(f"solvers.{name}")


def solvers() -> Iterator[Solver]:
    """Each is imported only if those before it decline."""
    return map(_solver, IN_ORDER)


def pure_equilibria(stage: Stage) -> Iterator[tuple[Option, ...]]:
    """Those of a simultaneous layer, in order of preference."""
    from solvers.strategic.enumeration import pure_profiles

    return pure_profiles(stage)
