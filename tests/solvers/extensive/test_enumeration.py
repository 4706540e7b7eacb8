"""A tree's list of equilibria: each once, the credible ones first, and none of those missing."""

from itertools import count, product
from random import Random

import pytest

from model.numbers import ONE, Q
from model.strategy import Strategy
from solve import equilibria_of
from tests.support import from_text
from verify import credibility, verify


def listed(game):
    return equilibria_of(game, game.start, None)


def outside_option(out, cells):
    """The first player stays out, or both pick one of two moves at the same time."""
    ends = [f't "" {at} "" {{ {a} {b} }}' for at, (a, b) in enumerate([out, *cells], 1)]
    return from_text(
        "tree",
        f'EFG 2 R "" {{ "A" "B" }} p "" 1 1 "" {{ "out" "in" }} 0 {ends[0]} '
        f'p "" 1 2 "" {{ "x" "y" }} 0 p "" 2 1 "" {{ "x" "y" }} 0 {ends[1]} {ends[2]} '
        f'p "" 2 1 0 {ends[3]} {ends[4]}',
    )


def perfect_plans(found):
    plans = (each.solution().plan for each in found.equilibria if each.refinement != "nash")
    return [tuple(next(iter(mix.items())) for mix in plan) for plan in plans]


def test_the_only_subgame_perfect_equilibrium_may_lie_inside_a_set():
    found = listed(outside_option((3, 1), [(2, 0), (0, 2), (0, 2), (2, 0)]))
    assert perfect_plans(found) == [(("out", 1), ("x", Q(1, 2)), ("x", Q(1, 2)))]
    assert [(each.is_corner, each.component) for each in found.equilibria] == [
        (False, 1),
        (True, 1),
        (True, 1),
    ]
    assert found.complete and found.equilibria[0].with_all_perfect


def test_each_equilibrium_of_a_subgame_gives_one_of_the_game():
    found = listed(outside_option((0, 2), [(-6, -6), (-1, 1), (1, -1), (-3, -3)]))
    assert sorted(perfect_plans(found)) == [
        (("in", 1), ("y", 1), ("x", 1)),
        (("out", 1), ("x", Q(2, 9)), ("x", Q(2, 9))),
        (("out", 1), ("x", 1), ("y", 1)),
    ]


def random_tree(random):
    """Turns and simultaneous moves, with payoffs that often tie."""
    numbers = count(1)

    def grown(depth):
        if not depth or random.random() < 0.3:
            return f't "" {next(numbers)} "" {{ {random.randint(0, 3)} {random.randint(0, 3)} }}'
        turn = f'p "" {(who := random.randint(1, 2))} {next(numbers)} "" {{ "x" "y" }} 0'
        if random.random() < 0.6:
            return f"{turn} {grown(depth - 1)} {grown(depth - 1)}"
        blind = f'p "" {3 - who} {next(numbers)} "" {{ "x" "y" }} 0'
        return f"{turn} {blind} {grown(depth - 1)} {grown(0)} {blind} {grown(0)} {grown(0)}"

    root = f'p "" 1 {next(numbers)} "" {{ "x" "y" }} 0 {grown(2)} {grown(1)}'
    return from_text("tree", f'EFG 2 R "" {{ "A" "B" }} {root}')


def refinement_of(game, plan):
    strategy = Strategy(game, {game.start: plan})
    return credibility(strategy, verify(game, strategy)).refinement


@pytest.mark.parametrize("seed", range(40))
def test_random_trees_against_every_pure_plan(seed):
    game = random_tree(Random(seed))
    found = listed(game).equilibria
    plans = [list(each.solution().plan) for each in found]
    assert [each.refinement for each in found] == [refinement_of(game, plan) for plan in plans]
    assert all(plan not in plans[:at] for at, plan in enumerate(plans))
    assert sorted(found, key=lambda each: each.refinement == "nash") == found
    assert {each.component for each in found} == {e.component for e in found if e.is_corner}
    for picks in product("xy", repeat=game.layer(game.start).size):
        plan = [{pick: ONE} for pick in picks]
        assert plan in plans or refinement_of(game, plan) in ("none", "nash")
