"""Ways of playing Mia as `Player`s: the equilibrium and ordinary play."""

from collections.abc import Callable
from functools import cache, partial
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from analysis.coach import Winnings
from analysis.mia.evenings import Evenings, Player
from analysis.mia.large_tables import among_equals, among_people
from analysis.mia.round_model import Floats, NextRound, RoundModel, Style
from analysis.mia.round_reply import RoundReply
from games.mia.game import Mia
from mia import Lives, Position, rotated
from model.layer import Decision, Key, Mix, Plan
from model.strategy import Lazy, Plans, Strategy

# The weight of perfect company in practical play. At a large table the estimates take such company
# for a fair match, which it is not, so there it gets less.
DOUBT, DOUBT_AT_LARGE = 0.65, 0.08
TYPICAL_LIVES, ROUNDS_AHEAD = 3, 3  # one score stands for a whole evening, seen this far ahead


class Company(NamedTuple):
    """One way in which all the others may be playing."""

    weight: float
    friend: Player
    guess: Callable[[NextRound], float]  # at one's chance, at a large table
    plans: Plans = MappingProxyType({})  # the same play in fractions, if moves are to be explained


class People:
    """The kinds of player at one table.

    An estimated equilibrium is only consulted at a level score, where all have equally many lives,
    as solving every score would be slow.
    """

    def __init__(self, game: Mia, equilibrium: Strategy, is_large: bool | None = None) -> None:
        self.is_large = equilibrium.estimated if is_large is None else is_large
        self.game, self.model = game, RoundModel(game)
        self.equilibrium = self.levelled(equilibrium) if equilibrium.estimated else equilibrium
        self.ordinary = self.following(game.ordinary)
        self.perfect = self.playing(equilibrium)
        self.among_equals, self.seat_edges = partial(among_equals, game), cache(self._seat_edges)
        self._worths = cache(lambda lives: self.model.worths(lives, self.among_equals))

    def level(self, circle: int) -> Lives:
        """A typical score for so many players."""
        most = self.game.house.lives
        return (min(most, TYPICAL_LIVES),) * circle if most else None

    def typical(self, lives: Lives) -> Lives:
        return lives and self.level(len(lives))

    def levelled(self, strategy: Strategy) -> Strategy:
        def plan(key: Key) -> Plan:
            position = Position.of(key)
            return strategy.plans[position._replace(lives=self.typical(position.lives))]

        return strategy.with_plans(Lazy(self.game, plan))

    def playing(self, strategy: Strategy) -> Player:
        @cache
        def style(lives: Lives) -> Style:
            plan = cache(strategy.plans.__getitem__)
            return self.model.style(lambda at: plan(at.layer)[at.slot], lives)

        return (lambda lives: style(self.typical(lives))) if strategy.estimated else style

    def following(self, mix_at: Callable[[Decision], Mix]) -> Player:
        """Someone who takes no account of the score."""
        style = cache(partial(self.model.style, mix_at))
        return lambda lives: style(self.game.stand_in(lives))

    def companies(self) -> list[Company]:
        """What practical play is ready for: a table of ordinary people, or of perfect ones."""
        doubt = DOUBT_AT_LARGE if self.is_large else DOUBT
        perfect = Company(doubt, self.perfect, self.among_equals, self.equilibrium.plans)
        return [self.among_people._replace(weight=1 - doubt), perfect]

    @property
    def among_people(self) -> Company:
        def plan(key: Key) -> Plan:
            slots = range(self.game.layer(key).size)
            return [self.game.ordinary(Decision(key, slot)) for slot in slots]

        return Company(1, self.ordinary, self.guess_among_people, Lazy(self.game, plan))

    def guess_among_people(self, then: NextRound, edges: Floats | None = None) -> float:
        edge = (self.seat_edges(len(then.lives)) if edges is None else edges)[then.opener]
        return among_people(self.game, [then.lives[0] + edge, *then.lives[1:]])

    def _seat_edges(self, circle: int) -> Floats:
        """By the seat that opens a round: what that is worth to seat 0, in lives.

        It is safest to sit far behind the opener. Each pass looks one round further ahead.
        """
        model, lives, edges = self.model, (TYPICAL_LIVES,) * circle, np.zeros(circle)
        others = [self.ordinary(lives)] * (circle - 1)
        sure = np.ones((1, circle, len(model.layers)))
        more, less = (among_people(self.game, [lives[0] + x, *lives[1:]]) for x in (0.5, -0.5))
        for _ in range(ROUNDS_AHEAD):
            worths = model.worths(lives, partial(self.guess_among_people, edges=edges))
            values = RoundReply(model, [others], [worths], sure).values[0, :, -1]
            edges = (values - values.mean()) / (more - less)
        return edges

    def round_worth(self, mine: Style, friend: Player, lives: Lives) -> float:
        """A quick measure of a style: its estimated chance after one round, whoever opens."""
        others = (friend(rotated(lives, seat)) for seat in range(1, self.model.circle(lives)))
        return float((self.model.chances([mine, *others]) @ self._worths(lives)).mean())

    def winnings(self, me: Player, friend: Player, evenings: int | None = None) -> Winnings:
        """Against a table at which all the others play alike."""
        friends = [friend] * (len(self.game.players) - 1)
        return Evenings(self.model, me, friends).winnings(evenings)
