"""An equilibrium of two players without empty threats (Miltersen and Sørensen, 2010).

Each sequence of k own moves must have a weight of at least εᵏ. Then play reaches every decision, so
every move that is used by choice is a best one. We solve for the weights above those floors, as
polynomials in ε, and let ε go to 0. If a decision's weight is 3ε + ..., and one of its moves has
ε + ..., that move gets the chance 1/3.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from algebra.lemke import perturbed_lemke
from algebra.linear_program import Program
from algebra.lu import Column, Factors
from algebra.simplex import Simplex, maximise
from model.layer import Layer, Mix
from model.numbers import ZERO, Q
from solvers.extensive.lemke import complementarity
from solvers.extensive.minimax import first_moves, maximin, payoffs_of, scaled
from solvers.extensive.off_path import gains_against_random, valued
from solvers.extensive.sequence_form import SequenceForm, Weights
from solvers.solution import Solution, Stage

STEERING = Q(1, 50)  # an ε that floats can cope with
EPSILONS = Q(1, 10**4), Q(1, 10**12), Q(1, 10**40), Q(1, 10**200)
Polynomial = Sequence[Weights]  # by power of ε, and then by sequence


def by_complementarity(form: SequenceForm, stage: Stage[Layer]) -> Solution:
    """Lemke's algorithm compares polynomials term by term, so it needs no number for ε."""
    columns, constants = complementarity(form, stage)
    lengths = [length for side in form.sides for length in side.lengths()]
    terms = [defaultdict(Q, {} if power else constants) for power in range(max(lengths) + 1)]
    for column, length in zip(columns, lengths):
        for row, entry in column.items() if length else ():
            terms[length][row] += entry
    z = perturbed_lemke(columns, terms)
    return limit(form, stage, [z, [term[form.sides[0].size :] for term in z]])


def by_programs(form: SequenceForm, stage: Stage[Layer]) -> Iterator[Solution]:
    """By linear programs, for a constant sum (Farina, Gatti and Sandholm, 2018).

    One player's floors change the right side of the linear program, and the other's its gains. We
    solve it for ever smaller ε, and read the polynomials off each basis that stays optimal as ε
    goes to 0.
    """
    first, second = form.sides
    program = maximin(first, second, scaled(payoffs_of(form, stage)))
    mine, theirs = first.lengths(), second.lengths()
    powers = range(max(mine + theirs) + 1)
    rights = [defaultdict(Q, {} if power else program.right) for power in powers]
    gains = [defaultdict(Q, {} if power else program.gains) for power in powers]
    for at, column in enumerate(program.columns[: -program.height]):
        for row, entry in column.items():
            if at < first.size and mine[at]:
                rights[mine[at]][row] -= entry
            if row < second.size and theirs[row]:
                gains[theirs[row]][at] -= entry

    def at_size(ε: Q) -> Program:
        return program._replace(right=evaluated(rights, ε), gains=evaluated(gains, ε))

    basis = maximise(at_size(STEERING), first_moves(first, second)).basis
    for ε in EPSILONS:
        basis = Simplex(at_size(ε), basis).run().basis
        factors = Factors([program.columns[variable] for variable in basis])
        amounts = [dict(zip(basis, factors.solve(right))) for right in rights]
        x = [[each.get(at, ZERO) for at in range(first.size)] for each in amounts]
        y = [factors.solve_transposed([each[at] for at in basis])[: second.size] for each in gains]
        if all(terms >= (ZERO,) * len(terms) for side in (x, y) for terms in zip(*side)):
            yield limit(form, stage, [x, y])


def evaluated(terms: Sequence[Column], ε: Q) -> Column:
    found: dict[int, Q] = defaultdict(Q)
    for power, term in enumerate(terms):
        for at, entry in term.items():
            found[at] += entry * ε**power
    return found


def limit(form: SequenceForm, stage: Stage[Layer], above_floors: Sequence[Polynomial]) -> Solution:
    """The plan as ε goes to 0. Each floor is added back, and a decision's lowest power decides."""
    plan: list[Mix] = [{}] * form.layer.size
    for side, terms in zip(form.sides, above_floors):
        weights = [
            [term[at] + (0 < power == length) for power, term in enumerate(terms)]
            for at, length in enumerate(side.lengths())
        ]
        for slot, parent, children in side.branchings.values():
            power, whole = next(each for each in enumerate(weights[parent]) if each[1])
            shares = zip(form.layer.options(slot), (weights[child][power] for child in children))
            plan[slot] = {option: share / whole for option, share in shares if share}
    return valued(form, stage, plan, gains_against_random(form, stage))
