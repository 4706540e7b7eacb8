"""Plans for a loop in which nobody gains by deviating for one round.

That is needed for an equilibrium, but is not enough: someone may gain by stalling for ever.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

from model.layer import Mix, Plan
from model.numbers import ONE, ZERO, Q
from solvers.loops.form import LoopForm
from solvers.loops.payoffs import LoopDecisions
from solvers.numerical.indifference import balanced, refine
from solvers.numerical.local_search import SLIGHT
from solvers.numerical.search import checked, mixed_equilibria
from solvers.numerical.tree_payoffs import Mixes, by_sequence
from solvers.solution import NOISE

MOST_PURE = 3_000  # combinations of pure strategies that are tried
MOST_LEAVES = 600  # of a loop that is searched from scratch
ATTEMPTS = 40  # of that search
MOST_UNKNOWNS = 60  # chances that are balanced; the time grows with their cube
HURRY = Q(1, 10**5)  # a chance to stop, for a loop that has only plans near an equilibrium


def from_scratch(form: LoopForm, hurrying: bool = False) -> Iterator[list[Plan]]:
    """For a small loop, every pure profile and then mixed ones. `hurrying` makes waiting cost."""
    if sum(len(layer.leaves) for layer in form.forms) > MOST_LEAVES:
        return
    decisions = LoopDecisions(form, leak=HURRY if hurrying else ZERO)
    payoff = decisions(float)
    if not hurrying and prod(map(len, payoff.moves)) <= MOST_PURE:
        for picks in product(*payoff.moves):
            if payoff.appraise(profile := [{pick: 1} for pick in picks])[1] < SLIGHT:
                yield decisions.plans([dict.fromkeys(mix, ONE) for mix in profile])
    for found in mixed_equilibria(decisions, form.stage.exact and not hurrying, ATTEMPTS):
        yield decisions.plans(found.plan)


def near(
    form: LoopForm, plans: Sequence[Plan], arising: Sequence[Mapping[int, Mix]]
) -> Iterator[list[Plan]]:
    """With the same moves in use as in `plans`. Only the decisions that are `arising` change."""
    mixes = list(map(by_sequence, form.forms, plans))
    fixed: list[Mixes] = [
        {slot: mix for slot, mix in own.items() if slot not in slots}
        for own, slots in zip(mixes, arising)
    ]
    decisions = LoopDecisions(form, fixed)
    start = [mixes[at][decision.slot] for at, decision in decisions.open]
    if sum(len(mix) - 1 for mix in start) > MOST_UNKNOWNS:
        return
    if rough := balanced(decisions(float), start):
        for found in checked(decisions, refine(decisions, rough, exact=False), NOISE):
            yield decisions.plans(found.plan)
