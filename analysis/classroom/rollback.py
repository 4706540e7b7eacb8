"""Backward induction in a tree: each subgame is replaced by its value, the last ones first."""

from collections.abc import Iterator
from typing import NamedTuple

from analysis.classroom.scope import Scope
from model.layer import Option, Payoffs, Plan
from model.numbers import Q, total
from proofs.credibility import dot, inspections


class RolledBack(NamedTuple):
    """One subgame."""

    slots: list[int]  # its decisions; several only if something is hidden in it
    options: dict[Option, Q]  # if it has just one decision: each move's payoff to the decider
    values: Payoffs


def rollback(scope: Scope, plan: Plan) -> Iterator[RolledBack]:
    for subgame, inspection in inspections(scope.stage.layer, plan, scope.stage.values):
        options: dict[Option, Q] = {}
        if len(subgame.slots) == 1 and (found := inspection.situation(0)) and any(found.reach):
            options = {
                option: dot(found.reach, [node[option] for node in found.payoffs])
                / total(found.reach)
                for option in found.payoffs[0]
            }
        yield RolledBack(list(subgame.slots), options, inspection.value(inspection.root))
