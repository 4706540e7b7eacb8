"""Mia's layers in order: a round for each score, and in it a layer for each previous claim."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product

from games.mia.dice import Dice
from games.mia.passing import Passing
from mia import X0, Claiming, HouseRules, Lives, OneAnswer, Position, Round, rotated
from model import limits
from model.layer import Decision, Key, Payoffs, Place, Seating
from model.limits import Need
from model.numbers import ZERO, Q
from model.rules import GameRules

MOST_KEPT = 100  # layers
PASSING_WORK = 40  # how many times longer a layer takes if the cup may be passed
REPEATING_WORK, CIRCLING_WORK = 4, 100  # the same if claims may be repeated: by two, or by more


def circles(rules: HouseRules) -> range:
    """How many players can be in at once."""
    shrinks = rules.lives and rules.ending == "last-standing"
    return range(2 if shrinks else rules.players, rules.players + 1)


def count_scores(rules: HouseRules) -> int:
    return sum((rules.lives or 1) ** size for size in circles(rules))


def rotations(lives: Lives) -> list[Lives]:
    """A score as each seat sees it, starting with the highest."""
    if lives is None:
        return [None]
    highest = max(lives[by:] + lives[:by] for by in range(len(lives)))
    return list(dict.fromkeys(rotated(highest, by) for by in range(len(lives))))


class MiaRules(GameRules):
    start: Position

    def __init__(self, dice: Dice, rules: HouseRules, players: Sequence[str]) -> None:
        self.dice, self.house, self.players = dice, rules, players
        self.is_constant_sum = rules.players == 2
        self.round = lru_cache(limits.SCORES.most)(lambda lives: Round(dice, rules, lives))
        kind = Passing if rules.passing else OneAnswer
        self._layer = lru_cache(MOST_KEPT)(lambda key: kind(self.round(key.lives), key))
        self.start = Position(X0, (rules.lives,) * rules.players if rules.lives else None)
        repeats = dice.top if rules.repeat == "once" else 0
        self.count = (scores := count_scores(rules)) * (dice.size + repeats)
        work = self.count * (PASSING_WORK if rules.passing else 1)
        work *= rules.players // 2 if rules.passing == "either" else 1
        if rules.repeat is True:
            work *= REPEATING_WORK if rules.players == 2 else CIRCLING_WORK
        sizes = {limits.VALUES_TRIED: dice.size, limits.VALUES_WRITTEN: dice.size}
        if scores > 1:
            sizes |= {limits.PASSING_SCORES if rules.passing else limits.SCORES: scores}
            sizes |= {limits.SCORED_VALUES: scores * dice.size, limits.QUICK_LAYERS: work}
        self.sizes = sizes

    @property
    def is_table(self) -> bool:
        """Whether three or more play for lives."""
        return bool(self.house.lives) and len(self.players) > 2

    def lives_at(self, place: Place) -> tuple[int, ...]:
        """By player, with 0 for those who are out."""
        lives = Position.of(place.layer).lives or ()
        return place.by_player([*lives, *[0] * (len(self.players) - len(lives))])

    def lives_of_decider(self, decision: Decision) -> Lives:
        """The score, starting with whoever decides."""
        layer = self.layer(decision.layer)
        return rotated(layer.key.lives, layer.seat(decision.slot))

    def stand_in(self, lives: Lives) -> Lives:
        """A score whose layers have the same decisions as this one's, so work can be shared.

        That is the starting score. With passing, it is cut to the number of players still in.
        """
        start = self.start.lives
        return start[: len(lives)] if start and lives and self.house.passing else start

    def is_last_life(self, lives: Lives) -> bool:
        """Whether giving up would put the first in a score out, so that a call can only help."""
        return lives is not None and lives[0] <= self.house.give_up

    def scores(self) -> list[Lives]:
        """Last to first."""
        if not self.house.lives:
            return [None]
        self.afford("going through a whole table", Need.SOLVING)
        lives = range(1, self.house.lives + 1)
        scores = (score for size in circles(self.house) for score in product(lives, repeat=size))
        return [*sorted(scores, key=sum)]

    def stages(self) -> Iterator[Sequence[Key]]:
        for lives in self.scores():
            if lives == rotations(lives)[0]:
                yield from self.stages_of_round(lives)

    def stages_of_round(self, lives: Lives) -> Iterator[Sequence[Key]]:
        """The cup goes round, so a score is walked together with its rotations."""
        repeat, scores = self.house.repeat, rotations(lives)
        for previous in range(self.dice.top - 1, X0 - 1, -1):
            keys = [Position(previous, score) for score in scores]
            if repeat is True and previous != X0:
                yield keys
                continue
            if repeat == "once" and previous != X0:
                yield from ([key._replace(repeated=True)] for key in keys)
            yield from ([key] for key in keys)

    def layer(self, key: Key) -> Claiming:
        return self._layer(Position.of(key))

    def loop_of(self, key: Key) -> Sequence[Key]:
        previous, lives, _ = Position.of(key)
        if self.house.repeat is not True or previous == X0:
            return ()
        return [Position(previous, score) for score in rotations(lives)]

    def draw(self, circle: int) -> Q:
        """What a round that never ends is worth to each of those who are still in."""
        if not self.house.lives:
            return ZERO
        return 1 - Q(1, circle) if self.house.ending == "first-out" else Q(1, circle)

    def endless_payoffs(self, key: Key) -> Payoffs:
        circle = self.layer(key).round.circle
        return (self.draw(circle),) * circle + (ZERO,) * (len(self.players) - circle)

    def seatings(self, key: Key) -> Iterable[Seating]:
        everyone = range(len(self.players))
        for circle in combinations(everyone, self.layer(key).round.circle):
            yield from (circle[at:] + circle[:at] for at in range(len(circle)))
