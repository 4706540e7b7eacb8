"""Regret matching on sampled games, for a game with secrets in which views come up again and again.

A tree search cannot bluff: it only deals states in which its player holds the true hand, so the
others soon play as if they saw it. Playing whole games from the start has no such flaw. This is
external sampling (Lanctot and others, 2009): in each round one player tries all their moves, while
chance and the others make one each. Regrets never go below 0, and later rounds count for more.
"""

from collections.abc import Hashable
from random import Random
from typing import Any

from solvers.search.world import World

DEEPEST = 200  # turns in one game
LEAST_ROUNDS = 2  # for each view; with fewer, a tree search does better


class Lore:
    """What has been learned at one view. All but the regrets are sums over the rounds."""

    __slots__ = "pays", "regrets", "shares", "visits", "weight"

    def __init__(self, moves: int) -> None:
        self.visits, self.weight = 0, 0.0
        self.regrets, self.shares, self.pays = [0.0] * moves, [0.0] * moves, [0.0] * moves

    def mix(self) -> list[float]:
        whole = sum(self.regrets)
        return [x / whole if whole else 1 / len(self.regrets) for x in self.regrets]


class TooDeep(Exception):
    """One round alone takes more work than all were to have."""


class SampledRegrets:
    def __init__(self, world: World, work: int) -> None:
        self.world, self.random, self.found = world, Random(0), dict[Hashable, Lore]()
        self.rounds, self.work, self.stop = 0, work, world.work + work

    def learned(self) -> dict[Hashable, Lore]:
        """Empty if the views prove too many for the work."""
        world = self.world
        try:
            while world.work < self.stop:
                self.rounds += 1
                self.worth(world.start, learner=self.rounds % world.players, depth=0)
                spent = min(1, 1 - (self.stop - world.work) / self.work)
                if spent > 0.1 and self.rounds / spent < LEAST_ROUNDS * len(self.found):
                    return {}
        except TooDeep:
            return {}
        return self.found

    def worth(self, state: Any, learner: int, depth: int) -> float:
        world, won, weight = self.world, [0.0] * self.world.players, self.rounds**2
        if not (turn := world.next_turn(state, won, self.random)):
            return won[learner]
        if depth > DEEPEST or world.work > self.stop + self.work // 4:
            raise TooDeep
        if not (lore := self.found.get(view := world.view(turn))):
            lore = self.found[view] = Lore(len(turn.moves))
        mix = lore.mix()
        if turn.player != learner or world.players == 1:
            lore.shares = [x + weight * share for x, share in zip(lore.shares, mix)]
        if turn.player != learner:
            (state,) = self.random.choices(turn.onward, mix)
            return won[learner] + self.worth(state, learner, depth + 1)
        pays = [self.worth(state, learner, depth + 1) for state in turn.onward]
        value = sum(share * pay for share, pay in zip(mix, pays))
        lore.regrets = [max(0.0, x + pay - value) for x, pay in zip(lore.regrets, pays)]
        lore.pays = [x + weight * pay for x, pay in zip(lore.pays, pays)]
        lore.visits, lore.weight = lore.visits + 1, lore.weight + weight
        return won[learner] + value
