"""One round of the standoff, in which all survivors fire at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from itertools import compress, product
from math import inf, prod
from typing import Any, NamedTuple

from model.layer import Cyclic, Lottery, Option, Outcome, Plan, Simultaneous, final
from model.numbers import ONE, ZERO, Q

MOST_PLAYERS = 8

HOLD = "hold"
DEAD = -1
Shots = tuple[float, ...]  # a layer's key: each player's shots left, which may be inf or DEAD
Effects = Sequence[tuple[int, Any]]  # what a move can do to a state: masks and their chances


class Shooter(NamedTuple):
    name: str
    rate: Q
    shots: float = inf


def goes_on(key: Shots) -> bool:
    return len(key) - key.count(DEAD) > 1


def outcome_of(key: Shots) -> Outcome:
    return Outcome(key) if goes_on(key) else final(*(ZERO if n == DEAD else ONE for n in key))


def fire(states: Mapping[int, Any], effects: Effects) -> dict[int, Any]:
    """The chance of each state after one more player has moved."""
    after: dict[int, Any] = {}
    for mask, chance in effects:
        for state, weight in states.items():
            state &= mask
            after[state] = after[state] + weight * chance if state in after else weight * chance
    return after


class Volley(Simultaneous, Cyclic):
    """One round. Its result is a state of bits that start at 1, and that shots can only clear.

    Bit `seat` says that the player stands, and bit `MOST_PLAYERS + seat` that they have not
    spent a limited shot. Shots are independent, so they can be applied one player at a time.
    """

    UNCHANGED = (1 << 2 * MOST_PLAYERS) - 1

    key: Shots

    def __init__(self, shooters: Sequence[Shooter], hold: bool, key: Shots) -> None:
        self.shooters, self.key = shooters, key
        self.names = [shooter.name for shooter in shooters]
        self.actors = [seat for seat, shots in enumerate(key) if shots != DEAD]
        self.size = len(self.actors)
        if hold or not any(0 < shots < inf for shots in key):
            self.again = Outcome(key)
        self.moves = [
            [self.names[rival] for rival in self.actors if rival != seat and key[seat]]
            + ([HOLD] if hold or not key[seat] else [])
            for seat in self.actors
        ]
        self.outcome = cache(self._outcome)

    @property
    def repeats_in_place(self) -> bool:
        return self.again is not None

    @cached_property
    def effects(self) -> list[dict[Option, Effects]]:
        return [
            {move: self._effects(seat, move) for move in moves}
            for seat, moves in zip(self.actors, self.moves)
        ]

    def _effects(self, seat: int, move: Option) -> Effects:
        if move == HOLD:
            return [(self.UNCHANGED, ONE)]
        spent = 1 << (MOST_PLAYERS + seat) if self.key[seat] < inf else 0
        miss = self.UNCHANGED & ~spent
        hit, rate = miss & ~(1 << self.names.index(str(move))), self.shooters[seat].rate
        return [(mask, chance) for mask, chance in ((hit, rate), (miss, 1 - rate)) if chance]

    def _outcome(self, state: int) -> Outcome:
        key = list(self.key)
        for seat in self.actors:
            if not (state >> seat) & 1:
                key[seat] = DEAD
            elif not (state >> (MOST_PLAYERS + seat)) & 1:
                key[seat] -= 1
        return outcome_of(tuple(key))

    def lottery(self, profile: Sequence[Option]) -> Lottery:
        """Straight from the rules, as a check on the bits: every shot hits or misses."""
        fired = {seat: move for seat, move in zip(self.actors, profile) if move != HOLD}
        left = [shots - 1 if seat in fired else shots for seat, shots in enumerate(self.key)]
        lottery: dict[Outcome, Q] = defaultdict(Q)
        for hits in product((True, False), repeat=len(fired)):
            rates = (self.shooters[seat].rate for seat in fired)
            chance = prod((rate if hit else 1 - rate for rate, hit in zip(rates, hits)), start=ONE)
            fallen = set(compress(fired.values(), hits))
            key = tuple(DEAD if name in fallen else n for name, n in zip(self.names, left))
            if chance:
                lottery[outcome_of(key)] += chance
        return lottery

    def flow(self, plan: Plan) -> Lottery:
        states = {self.UNCHANGED: ONE}
        for mix, effects in zip(plan, self.effects):
            states = fire(states, [(mask, mix[m] * p) for m in mix for mask, p in effects[m]])
        flow: dict[Outcome, Q] = defaultdict(Q)
        for state, chance in states.items():
            flow[self.outcome(state)] += chance
        return flow

    def is_out(self, seat: int) -> bool:
        return self.key[seat] == DEAD

    def by_strength(self) -> list[int]:
        """The seats, best shot first, and on a tie as listed."""
        return sorted(self.actors, key=lambda seat: -self.shooters[seat].rate)

    def preferences(self, slot: int) -> list[Option]:
        return preferred(self.shooters, self.moves[slot])


def preferred(shooters: Sequence[Shooter], moves: Sequence[Option]) -> list[Option]:
    """The strongest rival first, the one listed first on a tie, and hold last."""
    ranked = [*(shooter.name for shooter in sorted(shooters, key=lambda s: -s.rate)), HOLD]
    return [move for move in ranked if move in moves]
