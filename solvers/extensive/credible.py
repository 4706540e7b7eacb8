"""An equilibrium of any tree that does without empty threats.

The methods for Nash equilibria are quick, and their answer is usually credible already. If it is
not, we solve the subgames one by one, last to first. In each we try ever slower ways until the
moves off the path of play are best under some belief. With two players the last way always
succeeds, unless the tree is too large for it. With more, a subgame may be left with a plain Nash
equilibrium. Where no exact method copes, regret matching gives an answer that is only near one.
"""

from collections.abc import Container, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from model.errors import TooLarge, Unsolved
from model.layer import Key, Layer, Mix, Outcome, Payoffs
from model.numbers import ZERO, Q
from proofs.credibility import threats_in
from proofs.subgames import subgames
from solvers.extensive import backward_induction, general_sum, minimax
from solvers.extensive.mending import mended
from solvers.extensive.quasi_perfect import by_complementarity, by_programs
from solvers.extensive.sequence_form import sequence_form
from solvers.solution import NOISE, Solution, Stage, overlaid
from solvers.strategic.enumeration import of_table
from solvers.strategic.normal_form import StrategicForm

QUICK = 10_000  # decisions, up to which a linear program is as quick as regret matching
# Decisions of a tree without secrets. Past that, the linear program that picks among its optimal
# strategies takes minutes, where backward induction takes seconds.
MOST_TIE_BROKEN = 20_000
MOST_SEQUENCES = 600  # of both players, for a quasi-perfect equilibrium without a constant sum


def accepts(stage: Stage[Layer]) -> bool:
    return True


def solve(stage: Stage[Layer]) -> list[Solution]:
    layer = stage.layer
    if layer.size > MOST_TIE_BROKEN and backward_induction.accepts(stage):
        return backward_induction.solve(stage)
    if is_worth_approximating(stage):
        return [nearly(stage)]
    try:
        whole = any_equilibrium(stage)
    except (TooLarge, Unsolved):
        return [by_subgames(stage) if len(subgames(layer)) > 1 else nearly(stage)]
    if len(subgames(layer)) == 1:
        found = most_credible(stage, whole)
    elif any(threats_in(layer, whole.plan, stage.values, noise_in(stage, whole), is_nash=True)):
        found = by_subgames(stage)
    else:
        found = whole
    is_other = found.plan != whole.plan and not whole.sole
    return [found._replace(contested=found.contested or is_other)]


def is_worth_approximating(stage: Stage[Layer]) -> bool:
    """Even if a tolerance is given, an exact answer is better where it comes as quickly."""
    if not stage.within or backward_induction.accepts(stage):
        return False
    return stage.layer.size > QUICK or not minimax.accepts(stage)


def any_equilibrium(stage: Stage[Layer]) -> Solution:
    solver = next(
        each for each in (minimax, backward_induction, general_sum) if each.accepts(stage)
    )
    solution: Solution = solver.solve(stage)[0]
    return solution


def nearly(stage: Stage[Layer]) -> Solution:
    """By regret matching. It only counts as credible if it is an equilibrium without threats."""
    from solvers.numerical import bounded

    (solution,) = bounded.solve(stage)
    noise = noise_in(stage, solution)
    if solution.close and not any(threats_in(stage.layer, solution.plan, stage.values, noise)):
        return solution
    return solution._replace(credible=False)


def noise_in(stage: Stage[Layer], solution: Solution) -> Q:
    return ZERO if stage.exact and solution.exact else NOISE


def by_subgames(stage: Stage[Layer]) -> Solution:
    plan: list[Mix] = [{}] * stage.layer.size
    inner, found = dict[Key, Payoffs](), list[Solution]()
    values, exact = overlaid(inner, stage.values), stage.exact
    for tree, slots in subgames(stage.layer):
        part = stage._replace(layers=[tree], values=values, exact=exact)
        try:
            solution = most_credible(part, any_equilibrium(part))
        except (TooLarge, Unsolved):
            solution = nearly(part)
        found.append(solution)
        inner[tree.key], exact = solution.values, exact and solution.exact
        for slot, mix in zip(slots, solution.plan):
            plan[slot] = mix
    return found[-1]._replace(
        plan=plan,
        exact=all(each.exact for each in found),
        contested=any(each.contested for each in found),
        close=all(each.close for each in found),
        sole=all(each.sole for each in found),
        credible=all(each.credible for each in found),
    )


def most_credible(
    stage: Stage[Layer], first: Solution, threats: Container[int] | None = None
) -> Solution:
    """`first` or another equilibrium, mended to make no empty threat; failing that, `first`.

    The tree has no subgame but itself. `threats` are the slots of those in `first`, if known.
    """
    worths = partial(Outcome.worths, values=stage.values)
    for candidate in chain([first], other_equilibria(stage)):
        noise, is_first = noise_in(stage, candidate), candidate is first
        among = threats if is_first else None
        plan = mended(stage.layer, candidate.plan, worths, noise, is_first, among)
        if plan is not None:
            return candidate._replace(plan=plan, sole=first.sole, contested=first.contested)
    return first._replace(credible=False)


def other_equilibria(stage: Stage[Layer]) -> Iterator[Solution]:
    form = sequence_form(stage.layer)
    if len(form.sides) != 2:
        with suppress(TooLarge):
            yield from (each.solution() for each in of_table(StrategicForm(stage)).equilibria)
    elif minimax.accepts(stage):
        yield from by_programs(form, stage)
    elif sum(side.size for side in form.sides) <= MOST_SEQUENCES:
        with suppress(TooLarge):
            yield by_complementarity(form, stage)
