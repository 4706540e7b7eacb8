"""From play that is nearly an equilibrium of a tree to one that is.

Regret matching may leave a decision at 33.334%, 66.665% and 0.001%. That plainly means that the
first two moves are in use, and so must pay alike. Each decision gives such equations, and Newton's
method solves them all together.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import prod
from typing import Any

from algebra.newton import Vector, descend
from model.layer import Mix, Option, Outcome, Plan
from model.numbers import ONE, Q
from solvers.extensive.sequence_form import Branching, SequenceForm
from solvers.numerical.expected_payoffs import Asked, MovePayoffs, PayoffFunction, Profile
from solvers.numerical.local_search import SLIGHT, normalised, regrets
from solvers.numerical.rationalise import refine
from solvers.numerical.regret_matching import Floats

DUST = 0.002  # a smaller chance is taken for 0
MOST_UNKNOWNS, MOST_LEAVES = 60, 6_000
MOST_REPAIRS = 4
SCALE = 100  # brings a decision's regrets to about the size of its chances

Worths = dict[Outcome, list[Q]]  # by side, scaled to lie between 0 and 1


class DecisionPayoffs(PayoffFunction):
    """Each of some decisions is a player of its own, whose moves are its sequences.

    The other decisions are those that a side's own moves rule out. There it would play its best.
    """

    def __init__(
        self,
        form: SequenceForm,
        worths: Worths,
        decisions: Sequence[Branching],
        number: Callable[[Any], Any],
    ) -> None:
        self.sides, self.decisions = form.sides, decisions
        self.moves = [each.children for each in decisions]
        self.leaves = [
            (sequences, [number(chance * worth) for worth in worths[outcome]])
            for chance, sequences, outcome in form.leaves
        ]

    def against(self, profile: Profile, asked: Asked | None = None) -> list[MovePayoffs]:
        mixes = {each.slot: mix for each, mix in zip(self.decisions, profile)}
        weights: list[Vector] = [[1] + [0] * (side.size - 1) for side in self.sides]
        for side, own in zip(self.sides, weights):
            for slot, parent, _ in side.branchings.values():
                for move, chance in mixes.get(slot, {}).items():
                    own[int(move)] = own[parent] * chance
        gains: list[Vector] = [[0] * side.size for side in self.sides]
        for sequences, payoffs in self.leaves:
            reach = [own[sequence] for own, sequence in zip(weights, sequences)]
            for at, sequence in enumerate(sequences if reach.count(0) < 2 else ()):
                gains[at][sequence] += prod(reach[:at] + reach[at + 1 :], start=payoffs[at])
        found: dict[int, MovePayoffs] = {}
        for side, own in zip(self.sides, gains):
            for slot, parent, children in reversed(side.branchings.values()):
                found[slot] = {move: (own[move], 1) for move in children}
                if slot in mixes:
                    own[parent] += sum(own[int(move)] * p for move, p in mixes[slot].items())
                else:
                    own[parent] += max(own[move] for move in children)
        return [found[each.slot] for each in self.decisions]


def polished(
    form: SequenceForm, worths: Worths, weights: Sequence[Floats], exact: bool
) -> Iterator[Plan]:
    """Plans that may be equilibria, exactly or to 40 places. They have yet to be checked."""
    decisions, start = list[Branching](), list[dict[Option, Any]]()
    for side, own in zip(form.sides, weights):
        reached: set[Option] = {0}
        for decision in side.branchings.values():
            if (parent := decision.parent) in reached:
                decisions.append(decision)
                start.append({m: own[m] for m in decision.children if own[m] > DUST * own[parent]})
                reached.update(start[-1])
    if sum(len(mix) - 1 for mix in start) > MOST_UNKNOWNS or len(form.leaves) > MOST_LEAVES:
        return
    payoff_in = partial(DecisionPayoffs, form, worths, decisions)
    if all(start) and (rough := indifferent(payoff_in(float), normalised(start))):
        for mixes in refine(payoff_in, rough, exact):
            plan: list[Mix] = [{form.layer.options(at)[0]: ONE} for at in range(form.layer.size)]
            for (slot, _, children), mix in zip(decisions, mixes):
                options = form.layer.options(slot)
                plan[slot] = {options[int(move) - children.start]: p for move, p in mix.items()}
            if all(chance >= 0 for mix in mixes for chance in mix.values()):
                yield plan


def indifferent(payoff: PayoffFunction, start: Profile) -> Profile | None:
    """Make the moves in use pay alike, and any move that would then pay more."""
    unknowns = [(at, move) for at, mix in enumerate(start) for move in [*mix][1:]]
    tight = list(unknowns)

    def profile(x: Vector) -> Profile:
        mixes = [{next(iter(mix)): 1.0} for mix in start]
        for (at, move), chance in zip(unknowns, x):
            mixes[at][move] = chance
            mixes[at][next(iter(mixes[at]))] -= chance
        return mixes

    def equations(x: Vector) -> Vector:
        table = regrets(payoff, profile(x))
        return [SCALE * table[at][move] for at, move in tight]

    x = [float(start[at][move]) for at, move in unknowns]
    for _ in range(MOST_REPAIRS):
        x, error = descend(equations, x) if x else (x, 0)
        if error > 1e-20 or any(min(mix.values()) < -SLIGHT for mix in profile(x)):
            break
        table = regrets(payoff, profile(x))
        better = [(at, move) for at, row in enumerate(table) for move in row if row[move] < -1e-12]
        if not better:
            return profile(x)
        tight += better
    return None
