"""What each option at a decision is worth, where a strategy goes wrong, and its best reply."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

from analysis.course import arrivals
from analysis.loops.passage import Planner
from analysis.loops.stalling import lasting_gains
from model.game import Game
from model.layer import Decision, Key, Mix, Option, Place, Plan, Seating, Values, Worth, expectation
from model.limits import Need
from model.numbers import ONE, ZERO, Q, total
from model.registry import released_names
from model.sparse import copy_of
from model.strategy import Lazy, Strategy
from model.value_table import Lineup, for_lineup, worth_to
from proofs import evaluator
from proofs.evaluator import Choice, Evaluator
from proofs.loop import BestReply, Loop
from verify import TOLERANCE, Report

MOST_WEIGHED = 2_000_000  # options, in the search for the worst mistakes
LOOP_COST = 400  # options that each layer of a loop counts as
MANY_ROUNDS = 100  # if a gain takes more, what one round brings says little of it
MOST_SPARSE = 3_000  # decisions in that search, of a layer that is not written out


class Mistake(NamedTuple):
    decision: Decision
    better: Option
    gain: Q  # once the decision is faced
    weight: Q  # the chance of facing it
    place: Place

    @property
    def cost(self) -> Q:
        return self.gain * self.weight


def worth_at(strategy: Strategy, values: Values, place: Place, seat: int) -> Worth:
    """What each outcome is worth to a seat, given who sits where."""
    return worth_to(seat, for_lineup(values, strategy.lineup(place.seating)))


def evaluator_at(
    strategy: Strategy, values: Values, place: Place, seat: int, once: bool = False
) -> Evaluator:
    layer, worth = strategy.game.layer(place.layer), worth_at(strategy, values, place, seat)
    return evaluator(layer, copy_of(strategy.plan(place)), seat, worth, once=once)


def weigh_all(
    strategy: Strategy, values: Values, key: Key, place: Place | None = None, best: bool = False
) -> Iterator[Choice]:
    layer, place = strategy.game.layer(key), place or strategy.game.place(key)
    for_seat = cache(lambda seat: evaluator_at(strategy, values, place, seat))
    return (for_seat(layer.seat(slot)).choice(slot, best) for slot in range(layer.size))


def zero_values(game: Game) -> Values:
    """Values for `weigh_all` when only the chances matter, so that nothing has to be evaluated."""
    return Lazy(game, lambda _: (ZERO,) * len(game.players))


def shortfall(mix: Mix, payoffs: dict[Option, Q]) -> Q:
    return max(payoffs.values()) - expectation(mix, payoffs.__getitem__)


def mistakes(played: Plan, choices: Iterable[Choice], place: Place) -> Iterator[Mistake]:
    for slot, (weight, payoffs, own) in enumerate(choices):
        if weight and own and (gain := shortfall(played[slot], payoffs)) > TOLERANCE:
            better = max(payoffs, key=payoffs.__getitem__)
            yield Mistake(Decision(place.layer, slot), better, gain, weight * own, place)


def worst_mistakes(strategy: Strategy, report: Report, count: int) -> list[Mistake]:
    """The `count` decisions that cost most in their layer, if the player's later moves are best."""
    game, budget, found = strategy.game, MOST_WEIGHED, list[Mistake]()
    loops = set[tuple[Key, Lineup]]()  # that have been looked at
    for (key, lineup), gap in sorted(report.flawed.items(), key=lambda pair: -pair[1]):
        if budget < 0 or (len(found) == count and gap < found[-1].cost):
            break  # no decision costs more than its layer's gap
        if game.layer(key).size > MOST_SPARSE and game.layer(key).default_plan() is not None:
            continue
        if size := game.layer(key).size:
            budget -= size * len(game.layer(key).options(0))
        place = Place(key, next(s for s in game.seatings(key) if strategy.lineup(s) == lineup))
        choices = weigh_all(strategy, report.values, key, place, best=True)
        here = [*mistakes(strategy.plan(place), choices, place)]
        if (keys := game.loop_of(key)) and (keys[0], lineup) not in loops:
            loops.add((keys[0], lineup))
            budget -= LOOP_COST * len(keys)
            for player in place.seating if not game.layer(key).repeats_in_place else ():
                here += lasting_mistakes(strategy.plan, strategy, report.values, place, player)
        by_decision = {(x.decision, x.place): x for x in sorted([*found, *here], key=cost_of)}
        found = nlargest(count, by_decision.values(), key=cost_of)
    return found


def cost_of(mistake: Mistake) -> Q:
    return mistake.cost


def loop_at(plan: Planner, strategy: Strategy, place: Place) -> Loop:
    """The loop that a place lies in, played by `plan`. Who sits where is as the strategy has it."""
    game, keys = strategy.game, strategy.game.loop_of(place.layer)
    start = [place] if game.seats_move else [Place(key, place.seating) for key in keys]
    return Loop(game, start, plan, strategy.lineup)


def lasting_mistakes(
    plan: Planner, strategy: Strategy, later: Values, place: Place, player: int
) -> Iterator[Mistake]:
    """Those in a place's loop. The gain is that of keeping the better move up."""
    loop = loop_at(plan, strategy, place)
    for at, slot, better, gain in lasting_gains(loop, player, later, TOLERANCE):
        layer, where = loop.layers[at], loop.places[at]
        facing = evaluator(layer, loop.plans[at], layer.seat(slot), lambda _: ZERO, once=True)
        if weight := facing.choice(slot).weight:
            yield Mistake(Decision(layer.key, slot), better, gain / weight, weight, where)


