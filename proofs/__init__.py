"""What a seat gets in one layer, and what it could get, from the rules alone.

`tree` serves any layer. The other evaluators are faster for one kind, and are tested against it.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from model.layer import Layer, Plan, Worth
from model.registry import Registry
from proofs.evaluator import Evaluator

if TYPE_CHECKING:
    from model.strategy import Plans
    from proofs.open_game import Confirmation

EVALUATORS = Registry[type[Evaluator]](
    {
        "mia.OneAnswer": ["proofs.mia.claims.ClaimEvaluator"],
        "games.mia.passing.Passing": ["proofs.mia.passing.PassingEvaluator"],
        "games.standoff.volley.Volley": ["proofs.standoff.VolleyEvaluator"],
        "games.matrix.layer.PayoffTable": ["proofs.simultaneous.TableEvaluator"],
        "model.layer.Guess": ["proofs.simultaneous.GuessEvaluator"],
        "model.layer.Simultaneous": ["proofs.simultaneous.MoveEvaluator"],
        "games.tree.open_move.OpenMove": ["proofs.open_move.OpenMoveEvaluator"],
        "games.hands.layer.PublicTree": ["proofs.public_tree.PublicTreeEvaluator"],
        "games.hands.dealt_tree.DealtTree": ["proofs.public_tree.DealtTreeEvaluator"],
        "model.layer.Layer": ["proofs.tree.TreeEvaluator"],
    }
)
# For a whole game: a quick proof of an equilibrium, which gives up on any other strategy
CONFIRMATIONS: "Registry[Callable[[Any, Plans, int, float], Confirmation]]" = Registry(
    {"games.compiler.open_game.OpenGame": ["proofs.open_game.Confirmation"]}
)


def evaluator(
    layer: Layer, plan: Plan, seat: int, worth: Worth, *, full: bool = False, once: bool = False
) -> Evaluator:
    """`full` tries every combination of moves; `once` prices a move for one pass of a repeat."""
    build: Callable[..., Evaluator] = EVALUATORS[layer]
    return build(layer, plan, seat, worth, full, once)
