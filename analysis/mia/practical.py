"""The practical strategy: good against ordinary people, and not bad against perfect ones.

With three or more players an equilibrium protects nobody from the others' mistakes. The best reply
to ordinary play wins much more against such friends, but loses badly to good players. So we suppose
that the table is of one kind or the other, and make each move for the best weighted sum. A spot
that only perfect play leads to is then played for perfect company, at little cost among people.

At a small table it looks ahead to the end of the match. At a large one it looks to the end of the
round, and goes by the estimates of `large_tables`.
"""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

import numpy as np

from analysis.explain import Weighing
from analysis.mia.evenings import Player
from analysis.mia.people import Company, People
from analysis.mia.round_model import Floats, NextRound, Style
from analysis.mia.round_reply import RoundReply
from mia import X0, Lives, Position, rotated, surely
from model.layer import Decision, Key, Payoffs, Plan
from model.numbers import ZERO, Q
from model.strategy import Lazy, Strategy

MOST_KEPT = 1_500  # rounds
UNSEEN = 1e-6  # the least chance that we give to any company's leading anywhere


class Practical(Weighing):
    """A pure strategy. Its values are what each seat gets if it alone plays this way."""

    about_shortfalls = "It trusts just one run of claims, so as not to rest on quirks of our model."

    def __init__(
        self, people: People, companies: Sequence[Company] = (), is_tidy: bool = True
    ) -> None:
        """Given one company, and if it need not be tidy, it is the best reply to that."""
        self.companies, self.is_tidy = companies or people.companies(), is_tidy
        self.people, self.model, game = people, people.model, people.game
        self.weights = np.array([company.weight for company in self.companies], float)
        self.reply, self.credence = lru_cache(MOST_KEPT)(self._reply), cache(self._credence)
        self.player: Player = lru_cache(MOST_KEPT)(lambda lives: self.reply(lives).style())
        plans = Lazy(game, lru_cache(MOST_KEPT)(self._plan))
        values = Lazy(game, partial(self._values, self.weights))
        super().__init__(game, plans, values, estimated=people.is_large)

    def opponents(self, decision: Decision) -> list[tuple[Q, Strategy]]:
        layer, found = self.model.game.layer(decision.layer), []
        roller = -layer.seat(decision.slot)
        weights = self.credence(layer.round.circle)[:, roller, self.model.number(layer.key)]
        for company, weight, alone in zip(self.companies, weights, np.eye(len(weights))):
            values = Lazy(self.game, partial(self._values, alone))
            found.append((Q(weight), Strategy(self.game, company.plans, values)))
        return found

    def chance(self, company: int, then: NextRound) -> float:
        """That of whoever comes first in the score."""
        if self.estimated:
            return self.companies[company].guess(then)
        return float(self.reply(then.lives).values[company, then.opener, -1])

    def worths(self, lives: Lives) -> Floats:
        """By company, what each way to end the round is worth to whoever comes first."""
        companies = range(len(self.companies))
        return np.array([self.model.worths(lives, partial(self.chance, at)) for at in companies])

    def others(self, lives: Lives) -> list[list[Style]]:
        seats = range(1, self.model.circle(lives))
        return [[x.friend(rotated(lives, seat)) for seat in seats] for x in self.companies]

    def _reply(self, lives: Lives) -> RoundReply:
        credence = self.credence(self.model.circle(lives))
        return RoundReply(
            self.model, self.others(lives), self.worths(lives), credence, self.is_tidy
        )

    def _credence(self, circle: int) -> Floats:
        """How likely each company is, given who rolls after which claim.

        How often a company leads there is taken from a level score, and a first try at a reply.
        """
        model, lives = self.model, self.people.level(circle)
        prior: Floats = self.weights[:, None, None] * np.ones((circle, len(model.layers)))
        if len(self.companies) == 1:
            return prior
        others = self.others(lives)
        worths = [model.worths(lives, x.guess) for x in self.companies]
        me = RoundReply(model, others, worths, prior).style()
        visits = np.array([model.follow([me, *each])[0].sum(axis=1) for each in others])
        weights: Floats = prior * (visits + UNSEEN)
        weights /= weights.sum(axis=0)
        return weights

    def _plan(self, key: Key) -> Plan:
        layer = self.model.game.layer(key)
        at, lives = self.model.number(layer.key), layer.key.lives
        plan = [*map(surely, self.reply(lives).bids[at].tolist())]
        reply_at = cache(lambda passes: self.reply(rotated(lives, passes + 1)))
        answers = cache(lambda leg, roll: reply_at(leg.passes).answers_at(leg, roll)[at].tolist())
        for bid, leg, roll in map(layer.asked, range(len(plan), layer.size)):
            best = answers(leg, roll or 0)[bid - layer.round.rise(leg)]
            plan.append(surely(reply_at(leg.passes).options[best]))
        return plan

    def _values(self, weights: Floats, key: Key) -> Payoffs:
        position, companies = Position.of(key), range(len(weights))
        lives, circle = position.lives, self.model.circle(position.lives)

        def value(seat: int) -> float:
            mine = rotated(lives, seat)
            if self.estimated and mine and position.previous == X0:
                then = NextRound(mine, -seat % circle, [])
                return float(weights @ [self.chance(at, then) for at in companies])
            return float(weights @ self.reply(mine).values[:, -seat, self.model.number(position)])

        out = [ZERO] * (len(self.game.players) - circle)
        return *(Q(value(seat)) for seat in range(circle)), *out
