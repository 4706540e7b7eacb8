"""What each option at a decision is worth, where a strategy goes wrong, and its best reply."""

from collections.abc import Iterable, Iterator
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from analysis.course import arrivals, seat_of
from model.layer import Decision, Key, Mix, Option, Outcome, Plan, Values, expectation
from model.numbers import ONE, Q
from model.strategy import Lazy, Strategy
from verify import TOLERANCE, Choice, Report, evaluator

MOST_WEIGHED = 2_000_000  # options, in the search for the worst mistakes


class Mistake(NamedTuple):
    decision: Decision
    better: Option
    gain: Q  # once the decision is faced
    weight: Q  # the chance of facing it

    @property
    def cost(self) -> Q:
        return self.gain * self.weight


def weigh(strategy: Strategy, values: Values, decision: Decision) -> Choice:
    layer, plan = strategy.game.layer(decision.layer), list(strategy.plans[decision.layer])
    return evaluator(layer, plan, layer.seat(decision.slot), values).choice(decision.slot)


def weigh_all(strategy: Strategy, values: Values, key: Key) -> Iterator[Choice]:
    layer, plan = strategy.game.layer(key), list(strategy.plans[key])
    for_seat = cache(lambda seat: evaluator(layer, plan, seat, values))
    return (for_seat(layer.seat(slot)).choice(slot) for slot in range(layer.size))


def shortfall(mix: Mix, payoffs: dict[Option, Q]) -> Q:
    return max(payoffs.values()) - expectation(mix, payoffs.__getitem__)


def mistakes(played: Plan, choices: Iterable[Choice], key: Key) -> Iterator[Mistake]:
    for slot, (weight, payoffs) in enumerate(choices):
        if weight and (gain := shortfall(played[slot], payoffs)) > TOLERANCE:
            yield Mistake(Decision(key, slot), max(payoffs, key=payoffs.__getitem__), gain, weight)


def worst_mistakes(strategy: Strategy, report: Report, count: int) -> list[Mistake]:
    """The decisions that cost most within their layer, if all else is played as it is."""
    game, budget, found = strategy.game, MOST_WEIGHED, list[Mistake]()
    for key in sorted(report.flawed, key=report.flawed.__getitem__, reverse=True):
        if budget < 0 or (len(found) == count and report.flawed[key] < found[-1].cost):
            break  # no decision costs more than its layer's gap
        budget -= game.layer(key).size * len(game.layer(key).options(0))
        here = list(mistakes(strategy.plans[key], weigh_all(strategy, report.values, key), key))
        found = nlargest(count, found + here, key=lambda mistake: mistake.cost)
    return found


def best_reply(strategy: Strategy, report: Report, usual: Strategy) -> Strategy:
    """Each decision's best answer to the strategy; as in `usual` wherever that is as good."""
    game = strategy.game
    game.afford("a best reply", every_option=True)

    def reply(key: Key, slot: int, payoffs: dict[Option, Q]) -> Mix:
        mix, layer = usual[Decision(key, slot)], game.layer(key)
        if not payoffs:
            return mix
        most = max(payoffs.values())
        best = [option for option in payoffs if payoffs[option] == most]
        # Going round again ties with the best way out, but only the way out ever collects.
        leaving = [option for option in best if not layer.prolongs(slot, option)] or best
        return mix if set(mix) <= set(best) and set(mix) & set(leaving) else {leaving[0]: ONE}

    @cache
    def plan(key: Key) -> Plan:
        choices = weigh_all(strategy, report.bests, key)
        return [reply(key, slot, choice.payoffs) for slot, choice in enumerate(choices)]

    return Strategy(game, Lazy(game, plan), rounded=strategy.rounded)


def departures(
    strategy: Strategy, report: Report, usual: Strategy, reply: Strategy, player: int
) -> list[Mistake]:
    """Where a player's best reply beats `usual` in actual play, the most telling first."""
    game = strategy.game

    def plan(place: Outcome) -> Plan:
        layer, seat = game.layer(place.layer), seat_of(game, place, player)
        plans = strategy.plans[place.layer], reply.plans[place.layer]
        return [plans[layer.seat(slot) == seat][slot] for slot in range(layer.size)]

    found: dict[Decision, Mistake] = {}
    for met in arrivals(game, plan):
        for place, chance in met.items():
            key, seat = place.layer, seat_of(game, place, player)
            for mistake in mistakes(usual.plans[key], weigh_all(strategy, report.bests, key), key):
                if game.layer(key).seat(mistake.decision.slot) == seat:
                    before = found[mistake.decision].weight if mistake.decision in found else 0
                    weight = before + chance * mistake.weight
                    found[mistake.decision] = mistake._replace(weight=weight)
    return sorted(found.values(), key=lambda mistake: mistake.cost, reverse=True)
