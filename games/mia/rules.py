"""Mia's layers in order: a round for each score, and in it a layer for each previous claim."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, product

from games.mia.dice import Dice
from mia import X0, Claiming, HouseRules, Lives, Position, Round, rotated
from model.errors import TooLarge
from model.layer import Key, Place, Seating
from model.numbers import HALF, ZERO
from model.rules import GameRules

MOST_WRITTEN_OUT = 2_000  # values, for work on every decision
MOST_TRIED_OUT = 300  # values, for work on every option of every decision


def circles(rules: HouseRules) -> range:
    """How many players can be in at once."""
    shrinks = rules.lives and rules.ending == "last-standing"
    return range(2 if shrinks else rules.players, rules.players + 1)


def count_scores(rules: HouseRules) -> int:
    return sum((rules.lives or 1) ** size for size in circles(rules))


class MiaRules(GameRules):
    start: Position

    def __init__(self, dice: Dice, rules: HouseRules, players: Sequence[str]) -> None:
        self.dice, self.house, self.players = dice, rules, players
        self.endless = HALF if rules.lives else ZERO
        self.round = cache(lambda lives: Round(dice, rules, lives))
        self.start = Position(X0, (rules.lives,) * rules.players if rules.lives else None)
        repeats = dice.top if rules.repeat == "once" else 0
        self.count = count_scores(rules) * (dice.size + repeats)

    @property
    def is_table(self) -> bool:
        """Whether three or more play for lives."""
        return bool(self.house.lives) and len(self.players) > 2

    def lives_at(self, place: Place) -> tuple[int, ...]:
        """By player, with 0 for those who are out."""
        lives = Position.of(place.layer).lives or ()
        return place.by_player([*lives, *[0] * (len(self.players) - len(lives))])

    def scores(self) -> list[Lives]:
        """Last to first."""
        if not self.house.lives:
            return [None]
        lives = range(1, self.house.lives + 1)
        scores = (score for size in circles(self.house) for score in product(lives, repeat=size))
        return [*sorted(scores, key=sum)]

    def stages(self) -> Iterator[Sequence[Key]]:
        repeat = self.house.repeat
        for lives in self.scores():
            # The cup goes round, so a score is walked together with its rotations.
            scores = dict.fromkeys(rotated(lives, by) for by in range(len(lives or "1")))
            if lives and lives != max(filter(None, scores)):
                continue
            for previous in range(self.dice.top - 1, X0 - 1, -1):
                keys = [Position(previous, score) for score in scores]
                if repeat is True and previous != X0:
                    yield keys
                    continue
                if repeat == "once" and previous != X0:
                    yield from ([key._replace(repeated=True)] for key in keys)
                yield from ([key] for key in keys)

    def layer(self, key: Key) -> Claiming:
        position = Position.of(key)
        return Claiming(self.round(position.lives), position)

    def seatings(self, key: Key) -> Iterable[Seating]:
        everyone = range(len(self.players))
        for circle in combinations(everyone, self.layer(key).round.circle):
            yield from (circle[at:] + circle[:at] for at in range(len(circle)))

    def afford(self, doing: str, *, every_option: bool = False) -> None:
        most = MOST_TRIED_OUT if every_option else MOST_WRITTEN_OUT
        if self.dice.size > most:
            raise TooLarge(
                f"{doing} is limited to {most:,} values and this game has {self.dice.size:,}; "
                "load a smaller one, or ask with 'action'"
            )
