"""Games played out at random."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import add
from random import Random
from typing import NamedTuple

from analysis.loops.passage import Passage
from model.layer import Decision, Draw, Event, Layer, Option, Outcome, Payoffs, Place, final
from model.numbers import ZERO, total
from model.strategy import Strategy

# After this many layers in one loop, the exit is drawn directly from its exact distribution. The
# skipped payoffs are replaced by their mean, so a loop with payoffs is played out for longer.
LAPS, PAID_LAPS = 200, 20_000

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
        self._loop = remember(self.game.loop_of)
        self._way_out = remember(self._find_way_out)

    def move(self, place: Place, decision: Decision) -> Option:
        option: Option = self._draw(place, decision.slot).pick(self.random)
        return option

    def deal(
        self, choose: Chooser = lambda *_: None, person: int | None = None
    ) -> Iterator[Moment]:
        """Play one game, and yield the moment after each draw or choice.

        A long loop is skipped to its exit (see `LAPS`). The count restarts whenever `person`, the
        human player, makes a choice.
        """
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
            laps, last = laps + 1 if step.layer in self._loop(layer.key) else 0, place
            if laps > (PAID_LAPS if step.payoffs or any(won) else LAPS):
                won = tuple(map(add, won, place.by_player(step.payoffs))) if step.payoffs else won
                way_out, paid = self._way_out(place.after(step))
                (last, step), laps, won = way_out.pick(self.random), 0, tuple(map(add, won, paid))
            if step.payoffs:
                won = tuple(map(add, won, last.by_player(step.payoffs)))
            yield Moment(place, layer, past, onward := last.after(step), won)
            place = onward

    def _find_way_out(self, place: Place) -> tuple[Draw, Payoffs]:
        """Where play leaves a loop, and what is paid on average until then."""
        passage = Passage(self.game, self.strategy.plan, place)
        exits, paid = passage.exits(), [ZERO] * len(self.game.players)
        never = place, final(*self.game.endless_payoffs(place.layer))
        exits[never] = exits.get(never, ZERO) + 1 - total(exits.values())
        for at, payoffs, chance in passage.payments:
            for player, payoff in enumerate(passage.places[at].by_player(payoffs)):
                paid[player] += passage.visits[at] * chance * payoff
        return Draw.of(exits), tuple(paid)
