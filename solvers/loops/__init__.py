"""Solvers for a stage whose layers lead to each other. They are picked as in `solvers`."""

from collections.abc import Callable
from typing import Any

from model.registry import Registry
from solvers import Solver
from solvers.solution import Proposal

LOOP_SOLVERS = Registry[Solver](
    {
        "mia.OneAnswer": ["solvers.mia.repeated_claims"],
        "games.mia.passing.Passing": ["solvers.mia.passing_table"],
        "games.standoff.volley.Volley": ["solvers.standoff.at_once"],
        "games.standoff.turns.Shot": ["solvers.standoff.in_turns"],
        "model.layer.Layer": ["solvers.loops.general"],
    }
)
# For a whole game: a function that proposes all its plans at once, or gives None
PROPOSERS = Registry[Callable[[Any], Proposal | None]](
    {"games.compiler.open_game.OpenGame": ["solvers.loops.turns.proposal"]}
)
