"""The equilibria of one round of the standoff.

With up to three players, if no choice of targets changes the chance that the round repeats, a
repeat only scales all payoffs alike. The round is then an ordinary table, whose list can be
complete. Otherwise the list holds the pure equilibria, and the mixed ones that the search finds.
"""

from functools import partial
from itertools import islice

from games.standoff.volley import Volley
from model.layer import Mix
from solvers.equilibria import ATTEMPTS, MOST_PURE, Enumeration, Equilibrium, distinct, ranked
from solvers.numerical.search import mixed_equilibria
from solvers.solution import Solution, Stage
from solvers.standoff.at_once import by_seat, pure_equilibria
from solvers.standoff.expected_payoffs import volley_payoffs
from solvers.strategic.enumeration import of_table
from solvers.strategic.normal_form import StrategicForm


def equilibria(stage: Stage[Volley]) -> Enumeration:
    layer, values, exact = stage.layer, stage.values, stage.exact

    def listed(solution: Solution) -> Equilibrium:
        mixes = ({str(move): p for move, p in mix.items()} for mix in solution.plan)
        strategies = dict(zip(layer.actors, mixes))
        return Equilibrium(strategies, solution.values, solution.exact, lambda: solution)

    def solution_of(each: Equilibrium) -> Solution:
        plan: list[Mix] = [{move: mix[move] for move in mix} for mix in each.strategies.values()]
        return Solution(plan, each.values, each.exact)

    if layer.size <= 3 and len((table := StrategicForm(stage, layer.again)).repeats) == 1:
        found, complete = of_table(table)
        return Enumeration([e._replace(solution=partial(solution_of, e)) for e in found], complete)
    pure = islice(pure_equilibria(layer, values, exact), MOST_PURE)
    attempts = ATTEMPTS if layer.size < 6 else ATTEMPTS // 10
    mixed = mixed_equilibria(partial(volley_payoffs, layer, values), exact, attempts)
    solutions = *pure, *(by_seat(layer, each) for each in mixed)
    return Enumeration(ranked(distinct(map(listed, solutions))), complete=False)
