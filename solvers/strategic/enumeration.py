"""A layer's equilibria: all of them where that can be proved, else those that are found.

They are ranked by the sum of the payoffs, then by the worst-off player's, then by each
player's in turn, and last by how few moves they mix. Those that hang together stay together.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, product
from math import prod
from typing import NamedTuple

from games.standoff import Volley
from model.errors import Illegal, TooLarge
from model.layer import Mix, Option, Payoffs
from model.numbers import ONE, Q
from solvers.numerical.expected_payoffs import Profile
from solvers.numerical.search import mixed_equilibria
from solvers.solution import Solution, Stage
from solvers.standoff import at_once as volley
from solvers.standoff.expected_payoffs import volley_outlook
from solvers.strategic.dominance import dominations
from solvers.strategic.normal_form import StrategicForm, TableOutlook
from solvers.strategic.three_players import Cube
from solvers.strategic.vertex_enumeration import MOST_VERTICES, extreme_equilibria, most_vertices

MOST_PURE = 500  # that are listed for three or more players
ATTEMPTS = 30  # at a mixed equilibrium, for a list that is not known to be whole
ALIKE = Q(1, 10**9)  # two rounded equilibria that are this close are one


class Equilibrium(NamedTuple):
    strategies: Mapping[int, Mapping[str, Q]]  # by seat
    values: Payoffs  # of those seats
    exact: bool
    solution: Callable[[], Solution]
    component: int = 0  # the same for those that are joined by other equilibria


class Listing(NamedTuple):
    equilibria: Sequence[Equilibrium]
    complete: bool


def equilibria(stage: Stage, most: int = MOST_VERTICES, attempts: int = ATTEMPTS) -> Listing:
    layer = stage.layers[0]
    if isinstance(layer, Volley) and (layer.size > 3 or len(StrategicForm(stage).repeats) > 1):
        return of_a_volley(stage, layer, attempts if layer.size < 6 else attempts // 10)
    if layer.again and not isinstance(layer, Volley):
        raise Illegal("equilibria are not listed for a layer that can repeat; try 'get strategy'")
    table = StrategicForm(stage)
    choosers = [at for at, size in enumerate(table.sizes) if size > 1]
    if len(choosers) <= 2:
        profiles = list(of_two(table, choosers, most))
        found = [
            listed(table, profile, True)._replace(component=c)
            for profile, c in zip(profiles, components(profiles, choosers))
        ]
        return Listing(ranked(found), stage.exact)
    if [table.sizes[at] for at in choosers] == [2, 2, 2]:
        pairs, complete = of_three(table, choosers)
    else:
        pure = [(profile, True) for profile in islice(table.pure_equilibria(), MOST_PURE)]
        mixed = mixed_equilibria(partial(TableOutlook, table), stage.exact, attempts)
        pairs, complete = distinct([*pure, *((each.plan, each.exact) for each in mixed)]), False
    found = [listed(table, *pair)._replace(component=at) for at, pair in enumerate(pairs)]
    return Listing(ranked(found), complete and stage.exact)


def listed(table: StrategicForm, profile: Profile, exact: bool) -> Equilibrium:
    strategies = {
        side.seat: {table.name(at, int(strategy)): chance for strategy, chance in mix.items()}
        for at, (side, mix) in enumerate(zip(table.sides, profile))
    }
    return Equilibrium(
        strategies, table.values(profile), exact, partial(solution, table, profile, exact)
    )


def solution(table: StrategicForm, profile: Profile, exact: bool) -> Solution:
    if not isinstance(layer := table.layer, Volley):
        return table.solution(profile, exact)
    plan = [
        {moves[int(at)]: p for at, p in mix.items()} for moves, mix in zip(layer.moves, profile)
    ]
    return volley.by_seat(layer, Solution(plan, table.values(profile), exact))


def among(table: StrategicForm, choosers: Sequence[int], picks: Iterable[int]) -> tuple[int, ...]:
    """The cell in which the choosers pick these strategies; the others have only one."""
    picked = dict(zip(choosers, picks))
    return tuple(picked.get(at, 0) for at in range(len(table.sizes)))


def of_two(table: StrategicForm, choosers: Sequence[int], most: int) -> Iterator[Profile]:
    if len(choosers) < 2:
        yield from table.pure_equilibria()
        return
    grids = [
        [
            [
                table.payoffs[among(table, choosers, (r, c))][at]
                for c in range(table.sizes[choosers[1]])
            ]
            for r in range(table.sizes[choosers[0]])
        ]
        for at in choosers
    ]
    rows, columns = undominated(*grids)
    if most_vertices(len(rows), len(columns)) > most:
        raise TooLarge(
            f"with {len(rows):,} by {len(columns):,} undominated strategies the list would take "
            "too long, as the limit is about 15 by 15; 'solve' still finds one equilibrium"
        )
    reduced = ([[grid[r][c] for c in columns] for r in rows] for grid in grids)
    for mixes in extreme_equilibria(next(reduced), next(reduced), most):
        picked: dict[int, Mix] = {
            at: {kept[int(s)]: p for s, p in mix.items()}
            for at, kept, mix in zip(choosers, (rows, columns), mixes)
        }
        yield [picked.get(at, {0: ONE}) for at in range(len(table.sizes))]


def undominated(
    first: Sequence[Sequence[Q]], second: Sequence[Sequence[Q]]
) -> tuple[list[int], list[int]]:
    kept = [list(range(len(first))), list(range(len(first[0])))]
    for side, move, _ in dominations(first, second):
        kept[side].remove(move)
    return kept[0], kept[1]


def components(profiles: Sequence[Profile], choosers: Sequence[int]) -> list[int]:
    """Two extreme equilibria hang together if one player's mix is the same in both."""
    groups, holder = list(range(len(profiles))), dict[object, int]()
    for at, profile in enumerate(profiles):
        for side in range(len(profile)) if len(choosers) < 2 else choosers:
            first = holder.setdefault((side, *profile[side].items()), at) if choosers[1:] else 0
            old, new = groups[at], groups[first]
            groups = groups if old == new else [new if group == old else group for group in groups]
    return groups


