"""A layer with two players whose payoffs have a constant sum, by linear programming.

One player picks the weights of their sequences so that the other's best reply leaves them most
(von Stengel, 1996). For the matrix [[3, 0], [1, 2]], playing the top row with chance p guarantees
the lesser of 1 + 2p and 2 - 2p. That is highest at p = 1/4, where it is 3/2. The dual of this
program gives the other player's strategy.

There are often many optimal strategies. A second program picks the one that gets most from random
play, so that a blunder does not go unpunished. A layer with only one player needs no program.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from algebra.linear_program import Program, Sign
from algebra.simplex import Optimum, maximise
from model.layer import Layer
from model.numbers import ONE, ZERO, Q
from solvers.extensive import backward_induction
from solvers.extensive.off_path import completed, gains_against_random
from solvers.extensive.sequence_form import SequenceForm, Side, Weights, sequence_form
from solvers.solution import NOISE, Solution, Stage

Matrix = Mapping[tuple[int, int], Q]  # a side's payoff, by its sequence and the other's


def accepts(stage: Stage[Layer]) -> bool:
    layer = stage.layer
    seats = set(map(layer.seat, range(layer.size)))
    if len(seats) != 2:
        return len(seats) < 2
    outcomes = {leaf.outcome for leaf in sequence_form(layer).leaves if leaf.chance}
    sums = {sum(outcome.worth(stage.values, seat) for seat in seats) for outcome in outcomes}
    return max(sums) - min(sums) <= (0 if stage.exact else NOISE)


def solve(stage: Stage[Layer]) -> list[Solution]:
    form = sequence_form(stage.layer)
    against_random = gains_against_random(form, stage)
    weights = []
    if form.sides[1:]:
        weights = optimal_weights(form.sides, payoffs_of(form, stage), against_random)
    solution = completed(form, stage, weights, against_random)
    return [solution._replace(sole=is_sole(form, stage))]


def is_sole(form: SequenceForm, stage: Stage[Layer]) -> bool:
    """Whether all equilibria have the same values.

    They do for the players who move, but how those break a tie may matter to one who looks on.
    """
    if len(form.sides) in (0, len(stage.game.players)):
        return True
    worths = {leaf.outcome.worths(stage.values) for leaf in form.leaves}
    if len(set(map(sum, worths))) == 1 and len(stage.game.players) == 2:
        return True
    if len(form.sides) == 1 and backward_induction.accepts(stage):
        return not backward_induction.solve(stage)[0].contested
    return False


def optimal_weights(
    sides: Sequence[Side], payoffs: Matrix, against_random: Sequence[Sequence[Q]]
) -> list[Weights]:
    (first, second), payoffs = sides, scaled(payoffs)
    program = maximin(first, second, payoffs)
    optimum = maximise(program, first_moves(first, second))
    weights: list[Weights] = [weights_in(optimum, first), optimum.prices[: second.size]]

    # By complementary slackness, a strategy is optimal just if it keeps at 0 all that the other
    # side's solution rules out. We search those again, unless there is only one.
    width, height = len(program.columns) - program.height, program.height
    settled = optimum.costly.union(optimum.basis)
    if any(v not in settled for v, sign in enumerate(program.signs) if sign is not Sign.NONE):
        weights[0] = best_of(program, optimum.costly, optimum.basis, first, against_random[0])
    if any(v not in optimum.x for v in optimum.basis if program.signs[v] is not Sign.FREE):
        dual = maximin(second, first, {(b, a): -payoff for (a, b), payoff in payoffs.items()})
        partner = [*range(height, height + width), *range(height)]
        ruled_out = {partner[v] for v in optimum.x if program.signs[v] is Sign.PLUS}
        basis = [partner[v] for v in sorted({*range(width + height)} - {*optimum.basis})]
        weights[1] = best_of(dual, ruled_out, basis, second, against_random[1])
    return weights


def payoffs_of(form: SequenceForm, stage: Stage[Layer]) -> Matrix:
    payoffs: dict[tuple[int, int], Q] = defaultdict(Q)
    for chance, (mine, theirs), outcome in form.leaves:
        payoffs[mine, theirs] += chance * outcome.worth(stage.values, form.sides[0].seat)
    return payoffs


def scaled(payoffs: Matrix) -> Matrix:
    scale = max(map(abs, payoffs.values())) or ONE
    return {cell: payoff / scale for cell, payoff in payoffs.items() if payoff}


def maximin(me: Side, other: Side, payoffs: Matrix) -> Program:
    """The variables are my weights, then what I am sure of from each of the other's decisions on.

    A row for each of the other's sequences says that it gives me no less than that. The rows after
    those bind my weights.
    """
    mine: list[dict[int, Q]] = [{} for _ in range(me.size)]
    for (sequence, theirs), payoff in payoffs.items():
        mine[sequence][theirs] = -payoff
    for row, equation in enumerate(equations(me), other.size):
        for sequence, entry in equation.items():
            mine[sequence][row] = entry
    sure, height = equations(other), other.size + len(me.branchings) + 1
    signs = [Sign.PLUS] * me.size + [Sign.FREE] * len(sure) + [Sign.PLUS] * other.size
    return Program(
        columns=[*mine, *sure, *({row: ONE} for row in range(height))],
        signs=signs + [Sign.NONE] * (height - other.size),
        gains={me.size: ONE},
        right={other.size: ONE},
        height=height,
    )


def equations(side: Side) -> list[dict[int, Q]]:
    """The empty sequence has weight 1, and a decision shares out the weight that leads to it."""
    shared = (
        {parent: -ONE, **dict.fromkeys(children, ONE)}
        for _, parent, children in side.branchings.values()
    )
    return [{0: ONE}, *shared]


def first_moves(me: Side, other: Side) -> list[int]:
    """The basis in which both sides always make their first move."""
    mine = [0, *(branching.children[0] for branching in me.branchings.values())]
    slacks = me.size + len(other.branchings) + 1
    unplayed = (each for branching in other.branchings.values() for each in branching.children[1:])
    return [*mine, *range(me.size, slacks), *(slacks + sequence for sequence in unplayed)]


def best_of(
    program: Program, ruled_out: set[int], basis: Sequence[int], side: Side, gains: Sequence[Q]
) -> Weights:
    """The weights with the most `gains` on the optimal face, where the `ruled_out` stay at 0."""
    signs = [Sign.NONE if at in ruled_out else sign for at, sign in enumerate(program.signs)]
    face = program._replace(signs=signs, gains=dict(enumerate(gains)))
    return weights_in(maximise(face, basis, feasible=True), side)


def weights_in(optimum: Optimum, side: Side) -> Weights:
    return [optimum.x.get(sequence, ZERO) for sequence in range(side.size)]
