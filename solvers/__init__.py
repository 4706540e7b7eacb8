"""How to solve one kind of layer, given the values of the layers after it.

A solver is a module with two functions: `accepts(stage)`, and `solve(stage)`, which returns a
solution for each of the stage's layers. `solve.py` takes the first that accepts: of those for the
layer's own class, and then of those for the classes that it derives from.
"""

from collections.abc import Callable
from typing import Any, Protocol

from model.layer import Key, Layer, Plan
from model.registry import Registry
from solvers.equilibria import Enumeration
from solvers.solution import Solution, Stage


class Solver(Protocol):
    def accepts(self, stage: Stage[Any]) -> bool: ...

    def solve(self, stage: Stage[Any]) -> list[Solution]: ...


SOLVERS = Registry[Solver](
    {
        "mia.OneAnswer": ["solvers.mia.claims"],
        "games.mia.passing.Passing": ["solvers.mia.passing_duel", "solvers.mia.passing_table"],
        "games.standoff.volley.Volley": ["solvers.standoff.at_once"],
        "games.hands.layer.PublicTree": ["solvers.hands.double_oracle"],
        "games.hands.dealt_tree.DealtTree": ["solvers.hands.one_program"],
        "model.layer.Guess": ["solvers.strategic.guess"],
        "games.matrix.layer.PayoffTable": ["solvers.strategic.zero_sum"],
        "model.layer.Simultaneous": ["solvers.extensive.minimax", "solvers.strategic.general_sum"],
        "model.layer.Layer": ["solvers.extensive.credible"],
    }
)
# For a large game, if a gap is allowed: a function that gives all its plans from floats, or None
APPROXIMATORS = Registry[Callable[[Any], dict[Key, Plan] | None]](
    {"games.mia.rules.MiaRules": ["solvers.mia.large_table.plans_of"]}
)
# For `get equilibria`: a function that lists a stage's equilibria
ENUMERATORS = Registry[Callable[[Stage[Any]], Enumeration]](
    {
        "games.standoff.volley.Volley": ["solvers.standoff.enumeration.equilibria"],
        "model.layer.Simultaneous": ["solvers.strategic.enumeration.equilibria"],
        "model.layer.Layer": ["solvers.extensive.enumeration.equilibria"],
    }
)


def solve_with(solvers: Registry[Solver], stage: Stage[Layer]) -> list[Solution]:
    solver = next(each for each in solvers.all_for(stage.layer) if each.accepts(stage))
    return solver.solve(stage)
