"""An equilibrium of two players in a tree (Koller, Megiddo and von Stengel, 1996).

Each player's best reply is a linear program over their sequences. At an optimum, every sequence has
either no weight, or no regret against the dual's prices. If column mixes half and half, and row's
two moves then pay 1 and 0, the price is 1: the first move has no regret, so the second gets no
weight. Both players' conditions together are one linear complementarity problem, for
`algebra.lemke`.
"""

from collections import defaultdict

from algebra.lemke import lemke
from algebra.lu import Column
from model.layer import Layer
from model.numbers import ONE, Q
from solvers.extensive.minimax import equations
from solvers.extensive.off_path import completed
from solvers.extensive.sequence_form import SequenceForm
from solvers.solution import Solution, Stage


def by_lemke(form: SequenceForm, stage: Stage[Layer]) -> Solution:
    z, cut = lemke(*complementarity(form, stage)), form.sides[0].size
    weights = z[:cut], z[cut : cut + form.sides[1].size]
    return completed(form, stage, weights)


def complementarity(form: SequenceForm, stage: Stage[Layer]) -> tuple[list[Column], Column]:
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
            mine, theirs = starts[at] + sequences[at], starts[1 - at] + sequences[1 - at]
            columns[theirs][mine] += chance * (most + 1 - worth)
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
    return [{row: x for row, x in column.items() if x} for column in columns], constants
