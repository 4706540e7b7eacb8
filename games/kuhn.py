"""Kuhn poker, in the form that users write."""

from fractions import Fraction
from functools import cache
from typing import ClassVar

from games.form import Pay, Turn
from games.hands.form import HandRules, PublicStep, Showdown
from model.registry import released_names

__getattr__ = released_names(__name__)
Moves = tuple[str, ...]


class Kuhn(HandRules[Moves]):
    """Each player antes 1 and gets one of {cards} different cards. The first checks or bets {bet};
    after a check the second does. A bet is called or folded to. The higher card wins a showdown.
    """

    title = "Kuhn poker"
    cards = 3
    bet = Fraction(1)
    choices: ClassVar = {"cards": range(2, 401)}

    def hands(self, player: int) -> range:
        return range(1, self.cards + 1)

    def together(self, first: int, second: int) -> int:
        return int(first != second)

    def opening(self) -> Moves:
        if self.bet <= 0:
            raise ValueError("bet must be above 0")
        return ()

    def public_step(self, moves: Moves) -> PublicStep[Moves]:
        player = len(moves) % 2
        if "fold" in moves:
            return Pay(1, -1) if player == 0 else Pay(-1, 1)
        if is_showdown(moves):
            stake = 1 + self.bet if "call" in moves else 1
            return Showdown(lambda first, second: stake if first > second else -stake)
        options = ("call", "fold") if "bet" in moves else ("check", "bet")
        return Turn(player, {move: (*moves, move) for move in options})

    def shown(self, card: int) -> str:
        return card_name(card, self.cards)

    def spelling(self, word: str) -> str:
        return card_name(word, self.cards)


def is_showdown(moves: tuple[str, ...]) -> bool:
    return "call" in moves or moves == ("check", "check")


@cache
def card_name(rank: int | str, ranks: int) -> str:
    word = str(rank)
    return {"1": "J", "2": "Q", "3": "K"}.get(word, word) if ranks == 3 else word