class Reply(Strategy):
    """A best reply to a strategy at every decision. It keeps the mix of `usual` if that is best."""

    def __init__(self, strategy: Strategy, report: Report, usual: Strategy) -> None:
        game = strategy.game
        game.afford("a best reply", Need.OPTIONS)
        plans = Lazy(game, lambda key: self.plan(game.place(key)))
        super().__init__(game, plans, rounded=strategy.rounded)
        self.others, self.bests, self.usual = strategy, report.bests, usual
        self.noise = TOLERANCE if self.rounded else ZERO
        self._looping: dict[Place, list[Mix]] = {}
        self._known: dict[tuple[Key, Lineup], tuple[Sequence[Choice], Plan]] = {}

    @property
    def opposed(self) -> Strategy:
        return self.others

    def plan(self, place: Place) -> Plan:
        return self.reasoned(place)[1]

    def reasoned(self, place: Place) -> tuple[Sequence[Choice], Plan]:
        index = place.layer, self.others.lineup(place.seating)
        if index not in self._known:
            choices = list(weigh_all(self.others, self.bests, place.layer, place, best=True))
            usual = self._in_loop(place) or self.usual.plans[place.layer]
            plan = [self._reply(c.payoffs, usual[at]) for at, c in enumerate(choices)]
            self._known[index] = choices, plan
        return self._known[index]

    def _reply(self, payoffs: dict[Option, Q], usual: Mix) -> Mix:
        if not payoffs:
            return usual
        enough = max(payoffs.values()) - self.noise
        best = [option for option in payoffs if payoffs[option] >= enough]
        return usual if set(usual) <= set(best) else {best[0]: ONE}

    def _in_loop(self, place: Place) -> Plan | None:
        """The best reply at a place in a loop, or None outside one.

        A loop's moves must be chosen together. Judged alone, going round again can tie with the
        best way out, but a player who always goes round never collects.
        """
        if not self.game.loop_of(place.layer):
            return None
        if place not in self._looping:
            for player in place.seating:
                loop = loop_at(partial(self._usual_for, player), self.others, place)
                reply = BestReply(loop, player, self.bests, loop.values(self.bests), self.noise)
                for at, layer, plan in zip(loop.places, loop.layers, reply.plans):
                    found = self._looping.setdefault(at, list(plan))
                    for slot in layer.slots(at.seat_of(player)):
                        found[slot] = plan[slot]
        return self._looping[place]

    def _usual_for(self, player: int, place: Place) -> Plan:
        plan = list(self.others.plan(place))
        for slot in self.game.layer(place.layer).slots(place.seat_of(player)):
            plan[slot] = self.usual.plans[place.layer][slot]
        return plan

    def of(self, player: int) -> Strategy:
        game = self.game
        if not self.others.own:
            return self

        @cache
        def plan(key: Key) -> Plan:
            layer = game.layer(key)
            at_seat = cache(lambda seat: self.plan(game.place(key, seat, player)))
            return [at_seat(layer.seat(slot))[slot] for slot in range(layer.size)]

        return Strategy(game, Lazy(game, plan), rounded=self.rounded)

    def departures(self, player: int) -> list[Mistake]:
        """Where a player's reply beats the usual play in actual games, the most telling first."""
        game, others = self.game, self.others

        def played(place: Place) -> Plan:
            plan, reply = list(others.plan(place)), None
            for slot in game.layer(place.layer).slots(place.seat_of(player)):
                plan[slot] = (reply := reply or self.plan(place))[slot]
            return plan

        def kind(seating: Seating) -> Hashable:
            return others.lineup(seating), tuple(who == player for who in seating)

        found: dict[Decision, Mistake] = {}
        for met in arrivals(others, played, kind):
            for place, chance in met.items():
                layer, seat = game.layer(place.layer), place.seat_of(player)
                if not (slots := set(layer.slots(seat))):
                    continue
                arises = evaluator(layer, played(place), seat, lambda _: ZERO, once=True)
                choices = (each._replace(own=ONE) for each in self.reasoned(place)[0])
                for mistake in mistakes(self.usual.plans[place.layer], choices, place):
                    at = mistake.decision
                    if at.slot in slots and (own := arises.choice(at.slot).own):
                        before = found[at].weight if at in found else ZERO
                        found[at] = mistake._replace(weight=before + chance * own * mistake.weight)
            for lasting in self._lasting_departures(met, player):
                once = found.get(lasting.decision)
                if not once or once.gain * MANY_ROUNDS < lasting.gain:
                    found[lasting.decision] = lasting
        return sorted(found.values(), key=cost_of, reverse=True)

    def _lasting_departures(self, met: Mapping[Place, Q], player: int) -> Iterator[Mistake]:
        first, usual = next(iter(met)), partial(self._usual_for, player)
        if self.game.loop_of(first.layer) and not self.game.layer(first.layer).repeats_in_place:
            for mistake in lasting_mistakes(usual, self.others, self.bests, first, player):
                if mistake.place in met:
                    yield mistake._replace(weight=met[mistake.place] * mistake.weight)


if not TYPE_CHECKING:  # or any name at all would pass the type check
    __getattr__ = released_names(__name__)


def averaged(weights: Sequence[Q], payoffs: Sequence[Mapping[Option, Q]]) -> dict[Option, Q]:
    weights = weights if any(weights) else [ONE] * len(weights)
    return {
        option: total([w * each[option] for w, each in zip(weights, payoffs)]) / total(weights)
        for option in payoffs[0]
    }
