"""The last resort for any layer: an answer that is near an equilibrium. The verifier says how near.

The floats are tried as simple fractions first, since those are sometimes an equilibrium exactly.
Unless a tolerance was asked for, they are then polished.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf
from typing import Any

import numpy as np

from model.layer import Layer, Mix, Option, Plan, Values
from model.mixes import round_mix
from model.numbers import ONE, ZERO, Q, simplest
from model.numerals import bound
from model.progress import remark, track
from model.value_table import worth_to
from proofs import evaluator
from solvers.extensive.off_path import completed_plan
from solvers.extensive.sequence_form import Branching, SequenceForm, sequence_form
from solvers.numerical.indifference import balanced, refine
from solvers.numerical.local_search import normalised
from solvers.numerical.regret_matching import Floats, RegretMatching
from solvers.numerical.tree_payoffs import DecisionPayoffs, Worths, plan_of
from solvers.solution import NOISE, Solution, Stage

USUAL = 1e-5  # the gap to aim for unless one is asked for, as a share of the range of payoffs
MOST_WORK = 20_000_000  # for a whole game, in the microseconds that `RegretMatching` reckons with
SIMPLE = Q(1, 100), Q(1, 2000)  # distances within which a simple fraction is looked for
PARTS = 10**9  # chances are billionths, far finer than the usual gap
DUST = 0.002  # in polishing, a smaller chance is taken for 0
MOST_UNKNOWNS, MOST_LEAVES = 60, 6_000  # that are polished


def solve(stage: Stage[Layer]) -> list[Solution]:
    form = sequence_form(stage.layer)
    worths, span = scaled_worths(form, stage.values)
    matching = matching_for(form, worths)
    enough = 0.99 * float(min(stage.within / span, ONE)) or USUAL
    work = MOST_WORK * (6 if stage.within else 1) // min(stage.game.count, 20)
    most_looks = max(40, work // matching.cost)
    best: tuple[float, Sequence[Floats]] = inf, []
    try:
        for _, found in zip(track(range(most_looks), "Matching regrets", 0), matching.looks()):
            best = min(best, found, key=lambda pair: pair[0])
            remark(f"gap {bound(Q(max(best[0], 0)) * span)}")
            if best[0] <= enough:
                break
    except KeyboardInterrupt:
        if stage.game.count > 1 or not best[1]:  # the earlier layers would have no strategy
            raise
    simple = (in_fractions(form, best[1], within) for within in SIMPLE)
    refined = () if stage.within else polished(form, worths, best[1], stage.exact)
    for plan in chain(simple, refined):
        if (gap := gap_of(stage, solution := completed_plan(form, stage, plan))) <= NOISE:
            return [solution._replace(exact=not gap)]
    near = completed_plan(form, stage, in_fractions(form, best[1], ZERO))
    return [near._replace(exact=False, close=False)]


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
    if all(start) and (rough := balanced(payoff_in(float), normalised(start))):
        for mixes in refine(payoff_in, rough, exact):
            if all(chance >= 0 for mix in mixes for chance in mix.values()):
                yield plan_of(form, {each.slot: mix for each, mix in zip(decisions, mixes)})


def scaled_worths(form: SequenceForm, values: Values) -> tuple[Worths, Q]:
    """Each outcome's worths, scaled to lie between 0 and 1; and the span they were divided by."""
    outcomes = {leaf.outcome for leaf in form.leaves}
    worths = {to: [to.worth(values, side.seat) for side in form.sides] for to in outcomes}
    ends = [(min(each), max(each)) for each in zip(*worths.values())]
    span = max(most - least for least, most in ends) or ONE
    scaled = {to: [(x - end[0]) / span for x, end in zip(xs, ends)] for to, xs in worths.items()}
    return scaled, span


def matching_for(form: SequenceForm, worths: Worths) -> RegretMatching:
    floats = {to: list(map(float, each)) for to, each in worths.items()}
    chances = np.array([float(leaf.chance) for leaf in form.leaves])
    payoffs = np.array([floats[leaf.outcome] for leaf in form.leaves]).T * chances
    sequences = np.array([leaf.sequences for leaf in form.leaves]).T.copy()
    return RegretMatching(form.sides, sequences, payoffs)


def in_fractions(form: SequenceForm, weights: Sequence[Floats], within: Q) -> Plan:
    plan: list[Mix] = [{}] * form.layer.size
    for side, own in zip(form.sides, weights):
        for slot, _, children in side.branchings.values():
            amounts = [Q(own[child] + 1e-300) for child in children]
            mix = {o: x / sum(amounts) for o, x in zip(form.layer.options(slot), amounts)}
            simple = {option: simplest(chance, within) for option, chance in mix.items() if within}
            if whole := sum(simple.values()):
                plan[slot] = {option: chance / whole for option, chance in simple.items() if chance}
            else:
                plan[slot] = round_mix(mix, PARTS)
    return plan


def gap_of(stage: Stage[Layer], solution: Solution) -> Q:
    seats = range(len(stage.game.players))
    found = (
        evaluator(stage.layer, solution.plan, s, worth_to(s, stage.values)).appraise()
        for s in seats
    )
    return max(best - value for value, best in found)
