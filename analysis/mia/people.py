"""Ways of playing Mia as `Player`s: the equilibrium, ordinary play, and the mix that we assume."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from analysis.mia.evenings import Evenings, Player, Winnings
from analysis.mia.large_tables import estimated_worths
from analysis.mia.round_model import RoundModel, Style
from games.mia.game import Mia
from mia import Lives, Position, rotated
from model.habits import blend
from model.layer import Decision, Key, Mix, Plan
from model.numbers import Q
from model.strategy import Lazy, Strategy

ORDINARY_SHARE = Q(2, 5)  # of each decision of the others; the rest is equilibrium play
TYPICAL_LIVES = 3


class People:
    """The kinds of player at one table.

    An estimated equilibrium is only consulted at a level score, where all have equally many lives,
    as solving every score would be slow.
    """

    def __init__(self, game: Mia, equilibrium: Strategy) -> None:
        self.game, self.model = game, RoundModel(game)
        self.equilibrium = self.levelled(equilibrium) if equilibrium.estimated else equilibrium
        self.ordinary = self.following(game.ordinary)
        self.perfect = self.playing(equilibrium)
        self._worths = cache(partial(estimated_worths, self.model))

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

    def assumed(self, lives: Lives) -> Style:
        share = float(ORDINARY_SHARE)
        return (1 - share) * self.perfect(lives) + share * self.ordinary(lives)

    def score_blind(self, friend: Player) -> Player:
        """A friend as they seem to someone who only counts the players: their average style."""

        @cache
        def average(circle: int) -> Style:
            scores = (lives for lives in self.game.scores() if self.model.circle(lives) == circle)
            style: Style = np.mean([*map(friend, scores)], axis=0)
            return style

        return lambda lives: average(self.model.circle(lives))

    def assumed_plan(self, key: Key) -> Plan:
        """The play of `assumed` in one layer, as an exact plan."""
        return partly_ordinary(self.game, key, self.equilibrium.plans[key])

    def round_worth(self, mine: Style, friend: Player, lives: Lives) -> float:
        """A quick measure of a style: its estimated chance after one round, whoever opens."""
        others = (friend(rotated(lives, seat)) for seat in range(1, self.model.circle(lives)))
        return float((self.model.chances([mine, *others]) @ self._worths(lives)).mean())

    def winnings(self, me: Player, friend: Player, evenings: int | None = None) -> Winnings:
        """Against a table at which all the others play alike."""
        friends = [friend] * (len(self.game.players) - 1)
        return Evenings(self.model, me, friends).winnings(evenings)


def partly_ordinary(game: Mia, key: Key, plan: Plan) -> Plan:
    return [
        blend([(mix, 1 - ORDINARY_SHARE), (game.ordinary(Decision(key, slot)), ORDINARY_SHARE)])
        for slot, mix in enumerate(plan)
    ]
