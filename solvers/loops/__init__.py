"""Solvers for a stage whose layers lead to each other. They are picked as in `solvers`."""

from model.registry import Registry

LOOP_SOLVERS = Registry(
    {
        "mia.Claiming": ["solvers.mia.repeated_claims"],
        "games.standoff.volley.Volley": ["solvers.standoff.at_once"],
        "games.standoff.turns.Shot": ["solvers.standoff.in_turns"],
        "model.layer.Layer": ["solvers.loops.policy_iteration", "solvers.loops.fixed_point"],
    }
)
