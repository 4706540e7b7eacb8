"""A layer's equilibria: all of them where that can be proved, and otherwise those that we find.

| players with a choice | method | complete |
| one | their best moves | yes |
| two | `vertex_enumeration`, after dominated moves are removed | yes |
| three, with two moves each | `three_players` | unless there are ties |
| more | all pure ones, and `solvers.numerical` for mixed ones | no |
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice, product

from model.layer import Layer, Mix
from model.limits import VERTICES
from model.numbers import ONE, Q
from solvers.equilibria import ATTEMPTS, MOST_PURE, Enumeration, Equilibrium, distinct, ranked
from solvers.numerical.expected_payoffs import Profile
from solvers.numerical.search import mixed_equilibria
from solvers.solution import Stage
from solvers.strategic.dominance import dominations
from solvers.strategic.normal_form import StrategicForm, TablePayoffs
from solvers.strategic.three_players import Cube
from solvers.strategic.vertex_enumeration import extreme_equilibria, most_vertices


def equilibria(stage: Stage[Layer]) -> Enumeration:
    return of_table(StrategicForm(stage))


def of_table(
    table: StrategicForm, most: int = VERTICES.most, attempts: int = ATTEMPTS
) -> Enumeration:
    """`most` limits the vertices for two players, and `attempts` the search for more."""
    choosers = [at for at, size in enumerate(table.sizes) if size > 1]  # the others have no say
    if len(choosers) < 2:  # the best moves, and every mix of them joins them up
        found, complete = [listed(table, each) for each in table.pure_equilibria()], True
    elif len(choosers) == 2:
        profiles, complete = list(of_two(table, choosers, most)), True
        pairs = zip(profiles, components(profiles, choosers))
        found = [listed(table, each)._replace(component=component) for each, component in pairs]
    elif [table.sizes[at] for at in choosers] == [2, 2, 2]:
        found, complete = of_three(table, choosers)
    else:
        pure = [listed(table, each) for each in islice(table.pure_equilibria(), MOST_PURE)]
        mixed = mixed_equilibria(
            partial(TablePayoffs, table), table.stage.exact, attempts, attempts > 0
        )
        found, complete = distinct([*pure, *(listed(table, m.plan, m.exact) for m in mixed)]), False
    return Enumeration(ranked(found), complete and table.stage.exact)


def listed(table: StrategicForm, profile: Profile, exact: bool = True) -> Equilibrium:
    strategies = {
        side.seat: {table.name(at, int(strategy)): chance for strategy, chance in mix.items()}
        for at, (side, mix) in enumerate(zip(table.sides, profile))
    }
    solution = cache(partial(table.solution, profile, exact))
    return Equilibrium(strategies, table.values(profile), exact, solution)


def payoffs_of(table: StrategicForm, choosers: Sequence[int], picks: Iterable[int]) -> list[Q]:
    """What the choosers get if they pick these strategies."""
    picked = dict(zip(choosers, picks))
    payoffs = table.payoffs[tuple(picked.get(at, 0) for at in range(len(table.sizes)))]
    return [payoffs[at] for at in choosers]


def for_all_sides(table: StrategicForm, mixes: Mapping[int, Mix]) -> Profile:
    return [mixes.get(at, {0: ONE}) for at in range(len(table.sizes))]


def of_two(table: StrategicForm, choosers: Sequence[int], most: int) -> Iterator[Profile]:
    rows, columns = kept = [list(range(table.sizes[at])) for at in choosers]

    def grids() -> list[list[list[Q]]]:
        cells = [[payoffs_of(table, choosers, (r, c)) for c in columns] for r in rows]
        return [[[cell[side] for cell in row] for row in cells] for side in (0, 1)]

    for side, move, _ in list(dominations(*grids())):
        kept[side].remove(move)
    if most_vertices(len(rows), len(columns)) > most:
        raise VERTICES.refusal("listing equilibria", most_vertices(len(rows), len(columns)))
    first, second = grids()
    for mixes in extreme_equilibria(first, second, most):
        sides = zip(choosers, kept, mixes)
        yield for_all_sides(table, {at: {k[int(s)]: mix[s] for s in mix} for at, k, mix in sides})


def components(profiles: Sequence[Profile], choosers: Sequence[int]) -> list[int]:
    """Two extreme equilibria are connected if one player's mix is the same in both."""
    groups, first_with = list(range(len(profiles))), dict[object, int]()
    for at, profile in enumerate(profiles):
        for side in choosers:
            old, new = groups[at], groups[first_with.setdefault((side, *profile[side].items()), at)]
            groups = groups if old == new else [new if group == old else group for group in groups]
    return groups


def of_three(table: StrategicForm, choosers: Sequence[int]) -> tuple[list[Equilibrium], bool]:
    cube = Cube({cell: payoffs_of(table, choosers, cell) for cell in product((0, 1), repeat=3)})
    found = []
    for number, point in enumerate(cube.equilibria()):
        mixes: dict[int, Mix] = {
            at: {s: p for s, p in ((0, x), (1, 1 - x)) if p} for at, x in zip(choosers, point)
        }
        each = listed(table, for_all_sides(table, mixes), exact=point not in cube.irrational)
        found.append(each._replace(component=number))
    return found, cube.complete