def of_three(
    table: StrategicForm, choosers: Sequence[int]
) -> tuple[list[tuple[Profile, bool]], bool]:
    cells = {
        picks: table.payoffs[among(table, choosers, picks)] for picks in product((0, 1), repeat=3)
    }
    cube = Cube({picks: [payoffs[at] for at in choosers] for picks, payoffs in cells.items()})
    pairs: list[tuple[Profile, bool]] = []
    for point in cube.equilibria():
        picked: dict[int, Mix] = {
            at: {s: p for s, p in ((0, x), (1, 1 - x)) if p} for at, x in zip(choosers, point)
        }
        pairs.append(
            (
                [picked.get(at, {0: ONE}) for at in range(len(table.sizes))],
                point not in cube.irrational,
            )
        )
    return pairs, cube.complete


def of_a_volley(stage: Stage, layer: Volley, attempts: int) -> Listing:
    pure = islice(volley.pure_equilibria(layer, stage.values, stage.exact), MOST_PURE)
    outlook = partial(volley_outlook, layer, stage.values)
    mixed = (
        volley.by_seat(layer, each) for each in mixed_equilibria(outlook, stage.exact, attempts)
    )
    solutions = {id(each.plan): each for each in (*pure, *mixed)}
    found = []
    for at, (plan, exact) in enumerate(
        distinct([(each.plan, each.exact) for each in solutions.values()])
    ):
        solved = solutions[id(plan)]
        strategies = {
            seat: {str(move): p for move, p in mix.items()} for seat, mix in zip(layer.actors, plan)
        }
        values = tuple(solved.values[seat] for seat in layer.actors)
        found.append(
            Equilibrium(strategies, values, exact, partial(solutions.__getitem__, id(plan)), at)
        )
    return Listing(ranked(found), False)


def distinct(pairs: Sequence[tuple[Profile, bool]]) -> list[tuple[Profile, bool]]:
    """One for each choice of the moves in use: more would often be points along one line."""
    firsts: dict[object, tuple[Profile, bool]] = {}
    for profile, exact in pairs:
        firsts.setdefault(
            tuple(frozenset(s for s, p in mix.items() if p > ALIKE) for mix in profile),
            (profile, exact),
        )
    return list(firsts.values())


def ranked(found: Sequence[Equilibrium]) -> list[Equilibrium]:
    def merit(each: Equilibrium) -> tuple[object, ...]:
        moves = prod(map(len, each.strategies.values()))
        return -sum(each.values), -min(each.values, default=0), *(-v for v in each.values), moves

    by_merit = sorted(found, key=merit)
    numbers = {old: new for new, old in enumerate(dict.fromkeys(e.component for e in by_merit), 1)}
    renumbered = (each._replace(component=numbers[each.component]) for each in by_merit)
    return sorted(renumbered, key=lambda each: each.component)


def pure_profiles(stage: Stage) -> Iterator[tuple[Option, ...]]:
    if isinstance(layer := stage.layers[0], Volley):
        plans = (each.plan for each in volley.pure_equilibria(layer, stage.values, stage.exact))
    else:
        table = StrategicForm(stage)
        plans = (table.solution(profile).plan for profile in table.pure_equilibria())
    return (tuple(move for (move,) in plan) for plan in plans)
