"""What a designer asks beside the value: how long a game lasts, and which moves matter."""

from collections import defaultdict
from typing import NamedTuple

from analysis.course import visits
from analysis.replies import weigh_all
from model.layer import Decision, Simultaneous
from model.limits import Need
from model.numbers import ZERO, Q
from model.strategy import Strategy
from verify import TOLERANCE, values_of

ANYONE = "anyone"  # where players change seats
PlayerMove = tuple[str, str]


class Use(NamedTuple):
    """How one player uses one move, summed over the decisions that play reaches."""

    offered: Q = ZERO  # times per game
    used: Q = ZERO
    cost: Q | None = None  # the least that it loses beside the best move; None if never offered

    @property
    def is_never_worth_it(self) -> bool:
        return self.cost is not None and self.cost > TOLERANCE


class Balance(NamedTuple):
    length: Q | None  # turns per game, with a simultaneous move as one; None if it may never end
    uses: dict[PlayerMove, Use]


def balance(strategy: Strategy) -> Balance:
    game, length = strategy.game, ZERO
    game.afford("counting the moves", Need.OPTIONS)
    uses: dict[PlayerMove, Use] = defaultdict(Use)
    if (expected := visits(strategy)) is None:
        return Balance(None, {})
    for place, times in expected.items():
        layer, plan = game.layer(place.layer), strategy.plan(place)
        choices = weigh_all(strategy, values_of(strategy), place.layer, place)
        for slot, (weight, payoffs, own) in enumerate(choices):
            at, arises = Decision(place.layer, slot), times * weight * own
            who = ANYONE if game.seats_move else game.decider(at)
            best = max(payoffs.values(), default=ZERO)
            length += arises / (layer.size if isinstance(layer, Simultaneous) else 1)
            for option in layer.options(slot):
                offered, used, cost = uses[name := (who, game.name(option))]
                if arises:
                    loss, chance = best - payoffs[option], plan[slot].get(option, ZERO)
                    loss = loss if loss > (strategy.within or 0) else ZERO  # or it may be noise
                    least = loss if cost is None else min(cost, loss)
                    uses[name] = Use(offered + arises, used + arises * chance, least)
    return Balance(length, dict(uses))
