"""A round of the standoff: a pure equilibrium if there is one, else a mixed one."""

from collections.abc import Iterable, Iterator
from typing import cast

from games.standoff.volley import Volley
from model.errors import Unsolved
from model.layer import Plan, Values
from model.numbers import ONE, ZERO, Q
from solvers.mixed import rough_equilibria
from solvers.outlook import Outlook
from solvers.pure import candidates
from solvers.refining import refine
from solvers.solution import NOISE, Solution, Stage


def accepts(stage: Stage) -> bool:
    return isinstance(stage.layers[0], Volley)


def solve(stage: Stage) -> list[Solution]:
    layer, values, exact = cast(Volley, stage.layers[0]), stage.values, stage.exact
    pure = pure_equilibria(layer, values, exact)
    if first := next(pure, None):
        return [first._replace(contested=next(pure, None) is not None)]
    for rough in rough_equilibria(layer, values):
        if found := next(
            equilibria(layer, values, refine(layer, values, rough, exact), NOISE), None
        ):
            return [found]
    raise Unsolved(
        f"the search found no equilibrium at {stage.game.label(layer.key)}; "
        "change a rate slightly, or drop hold=yes"
    )


def pure_equilibria(layer: Volley, values: Values, exact: bool) -> Iterator[Solution]:
    plans = ([{move: ONE} for move in profile] for profile in candidates(layer, values))
    return equilibria(layer, values, plans, ZERO if exact else NOISE)


def equilibria(
    layer: Volley, values: Values, plans: Iterable[Plan], allowed: Q
) -> Iterator[Solution]:
    """Those of the plans against which nobody gains more than is allowed, checked exactly."""
    rough, outlook = Outlook(layer, values, float), Outlook(layer, values, Q)
    for plan in plans:
        if min(min(mix.values()) for mix in plan) < 0:
            continue
        if rough.appraise([{move: float(p) for move, p in mix.items()} for mix in plan])[1] > 1e-3:
            continue
        worths, gap = outlook.appraise(plan)
        if gap <= allowed:
            by_seat = dict(zip(layer.actors, worths))
            payoffs = tuple(Q(by_seat.get(seat, 0)) for seat in range(len(layer.key)))
            yield Solution(plan, payoffs, exact=not gap)
