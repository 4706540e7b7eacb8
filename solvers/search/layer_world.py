"""The world of any game of layers. A state is a place, and what has happened there so far."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import prod
from random import Random
from typing import Any

from model.game import Game
from model.layer import Decision, Draw, Layer, Option, Outcome, Past, Place
from model.limits import Need
from model.tree import History, information_sets
from solvers.search.world import LONGEST_WAIT, PlayerTurn, Weighted, World, pay

MOST_KEPT = 20_000  # steps
MOST_KEPT_LAYERS = 50  # whose information sets are at hand


class Onward(Sequence[Any]):
    """The state after each move. Few are ever asked for, so they are made then."""

    def __init__(self, place: Place, past: Past, moves: Sequence[Option]) -> None:
        self.place, self.past, self.moves = place, past, moves

    def __getitem__(self, at: Any) -> Any:
        return self.place, (*self.past, self.moves[at])

    def __len__(self) -> int:
        return len(self.moves)


class LayerWorld(World):
    def __init__(self, game: Game) -> None:
        if type(game.layer(game.start)).pasts is Layer.pasts:  # so its tree has to be walked
            game.afford("play by search", Need.OPTIONS)
        super().__init__(game, (game.opening, ()))
        self.layer = lru_cache(MOST_KEPT)(game.layer)
        self.step = lru_cache(MOST_KEPT)(self._step)
        self.sets = lru_cache(MOST_KEPT_LAYERS)(lambda key: information_sets(self.layer(key)))

    def _step(self, place: Place, past: Past) -> Draw | Outcome | PlayerTurn:
        layer = self.layer(place.layer)
        if not isinstance(step := layer.step(past), Decision):
            return step
        moves, player = layer.options(step.slot), place.seating[layer.seat(step.slot)]
        return PlayerTurn(player, (place, past, step), moves, Onward(place, past, moves))

    def next_turn(self, state: Any, won: list[float], random: Random) -> PlayerTurn | None:
        place, past = state[:2]
        for _ in range(LONGEST_WAIT):
            self.work += 1
            if isinstance(step := self.step(place, past), PlayerTurn):
                return step
            if isinstance(step, Draw):
                past += (step.pick(random),)
                continue
            if step.payoffs:
                pay(won, place.by_player(step.payoffs))
            if step.over:
                return None
            place, past = place.after(step), ()
        pay(won, self.endless((place, past)))
        return None

    def view(self, turn: PlayerTurn) -> Hashable:
        decision: Decision = turn.state[2]
        return decision

    def view_at(self, place: Place, decision: Decision) -> Hashable:
        return decision

    def fitting(self, place: Place, decision: Decision) -> Weighted:
        key, slot = decision
        found = self.layer(key).pasts(slot) or [
            (history.past(), chance_of(history)) for history in self.sets(key)[slot]
        ]
        is_possible = any(weight for _, weight in found)
        return [((place, past), weight if is_possible else 1.0) for past, weight in found]

    def endless(self, state: Any) -> Sequence[Any]:
        place: Place = state[0]
        return place.by_player(self.game.endless_payoffs(place.layer))


def chance_of(history: History) -> float:
    """If everyone makes every move equally often."""
    return prod(
        float(fork.chances[branch]) if fork.slot is None else 1 / len(fork.events)
        for fork, branch in history.steps()
    )
