"""Mixed equilibria of any number of players: found in floats, refined, and checked exactly."""

from collections.abc import Iterable, Iterator

from model.layer import Plan
from model.numbers import Q
from solvers.numerical import local_search
from solvers.numerical.expected_payoffs import Outlooks
from solvers.numerical.rationalise import refine
from solvers.solution import NOISE, Solution


def mixed_equilibria(
    outlooks: Outlooks, exact: bool, attempts: int | None = None
) -> Iterator[Solution]:
    """The same one may come more than once. Values are by slot, on the outlook's own scale."""
    tried = set()
    for rough in local_search.rough_equilibria(
        outlooks, local_search.ATTEMPTS if attempts is None else attempts
    ):
        if (
            sketch := tuple(
                (at, m, round(p, 4))
                for at, mix in enumerate(rough)
                for m, p in mix.items()
                if p > 1e-4
            )
        ) in tried:
            continue
        if found := next(checked(outlooks, refine(outlooks, rough, exact), NOISE), None):
            tried.add(sketch)
            yield found


def checked(outlooks: Outlooks, plans: Iterable[Plan], allowed: Q) -> Iterator[Solution]:
    """Those of the plans against which nobody gains more than is allowed."""
    rough, outlook = outlooks(float), outlooks(Q)
    for plan in plans:
        if min(min(mix.values()) for mix in plan) < 0:
            continue
        if rough.appraise([{move: float(p) for move, p in mix.items()} for mix in plan])[1] > 1e-3:
            continue
        values, gap = outlook.appraise(plan)
        if gap <= allowed:
            yield Solution(plan, tuple(map(Q, values)), exact=not gap)
