"""The practical strategy, as it learns each friend.

Until it knows better it plays as usual. Then it takes each friend for a blend of ordinary and
perfect play, in shares that follow Bayes' rule, and of the habits that the learner suspects.
"""

from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from analysis.explain import Explanation
from analysis.learning.adapting import Adapter, Portrait, Response, Shares
from analysis.learning.learner import HabitModel, HabitWeights
from analysis.mia.practical import Practical
from analysis.mia.round_model import CLAIMING, Style
from analysis.mia.round_reply import TIE, RoundReply
from mia import Lives, Position, rotated
from model.layer import Decision, Outcome, Place, Worth
from model.numbers import Q
from verify import values_of

TENTHS = 10  # the share is rounded, so that the reply seldom has to be worked out anew


class PracticalAdapter(Adapter):
    def __init__(self, habits: HabitModel, player: int, practical: Practical) -> None:
        super().__init__(habits, player)
        self.usual = self.practical = practical
        self.ordinary = [family.habits.index("ordinary") + 1 for family in habits.families]
        self.style = cache(self._style)
        self.unlearned = self.portrait("")

    def portrait(self, name: str) -> Portrait:
        def split(
            shares: Shares, ordinary: int, weights: HabitWeights, priors: HabitWeights
        ) -> Shares:
            odds = weights[ordinary] / priors[ordinary] / (weights[0] / priors[0])
            odds = min(odds, TENTHS**2)
            share = Q(min(max(round(TENTHS * odds / (1 + odds)), 1), TENTHS - 1), TENTHS)
            (_, rest), *habits = shares
            return (0, rest * (1 - share)), (ordinary, rest * share), *habits

        weights, priors = self.learner.weights(name), self.learner.priors
        return tuple(map(split, super().portrait(name), self.ordinary, weights, priors))

    def respond(self, portraits: Sequence[Portrait | None]) -> Response:
        return PracticalResponse(self, portraits)

    def _style(self, family: int, habit: int, circle: int) -> Style:
        """A habit as a style, with only the half that its family covers: claims, or answers."""
        people, habits = self.practical.people, self.learner.habits
        covers = habits.families[family].covers
        return people.model.style(
            lambda at: habits.mix(family, habit, at) if covers(at) else {}, people.level(circle)
        )

    def friend(self, portrait: Portrait, lives: Lives) -> Style:
        people = self.practical.people
        if (circle := people.model.circle(lives)) != 2:
            circle = people.model.circle(people.game.stand_in(lives))

        def blended(family: int) -> Style:
            parts = (
                (self.style(family, habit, circle) if habit else people.perfect(lives), share)
                for habit, share in portrait[family]
            )
            return sum((float(share) * style for style, share in parts), np.zeros(()))

        style = blended(1)
        style[CLAIMING] = blended(0)[CLAIMING]
        return style


class PracticalResponse(Response):
    """It looks ahead in floats, which is quick enough for a table of eight."""

    def __init__(self, adapter: PracticalAdapter, portraits: Sequence[Portrait | None]) -> None:
        super().__init__(adapter.learner.habits, adapter.player, portraits)
        self.adapter, self.usual, self.tolerance = adapter, adapter.practical, Q(TIE)
        self.has_learned = any(each and each != adapter.unlearned for each in portraits)

    def explanation(self, place: Place, decision: Decision) -> Explanation:
        if self.has_learned:
            return super().explanation(place, decision)
        return self.adapter.practical.explanation(decision)

    def reply(self, lives: Lives, others: Iterable[int]) -> RoundReply:
        """The score starts with the player, and the others follow in their order."""
        practical, friend = self.adapter.practical, self.adapter.friend
        model, portraits = practical.model, (self.portraits[who] or () for who in others)
        styles = [friend(each, rotated(lives, at)) for at, each in enumerate(portraits, 1)]
        worths = practical.weights @ practical.worths(lives)
        return RoundReply(
            model, [styles], [worths], np.ones((1, len(styles) + 1, len(model.layers)))
        )

    def worth(self, place: Place, depth: int = 0) -> Worth:
        practical, seat, seating = self.adapter.practical, place.seat_of(self.player), place.seating
        lives = rotated(Position.of(place.layer).lives, seat)
        (values,) = self.reply(lives, seating[seat + 1 :] + seating[:seat]).values

        def worth(outcome: Outcome) -> Q:
            if outcome.over or self.game.starts_round(outcome.layer):
                return outcome.worth(values_of(practical), seat)
            layer = practical.model.number(Position.of(outcome.layer))
            return Q(values[-outcome.seats[seat], layer])

        return worth
