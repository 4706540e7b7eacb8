"""The worlds of games that are given by states: as rules to ask, or as a list."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager
from random import Random
from typing import Any

from games.compiler.facts import CHANCE
from games.compiler.open_game import OpenGame
from games.compiler.rulebook import Happening
from games.live.game import LiveGame
from games.live.layer import live_slot
from model.layer import Decision, Place
from solvers.search.world import LONGEST_WAIT, PlayerTurn, Weighted, World, pay


class SteppedWorld(World):
    step: Callable[[Any], Happening]

    def next_turn(self, state: Any, won: list[float], random: Random) -> PlayerTurn | None:
        for _ in range(LONGEST_WAIT):
            actor, onward, moves, numbers = self.step(state)
            self.work += 1 + len(onward)
            if actor >= 0:
                return PlayerTurn(actor, state, moves, onward)
            if actor == CHANCE:
                (state,) = random.choices(onward, numbers)
                continue
            pay(won, numbers)
            if not onward:
                return None
            (state,) = onward
        pay(won, self.endless(state))
        return None


class RulesWorld(SteppedWorld):
    def __init__(self, game: LiveGame) -> None:
        super().__init__(game, game.root.origin.state)
        self.book, self.beliefs, self.step = game.book, game.beliefs, game.book.step

    def view(self, turn: PlayerTurn) -> Hashable:
        return turn.player, self.book.view(turn.state, turn.player), len(turn.moves)

    def view_at(self, place: Place, decision: Decision) -> Hashable:
        slot = live_slot(decision.slot)
        return slot.memory.player, slot.memory.view, len(slot.moves)

    def fitting(self, place: Place, decision: Decision) -> Weighted:
        slot = live_slot(decision.slot)
        sample = self.beliefs.at_turn(slot.memory, slot.moves)
        return [(position.state, weight) for position, weight in sample.positions]

    def endless(self, state: Any) -> Sequence[Any]:
        return self.book.endless()

    def guarded(self) -> AbstractContextManager[None]:
        return self.book.guarded()


class StatesWorld(SteppedWorld):
    """Everyone sees the state at every turn, so a state is its own view."""

    def __init__(self, game: OpenGame) -> None:
        super().__init__(game, 0)
        self.facts, self.states, self.step = game.space.facts, game.by_key.states, self.happening

    def happening(self, state: int) -> Happening:
        actor, _, moves, numbers = self.facts.kind(state)
        return actor, self.facts.onward(state), moves, numbers

    def view(self, turn: PlayerTurn) -> Hashable:
        return int(turn.state)

    def view_at(self, place: Place, decision: Decision) -> Hashable:
        return self.states[decision.layer]

    def fitting(self, place: Place, decision: Decision) -> Weighted:
        return [(self.states[decision.layer], 1.0)]

    def endless(self, state: Any) -> Sequence[Any]:
        return self.game.endless_payoffs(self.game.start)
