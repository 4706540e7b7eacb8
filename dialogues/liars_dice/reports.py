"""Parsing a line typed during a match, such as `55132 3x2 Cem four fives dudo 3`, into reports."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from dialogues.table_talk import (
    LEAVES,
    LOSES,
    OPENS,
    SAYS,
    Left,
    Listed,
    Opens,
    Score,
    find_player,
    read_counts,
)
from games.liars_dice.round import NUMBERS, DiceBid, spoken_bid
from games.liars_dice.table import PALIFICO, DiceTable
from games.liars_dice.table_round import CALZA, LIAR, MOST_DICE
from model.errors import Invalid, cite, unknown
from model.words import plain

CALLS = {**dict.fromkeys((LIAR, "dudo", "call", "calls", "doubt", "doubts"), LIAR), CALZA: CALZA}
TRUTHS = {
    **dict.fromkeys(("true", "truth", "holds", "exact", "right"), True),
    **dict.fromkeys(("lie", "lied", "false", "wrong"), False),
}
WINS = "won", "wins", "+1"


class Offered(NamedTuple):
    bid: DiceBid
    by: int | None = None


class Called(NamedTuple):
    call: str
    by: int | None = None


class Figures(NamedTuple):
    """A hand, or how many dice were counted, whichever is due."""

    text: str
    by: int | None = None


class Upheld(NamedTuple):
    """Whether the bid held; after a calza, whether it was exact."""

    is_true: bool


class Changed(NamedTuple):
    player: int
    change: int


class NewRound(NamedTuple):
    is_palifico: bool | None = None  # if that is being corrected


DiceReport = (
    Offered | Called | Figures | Upheld | Changed | NewRound | Left | Opens | Score | Listed
)


class DiceTalk:
    def __init__(self, game: DiceTable, me: int, words: Sequence[str], dice: Sequence[int]) -> None:
        self.game, self.me, self.dice = game, me, dice
        self.rest = [part for word in words for part in word.replace("=", " ").split()]

    def reports(self, lacks_hand: bool) -> list[DiceReport]:
        reports: list[DiceReport] = []
        if lacks_hand and (hand := self.spaced_hand(self.me)):
            reports.append(Figures(hand))
        elif lacks_hand and self.rest[2:] and all(len(word) == 1 for word in self.rest):
            return [Figures(" ".join(self.rest))]  # a hand with a die too few
        while self.rest:
            reports.append(self.report())
        return reports

    def take(self, *words: str) -> bool:
        found = bool(self.rest) and plain(self.rest[0]) in words
        if found:
            del self.rest[0]
        return found

    def spaced_hand(self, player: int) -> str | None:
        """Such as `5 5 1 3 2`."""
        faces = self.rest[: (count := self.dice[player])]
        if len(faces) < count or not all(re.fullmatch("[1-9],?", face) for face in faces):
            return None
        del self.rest[:count]
        return " ".join(faces) if count else None

    def report(self) -> DiceReport:
        word, then, *_ = *map(plain, self.rest), ""
        is_name = word in map(plain, self.game.players)  # such as Dice, or Six
        if (not is_name or then[:1].isdecimal()) and self.take("dice", "score"):
            words, self.rest = self.rest, []
            return read_counts(self.game, self.me, words, "dice", MOST_DICE)
        if self.take("new"):
            return NewRound()
        if PALIFICO in (word, then) and word in (PALIFICO, "no"):
            del self.rest[: 1 + (word == "no")]
            return NewRound(is_palifico=word == PALIFICO)
        if word in TRUTHS and not is_name:
            del self.rest[0]
            return Upheld(TRUTHS[word])
        if (not is_name or spoken_bid(f"{word} {then}")) and (move := self.move(None)):
            return move
        if (player := find_player(self.game, self.me, word)) is None:
            if word in NUMBERS and not then:
                return Figures(str(NUMBERS[self.rest.pop().casefold()]))
            if word in NUMBERS:
                raise Invalid(
                    f"{cite(' '.join(self.rest[:2]))} is no bid; write it as 4x5 or four fives"
                )
            known = *CALLS, *self.game.players, "true", "lie", "dice", "undo", "instead", "done"
            raise unknown("word", self.rest[0], known, "'help' lists what to type")
        del self.rest[0]
        return self.about(player)

    def move(self, by: int | None) -> DiceReport | None:
        for length in range(min(3, len(self.rest)), 0, -1):
            if bid := spoken_bid(" ".join(self.rest[:length]).rstrip(",")):
                del self.rest[:length]
                return Offered(bid, by)
        if self.rest and (word := plain(self.rest[0]).rstrip("!")) in CALLS:
            del self.rest[0]
            return Called(CALLS[word], by)
        if by is not None and self.dice[by] > 1 and (hand := self.spaced_hand(by)):
            return Figures(hand, by)
        if self.rest and re.fullmatch("[0-9][0-9,]*", self.rest[0]):
            return Figures(self.rest.pop(0), by)
        return None

    def about(self, player: int) -> DiceReport:
        if self.take(*OPENS):
            return Opens(player)
        if self.take("out"):
            return Score({player: 0})
        if self.take(*LEAVES):
            return Left(player)
        if (lost := self.take(*LOSES)) or self.take(*WINS):
            if self.take("a", "one"):
                self.take("die")
            return Changed(player, -1 if lost else 1)
        self.take(*SAYS, "bids", "bid", "has", "had")
        if move := self.move(player):
            return move
        raise Invalid(
            f"what did {self.game.players[player]} do? Add a bid or their hand, or dudo, calza, "
            "lost, won, opens, out or left"
        )
