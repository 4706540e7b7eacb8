"""The combinations of moves in a simultaneous layer: its pure equilibria and its pacts."""

from itertools import islice, product
from math import prod
from typing import NamedTuple

from games.standoff.volley import Volley
from model.layer import Option, Outcome
from model.numbers import ONE, ZERO, Q, total
from model.strategy import Strategy
from model.value_table import worth_to
from proofs import evaluator
from solvers.standoff.at_once import pure_equilibria
from verify import TOLERANCE, values_of

MOST_LISTED = 300  # combinations; of more, only the equilibria are listed
MOST_EQUILIBRIA = 50  # that are listed; equal rates can make thousands


class Combination(NamedTuple):
    """One move for each player, repeated until somebody is hit. The dicts are by player."""

    targets: dict[str, Option]
    destroyed: dict[str, Q]  # the chance to be out with nothing after one round
    wins: dict[str, Q]
    tempted: dict[str, Q]  # who gains by another move, and how much
    pact: list[str]  # those who deviate from the strategy, if two or more do and all gain
    played: bool  # whether the strategy plays just this


def combinations(strategy: Strategy, layer: Volley) -> tuple[list[Combination], int]:
    """The combinations worth listing, and how many there are in all."""
    game, values, plan = strategy.game, values_of(strategy), strategy.plans[layer.key]
    seats = {game.players[seat]: seat for seat in layer.actors}
    noise = TOLERANCE if strategy.rounded else ZERO

    def is_out(seat: int, outcome: Outcome) -> bool:
        return not (
            outcome.payoffs[seat] if outcome.over else game.layer(outcome.layer).slots(seat)
        )

    def combination(profile: tuple[Option, ...]) -> Combination:
        pure, wins, tempted, destroyed = [{move: ONE} for move in profile], {}, {}, {}
        for name, seat in seats.items():
            wins[name], best = evaluator(layer, pure, seat, worth_to(seat, values)).appraise()
            if best - wins[name] > noise:
                tempted[name] = best - wins[name]
            destroyed[name] = total(p for to, p in layer.flow(pure).items() if is_out(seat, to))
        group = [name for name, mine, usual in zip(seats, pure, plan) if mine != usual]
        gains = (wins[name] - values[layer.key][seats[name]] for name in group)
        pact = group if group[1:] and min(gains) > noise else []
        return Combination(dict(zip(seats, profile)), destroyed, wins, tempted, pact, not group)

    count = prod(map(len, layer.moves))
    if count <= MOST_LISTED:
        return list(map(combination, product(*layer.moves))), count
    found = islice(pure_equilibria(layer, values, exact=not strategy.rounded), MOST_EQUILIBRIA)
    return [combination(tuple(move for (move,) in each.plan)) for each in found], count
