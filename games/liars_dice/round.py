"""One round of Liar's Dice for two, in the form that users write."""

import re
from collections import Counter
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import ClassVar, NamedTuple

from games.form import Turn
from games.hands.form import HandRules, PublicStep, Showdown
from model.limits import HANDS

PERUDO_BIDS = (
    "Bids rise by count, then by face, but ones count double: 2x1 ranks just above four of the "
    "highest face. Nobody may open with ones."
)
Hand = tuple[int, ...]  # highest first
UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"]
SPELLED = [*UNITS, *TEENS, "eighteen", "nineteen", "twenty", *(f"twenty {x}" for x in UNITS)]
NUMBERS = {"a": 1, "an": 1} | {str(n): n for n in range(1, 201)} | dict(zip(SPELLED, range(1, 30)))
FACES = {"ace": 1, "aces": 1, "paco": 1, "pacos": 1, "sixes": 6} | {
    name: face
    for face, word in enumerate(UNITS[:6], 1)
    for name in (word, f"{word}s", f"{face}s", f"{face}'s")
}


class DiceBid(NamedTuple):
    """That at least so many of all the dice show a face."""

    dice: int
    face: int

    def __str__(self) -> str:
        return f"{self.dice}x{self.face}"


class Bidding(NamedTuple):
    player: int = 0  # whose turn it is
    bid: DiceBid | None = None
    is_doubted: bool = False


class LiarsDice(HandRules[Bidding]):
    """The players have {dice} dice with {sides} sides, and each sees only their own. A bid such as
    2x5 says that at least 2 of all the dice show 5. Bids rise by count, then by face. After the
    first bid a player may say liar instead, and whoever was wrong loses 1.

    The wild face, which counts as every face, is: {wild}.
    """

    title = "Liar's Dice"
    dice = "1:1"
    sides = 6
    wild = "none"
    bids = "plain"
    choices: ClassVar = {
        "sides": range(2, 21),
        "wild": ("none", "lowest", "highest"),
        "bids": ("plain", "perudo"),
    }

    @cached_property
    def counts(self) -> list[int]:
        if not re.fullmatch("[1-9]:[1-9]", self.dice):
            raise ValueError(
                "dice takes two counts from 1 to 9, one for each player, as in dice=2:2"
            )
        return [int(count) for count in self.dice.split(":")]

    @property
    def wild_face(self) -> int:
        return {"none": 0, "lowest": 1, "highest": self.sides}[self.wild]

    @property
    def prefers_whole_tree(self) -> bool:
        return self.bids == "plain"

    def raises(self, bid: DiceBid | None, dice: int) -> list[DiceBid]:
        """What may be bid next, lowest first. In Perudo ones count double, and cannot open."""

        def rank(bid: DiceBid) -> tuple[int, int]:
            counts_double = self.bids == "perudo" and bid.face == 1
            return (2 * bid.dice, self.sides + 1) if counts_double else bid

        every = (DiceBid(n, face) for n in range(1, dice + 1) for face in range(1, self.sides + 1))
        if bid is None:
            return [each for each in every if self.bids == "plain" or each.face != 1]
        return sorted((each for each in every if rank(each) > rank(bid)), key=rank)

    def hands(self, player: int) -> dict[Hand, int]:
        count = self.counts[player]
        HANDS.check("a game of hands", comb(self.sides + count - 1, count))
        return hands_of(count, self.sides)

    def opening(self) -> Bidding:
        if self.bids == "perudo" and self.wild != "lowest":
            raise ValueError("Perudo's bids go with wild ones; use wild=lowest")
        return Bidding()

    def public_step(self, state: Bidding) -> PublicStep[Bidding]:
        player, bid, is_doubted = state
        if bid and is_doubted:  # so `player` made the bid
            faces = bid.face, self.wild_face

            def showdown(first: Hand, second: Hand) -> int:
                holds = sum(die in faces for die in first + second) >= bid.dice
                return 1 if holds == (player == 0) else -1

            return Showdown(showdown)
        moves = {
            str(each): Bidding(1 - player, each) for each in self.raises(bid, sum(self.counts))
        }
        return Turn(player, moves | ({"liar": Bidding(1 - player, bid, True)} if bid else {}))

    def spelling(self, word: str) -> str:
        if self.sides < 10 and re.fullmatch("[1-9]{2,9}", word):  # 52 is a 5 and a 2
            word = ",".join(word)
        if re.fullmatch(r"[0-9]{1,2}([, ][0-9]{1,2})+", word):
            return ",".join(sorted(re.split("[, ]", word), key=int, reverse=True))
        if bid := spoken_bid(word):
            return str(bid)
        return "liar" if word.casefold() == "dudo" else word


def hands_of(count: int, sides: int) -> dict[Hand, int]:
    """Each hand, with the number of ways to roll it."""
    rolls = combinations_with_replacement(range(1, sides + 1), count)
    return {r[::-1]: factorial(count) // prod(map(factorial, Counter(r).values())) for r in rolls}


def spoken_bid(text: str) -> DiceBid | None:
    """A bid as people say or write it: 4x5, four fives, 4 5s, 3 aces."""
    if parts := re.fullmatch(r"(\d{1,3}) ?[x×*] ?(\d{1,2})", text, re.IGNORECASE):
        return DiceBid(int(parts[1]), int(parts[2]))
    count, _, face = text.casefold().replace("-", " ").rpartition(" ")
    return DiceBid(NUMBERS[count], FACES[face]) if count in NUMBERS and face in FACES else None
