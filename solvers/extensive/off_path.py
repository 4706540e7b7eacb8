"""From an equilibrium's weights to a plan with a sensible move at every decision.

The weights say nothing about a decision that a player's own moves rule out. If I never bet with the
queen, they do not say what I do when that bet is raised. But a user may bet anyway, and then ask.

At such a decision the player takes a best reply to the others. If the others never lead there
either, it is a best reply to random play. If not even chance leads there, we suppose that chance
did.
"""

from collections.abc import Iterable, Sequence
from operator import add, mul
from typing import Any

from model.layer import Layer, Mix, Outcome, Plan, Worth, expectation
from model.numbers import ONE, ZERO, Q, total
from model.value_table import worth_to
from solvers.extensive.sequence_form import Leaf, SequenceForm, Weights
from solvers.solution import WORKING_GRID, Solution, Stage, shortened


class Merit(tuple[Q, ...]):
    """What a move brings by one criterion, and then by those that break its ties."""

    def __add__(self, other: Any) -> "Merit":
        return Merit(map(add, self, other))


def gains(
    form: SequenceForm, leaves: Iterable[Leaf], at: int, weights: Sequence[Weights], worth: Worth
) -> list[Q]:
    """What the leaves at the end of each of a side's sequences bring it, against the others."""
    found = [ZERO] * form.sides[at].size
    others = [(other, each) for other, each in enumerate(weights) if other != at]
    for chance, sequences, outcome in leaves:
        for other, each in others:
            if not (weight := each[sequences[other]]):
                break
            chance *= weight
        else:
            found[sequences[at]] += chance * worth(outcome)
    return found


def worth_against_random(seat: int, stage: Stage[Layer]) -> Worth:
    def worth(outcome: Outcome) -> Q:
        if (
            outcome.over
            or not (later := stage.solved.get(outcome.layer))
            or not later.against_random
        ):
            return outcome.worth(stage.values, seat)
        return outcome.worth({outcome.layer: later.against_random}, seat)

    return worth


def gains_against_random(form: SequenceForm, stage: Stage[Layer]) -> list[list[Q]]:
    return [
        gains(form, form.leaves, at, form.at_random, worth_against_random(side.seat, stage))
        for at, side in enumerate(form.sides)
    ]


def completed(
    form: SequenceForm,
    stage: Stage[Layer],
    weights: Sequence[Weights],
    against_random: Sequence[Sequence[Q]] = (),
) -> Solution:
    """The solution that follows the weights, with best replies where they say nothing.

    `weights` may be empty if there is one side at most, which then simply plays its best.
    `against_random` only saves work, if the caller has `gains_against_random` at hand.
    """
    against_random = against_random or gains_against_random(form, stage)
    plan: list[Mix] = [{}] * form.layer.size
    for at, side in enumerate(form.sides):
        own = weights[at] if weights else [ZERO] * side.size
        undecided = {slot for slot, parent, _ in side.branchings.values() if not own[parent]}
        worth = worth_to(side.seat, stage.values)
        criteria = (
            [gains(form, form.leaves, at, weights, worth), against_random[at]] if undecided else []
        )
        if form.has_impossible_draws:
            criteria.append(gains(form, form.walk(evenly=True), at, form.at_random, worth))
            undecided |= impossible(form, at)
        picks = side.best_moves([*map(Merit, zip(*criteria))], undecided)
        for slot, branching in side.branchings.items():
            if slot in picks:
                plan[slot] = {form.layer.options(slot)[picks[slot] - branching.children.start]: ONE}
            else:
                plan[slot] = form.mix(branching, own)
    # A ban can leave a decision outside the tree.
    plan = [mix or {form.layer.options(slot)[0]: ONE} for slot, mix in enumerate(plan)]
    return valued(form, stage, plan, against_random)


def completed_plan(form: SequenceForm, stage: Stage[Layer], plan: Plan) -> Solution:
    """The plan as a solution, with best replies where a player's own moves never lead."""
    return completed(form, stage, [form.weights(side, plan) for side in form.sides])


def impossible(form: SequenceForm, at: int) -> set[int]:
    """The decisions of a side that chance never leads to."""
    possible, slots = {leaf.sequences[at] for leaf in form.leaves if leaf.chance}, set()
    for slot, parent, children in reversed(form.sides[at].branchings.values()):
        if possible.isdisjoint(children):
            slots.add(slot)
        else:
            possible.add(parent)
    return slots


def valued(
    form: SequenceForm,
    stage: Stage[Layer],
    plan: Sequence[Mix],
    against_random: Sequence[Sequence[Q]],
) -> Solution:
    """The plan with its values, and with what each seat gets from it if the others are random."""
    weights = [form.weights(side, plan) for side in form.sides]
    played, seats = flow(form, weights), range(len(stage.game.players))
    values = tuple([expectation(played, worth_to(s, stage.values)) for s in seats])
    if stage.layer.key == stage.game.start:
        return Solution(plan, values)
    won = {
        side.seat: total(map(mul, own, by_sequence))
        for side, own, by_sequence in zip(form.sides, weights, against_random)
    }
    for seat in seats:
        if seat not in won:  # it only looks on
            won[seat] = expectation(flow(form, form.at_random), worth_against_random(seat, stage))
    short = (x if x.denominator < WORKING_GRID else shortened(x) for _, x in sorted(won.items()))
    return Solution(plan, values, against_random=tuple(short))


def flow(form: SequenceForm, weights: Sequence[Weights]) -> dict[Outcome, Q]:
    """The chance of each outcome that play can come to."""
    found: dict[Outcome, Q] = {}
    for chance, sequences, outcome in form.leaves:
        for each, sequence in zip(weights, sequences):
            if not (chance := chance * each[sequence]):
                break
        else:
            found[outcome] = found.get(outcome, ZERO) + chance
    return found
