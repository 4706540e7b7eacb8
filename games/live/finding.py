"""From a typed address to a decision, in a game whose decisions are not listed."""

import re
from ast import literal_eval
from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from itertools import takewhile, zip_longest
from math import inf
from operator import eq
from typing import Any

from games.live.belief import Beliefs
from games.live.layer import LiveSlot
from games.live.position import LivePosition, Memory, in_words, look_alike, things_in
from games.live.redealing import Clue
from model.tree import Seen
from model.words import plain

MOST_TRIED = 1_500  # memories
MISSING, WRONG = 2, 3  # what a word adds to a view's distance from the address


def written_down(
    example: LivePosition, player: int, names: Sequence[str], address: Seen
) -> LiveSlot | None:
    """Where everyone sees everything and the view names the state's parts, it gives the state."""
    state: Any = example.state
    with suppress(Exception):  # the user's rules need not cope with a state that cannot be
        parts = [
            word if isinstance(getattr(state, name), str) else literal_eval(word)
            for name, word in zip(names, address, strict=True)
        ]
        position = LivePosition(example.book, state._replace(**dict(zip(names, parts))))
        if position.actor == player and in_words(position.view(player)) == address:
            return LiveSlot(Memory.at(position, player), position.moves)
    return None


def searched(beliefs: Beliefs, start: Memory, address: Seen) -> LiveSlot | Memory:
    """Go through what the player may come to remember, nearest first. Or else the nearest turn."""
    wanted, met = tuple(map(plain, address)), set[object]()
    waiting: list[tuple[float, int, Memory]] = [(distance(start, wanted), 0, start)]
    nearest = inf, 0, start
    while waiting and len(met) < MOST_TRIED:
        far, _, memory = entry = heappop(waiting)
        if (key := (memory.view, memory.move)) in met:
            continue
        met.add(key)
        for position in next_positions(beliefs, memory, wanted):
            onward = [memory.seeing(position.view(memory.player))]
            if onward[0] is memory and position.actor == memory.player and not far:
                return LiveSlot(memory, position.moves)
            if onward[0] is memory:
                nearest = min(nearest, entry)
                onward = [*map(memory.doing, position.moves)]
            for each in onward:
                heappush(waiting, (distance(each, wanted), each.digest, each))
    return nearest[2]


def next_positions(beliefs: Beliefs, memory: Memory, wanted: Seen) -> Iterator[LivePosition]:
    """One for each thing that the player may notice next, and one that goes on as wanted."""
    ahead, player, known = beliefs.ahead(memory), memory.player, len(memory.view)
    views = {position.view(player): position for position, _ in ahead.positions}

    def goes_on(position: LivePosition) -> bool:
        words = tuple(map(plain, in_words(position.view(player))))
        return len(words) > known and words == wanted[: len(words)]

    is_turn = memory.move or any(look_alike(view, memory.view) for view in views)
    is_on_the_way = known < len(wanted) and not distance(memory, wanted[:known])
    if is_on_the_way and not (is_turn or ahead.is_whole or any(map(goes_on, views.values()))):
        found = beliefs.narrowed(memory, Clue(goes_on, [*things_in([wanted[known]])]))
        for position, _ in found.positions[:1]:
            beliefs.keep(memory.seeing(position.view(player)), found)
            yield position
    yield from views.values()


def distance(memory: Memory, wanted: Seen) -> float:
    pairs = zip_longest(map(plain, in_words(memory.view)), wanted)
    return sum(
        MISSING if mine is None else 0 if mine == theirs else WRONG + apart(mine, theirs or "")
        for mine, theirs in pairs
    )


def apart(mine: str, wanted: str) -> float:
    """How far a word is from the wanted one. What is there and should not be counts for more."""
    far = 0.0
    for a, b in zip_longest(*(re.split("[,/]", word) for word in (mine, wanted)), fillvalue=""):
        if a.isdecimal() and b.isdecimal():
            far += abs(int(a) - int(b)) / 4
        else:
            a, b = a.strip("-._"), b.strip("-._")  # these usually stand for an empty place
            same = sum(takewhile(bool, map(eq, a, b)))
            far += 4 * (len(a) - same) + len(b) - same
    return far
