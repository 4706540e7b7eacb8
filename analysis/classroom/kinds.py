"""The equilibria that an exercise asks for: pure, symmetric, credible or stable ones.

A narrower question reaches larger games. Pure ones need no corners to be listed, and subgame
perfect ones need no table of the whole game.
"""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial
from itertools import product
from typing import TypeVar

from flint import fmpq_mat

from algebra.ratios import from_flint, to_flint
from model.errors import Illegal
from model.layer import Layer, Simultaneous
from model.limits import TIED_REPLIES
from model.mixes import supports
from model.numbers import ONE, ZERO, Q
from proofs.credibility import NASH, PERFECT_BAYESIAN, dot
from proofs.subgames import subgames
from solve import equilibria
from solvers.equilibria import Enumeration, Equilibrium, numbered
from solvers.extensive.enumeration import perfect_ones, pure_ones
from solvers.solution import Stage
from solvers.strategic.normal_form import StrategicForm

T = TypeVar("T")
PURE, SYMMETRIC, STABLE = "pure", "symmetric", "stable"
PERFECT, BAYESIAN = "subgame-perfect", "perfect-bayesian"
KINDS = {
    PURE: "without mixing",
    SYMMETRIC: "in which all play alike",
    PERFECT: "credible in every subgame",
    BAYESIAN: "credible under some beliefs",
    STABLE: "evolutionarily stable",
}


def equilibria_of_kinds(stage: Stage[Layer], kinds: Set[str]) -> Enumeration:
    tests: list[Callable[[Equilibrium], bool]] = []
    if kinds & {SYMMETRIC, STABLE}:
        check_symmetric(table := StrategicForm(stage))
        tests.append(partial(is_symmetric, table))
        tests += [partial(is_stable, table)] * (STABLE in kinds)
    if kinds & {PERFECT, BAYESIAN} and not isinstance(stage.layer, Simultaneous):
        is_wanted = PERFECT_BAYESIAN.__eq__ if BAYESIAN in kinds else NASH.__ne__
        tests.append(lambda each: is_wanted(each.refinement))
    if kinds & {PERFECT, BAYESIAN} and len(subgames(stage.layer)) > 1:
        found, complete = perfect_ones(stage, PURE in kinds)
    elif PURE in kinds:
        found, complete = pure_ones(stage)
    else:
        found, complete = equilibria(stage)
        # A stable one lies apart from all others. Any other kind may lie inside a connected set.
        complete &= STABLE in kinds or len({each.component for each in found}) == len(found)
    kept = [each for each in found if all(test(each) for test in tests)]
    return Enumeration(numbered([x._replace(component=at) for at, x in enumerate(kept)]), complete)


def check_symmetric(table: StrategicForm) -> None:
    """Swapping the first player's strategy with another's must just swap their payoffs."""

    def swapped(figures: Sequence[T], other: int) -> tuple[T, ...]:
        return tuple(figures[{0: other, other: 0}.get(at, at)] for at in range(len(figures)))

    swaps = product(table.payoffs.items(), range(1, len(table.sides)))
    is_square = len(table.sides) > 1 and len({*table.sizes}) == 1
    if not is_square or any(
        (*table.payoffs[swapped(cell, other)],) != swapped(pays, other)
        for (cell, pays), other in swaps
    ):
        raise Illegal("this game is not symmetric, as the players' roles differ; drop that word")


def mixes_in(table: StrategicForm, each: Equilibrium) -> list[list[Q]]:
    """By side, the chance of each of its strategies."""
    return [
        [each.strategies[side.seat].get(table.name(at, x), ZERO) for x in range(table.sizes[at])]
        for at, side in enumerate(table.sides)
    ]


def is_symmetric(table: StrategicForm, each: Equilibrium) -> bool:
    first, *others = mixes_in(table, each)
    slack = 0 if each.exact else Q(1, 10**20)
    return all(abs(a - b) <= slack for other in others for a, b in zip(first, other))


def is_stable(table: StrategicForm, each: Equilibrium) -> bool:
    """Whether the mix x does better against any other best reply y than y does against itself.

    That is, y = x must be the only peak of (y - x)·A(y - x) among the best replies. Any other peak
    would be the one flat point among the mixes of some of them, so we try every such set.
    """
    if len(table.sides) != 2:
        raise Illegal("evolutionary stability is for two players; try 'symmetric'")
    x, moves = mixes_in(table, each)[0], range(table.sizes[0])
    pays = [[table.payoffs[row, column][0] for column in moves] for row in moves]
    against_x = [dot(row, x) for row in pays]
    replies = [move for move in moves if against_x[move] == max(against_x)]
    TIED_REPLIES.check("evolutionary stability", len(replies))
    both_ways = [[pays[a][b] + pays[b][a] for b in moves] for a in moves]
    for y in flat_points(both_ways, x, replies):
        apart = [a - b for a, b in zip(y, x)]
        if any(apart) and dot(apart, [dot(row, apart) for row in pays]) >= 0:
            return False
    return True


def flat_points(
    both_ways: Sequence[Sequence[Q]], x: Sequence[Q], among: Sequence[int]
) -> Iterator[list[Q]]:
    """For each set of moves, the mix of them at which that function has no slope."""
    for support in supports(among):
        rows = [[*(both_ways[a][b] for b in support), ONE] for a in support]
        rows.append([*[ONE] * len(support), ZERO])
        right = [*(dot(both_ways[a], x) for a in support), ONE]
        if (matrix := fmpq_mat([[*map(to_flint, row)] for row in rows])).det():
            *chances, _ = map(
                from_flint, matrix.solve(fmpq_mat([[to_flint(y)] for y in right])).entries()
            )
            if min(chances) >= 0:
                yield [dict(zip(support, chances)).get(move, ZERO) for move in range(len(x))]
