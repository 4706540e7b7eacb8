"""How play moves through the layers: by its chances, or in one game at random.

A place is an outcome whose `turn` counts from the start, so it also says who sits where.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from model.game import Game
from model.layer import Decision, Draw, Key, Layer, Lottery, Option, Outcome, Payoffs, Plan
from model.numbers import ONE, Q
from model.progress import track
from model.strategy import Strategy

LAPS = 200  # of a repeating layer that are played out; then the way out is drawn at once

Planner = Callable[[Outcome], Plan]  # the plan that is followed at a place
Chooser = Callable[[Decision, int], Option | None]  # given the player; None means "as planned"


def after(game: Game, place: Outcome, outcome: Outcome) -> Outcome:
    return outcome._replace(turn=(place.turn + outcome.turn) % len(game.players))


def seat_of(game: Game, place: Outcome, player: int) -> int:
    return (player - place.turn) % len(game.players)


def winnings(game: Game, end: Outcome) -> Payoffs:
    """The payoffs by player, not by seat."""
    return tuple(end.payoffs[seat_of(game, end, player)] for player in range(len(game.players)))


def circle(game: Game, plan: Planner, place: Outcome) -> tuple[Lottery, Lottery]:
    """Follow any repeats from a place: the chance to meet each place, and to leave by each way."""
    met: dict[Outcome, Q] = {}
    exits: dict[Outcome, Q] = defaultdict(Q)
    carried = ONE
    while carried and place not in met:
        met[place], here, layer = carried, place, game.layer(place.layer)
        carried = Q(0)
        for outcome, chance in layer.flow(list(plan(here))).items():
            if layer.repeats and outcome.layer == layer.again:
                place, carried = after(game, here, outcome), met[here] * chance
            else:
                exits[after(game, here, outcome)] += met[here] * chance
    return met, {way: chance / (1 - carried) for way, chance in exits.items() if chance}


def arrivals(game: Game, plan: Planner) -> Iterator[Lottery]:
    """The chance that play meets each place, one stretch of repeats after another."""
    entering: dict[Key, dict[Outcome, Q]] = defaultdict(lambda: defaultdict(Q))
    entering[game.start][Outcome(game.start)] = ONE
    for key in track(game.layers(), "Following play", game.count):
        for place, weight in entering.pop(key, {}).items():
            met, exits = circle(game, plan, place)
            yield {at: weight * chance for at, chance in met.items()}
            for way, chance in exits.items():
                entering[way.layer][way] += weight * chance


def reach(strategy: Strategy) -> dict[Key, Q]:
    """The chance that a game passes through each layer."""
    strategy.game.afford("following every layer")
    reached: dict[Key, Q] = defaultdict(Q)
    for met in arrivals(strategy.game, lambda place: strategy.plans[place.layer]):
        for key, chance in {at.layer: met[at] for at in reversed([*met])}.items():
            reached[key] += chance  # only the first meeting counts
    return reached


class Moment(NamedTuple):
    """A game under way, just after a draw or a choice."""

    place: Outcome
    layer: Layer
    past: tuple[Any, ...]  # the draws and choices within the layer
    onward: Outcome | None  # the next place, once the layer is over


class Dealer:
    """Plays games of a strategy at random. A move is drawn from its decision alone."""

    def __init__(self, strategy: Strategy, random: Random) -> None:
        self.game, self.strategy, self.random = strategy.game, strategy, random
        remember = lru_cache(100_000)
        self._layer = remember(self.game.layer)
        self._step = remember(lambda key, past: self._layer(key).step(past))
        self._draw = remember(lambda decision: Draw.of(strategy[decision]))
        self._way_out = remember(self._find_way_out)

    def move(self, decision: Decision) -> Option:
        return self._draw(decision).pick(self.random)

    def deal(self, choose: Chooser = lambda *_: None) -> Iterator[Moment]:
        place, laps = Outcome(self.game.start), 0
        while not place.payoffs:
            layer, past = self._layer(place.layer), tuple[Any, ...]()
            step = self._step(layer.key, past)
            while not isinstance(step, Outcome):
                if isinstance(step, Draw):
                    past += (step.pick(self.random),)
                else:
                    player = (layer.seat(step.slot) + place.turn) % len(self.game.players)
                    chosen = choose(step, player)
                    laps = laps if chosen is None else 0
                    past += (self.move(step) if chosen is None else chosen,)
                if not isinstance(step := self._step(layer.key, past), Outcome):
                    yield Moment(place, layer, past, None)
            onward = after(self.game, place, step)
            laps = laps + 1 if layer.repeats and step.layer == layer.again else 0
            if laps > LAPS:
                onward, laps = self._way_out(onward).pick(self.random), 0
            yield Moment(place, layer, past, onward)
            place = onward

    def _find_way_out(self, place: Outcome) -> Draw:
        _, exits = circle(self.game, lambda at: self.strategy.plans[at.layer], place)
        endless = Outcome(None, 0, (self.game.endless,) * len(self.game.players))
        return Draw.of(exits or {endless: ONE})
