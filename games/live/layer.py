"""A whole game as one layer, whose tree is only ever walked along the way that play takes."""

from collections.abc import Sequence
from itertools import accumulate
from operator import add
from typing import NamedTuple, Self

from games.compiler.facts import CHANCE
from games.compiler.layers import news
from games.compiler.rulebook import Rulebook
from games.live.position import LivePosition, Memory, digest_of, in_words
from model.layer import Decision, Draw, Layer, NextStep, Option, Past, final

KEY = "start"
LONGEST_GAME = 5_000  # steps, after which a game counts as one that never ends
MOST_KEPT = 2_000  # positions


class LiveSlot(int):
    """A slot. Decisions are not counted out, so its number is a digest of what its player knows.

    It carries that knowledge with it, and nothing of the true position.
    """

    memory: Memory
    moves: Sequence[str]

    def __new__(cls, memory: Memory, moves: Sequence[str]) -> Self:
        slot = super().__new__(cls, digest_of(memory.digest, moves))
        slot.memory, slot.moves = memory, moves
        return slot


def live_slot(slot: int) -> LiveSlot:
    assert isinstance(slot, LiveSlot)
    return slot


class Stand(NamedTuple):
    position: LivePosition
    memories: Sequence[Memory]  # by player


class LiveLayer(Layer):
    """A move is an event by its name, and a draw by its number. A payment is a draw of one way."""

    key, size = KEY, 0

    def __init__(self, book: Rulebook, all_see_all: bool) -> None:
        self.book, self.all_see_all = book, all_see_all
        with book.guarded():
            self.origin = LivePosition(book, book.ask("start"))
            self._first = Stand(self.origin, [Memory.at(self.origin, who) for who in book.players])
        self._stands: dict[Past, Stand] = {}

    def seat(self, slot: int) -> int:
        return live_slot(slot).memory.player

    def options(self, slot: int) -> Sequence[Option]:
        return live_slot(slot).moves

    def stand(self, past: Past) -> Stand:
        known = len(past := tuple(past))
        while known and past[:known] not in self._stands:
            known -= 1
        stand = self._stands[past[:known]] if known else self._first
        if len(self._stands) > MOST_KEPT:
            self._stands.clear()
        for at in range(known, len(past)):
            self._stands[past[: at + 1]] = stand = after(stand, past[at])
        return stand

    def step(self, past: Past) -> NextStep:
        with self.book.guarded():
            position, memories = self.stand(past)
            actor, onward, moves, weights = position.happening
            if not onward:
                return final(*position.won())
            if len(past) >= LONGEST_GAME:
                return final(*map(add, position.won(), self.book.endless()))
        if actor >= 0:
            return Decision(KEY, LiveSlot(memories[actor], moves))
        marks = accumulate(weights if actor == CHANCE else [1], initial=0)
        return Draw(range(len(onward)), [*marks])

    def sight(self, past: Past, seat: int) -> Past:
        with self.book.guarded():
            before, now = self.stand(past[:-1]).position, self.stand(past).position
            words = news(in_words(before.view(seat)), in_words(now.view(seat)))
            move = now.shown_move(seat, self.all_see_all)
        return words if move is None or move in words else (move, *words)


def after(stand: Stand, event: str | int) -> Stand:
    position, memories = stand
    mover = position.actor
    child = position.child(position.moves.index(event) if isinstance(event, str) else event)
    memories = [each.doing(str(event)) if each.player == mover else each for each in memories]
    return Stand(child, [each.seeing(child.view(each.player)) for each in memories])
