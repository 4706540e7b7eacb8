"""Parsing a line typed during a real game, such as `43 Ben 52 call lie`, into reports."""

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
from games.mia.dice import TOP_NAMES
from games.mia.game import Mia
from mia import CALL, PASS, PASS_UP, TRUST
from model.errors import Invalid, unknown
from model.words import plain

TRUE, LIE, NEW = "true", "lie", "new"
WORDS = {
    **dict.fromkeys(("call", "calls", "c"), CALL),
    **dict.fromkeys(("trust", "trusts", "t", "give-up"), TRUST),
    **dict.fromkeys(("true", "truth"), TRUE),
    **dict.fromkeys(("lie", "lied", "false"), LIE),
    **dict.fromkeys(("pass", "passes", "passed", PASS_UP), PASS),
    "new": NEW,
}
EVERYONE = "all", "everyone", "everybody"
OF_A_PLAYER = *LOSES, *OPENS, *LEAVES, *SAYS, "out", "-2"  # before these, 'c' is Cem and no call


class Value(NamedTuple):
    """A roll or a claim, whichever is due; `by` says whose claim, whatever the turn."""

    value: int
    blind: bool = False
    by: int | None = None


class LastTwo(NamedTuple):
    before: Value
    last: Value


class Word(NamedTuple):
    meaning: str
    by: int | None = None


class Pass(NamedTuple):
    """The cup went on unseen, with the same claim unless another is named."""

    by: int | None = None
    claim: Value | None = None
    is_up: bool = False  # as in 'pass up'


class Loss(NamedTuple):
    player: int
    stake: int = 1
    winner: int | None = None


class AllLost(NamedTuple):
    """Everyone loses a life but the winner, who is whoever holds the cup unless one is named."""

    winner: int | None


TableReport = Value | LastTwo | Word | Pass | Loss | AllLost | Left | Opens | Score | Listed


class ReportReader:
    def __init__(self, game: Mia, me: int, words: Sequence[str]) -> None:
        self.game, self.me, self.rest = game, me, list(words)

    def reports(self) -> list[TableReport]:
        reports = []
        while self.rest:
            reports.append(self.report())
        return reports

    def take(self, *words: str) -> bool:
        found = bool(self.rest) and self.rest[0].casefold() in words
        if found:
            del self.rest[0]
        return found

    def report(self) -> TableReport:
        first, second, *_ = *map(plain, self.rest), ""
        is_name = first in map(plain, self.game.players)  # such as Mia
        if not (is_name and second and first in TOP_NAMES) and (value := self.value()):
            return value
        if not is_name and first in EVERYONE and second in LOSES:
            del self.rest[:2]
            return AllLost(self.player() if self.take("to") else None)
        if self.take("lives", "score") or self.rest[0].casefold().startswith("lives="):
            words, self.rest = self.rest, []
            return read_score(
                self.game, self.me, [re.sub("(?i)^lives=", "", word) for word in words]
            )
        begins_a_name = len(first) == 1 and find_player(self.game, self.me, first) is not None
        if not (begins_a_name and second in OF_A_PLAYER) and (word := self.word()):
            return word
        if (player := self.player()) is None:
            text = self.rest[0]
            if text[:1].isdigit():
                self.game.dice.read(text)
            known = *WORDS, *self.game.players, "lives", "undo", "instead", "done"
            raise unknown("word", text, known, "'help' lists what to type")
        return self.about(player)

    def word(self, by: int | None = None) -> Word | Pass | None:
        if [word.casefold() for word in self.rest[:2]] in (["give", "up"], ["gives", "up"]):
            self.rest[:2] = ["give-up"]
        if self.rest and (word := self.rest[0].casefold().replace(" ", "-")) in WORDS:
            del self.rest[0]
            if WORDS[word] != PASS:
                return Word(WORDS[word], by)
            is_up = word == PASS_UP or self.take("up")
            return Pass(by, self.value(), is_up)
        return None

    def about(self, player: int) -> TableReport:
        if self.take(*OPENS):
            return Opens(player)
        if self.take("out"):
            return Score({player: 0})
        if self.take(*LEAVES):
            return Left(player)
        if self.take("-2"):
            return Loss(player, 2)
        if self.take(*LOSES):
            one_figure = self.rest and re.fullmatch("[1-9]", self.rest[0])
            stake = int(self.rest.pop(0)) if one_figure else 1
            return Loss(player, stake, self.player() if self.take("to") else None)
        if player == self.me and self.take("rolled", "roll") and (roll := self.value()):
            return roll
        self.take(*SAYS)
        if value := self.value():
            return value._replace(by=player)
        if word := self.word(player):
            return word
        name = self.game.players[player]
        raise Invalid(
            f"what did {name} do? Add a claim, or call, trust, pass, lost, opens, out or left"
        )

    def value(self) -> Value | None:
        """Take the longest run of words that names a value, such as `4 3`."""
        for length in range(min(len(self.rest), 6), 0, -1):
            bare = text = " ".join(self.rest[:length])
            if self.game.dice.find(text) is None:
                bare = re.sub("(?i)^reroll:| blind$", "", text)
            if self.game.dice.find(bare) is not None or plain(bare) in TOP_NAMES:
                del self.rest[:length]
                if bare != text:
                    self.game.check_reroll()
                return Value(self.game.dice.read(bare), bare != text)
        return None

    def player(self) -> int | None:
        found = find_player(self.game, self.me, self.rest[0]) if self.rest else None
        if found is not None:
            del self.rest[0]
        return found


def read_score(game: Mia, me: int, words: Sequence[str]) -> Score | Listed:
    game.check_match()
    return read_counts(game, me, words, "lives", game.house.lives or 0)
