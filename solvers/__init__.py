"""How to solve one kind of layer, given the values of the layers after it.

A solver is a module with two functions: `accepts(stage)`, and `solve(stage)`, which returns a
solution for each of the stage's layers. `solve.py` takes the first that accepts: of those for the
layer's own class, and then of those for the classes that it derives from.
"""

from model.registry import Registry

SOLVERS = Registry(
    {
        "mia.Claiming": ["solvers.mia.claims", "solvers.mia.repeated_claims"],
        "games.standoff.volley.Volley": ["solvers.standoff.at_once"],
        "games.standoff.turns.Shot": ["solvers.standoff.in_turns"],
        "model.layer.Guess": ["solvers.strategic.guess"],
        "model.matrix.PayoffTable": ["solvers.strategic.zero_sum"],
        "model.layer.Simultaneous": ["solvers.extensive.minimax", "solvers.strategic.general_sum"],
        "model.layer.Layer": ["solvers.extensive.credible"],
    }
)
# For `get equilibria`: a function that lists a stage's equilibria
ENUMERATORS = Registry(
    {
        "games.standoff.volley.Volley": ["solvers.standoff.enumeration.equilibria"],
        "model.layer.Simultaneous": ["solvers.strategic.enumeration.equilibria"],
        "model.layer.Layer": ["solvers.extensive.enumeration.equilibria"],
    }
)
