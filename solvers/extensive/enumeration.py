"""A tree's equilibria, each with its refinement, and the credible ones first.

The corners of the sets of equilibria come from the tree's normal form. Its strategies say nothing
where a player's own moves rule a decision out. Whether an equilibrium is credible may depend on
just those decisions, so we try a few ways to fill them in, and keep the most credible.

A subgame perfect equilibrium need not be a corner. Say I can take 3, or else play matching pennies
for 2. I take 3 whatever you would show, so the corners have you show heads, or tails; but only the
even mix between them is credible. So we also put the subgames' own equilibria together.

If the normal form is too large for a complete list, we list its pure equilibria. Of those that make
the same moves on the path of play, one stands for all.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import cache, partial
from itertools import count, islice, product
from math import prod

from model.errors import TooLarge
from model.layer import Key, Layer, Mix, Outcome, Payoffs, Plan, Simultaneous
from model.limits import VERTICES
from model.numbers import ONE, Q
from model.tree import History, information_sets, nodes_of, tree_of
from proofs.credibility import PERFECT_BAYESIAN, REFINEMENTS, threats_in
from proofs.subgames import Inner, Subgame, subgames
from solvers.equilibria import ATTEMPTS, Enumeration, Equilibrium, numbered, ranked
from solvers.extensive import credible
from solvers.extensive.mending import survey
from solvers.numerical.expected_payoffs import Profile
from solvers.solution import Solution, Stage, overlaid
from solvers.strategic.enumeration import listed, of_table
from solvers.strategic.normal_form import StrategicForm

MOST_EXAMINED = 2_000  # pure equilibria
MOST_COMPOSED = 200  # subgame perfect ones of each subgame; every tie can double their number


def equilibria(
    stage: Stage[Layer], most: int = VERTICES.most, attempts: int = ATTEMPTS
) -> Enumeration:
    table = StrategicForm(stage)
    found, complete = corners(table, most, attempts)
    if len(parts := subgames(stage.layer)) > 1:
        perfect, are_all = composed(stage, parts, most, attempts)
        found = with_perfect(table, found, perfect, complete)
        found = [each._replace(with_all_perfect=are_all) for each in found]
    return Enumeration(numbered(sorted(ranked(found), key=weakness)), complete)


def pure_ones(stage: Stage[Layer]) -> Enumeration:
    """In a tree, each has the most credible moves that we find for the decisions it rules out."""
    profiles = [*islice((table := StrategicForm(stage)).pure_equilibria(), MOST_EXAMINED + 1)]
    found = [listed(table, profile) for profile in profiles[:MOST_EXAMINED]]
    if not isinstance(stage.layer, Simultaneous):
        model = cache(lambda: credible.solve(stage)[0].plan)
        found = [refined(stage, model, each) for each in found]
    found = ranked([each._replace(component=at) for at, each in enumerate(found)])
    return Enumeration(found, len(profiles) <= MOST_EXAMINED and stage.exact)


def perfect_ones(stage: Stage[Layer], are_pure: bool) -> Enumeration:
    """The subgame perfect ones alone. A strategy is named by a move for each of its decisions."""
    solutions, are_all = composed(stage, subgames(stage.layer), VERTICES.most, ATTEMPTS, are_pure)
    layer, found = stage.layer, []
    for at, solution in enumerate(solutions):
        if are_pure and any(len(mix) > 1 for mix in solution.plan):
            continue
        strategies = {
            seat: {
                " ".join(stage.game.name(move) for move, _ in picks): Q(prod(p for _, p in picks))
                for picks in product(*(solution.plan[slot].items() for slot in slots))
            }
            for seat in range(len(stage.game.players))
            if (slots := layer.slots(seat))
        }
        each = Equilibrium(strategies, solution.values, solution.exact, partial(copy, solution), at)
        found.append(rated(stage, each, [solution]))
    return Enumeration(sorted(ranked(found), key=weakness), are_all)


def corners(table: StrategicForm, most: int, attempts: int) -> Enumeration:
    """Each once: many mixed strategies can amount to the same chances at every decision."""
    stage = table.stage
    refine = partial(refined, stage, cache(lambda: credible.solve(stage)[0].plan))
    try:
        found, complete = of_table(table, most, attempts)
    except TooLarge:
        if pure := pure_by_path(table, refine):
            return Enumeration(ranked(pure), complete=False)
        raise
    firsts: dict[Hashable, Equilibrium] = {}
    for each in found:
        firsts.setdefault(conduct(table, each.solution().plan), each)
    return Enumeration(list(map(refine, firsts.values())), complete)


def conduct(table: StrategicForm, plan: Plan) -> Hashable:
    """The same for plans that differ only where a player's own moves rule a decision out."""
    return tuple(tuple(table.form.weights(side, plan)) for side in table.sides)


