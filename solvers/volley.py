"""A round of the standoff: a pure equilibrium if there is one, else a mixed one."""

from collections.abc import Iterator
from functools import partial
from typing import cast

from games.standoff.volley import Volley
from model.errors import Unsolved
from model.layer import Values
from model.numbers import ONE, ZERO
from solvers.pure import candidates
from solvers.searching import checked, mixed_equilibria
from solvers.shots import VolleyOutlook
from solvers.solution import NOISE, Solution, Stage


def accepts(stage: Stage) -> bool:
    return isinstance(stage.layers[0], Volley)


def solve(stage: Stage) -> list[Solution]:
    layer, values, exact = cast(Volley, stage.layers[0]), stage.values, stage.exact
    pure = pure_equilibria(layer, values, exact)
    if first := next(pure, None):
        return [first._replace(contested=next(pure, None) is not None)]
    if found := next(mixed_equilibria(partial(VolleyOutlook, layer, values), exact), None):
        return [by_seat(layer, found)]
    raise Unsolved(
        f"the search found no equilibrium at {stage.game.label(layer.key)}; "
        "change a rate slightly, or drop hold=yes"
    )


def pure_equilibria(layer: Volley, values: Values, exact: bool) -> Iterator[Solution]:
    plans = ([{move: ONE} for move in profile] for profile in candidates(layer, values))
    found = checked(partial(VolleyOutlook, layer, values), plans, ZERO if exact else NOISE)
    return (by_seat(layer, each) for each in found)


def by_seat(layer: Volley, solution: Solution) -> Solution:
    """With a value for the fallen too."""
    values = dict(zip(layer.actors, solution.values))
    return solution._replace(values=tuple(values.get(seat, ZERO) for seat in range(len(layer.key))))
