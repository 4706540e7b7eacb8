"""The practical strategy: the best reply to people who play partly as we suppose most people do.

With three or more players an equilibrium protects nobody from the others' mistakes. The best reply
to ordinary play wins much more against such friends, but loses badly to good players. The best
reply to a mix of the two keeps most of the gain, and avoids most of the loss.

At a small table it looks ahead to the end of the match. At a large one it looks to the end of the
round, and goes by the estimates of `large_tables`.
"""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from analysis.mia.evenings import Player
from analysis.mia.large_tables import estimated_chances, estimated_worths
from analysis.mia.people import People
from analysis.mia.round_model import ANSWERS, RoundReply, Style
from mia import CALL, PASS, X0, Lives, Position, rotated, surely
from model.layer import Key, Payoffs, Plan
from model.numbers import ZERO, Q
from model.strategy import Lazy, Strategy

TIE = 1e-9  # options this close count as equally good
MOST_KEPT = 500  # rounds


class Practical(Strategy):
    """A pure strategy. Its values are what each seat gets if it alone plays this way."""

    def __init__(self, people: People, friend: Player | None = None) -> None:
        """Given a `friend`, it is the best reply to a table of those instead."""
        self.friend = friend or people.assumed
        self.people, self.model, game = people, people.model, people.game
        self.reply = lru_cache(MOST_KEPT)(self._reply)
        self.player: Player = lru_cache(MOST_KEPT)(self._style)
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
        return self.model.best_reply(others, self.worths(lives))

    def _bids(self, lives: Lives) -> NDArray[np.intp]:
        """The best bid, by layer and roll. A tie goes to the bid nearest the truth."""
        claims = self.reply(lives).claims
        is_best = claims >= claims.max(axis=2, keepdims=True) - TIE
        bids: NDArray[np.intp] = np.where(is_best, self.model.distance, np.inf).argmin(axis=2)
        return bids

    def _style(self, lives: Lives) -> Style:
        model, answers = self.model, self.reply(lives).answers
        made, circle = np.eye(model.is_legal.shape[1])[self._bids(lives)], model.circle(lives)
        truth, lie = (
            np.array([x[:, model.case(circle - 1 - k, roll)] for k, x in enumerate(answers)])
            for roll in (len(model.rolls) - 1, 0)
        )
        call, passing = ANSWERS.index(CALL), ANSWERS.index(PASS)
        return model.style_from(
            made, 1.0 * (truth == call), 1.0 * (lie == call), 1.0 * (lie == passing)
        )

    def _plan(self, key: Key) -> Plan:
        model, layer = self.model, self.model.game.layer(key)
        at, lives, round = model.number(layer.key), layer.key.lives, layer.round
        plan = [surely(int(bid)) for bid in self._bids(lives)[at]]
        answers = [
            self.reply(rotated(lives, passes + 1)).answers[passes, at].tolist()
            for passes in range(layer.answerers)
        ]
        for bid, passes, roll in map(layer.asked, range(len(plan), layer.size)):
            case = model.case(round.circle - 1 - passes, roll or 0)
            plan.append(surely(ANSWERS[answers[passes][case][bid - passes * round.rise]]))
        return plan

    def _values(self, key: Key) -> Payoffs:
        position = Position.of(key)
        lives, at = position.lives, self.model.number(position)
        if self.estimated and lives and position.previous == X0:
            return estimated_chances(self.model.game, lives)
        seats = range(self.model.circle(lives))
        values = [Q(self.reply(rotated(lives, seat)).values[-seat, at]) for seat in seats]
        return *values, *[ZERO] * (len(self.game.players) - len(seats))
