"""Solve a game: walk its layers last to first, each given the values of those after it."""

from collections.abc import Mapping, Sequence
from typing import cast

from mia import Claiming
from model.errors import Unsolved
from model.game import Game
from model.layer import Guess, Key, Payoffs, Plan, Simultaneous, Values
from model.numbers import Q, decimal, nearest
from model.progress import track
from model.strategy import Strategy, round_mix
from solvers.greedy import solve_greedily
from solvers.guess import solve_guess
from solvers.solution import MOST_DIGITS, ROUNDED_PLACES, WORKING_PLACES, Solution
from verify import verify

TOO_LONG = Q(10**MOST_DIGITS).numerator


def solve(game: Game) -> Strategy:
    """An equilibrium in every layer: exact, unless that takes too many digits."""
    start = game.layer(game.start)
    if isinstance(start, Claiming) and start.round.rules.standard:
        return solve_greedily(game, start.round)
    return walk(game)


def walk(game: Game) -> Strategy:
    solved: dict[Key, Solution] = {}
    values: dict[Key, Payoffs] = {}
    exact = True
    for stage in track(game.stages(), "Solving", game.count, weigh=len):
        found = dict(zip(stage, solve_stage(game, stage, values, solved, exact)))
        solved |= found
        if exact and not all(each.exact and is_short(each.plan) for each in found.values()):
            # From here on no long number may reach a solver, as a value or as a like layer's λ.
            exact, found = False, {key: each._replace(level=None) for key, each in solved.items()}
            solved |= found
        for key, each in found.items():
            values[key] = each.values if exact else tuple(map(shortened, each.values))
    plans = {key: solution.plan for key, solution in solved.items()}
    contested = [key for key, solution in solved.items() if solution.contested]
    strategy = Strategy(game, plans, values, contested=contested)
    return strategy if exact else rounded(strategy)


def solve_stage(
    game: Game, stage: Sequence[Key], values: Values, solved: Mapping[Key, Solution], exact: bool
) -> list[Solution]:
    """Hand a stage to the solver for its kind. The rarer ones are imported only if needed."""
    layer = game.layer(stage[0])
    if isinstance(layer, Guess):
        return [solve_guess(layer, values)]
    if isinstance(layer, Claiming):
        from solvers.claims import solve_claims
        from solvers.cycles import solve_cycle

        if not layer.repeats:
            return [solve_claims(layer, values, solved.get(layer.like))]
        layers = cast(list[Claiming], list(map(game.layer, stage)))
        return solve_cycle(layers, values, solved, game.endless, exact)

    from games.standoff import Volley
    from solvers.matrix import solve_table
    from solvers.volley import solve_volley

    if isinstance(layer, Volley):
        return [solve_volley(layer, values, exact)]
    assert isinstance(layer, Simultaneous)
    return [solve_table(layer, values)]


def shortened(value: Q) -> Q:
    return nearest(value, 10**WORKING_PLACES)


def is_short(plan: Plan) -> bool:
    return all(chance.denominator < TOO_LONG for mix in plan for chance in mix.values())


def rounded(strategy: Strategy) -> Strategy:
    """The strategy in short decimals, once the verifier agrees that it is all but perfect."""
    game, parts = strategy.game, 10**ROUNDED_PLACES
    plans = {
        key: [round_mix(mix, parts) if len(mix) > 1 else mix for mix in plan]
        for key, plan in strategy.plans.items()
    }
    report = verify(game, Strategy(game, plans))
    if report.verdict == "exploitable":
        raise Unsolved(
            f"the exact answer is too long, and rounding it gives away {decimal(report.gap)}; "
            "use smaller or simpler numbers in the game"
        )
    return Strategy(
        game, plans, report.values, rounded=report.gap > 0, contested=strategy.contested
    )
