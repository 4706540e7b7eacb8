"""How often a player wins a whole evening of Mia, averaged over the seats.

A small table is worked through score by score. At a large one, evenings are drawn at random.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from analysis.coach import Winnings
from analysis.dealer import Dealer
from analysis.mia.round_model import RoundModel, Style
from mia import Lives, rotated
from model.layer import (
    Decision,
    Draw,
    Key,
    Layer,
    Mix,
    NextStep,
    Option,
    Outcome,
    Past,
    Place,
    final,
)
from model.numbers import Z_95, Q
from model.progress import track
from model.rules import GameRules

Player = Callable[[Lives], Style]  # given the score, with their own lives first
Circle = tuple[Player, ...]  # those who are in, starting with the player whom we ask about

DRAWN_LIVES = 150_000  # the starting lives of all sampled evenings together; this bounds the time
MOST_KEPT = 20_000  # combinations of styles


class Evening(NamedTuple):
    circle: Circle
    lives: Lives
    opener: int


class Evenings(GameRules):
    """As a game, an evening is one player's, and each round is a single draw of how it ends."""

    def __init__(self, model: RoundModel, me: Player, friends: Sequence[Player]) -> None:
        self.model, self.game, self.circle = model, model.game, (me, *friends)
        self._chances: dict[tuple[int, ...], tuple[list[Style], list[list[float]]]] = {}

    def winnings(self, evenings: int | None = None) -> Winnings:
        if self.game.is_quick and evenings is None:
            return Winnings(self.worked_out())
        evenings = evenings or DRAWN_LIVES // sum(self.game.start.lives or [1])
        dealer = Dealer(self, [no_choice], Random(0))
        starts = [Place(start, (0,)) for start in self.starts()]
        results = [
            float(dealer.result(starts[at % len(starts)])[0])
            for at in track(range(evenings), "Playing evenings", evenings)
        ]
        mean = fmean(results)
        return Winnings(mean, Z_95 * sqrt(fmean((x - mean) ** 2 for x in results) / evenings))

    def stages(self) -> Iterable[Sequence[Key]]:
        return ()  # they are only ever dealt

    def layer(self, key: Key) -> Layer:
        assert isinstance(key, Evening)
        return WholeRound(self, key)

    def starts(self) -> list[Evening]:
        return [Evening(self.circle, self.game.start.lives, at) for at in range(len(self.circle))]

    def worked_out(self) -> float:
        @cache
        def value(now: Evening | float) -> float:
            if isinstance(now, float):
                return now
            chances = self.chances(now)
            endless = (1 - sum(chances)) * self.if_endless(now)
            return endless + sum(
                p * value(self.after(now, at)) for at, p in enumerate(chances) if p
            )

        return fmean(map(value, self.starts()))

    def if_endless(self, now: Evening) -> float:
        return float(self.game.draw(len(now.circle)))

    def chances(self, now: Evening) -> list[float]:
        """The chance of each way to end the round.

        Most players use one style at many scores, so the cache goes by the styles' ids. It holds on
        to the styles, so that no id is reused.
        """
        styles = [player(rotated(now.lives, seat)) for seat, player in enumerate(now.circle)]
        if (key := tuple(map(id, styles))) not in self._chances:
            if len(self._chances) > MOST_KEPT:
                self._chances.clear()
            self._chances[key] = styles, self.model.chances(styles).tolist()
        return self._chances[key][1][now.opener]

    def after(self, now: Evening, ending: int) -> Evening | float:
        """The next round, or else what the first of the circle has won."""
        then = self.model.after(now.lives, self.model.forfeits(len(now.circle))[ending])
        if isinstance(then, float):
            return then
        return Evening(tuple([now.circle[seat] for seat in then.seats]), then.lives, then.opener)


class WholeRound(Layer):
    size = 0

    def __init__(self, evenings: Evenings, now: Evening) -> None:
        self.evenings, self.now = evenings, now
        self.key, self.chances = now, evenings.chances(now)

    def step(self, past: Past) -> NextStep:
        """The last way to end, with whatever chance is left, is that the round never does."""
        if not past:
            marks: list[Any] = [0, *accumulate(self.chances), 1]
            return Draw(range(len(marks) - 1), marks)
        if past[0] == len(self.chances):
            return final(Q(self.evenings.if_endless(self.now)))
        then = self.evenings.after(self.now, past[0])
        return final(Q(then)) if isinstance(then, float) else Outcome(then)

    def seat(self, slot: int) -> int:
        raise IndexError(slot)

    def options(self, slot: int) -> Sequence[Option]:
        raise IndexError(slot)


def no_choice(place: Place, decision: Decision) -> Mix:
    return {}
