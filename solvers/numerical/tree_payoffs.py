"""A tree as the numerical search sees it: each decision is a player, whose moves are sequences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import prod
from typing import Any

from algebra.newton import Vector
from model.layer import Mix, Option, Outcome, Plan
from model.numbers import ONE, Q
from solvers.extensive.sequence_form import Branching, SequenceForm, Side
from solvers.numerical.expected_payoffs import Asked, MovePayoffs, PayoffFunction, Profile

Worths = dict[Outcome, list[Q]]  # by side, scaled to lie between 0 and 1
Mixes = Mapping[int, Mapping[Option, Any]]  # by slot, and then by sequence
End = tuple[Sequence[int], Sequence[Any]]  # by side: its sequence, and its payoff times the chance


class DecisionPayoffs(PayoffFunction):
    """Only for some decisions. A side's own moves rule out the others, where it would play best."""

    def __init__(
        self,
        form: SequenceForm,
        worths: Worths,
        decisions: Sequence[Branching],
        number: Callable[[Any], Any],
    ) -> None:
        self.sides, self.decisions = form.sides, decisions
        self.moves = [each.children for each in decisions]
        self.ends = [
            (sequences, [number(chance * worth) for worth in worths[outcome]])
            for chance, sequences, outcome in form.leaves
        ]

    def against(self, profile: Profile, asked: Asked | None = None) -> list[MovePayoffs]:
        mixes = {each.slot: mix for each, mix in zip(self.decisions, profile)}
        weights = [weights_of(side, mixes) for side in self.sides]
        found = move_payoffs(self.sides, self.ends, weights, mixes)
        return [found[each.slot] for each in self.decisions]


def weights_of(side: Side, mixes: Mixes) -> Vector:
    weights: Vector = [1] + [0] * (side.size - 1)
    for slot, parent, _ in side.branchings.values():
        for move, chance in mixes.get(slot, {}).items():
            weights[int(move)] = weights[parent] * chance
    return weights


def move_payoffs(
    sides: Sequence[Side], ends: Iterable[End], weights: Sequence[Vector], mixes: Mixes
) -> dict[int, MovePayoffs]:
    """By slot, what each move brings, times the chance that chance and the others lead there."""
    gains: list[Vector] = [[0] * side.size for side in sides]
    for sequences, payoffs in ends:
        reach = [own[sequence] for own, sequence in zip(weights, sequences)]
        for at, sequence in enumerate(sequences if reach.count(0) < 2 else ()):
            gains[at][sequence] += prod(reach[:at] + reach[at + 1 :], start=payoffs[at])
    found: dict[int, MovePayoffs] = {}
    for side, own in zip(sides, gains):
        for slot, parent, children in reversed(side.branchings.values()):
            found[slot] = {move: (own[move], 1) for move in children}
            if slot in mixes:
                own[parent] += sum(own[int(move)] * p for move, p in mixes[slot].items())
            else:
                own[parent] += max(own[move] for move in children)
    return found


def by_sequence(form: SequenceForm, plan: Plan) -> Mixes:
    return {
        slot: {children[form.layer.options(slot).index(m)]: p for m, p in plan[slot].items() if p}
        for side in form.sides
        for slot, _, children in side.branchings.values()
    }


def plan_of(form: SequenceForm, mixes: Mixes) -> list[Mix]:
    """The mixes by the names of their moves. A decision without one takes its first move."""
    plan: list[Mix] = [{}] * form.layer.size
    for slot, _, children in (each for side in form.sides for each in side.branchings.values()):
        options, mix = form.layer.options(slot), mixes.get(slot, {children.start: ONE})
        plan[slot] = {options[int(move) - children.start]: p for move, p in mix.items() if p}
    return plan
