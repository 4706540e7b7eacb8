"""Mixed equilibria of any number of players, in three steps.

`local_search` finds one in floats, `indifference` turns it into fractions, and here it is checked
exactly. So floats can make us miss an equilibrium, but never report a false one.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random

from model.layer import Plan
from model.mixes import round_mix
from model.numbers import Q
from solvers.numerical import local_search
from solvers.numerical.expected_payoffs import PayoffFunctionIn
from solvers.numerical.indifference import refine
from solvers.solution import NOISE, Solution


def mixed_equilibria(
    payoff_in: PayoffFunctionIn,
    exact: bool,
    attempts: int | None = None,
    every_support: bool = False,
) -> Iterator[Solution]:
    """The same one may come more than once. Values are by slot, on the payoff function's scale."""
    reported = set()
    attempts = local_search.ATTEMPTS if attempts is None else attempts
    by_support = local_search.on_every_support(payoff_in) if every_support else ()
    for rough in chain(local_search.rough_equilibria(payoff_in, attempts), by_support):
        sketch = tuple(
            (at, m, round(p, 4)) for at, mix in enumerate(rough) for m, p in mix.items() if p > 1e-4
        )
        if sketch in reported:
            continue
        if found := next(checked(payoff_in, refine(payoff_in, rough, exact), NOISE), None):
            reported.add(sketch)
            yield found


def nearest_play(payoff_in: PayoffFunctionIn) -> Solution:
    """For when the search fails: the play with the least gap that best replies come to."""
    payoff, random = payoff_in(float), Random(0)
    ends = (local_search.best_replies(payoff, random, rounds=400) for _ in range(8))
    best = min(map(local_search.normalised, ends), key=lambda each: payoff.appraise(each)[1])
    plan = [round_mix({move: Q(p) for move, p in mix.items()}, 10**9) for mix in best]
    values, gap = payoff_in(Q).appraise(plan)
    return Solution(plan, tuple(map(Q, values)), exact=not gap, close=not gap)


def checked(payoff_in: PayoffFunctionIn, plans: Iterable[Plan], allowed: Q) -> Iterator[Solution]:
    """Those of the plans against which nobody gains more than is allowed."""
    rough, payoff = payoff_in(float), payoff_in(Q)
    for plan in plans:
        if min(min(mix.values()) for mix in plan) < 0:
            continue
        if rough.appraise([{move: float(p) for move, p in mix.items()} for mix in plan])[1] > 1e-3:
            continue
        values, gap = payoff.appraise(plan)
        if gap <= allowed:
            yield Solution(plan, tuple(map(Q, values)), exact=not gap)
