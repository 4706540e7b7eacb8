"""The dealer, who seats any agents at any game and plays it out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import add
from random import Random
from typing import NamedTuple

from analysis.loops.passage import Passage
from model.layer import (
    Agent,
    Decision,
    Draw,
    Event,
    Layer,
    Option,
    Outcome,
    Payoffs,
    Place,
    Plan,
    drawn,
    final,
)
from model.numbers import ZERO, total
from model.rules import GameRules

# After this many layers in one loop, the exit is drawn directly from its exact distribution. The
# skipped payoffs are replaced by their mean, so a loop with payoffs is played out for longer.
LAPS, PAID_LAPS = 200, 20_000
MOST_KEPT = 10_000  # steps


class Moment(NamedTuple):
    """A game under way, just after a draw or a choice."""

    place: Place
    layer: Layer
    past: tuple[Event, ...]  # the draws and choices within the layer
    onward: Place | None  # the next place, once the layer is over
    won: Payoffs  # by player, so far

    @property
    def is_over(self) -> bool:
        return self.onward is not None and self.onward.layer is None

    @property
    def ahead(self) -> tuple[Place, tuple[Event, ...]]:
        """The place and the past from which play goes on."""
        return (self.onward, ()) if self.onward else (self.place, self.past)


class Dealer:
    """Only the dealer knows what has really happened, so no agent can peek."""

    def __init__(
        self,
        game: GameRules,
        agents: Sequence[Agent],
        random: Random,
        person: int | None = None,
        luck: Random | None = None,
    ) -> None:
        """The agents are by player. Dealing pauses where the player `person` has a choice.

        If chance has a `luck` of its own, its draws do not depend on how many moves came before.
        """
        self.luck = luck or random
        self.game, self.agents, self.random, self.person = game, agents, random, person
        remember = lru_cache(MOST_KEPT)
        self._layer = remember(game.layer)
        self._step = remember(lambda key, past: self._layer(key).step(past))
        self._loop = remember(game.loop_of)
        self._way_out = remember(self._find_way_out)

    def opening(self, place: Place | None = None) -> Moment:
        place = place or self.game.opening
        return Moment(place, self._layer(place.layer), (), None, (ZERO,) * len(self.agents))

    def due(self, moment: Moment) -> Decision | None:
        """The choice that the person has to make next, if any."""
        place, past = moment.ahead
        if moment.is_over or not isinstance(step := self._step(place.layer, past), Decision):
            return None
        layer = self._layer(place.layer)
        is_theirs = place.seating[layer.seat(step.slot)] == self.person
        return step if is_theirs and layer.options(step.slot)[1:] else None

    def deal(self, now: Moment | None = None, move: Option | None = None) -> Iterator[Moment]:
        """Each moment from now on, until the game ends or pauses. `move` ends a pause."""
        now, laps = now or self.opening(), 0
        (place, past), won = now.ahead, now.won
        while place.layer is not None:
            if move is None and self.person is not None and self.due(now):
                return
            layer, step = self._layer(place.layer), self._step(place.layer, past)
            if isinstance(step, Draw):
                past += (step.pick(self.luck),)
            elif isinstance(step, Decision):
                agent = self.agents[place.seating[layer.seat(step.slot)]]
                past += (drawn(agent(place, step), self.random) if move is None else move,)
            move, onward = None, None
            if isinstance(step := self._step(place.layer, past), Outcome):
                laps = laps + 1 if step.layer in self._loop(place.layer) else 0
                is_stuck = laps > (PAID_LAPS if step.payoffs or any(won) else LAPS)
                onward, won = place.after(step), paid_out(won, place, step)
                if is_stuck:
                    (onward, won), laps = self._leave_loop(onward, won), 0
            yield (now := Moment(place, layer, past, onward, won))
            place, past = (onward, ()) if onward else (place, past)

    def result(self, start: Place | None = None) -> Payoffs:
        """What one more game pays."""
        *_, last = self.deal(self.opening(start))
        return last.won

    def _leave_loop(self, place: Place, won: Payoffs) -> tuple[Place, Payoffs]:
        way_out, paid = self._way_out(place)
        last, outcome = way_out.pick(self.random)
        return last.after(outcome), paid_out(tuple(map(add, won, paid)), last, outcome)

    def _plan(self, place: Place) -> Plan:
        layer = self._layer(place.layer)
        return [
            self.agents[place.seating[layer.seat(slot)]](place, Decision(place.layer, slot))
            for slot in range(layer.size)
        ]

    def _find_way_out(self, place: Place) -> tuple[Draw, Payoffs]:
        """Where play leaves a loop, and what is paid on average until then."""
        passage = Passage(self.game, self._plan, place)
        exits, paid = passage.exits(), [ZERO] * len(self.agents)
        never = place, final(*self.game.endless_payoffs(place.layer))
        exits[never] = exits.get(never, ZERO) + 1 - total(exits.values())
        for at, payoffs, chance in passage.payments:
            for player, payoff in enumerate(passage.places[at].by_player(payoffs)):
                paid[player] += passage.visits[at] * chance * payoff
        return Draw.of(exits), tuple(paid)


def paid_out(won: Payoffs, place: Place, outcome: Outcome) -> Payoffs:
    return tuple(map(add, won, place.by_player(outcome.payoffs))) if outcome.payoffs else won
