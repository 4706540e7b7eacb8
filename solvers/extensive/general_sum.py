"""Any layer that does not repeat, whatever its payoffs.

A simultaneous move gets the best-ranked of its equilibria, if they can be listed quickly. Otherwise
two players get Lemke's algorithm on their sequences (Koller, Megiddo and von Stengel), and more
players a search among their pure strategies.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from math import prod
from operator import mul

from algebra.lemke import lemke
from model.errors import TooLarge, Unsolved, cite, located
from model.layer import Option, Simultaneous
from model.numbers import ONE, Q, total
from model.value_table import worth_to
from solvers.extensive.minimax import equations
from solvers.extensive.off_path import completed, gains, gains_against_random
from solvers.extensive.sequence_form import SequenceForm, Weights, sequence_form
from solvers.numerical.search import mixed_equilibria
from solvers.solution import Solution, Stage
from solvers.strategic.enumeration import equilibria
from solvers.strategic.normal_form import MOST_CELLS, StrategicForm, TableOutlook, count_strategies

QUICK = 30_000  # vertices, which allows 12 by 12
MOST_REPLIES = 200


def accepts(stage: Stage) -> bool:
    return not stage.layers[0].again


def solve(stage: Stage) -> list[Solution]:
    layer = stage.layers[0]
    form, at_once = sequence_form(layer), isinstance(layer, Simultaneous)
    if len(form.sides) == 2 and not at_once:
        return [by_lemke(form, stage)]
    too_many = not at_once and prod(map(count_strategies, form.sides)) > MOST_CELLS
    if too_many and (settled := by_best_replies(form, stage)):
        return [settled]
    with located(f"layer {cite(stage.game.label(layer.key))}"):
        table = StrategicForm(stage)
    with suppress(TooLarge):
        if found := equilibria(stage, QUICK, attempts=0).equilibria:
            return [found[0].solution()._replace(contested=len(found) > 1)]
    if pure := next(table.pure_equilibria(), None):
        return [table.solution(pure)]
    if len(form.sides) == 2:
        return [by_lemke(form, stage)]
    if mixed := next(mixed_equilibria(partial(TableOutlook, table), stage.exact), None):
        return [table.solution(mixed.plan, mixed.exact)]
    where = stage.game.label(layer.key)
    raise Unsolved(f"the search found no equilibrium at {where}; change a payoff slightly")


def by_best_replies(form: SequenceForm, stage: Stage) -> Solution | None:
    """From random play, each side in turn takes its best reply. That may settle, or circle."""
    weights, content = [side.at_random() for side in form.sides], 0
    for at, side in islice(cycle(enumerate(form.sides)), MOST_REPLIES):
        worths = gains(form, form.leaves, at, weights, worth_to(side.seat, stage.values))
        now, plan = total(map(mul, worths, weights[at])), [dict[Option, Q]()] * form.layer.size
        for slot, parent, children in reversed(side.branchings.values()):
            best = max(children, key=worths.__getitem__)
            worths[parent] += worths[best]
            plan[slot] = {form.layer.options(slot)[best - children.start]: ONE}
        content = content + 1 if worths[0] == now else 1
        if worths[0] > now:
            weights[at] = form.weights(side, plan)
        elif content == len(weights):
            return completed(form, stage, weights, gains_against_random(form, stage))
    return None


def by_lemke(form: SequenceForm, stage: Stage) -> Solution:
    return completed(form, stage, stable_weights(form, stage), gains_against_random(form, stage))


def stable_weights(form: SequenceForm, stage: Stage) -> Sequence[Weights]:
    """The variables are both sides' weights, then a price for each equation that binds those.

    A price may have either sign, so it is the difference of two variables. Payoffs become costs.
    """
    first, second = form.sides
    starts = 0, first.size
    columns = [defaultdict[int, Q](Q) for _ in range(first.size + second.size)]
    for at, side in enumerate(form.sides):
        worths = [leaf.outcome.worth(stage.values, side.seat) for leaf in form.leaves]
        most = max(worths)
        for (chance, sequences, _), worth in zip(form.leaves, worths):
            columns[starts[1 - at] + sequences[1 - at]][starts[at] + sequences[at]] += chance * (
                most + 1 - worth
            )
    constants = {}
    for start, side in zip(starts, form.sides):
        for index, equation in enumerate(equations(side)):
            for sign in ONE, -ONE:
                price = len(columns)
                columns.append(defaultdict(Q, {start + s: sign * x for s, x in equation.items()}))
                for sequence, entry in equation.items():
                    columns[start + sequence][price] = -sign * entry
                if index == 0:
                    constants[price] = sign
    z = lemke([{row: x for row, x in column.items() if x} for column in columns], constants)
    return z[: first.size], z[first.size : first.size + second.size]
