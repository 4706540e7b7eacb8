"""A loop as the numerical search sees it: each decision is a player who deviates for one round."""

from collections.abc import Callable, Sequence
from typing import Any

from model.layer import Plan
from model.numbers import ONE, Q
from solvers.extensive.sequence_form import Branching
from solvers.loops.form import LoopForm, converted, figures_of
from solvers.numerical.expected_payoffs import Asked, MovePayoffs, PayoffFunction, Profile
from solvers.numerical.tree_payoffs import Mixes, move_payoffs, plan_of, weights_of

CHEAP = 400  # cells times moves
MANY = 12  # decisions, past which most must be settled before Newton's method can take the rest
FLOAT_LEAK = 1e-13  # a chance to stop that keeps rounding from making an endless loop singular


class LoopDecisions:
    """Those of a loop's decisions that are open to the search. The others keep `fixed` mixes."""

    def __init__(self, form: LoopForm, fixed: Sequence[Mixes] = (), leak: Q | int = 0) -> None:
        self.form, self.fixed, self.leak = form, fixed or [{}] * form.size, leak
        self.open: list[tuple[int, Branching]] = [
            (at, decision)
            for at, layer in enumerate(form.forms)
            for side in layer.sides
            for decision in side.branchings.values()
            if decision.slot not in self.fixed[at]
        ]

    def mixes(self, profile: Profile) -> list[Mixes]:
        """By layer."""
        found = [dict(each) for each in self.fixed]
        for (at, decision), mix in zip(self.open, profile):
            found[at][decision.slot] = mix
        return list(found)

    def plans(self, profile: Profile) -> list[Plan]:
        return list(map(plan_of, self.form.forms, self.mixes(profile)))

    def __call__(self, number: Callable[[Any], Any]) -> "LoopPayoffs":
        return LoopPayoffs(self, number)


class LoopPayoffs(PayoffFunction):
    def __init__(self, decisions: LoopDecisions, number: Callable[[Any], Any]) -> None:
        self.decisions, self.number, self.form = decisions, number, decisions.form
        self.moves = [each.children for _, each in decisions.open]
        self.tables = [converted(cells, number, self.form.scale) for cells in self.form.tables]
        self.keep = number(ONE - decisions.leak) - (FLOAT_LEAK if number is float else 0)
        cells = sum(map(len, self.tables[: self.form.size]))
        self.is_cheap = cells * sum(map(len, self.moves)) <= CHEAP
        if len(self.moves) > MANY:
            self.warm_ups = 100, 300

    def against(self, profile: Profile, asked: Asked | None = None) -> list[MovePayoffs]:
        form, mixes, number = self.form, self.decisions.mixes(profile), self.number
        weights = [
            [[*map(number, weights_of(side, own))] for side in layer.sides]
            for layer, own in zip(form.forms, mixes)
        ]
        later = [self.keep * x for x in figures_of(self.tables, weights * form.seats, self.keep)]
        by_layer = {}
        for at in {at for at, _ in self.decisions.open}:
            sides = form.forms[at].sides
            tables = [self.tables[side.seat * form.size + at] for side in sides]
            ends = ((cell, [table[cell].at(later) for table in tables]) for cell in tables[0])
            by_layer[at] = move_payoffs(sides, ends, weights[at], mixes[at])
        return [by_layer[at][each.slot] for at, each in self.decisions.open]