def composed(
    stage: Stage[Layer], parts: Sequence[Subgame], most: int, attempts: int, are_pure: bool = False
) -> tuple[list[Solution], bool]:
    """Subgame perfect equilibria, and whether they are all that there are.

    Each subgame is solved once for every choice of equilibria in the subgames that it leads to.
    """
    solved: dict[Key, list[tuple[dict[int, Mix], Solution]]] = {}  # mixes by the layer's slots
    are_all = True
    for tree, slots in parts:
        ends = (node for node in nodes_of(tree_of(tree)) if isinstance(node, Outcome))
        inner = [end.layer for end in ends if isinstance(end.layer, Inner)]
        found = solved[tree.key] = []
        for later in product(*map(solved.pop, inner)):
            if len(found) > MOST_COMPOSED:
                are_all = False
                break
            values: dict[Key, Payoffs] = {key: x.values for key, (_, x) in zip(inner, later)}
            part = stage._replace(
                layers=[tree],
                values=overlaid(values, stage.values),
                exact=stage.exact and all(x.exact for _, x in later),
            )
            here, complete = (
                pure_ones(part) if are_pure else corners(StrategicForm(part), most, attempts)
            )
            are_all &= complete and len({each.component for each in here}) == len(here)
            for solution in (each.solution() for each in here):
                are_all &= len(survey(tree, solution.plan)[1]) == tree.size  # no move is left open
                mixes = {slot: mix for below, _ in later for slot, mix in below.items()}
                solution = solution._replace(exact=solution.exact and part.exact)
                found.append((mixes | dict(zip(slots, solution.plan)), solution))
    return [
        solution._replace(plan=[mixes[slot] for slot in range(stage.layer.size)])
        for mixes, solution in solved[stage.layer.key]
    ], are_all


def with_perfect(
    table: StrategicForm, found: Sequence[Equilibrium], perfect: Sequence[Solution], complete: bool
) -> list[Equilibrium]:
    """The corners with these added. Each takes the place of a corner that it only fills in."""
    by_conduct = {conduct(table, each.solution().plan): each for each in found}
    rows, added = dict(by_conduct), []
    unused = count(-1, -1)  # numbers that no corner's component has
    for solution in perfect:
        profile, key = table.profile_of(solution.plan), conduct(table, solution.plan)
        each = rated(table.stage, listed(table, profile, solution.exact), [solution])
        if corner := by_conduct.get(key):
            if strength(corner) <= strength(each):
                rows.pop(key, None)
                added.append(each._replace(component=corner.component))
        elif complete and (corner := neighbour(table, profile, found)):
            added.append(each._replace(component=corner.component, is_corner=False))
        else:
            added.append(each._replace(component=next(unused)))
    return [*added, *rows.values()]


def neighbour(
    table: StrategicForm, profile: Profile, found: Sequence[Equilibrium]
) -> Equilibrium | None:
    """A corner of the set that an equilibrium lies in: either's strategies go with the other's."""

    def best_replies(profile: Profile, at: int) -> set[int]:
        pays = [
            table.values([*profile[:at], {mine: ONE}, *profile[at + 1 :]])[table.sides[at].seat]
            for mine in range(table.sizes[at])
        ]
        return {mine for mine, payoff in enumerate(pays) if payoff == max(pays)}

    sides = range(len(profile))
    ours = [best_replies(profile, at) for at in sides]
    for corner in found:
        other = table.profile_of(corner.solution().plan)
        if all(ours[at].issuperset(other[at]) for at in sides) and all(
            best_replies(other, at).issuperset(profile[at]) for at in sides
        ):
            return corner
    return None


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


def weakness(each: Equilibrium) -> int:
    return -strength(each)


def refined(stage: Stage[Layer], model: Callable[[], Plan], each: Equilibrium) -> Equilibrium:
    """`model` gives a credible plan to borrow from."""
    solution = each.solution()
    plans = completions(stage.layer, solution.plan, model)
    return rated(stage, each, (solution._replace(plan=plan) for plan in plans))


def rated(stage: Stage[Layer], each: Equilibrium, ways: Iterable[Solution]) -> Equilibrium:
    """An equilibrium with the most credible of some ways to play it, and that one's refinement."""
    found = []
    for way in ways:
        noise = credible.noise_in(stage, way)
        refinement = threats_in(stage.layer, way.plan, stage.values, noise, is_nash=True).refinement
        found.append((refinement, way._replace(credible=refinement == PERFECT_BAYESIAN)))
        if refinement == PERFECT_BAYESIAN:
            break
    refinement, solution = max(found, key=lambda pair: REFINEMENTS.index(pair[0]))
    return each._replace(solution=lambda: solution, refinement=refinement)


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
