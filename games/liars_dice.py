"""One round of Liar's Dice for two, in the form that users write."""

import re
from collections import Counter
from functools import cached_property
from itertools import product
from math import comb, prod
from typing import ClassVar, NamedTuple

from games.form import Deal, Pay, Rules, Step, Turn, View

Hand = tuple[int, ...]  # highest first


class State(NamedTuple):
    hands: tuple[Hand, ...] = ()
    said: tuple[str, ...] = ()


class LiarsDice(Rules[State]):
    """The players have {dice} dice with {sides} sides, and each sees only their own. A bid such as
    2x5 says that at least 2 of all the dice show 5. Bids rise by count, then by face. After the
    first bid a player may say liar instead, and whoever was wrong loses 1.

    The wild face, which counts as every face, is: {wild}.
    """

    title = "Liar's Dice"
    dice = "1:1"
    sides = 6
    wild = "none"
    choices: ClassVar = {"sides": range(2, 21), "wild": ("none", "lowest", "highest")}

    @cached_property
    def counts(self) -> list[int]:
        if not re.fullmatch("[1-9]:[1-9]", self.dice):
            raise ValueError("dice takes a count from 1 to 9 for each player, as in dice=2:2")
        return [int(count) for count in self.dice.split(":")]

    @cached_property
    def bids(self) -> list[str]:
        counts, faces = range(1, sum(self.counts) + 1), range(1, self.sides + 1)
        return [f"{count}x{face}" for count in counts for face in faces]

    def start(self) -> State:
        return State()

    def step(self, state: State) -> Step[State]:
        hands, said = state
        if not hands:
            first, second = map(self.hands, self.counts)
            return Deal({State((a, b)): first[a] * second[b] for a in first for b in second})
        player = len(said) % 2
        if said[-1:] == ("liar",):  # so `player` made the bid
            count, face = map(int, said[-2].split("x"))
            wild = {"none": 0, "lowest": 1, "highest": self.sides}[self.wild]
            holds = sum(die in (face, wild) for die in hands[0] + hands[1]) >= count
            return Pay(1, -1) if holds == (player == 0) else Pay(-1, 1)
        options = [*self.bids[self.bids.index(said[-1]) + 1 :], "liar"] if said else self.bids
        return Turn(player, {option: State(hands, (*said, option)) for option in options})

    def hands(self, count: int) -> Counter[Hand]:
        rolls = product(range(1, self.sides + 1), repeat=count)
        return Counter(tuple(sorted(roll, reverse=True)) for roll in rolls)

    def view(self, state: State, player: int) -> View:
        hands, said = state
        if said[-1:] == ("liar",):
            return hands[player], *said, hands[1 - player]
        return (hands[player], *said) if hands else ()

    def spelling(self, word: str) -> str:
        if re.fullmatch(r"[0-9]{1,2}([, ][0-9]{1,2})+", word):
            return ",".join(sorted(re.split("[, ]", word), key=int, reverse=True))
        return word.replace("×", "x").replace("*", "x")

    def leaves(self) -> int:
        deals = prod(comb(self.sides + count - 1, count) for count in self.counts)
        return deals * ((1 << len(self.bids)) - 1)
