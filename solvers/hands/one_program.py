"""A game of hands that is small enough for the one linear program of `solvers.extensive.minimax`.

Of all the optimal strategies we take those that get most from random play. In a large program, a
few rounds of regret matching first show which moves are hardly played, and the search starts
without them. With many hands that is slow, so if a gap is allowed, regret matching does it all.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from algebra.tie_breaking import best_optimum
from games.hands.dealt_tree import DealtTree
from model.errors import TooLarge
from solvers.extensive.credible import most_credible, nearly
from solvers.extensive.minimax import Matrix, maximin, weights_in
from solvers.extensive.sequence_form import Side, Weights
from solvers.hands.completion import Completion
from solvers.hands.double_oracle import optimal_plan, values_of
from solvers.hands.sequence_form import PublicForm
from solvers.numerical.regret_matching import RegretMatching
from solvers.solution import Solution, Stage

FEW_SEQUENCES = 1_000  # HiGHS needs no help with so few
LOOKS = 8  # at the gap, between rounds of regret matching
RARELY = 0.01  # of the chance of a decision's likeliest move


def accepts(stage: Stage[DealtTree]) -> bool:
    return True


def solve(stage: Stage[DealtTree]) -> list[Solution]:
    tree = stage.layer
    if stage.within and tree.round.has_many_hands:
        public, _ = optimal_plan(tree.round, stage.within)
        plan, values = [public[at] for at in tree.public_slots], values_of(tree.public, public, {})
        return [Solution(plan, values, exact=False, sole=True, credible=None, close=False)]
    form = PublicForm(tree.round)
    try:
        completion = Completion(tree.round, form.mixes(optimal_weights(form)))
    except TooLarge:
        return [nearly(stage)]
    plan = [completion.plan[slot] for slot in tree.public_slots]
    solution = Solution(plan, (completion.value, -completion.value), sole=True)
    threats = {slot for slot, at in enumerate(tree.public_slots) if at in completion.threats}
    return [most_credible(stage, solution, threats) if threats else solution]


def optimal_weights(form: PublicForm) -> list[Weights]:
    (first, second), scale = form.sides, form.round.scale
    payoffs = {cell: payoff / scale for cell, payoff in form.payoffs.items() if payoff}
    program, unlikely = maximin(first, second, payoffs), set[int]()
    if first.size > FEW_SEQUENCES and payoffs:
        columns, rows = rare_sequences(form.sides, payoffs)
        unlikely = {*columns, *(len(program.columns) - program.height + row for row in rows)}
    mine, theirs = form.against_random
    optimum = best_optimum(program, mine, {row: -gain for row, gain in theirs.items()}, unlikely)
    return [weights_in(optimum, first), optimum.prices[: second.size]]


def rare_sequences(sides: Sequence[Side], payoffs: Matrix) -> Iterator[set[int]]:
    won = np.array([*payoffs.values()], float)
    matching = RegretMatching(sides, np.array([*payoffs]).T.copy(), np.array([won, -won]))
    *_, (_, weights) = islice(matching.looks(), LOOKS)
    for side, own in zip(sides, weights):
        rare = set[int]()
        for _, parent, children in side.branchings.values():
            enough = RARELY * own[children.start : children.stop].max()
            rare.update(at for at in children if parent in rare or own[at] < enough)
        yield rare
