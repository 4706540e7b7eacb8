"""The practical strategy: the best reply to people who play partly as we suppose most people do.

With three or more players an equilibrium protects nobody from the others' mistakes. The best reply
to ordinary play wins much more against such friends, but loses badly to good players. The best
reply to a mix of the two keeps most of the gain, and avoids most of the loss.

At a small table it looks ahead to the end of the match. At a large one it looks to the end of the
round, and goes by the estimates of `large_tables`.
"""

from functools import cached_property, lru_cache

from analysis.mia.evenings import Player
from analysis.mia.large_tables import estimated_chances, estimated_worths
from analysis.mia.people import People
from analysis.mia.round_reply import RoundReply
from mia import X0, Lives, Position, rotated, surely
from model.layer import Key, Payoffs, Plan
from model.numbers import ZERO, Q
from model.strategy import Lazy, Strategy

MOST_KEPT = 500  # rounds


class Practical(Strategy):
    """A pure strategy. Its values are what each seat gets if it alone plays this way."""

    def __init__(self, people: People, friend: Player | None = None) -> None:
        """Given a `friend`, it is the best reply to a table of those instead."""
        self.friend = friend or people.assumed
        self.people, self.model, game = people, people.model, people.game
        self.reply = lru_cache(MOST_KEPT)(self._reply)
        self.player: Player = lru_cache(MOST_KEPT)(lambda lives: self.reply(lives).style())
        plans, values = Lazy(game, lru_cache(MOST_KEPT)(self._plan)), Lazy(game, self._values)
        super().__init__(game, plans, values, estimated=people.equilibrium.estimated)

    @cached_property
    def opposed(self) -> Strategy:
        return Strategy(self.game, Lazy(self.game, self.people.assumed_plan), self.values)

    def worths(self, lives: Lives) -> list[float]:
        """What each way to end the round is worth to whoever comes first in the score."""
        if self.estimated:
            return estimated_worths(self.model, lives)
        return self.model.worths(lives, lambda then: self.reply(then.lives).values[then.opener, -1])

    def _reply(self, lives: Lives) -> RoundReply:
        seats = range(1, self.model.circle(lives))
        others = [self.friend(rotated(lives, seat)) for seat in seats]
        return RoundReply(self.model, others, self.worths(lives))

    def _plan(self, key: Key) -> Plan:
        layer = self.model.game.layer(key)
        at, lives = self.model.number(layer.key), layer.key.lives
        plan = [*map(surely, self.reply(lives).bids[at].tolist())]
        for bid, leg, roll in map(layer.asked, range(len(plan), layer.size)):
            reply = self.reply(rotated(lives, leg.passes + 1))
            best = reply.answers_at(leg, roll or 0)[at, bid - layer.round.rise(leg)]
            plan.append(surely(reply.options[best]))
        return plan

    def _values(self, key: Key) -> Payoffs:
        position = Position.of(key)
        lives, at = position.lives, self.model.number(position)
        if self.estimated and lives and position.previous == X0:
            return estimated_chances(self.model.game, lives)
        seats = range(self.model.circle(lives))
        values = [Q(self.reply(rotated(lives, seat)).values[-seat, at]) for seat in seats]
        return *values, *[ZERO] * (len(self.game.players) - len(seats))
