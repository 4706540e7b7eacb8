"""A tree with hidden information whose payoffs have no constant sum.

Two players get Lemke's algorithm. More players get a search among their pure strategies, in
`solvers.strategic.general_sum`. If they have too many of those, we first let them take best replies
in turn. In a game where all want to meet, one round of that settles; in matching pennies it never
does.
"""

from itertools import cycle, islice
from operator import mul

from model.layer import Layer
from model.limits import CELLS_SEARCHED
from model.numbers import Q, total
from model.value_table import worth_to
from solvers.extensive.lemke import by_lemke
from solvers.extensive.off_path import completed, gains
from solvers.extensive.sequence_form import SequenceForm, sequence_form
from solvers.solution import Solution, Stage
from solvers.strategic import general_sum
from solvers.strategic.normal_form import count_cells

MOST_REPLIES = 200  # if they have not settled by then, we take them to circle


def accepts(stage: Stage[Layer]) -> bool:
    return True


def solve(stage: Stage[Layer]) -> list[Solution]:
    form = sequence_form(stage.layer)
    if len(form.sides) == 2:
        return [by_lemke(form, stage)]
    if count_cells(form) > CELLS_SEARCHED.most and (settled := by_best_replies(form, stage)):
        return [settled]
    return general_sum.exactly(stage)


def by_best_replies(form: SequenceForm, stage: Stage[Layer]) -> Solution | None:
    """From random play, each side in turn takes its best reply. That may settle, or circle."""
    weights = [side.at_random() for side in form.sides]
    content = 0  # how many sides in a row are known to play a best reply
    for at, side in islice(cycle(enumerate(form.sides)), MOST_REPLIES):
        worths = gains(form, form.leaves, at, weights, worth_to(side.seat, stage.values))
        now, best = total(map(mul, worths, weights[at])), side.best_weights(worths)
        content = content + 1 if worths[0] == now else 1
        if worths[0] > now:
            weights[at] = [*map(Q, best)]
        elif content == len(weights):
            return completed(form, stage, weights)
    return None
