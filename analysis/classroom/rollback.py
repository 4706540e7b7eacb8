"""Backward induction in a tree: each subgame is replaced by its value, the last ones first."""

from collections.abc import Iterator
from typing import NamedTuple

from analysis.classroom.scope import Scope
from model.layer import Mix, Option, Payoffs, Plan
from model.numbers import ONE, Q, total
from proofs.credibility import Inspection, dot, inspections
from verify import TOLERANCE


class RolledBack(NamedTuple):
    """One subgame."""

    slots: list[int]  # its decisions; several only if something is hidden in it
    options: dict[Option, Q]  # if it has just one decision: each move's payoff to the decider
    values: Payoffs

    @property
    def best(self) -> list[Option]:
        """More than one if there is a tie."""
        return best_of(self.options)


def rollback(scope: Scope, plan: Plan) -> Iterator[RolledBack]:
    for subgame, inspection in inspections(scope.stage.layer, plan, scope.stage.values):
        options = options_in(inspection) if len(subgame.slots) == 1 else {}
        yield RolledBack(list(subgame.slots), options, inspection.value(inspection.root))


def options_in(inspection: Inspection) -> dict[Option, Q]:
    """What each move pays at a subgame's only decision. Empty if chance never leads there."""
    reach, payoffs = inspection.situation(0)
    if not any(reach):
        return {}
    return {
        move: dot(reach, [node[move] for node in payoffs]) / total(reach) for move in payoffs[0]
    }


def best_of(options: dict[Option, Q]) -> list[Option]:
    return [move for move, x in options.items() if x >= max(options.values()) - TOLERANCE]


def with_tie_broken(scope: Scope, plan: Plan, slot: int, move: Option) -> list[Mix] | None:
    """The subgame perfect plan that takes another move at a tie, and rolls back from there.

    None if that unsettles a subgame with secrets, which rolling back cannot solve anew.
    """
    changed = [*plan[:slot], {move: ONE}, *plan[slot + 1 :]]
    worths = scope.stage.values
    for subgame, inspection in inspections(scope.stage.layer, changed, worths, TOLERANCE):
        if any(True for _ in inspection.mistakes()):
            if len(subgame.slots) > 1:
                return None
            changed[subgame.slots[0]] = {best_of(options_in(inspection))[0]: ONE}
            inspection.change_plan(subgame.part_of(changed))
    return changed
