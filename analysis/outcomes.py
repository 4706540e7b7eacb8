"""The combinations of targets in a round of the standoff: its equilibria and its pacts."""

from itertools import islice, product
from math import prod
from typing import NamedTuple

from games.standoff import Volley
from model.layer import Option
from model.numbers import ONE, Q
from model.strategy import Strategy
from solvers.arena import Arena, kept_up
from solvers.volley import pure_equilibria
from verify import TOLERANCE, values_of

MOST_LISTED = 300  # combinations; of more, only the equilibria are listed
MOST_EQUILIBRIA = 50


class Combination(NamedTuple):
    """Everything is by player, for the targets kept up until something changes."""

    targets: dict[str, Option]
    destroyed: dict[str, Q]  # in one round
    wins: dict[str, Q]
    tempted: dict[str, Q]  # who gains by another target, and how much
    pact: list[str]  # those who leave the strategy here, if they are several and all do better
    played: bool  # whether nobody leaves it


def combinations(strategy: Strategy, layer: Volley) -> tuple[list[Combination], int]:
    """The combinations worth listing, and how many there are in all."""
    values, plan = values_of(strategy), strategy.plans[layer.key]
    arena, noise = Arena(layer, values, Q), TOLERANCE * strategy.rounded
    names = [strategy.game.players[seat] for seat in layer.actors]
    usual = {name: values[layer.key][seat] for name, seat in zip(names, layer.actors)}

    def combination(profile: tuple[Option, ...]) -> Combination:
        wins, tempted = {}, {}
        prospects = arena.prospects([{move: ONE} for move in profile])
        for name, move, options in zip(names, profile, prospects):
            wins[name] = Q(kept_up(*options[move]))
            if (gain := max(kept_up(*each) for each in options.values()) - wins[name]) > noise:
                tempted[name] = gain
        group = [name for name, move, mix in zip(names, profile, plan) if mix != {move: 1}]
        is_pact = len(group) > 1 and all(wins[name] > usual[name] + noise for name in group)
        destroyed = {name: layer.danger(profile, seat) for name, seat in zip(names, layer.actors)}
        targets = dict(zip(names, profile))
        return Combination(targets, destroyed, wins, tempted, group * is_pact, not group)

    count = prod(map(len, layer.moves))
    if count <= MOST_LISTED:
        return list(map(combination, product(*layer.moves))), count
    found = islice(pure_equilibria(layer, values, not strategy.rounded), MOST_EQUILIBRIA)
    return [combination(tuple(move for (move,) in each.plan)) for each in found], count
