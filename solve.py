"""Solve a game: walk its layers last to first, each given the values of those after it."""

from collections.abc import Sequence
from typing import Any

from mia import Claiming
from model.errors import Unsolved
from model.game import Game
from model.layer import Guess, Key, Payoffs, Plan, Values
from model.numbers import decimal, nearest
from model.progress import track
from model.strategy import Strategy, round_mix
from solvers.greedy import solve_greedily
from solvers.guess import solve_guess
from solvers.solution import MOST_DIGITS, ROUNDED_PLACES, WORKING_PLACES, Solution
from verify import verify

TOO_LONG = 10**MOST_DIGITS


def solve(game: Game) -> Strategy:
    """An equilibrium in every layer: exact, unless that takes too many digits."""
    start = game.layer(game.start)
    if isinstance(start, Claiming) and start.round.rules.standard:
        return solve_greedily(game, start.round)
    return walk(game)


def walk(game: Game) -> Strategy:
    plans: dict[Key, Plan] = {}
    values: dict[Key, Payoffs] = {}
    contested, exact = [], True
    for stage in track(game.stages(), "Solving", game.count, weigh=len):
        for key, solution in zip(stage, solve_stage(game, stage, values, exact)):
            exact = exact and solution.exact and is_short(solution.plan)
            plans[key], values[key] = solution.plan, solution.values
            if not exact:
                values[key] = tuple(nearest(value, 10**WORKING_PLACES) for value in values[key])
            if solution.contested:
                contested.append(key)
    if exact:
        return Strategy(game, plans, values, contested=contested)
    return rounded(Strategy(game, plans, contested=contested))


def solve_stage(game: Game, stage: Sequence[Key], values: Values, exact: bool) -> list[Solution]:
    """Hand the stage to the solver for its kind. The rarer ones are imported only if needed."""
    layer: Any = game.layer(stage[0])
    if isinstance(layer, Guess):
        return [solve_guess(layer, values)]
    if isinstance(layer, Claiming):
        from solvers.claims import solve_claims
        from solvers.cycles import solve_cycle

        if not layer.repeats:
            return [solve_claims(layer, values)]
        layers: list[Any] = list(map(game.layer, stage))
        return solve_cycle(layers, values, game.endless, exact)

    from games.standoff import Volley
    from solvers.matrix import solve_table
    from solvers.volley import solve_volley

    return [
        solve_volley(layer, values, exact)
        if isinstance(layer, Volley)
        else solve_table(layer, values)
    ]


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
