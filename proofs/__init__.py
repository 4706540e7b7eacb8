"""What a seat gets in one layer, and what it could get, from the rules alone.

`tree` serves any layer. The others are fast paths, each tested against it.
"""

from mia import Claiming
from model.layer import Layer, Plan, Simultaneous, Worth
from proofs.evaluator import Evaluator
from proofs.mia.claims import ClaimEvaluator
from proofs.simultaneous import KeptUpEvaluator, MoveEvaluator, repeats_in_place
from proofs.tree import TreeEvaluator


def evaluator(
    layer: Layer, plan: Plan, seat: int, worth: Worth, *, full: bool = False, once: bool = False
) -> Evaluator:
    """`full` tries every combination of moves; `once` prices a move for one pass of a repeat."""
    if isinstance(layer, Claiming):
        return ClaimEvaluator(layer, plan, seat, worth)
    if isinstance(layer, Simultaneous):
        kind = KeptUpEvaluator if repeats_in_place(layer) and not once else MoveEvaluator
        return kind(layer, plan, seat, worth, full)
    return TreeEvaluator(layer, plan, seat, worth)
