"""Games played out at random."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import add
from random import Random
from typing import NamedTuple

from analysis.course import circle
from model.layer import Decision, Draw, Event, Layer, Option, Outcome, Payoffs, Place, final
from model.numbers import ONE, ZERO
from model.strategy import Strategy

LAPS = 200  # of a repeating layer that are played out; then the way out is drawn at once

Chooser = Callable[[Place, Decision, int], Option | None]  # given the player; None: as planned


class Moment(NamedTuple):
    """A game under way, just after a draw or a choice."""

    place: Place
    layer: Layer
    past: tuple[Event, ...]  # the draws and choices within the layer
    onward: Place | None  # the next place, once the layer is over
    won: Payoffs  # by player, so far


class Dealer:
    """A move is drawn from its decision and its player alone, so nobody can peek."""

    def __init__(self, strategy: Strategy, random: Random) -> None:
        self.game, self.strategy, self.random = strategy.game, strategy, random
        remember = lru_cache(100_000)
        self._layer = remember(self.game.layer)
        self._step = remember(lambda key, past: self._layer(key).step(past))
        self._draw = remember(lambda place, slot: Draw.of(strategy.plan(place)[slot]))
        self._way_out = remember(self._find_way_out)

    def move(self, place: Place, decision: Decision) -> Option:
        option: Option = self._draw(place, decision.slot).pick(self.random)
        return option

    def deal(
        self, choose: Chooser = lambda *_: None, person: int | None = None
    ) -> Iterator[Moment]:
        """A game that goes round in circles is cut short, unless the `person` has a say in that."""
        place, laps, won = self.game.opening, 0, (ZERO,) * len(self.game.players)
        while place.layer is not None:
            layer, past = self._layer(place.layer), tuple[Event, ...]()
            step = self._step(layer.key, past)
            while not isinstance(step, Outcome):
                if isinstance(step, Draw):
                    past += (step.pick(self.random),)
                else:
                    chosen = choose(place, step, mover := place.seating[layer.seat(step.slot)])
                    laps = 0 if mover == person and chosen is not None else laps
                    past += (self.move(place, step) if chosen is None else chosen,)
                if not isinstance(step := self._step(layer.key, past), Outcome):
                    yield Moment(place, layer, past, None, won)
            laps, last = laps + 1 if step == layer.again else 0, place
            if laps > LAPS:
                (last, step), laps = self._way_out(place.after(step)).pick(self.random), 0
            if step.payoffs:
                won = tuple(map(add, won, last.by_player(step.payoffs)))
            yield Moment(place, layer, past, onward := last.after(step), won)
            place = onward

    def _find_way_out(self, place: Place) -> Draw:
        _, exits = circle(self.game, self.strategy.plan, place)
        endless = final(*(self.game.endless,) * len(self.game.players))
        return Draw.of(exits or {(place, endless): ONE})
