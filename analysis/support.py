"""The beliefs under which a move is best, at a decision that play never reaches.

Bayes' rule says nothing there, so any belief may be held. Say a duel pays 1 more than peace against
the weak and 1 less against the strong. Then "weak" may have any chance from 1/2 to 1.
"""

from typing import NamedTuple

from algebra.mixtures import best_mixture
from analysis.beliefs import described, reach, summed
from analysis.course import at_random
from analysis.replies import Reply
from model.layer import Decision, Option, Place
from model.numbers import Q, total
from model.strategy import Strategy
from model.tree import information_sets
from model.value_table import for_lineup
from proofs.credibility import Situation, dot, inspections
from verify import TOLERANCE, values_of

MOST_RANGES = 30  # each takes two linear programs


class Supposition(NamedTuple):
    """Only what is hidden is supposed. From the decision on, play follows the strategy."""

    belief: dict[str, Q]  # empty if nothing is hidden
    payoffs: dict[Option, Q]  # under that belief
    supports: bool  # whether the moves in use are best under it; if not, no belief would do
    ranges: dict[str, tuple[Q, Q]]  # the least and the most chance that each possibility may have


def supposition(strategy: Strategy, decision: Decision, place: Place) -> Supposition | None:
    """A belief under which the moves in use are best, if any. None if chance never leads here.

    The belief that random play by the others would give is preferred, and is the last resort.
    """
    game, layer = strategy.game, strategy.game.layer(decision.layer)
    plan, seat = strategy.plan(place), layer.seat(decision.slot)
    nodes, mix = information_sets(layer)[decision.slot], plan[decision.slot]
    random = at_random(layer, plan, lambda other: other != seat)
    if not any(natural := [reach(layer, node, seat, random) for node in nodes]):
        return None
    situation, noise = situation_at(strategy, decision, place), TOLERANCE * strategy.rounded
    names, ranges = described(game, decision, place, nodes), {}
    margins = [[x + noise for x in row] for row in situation.margins(mix).values()]

    def supports(weights: list[Q]) -> bool:
        return any(weights) and all(dot(row, weights) >= 0 for row in margins)

    if any(situation.reach):  # within its subgame, Bayes' rule applies after all
        weights = situation.reach
    elif supporting := situation.support(mix, noise):
        corners = []
        for name in dict.fromkeys(names) if 1 < len(set(names)) <= MOST_RANGES else ():
            share = [Q(each == name) for each in names]
            ends = [best_mixture([sign * x for x in share], margins) for sign in (-1, 1)]
            ranges[name] = dot(share, ends[0]), dot(share, ends[1])
            corners += ends
        weights = next(filter(supports, [natural, [*map(total, zip(*corners))], supporting]))
    else:
        weights = natural
    payoffs = {
        option: dot(weights, [node[option] for node in situation.payoffs]) / total(weights)
        for option in layer.options(decision.slot)
    }
    belief = {name: chance for name, chance in summed(names, weights).items() if chance}
    return Supposition(belief, payoffs, supports(weights), ranges)


def situation_at(strategy: Strategy, decision: Decision, place: Place) -> Situation:
    """The decider goes on with the strategy, and the others with the play that it faces."""
    layer, others = strategy.game.layer(decision.layer), strategy.opposed
    seat, plans = layer.seat(decision.slot), (others.plan(place), strategy.plan(place))
    plan = [plans[layer.seat(slot) == seat][slot] for slot in range(layer.size)]
    later = strategy.bests if isinstance(strategy, Reply) else values_of(strategy)
    found = inspections(layer, plan, for_lineup(later, others.lineup(place.seating)))
    return next(
        inspection.situation(subgame.slots.index(decision.slot))
        for subgame, inspection in found
        if decision.slot in subgame.slots
    )
