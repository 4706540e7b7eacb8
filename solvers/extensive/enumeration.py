"""A tree's equilibria, each with its refinement.

They come from the tree's normal form, whose strategies say nothing where a player's own moves rule
a decision out. Whether an equilibrium is credible may depend on just those decisions, so we try a
few ways to fill them in, and keep the most credible.

If the normal form is too large for a complete list, we list its pure equilibria. Of those that make
the same moves on the path of play, one stands for all.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from model.errors import TooLarge
from model.layer import Layer, Plan
from model.tree import History, information_sets
from proofs.credibility import PERFECT_BAYESIAN, REFINEMENTS, threats_in
from solvers.equilibria import ATTEMPTS, Enumeration, Equilibrium, ranked
from solvers.extensive import credible
from solvers.extensive.mending import survey
from solvers.solution import Stage
from solvers.strategic.enumeration import listed, of_table
from solvers.strategic.normal_form import StrategicForm
from solvers.strategic.vertex_enumeration import MOST_VERTICES

MOST_EXAMINED = 2_000  # pure equilibria


def equilibria(
    stage: Stage[Layer], most: int = MOST_VERTICES, attempts: int = ATTEMPTS
) -> Enumeration:
    table = StrategicForm(stage)
    refine = partial(refined, stage, cache(lambda: credible.solve(stage)[0].plan))
    try:
        found, complete = of_table(table, most, attempts)
    except TooLarge:
        if pure := pure_by_path(table, refine):
            return Enumeration(ranked(pure), complete=False)
        raise
    return Enumeration(list(map(refine, found)), complete)


def pure_by_path(
    table: StrategicForm, refine: Callable[[Equilibrium], Equilibrium]
) -> list[Equilibrium]:
    best: dict[object, Equilibrium] = {}
    for profile in islice(table.pure_equilibria(), MOST_EXAMINED):
        path = table.path([int(next(iter(mix))) for mix in profile])
        if path not in best or best[path].refinement != PERFECT_BAYESIAN:
            each = refine(listed(table, profile))
            best[path] = max(best.get(path, each), each, key=strength)
    return [each._replace(component=at) for at, each in enumerate(best.values())]


def strength(each: Equilibrium) -> int:
    return REFINEMENTS.index(each.refinement)


def refined(stage: Stage[Layer], model: Callable[[], Plan], each: Equilibrium) -> Equilibrium:
    """`model` gives a credible plan to borrow from."""
    solution, found = each.solution(), []
    noise = credible.noise_in(stage, solution)
    for plan in completions(stage.layer, solution.plan, model):
        refinement = threats_in(stage.layer, plan, stage.values, noise, is_nash=True).refinement
        found.append((REFINEMENTS.index(refinement), plan))
        if refinement == PERFECT_BAYESIAN:
            break
    rank, plan = max(found, key=lambda pair: pair[0])
    solution = solution._replace(plan=plan, credible=REFINEMENTS[rank] == PERFECT_BAYESIAN)
    return each._replace(solution=lambda: solution, refinement=REFINEMENTS[rank])


def completions(layer: Layer, plan: Plan, model: Callable[[], Plan]) -> Iterator[Plan]:
    """Three ways to fill in the decisions that a player's own moves rule out.

    First the plan as it is. Then with the model's moves at those to which the others never lead
    either, and last with the model's moves at all of them.
    """
    yield plan
    own = survey(layer, plan)[1]
    faced = {
        slot
        for slot, nodes in information_sets(layer).items()
        if any(is_faced(layer, node, layer.seat(slot), plan) for node in nodes)
    }
    for kept in own | faced, own:
        if len(kept) < layer.size:
            yield [mix if slot in kept else model()[slot] for slot, mix in enumerate(plan)]


def is_faced(layer: Layer, node: History, seat: int, plan: Plan) -> bool:
    """Whether chance and the other seats ever lead to a node."""
    return all(
        fork.chances_under(plan)[branch]
        for fork, branch in node.steps()
        if fork.slot is None or layer.seat(fork.slot) != seat
    )
