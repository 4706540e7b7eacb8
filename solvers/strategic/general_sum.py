"""One equilibrium of any table of payoffs.

If all its equilibria can be listed quickly, we take the one with the highest total: in the stag
hunt, both hunt the stag. Otherwise we take a pure one, or else Lemke's for two players, or else
search.
"""

from contextlib import suppress
from functools import partial

from model.errors import TooLarge, Unsolved, cite, located
from model.layer import Layer
from solvers.extensive.lemke import by_lemke
from solvers.numerical.search import mixed_equilibria
from solvers.solution import Solution, Stage
from solvers.strategic.enumeration import of_table
from solvers.strategic.normal_form import StrategicForm, TablePayoffs

QUICK = 30_000  # vertices, which allows 12 by 12


def accepts(stage: Stage[Layer]) -> bool:
    return True


def solve(stage: Stage[Layer]) -> list[Solution]:
    with suppress(TooLarge, Unsolved):
        return exactly(stage)
    from solvers.numerical import bounded

    return bounded.solve(stage)


def exactly(stage: Stage[Layer]) -> list[Solution]:
    where = stage.game.label(stage.layer.key)
    with located(f"layer {cite(where)}"):
        table = StrategicForm(stage)
    with suppress(TooLarge):
        found, complete = of_table(table, QUICK, attempts=0)
        if found:
            sole = complete and len({each.values for each in found}) == 1
            return [found[0].solution()._replace(contested=len(found) > 1, sole=sole)]
    if pure := next(table.pure_equilibria(), None):
        return [table.solution(pure)]
    if len(table.sides) == 2:
        return [by_lemke(table.form, stage)]
    if mixed := next(mixed_equilibria(partial(TablePayoffs, table), stage.exact), None):
        return [table.solution(mixed.plan, mixed.exact)]
    raise Unsolved(f"the search found no equilibrium at {where}; change a payoff slightly")
