"""Kuhn poker, in the form that users write."""

from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import ClassVar, NamedTuple

from games.form import Deal, Pay, Rules, Step, Turn, View


class State(NamedTuple):
    hands: tuple[int, ...] = ()
    moves: tuple[str, ...] = ()


class Kuhn(Rules[State]):
    """Each player antes 1 and gets one of {cards} different cards. The first checks or bets {bet};
    after a check the second does. A bet is called or folded to. The higher card wins a showdown.
    """

    title = "Kuhn poker"
    cards = 3
    bet = Fraction(1)
    choices: ClassVar = {"cards": range(2, 401)}

    def start(self) -> State:
        if self.bet <= 0:
            raise ValueError("bet must be above 0")
        return State()

    def step(self, state: State) -> Step[State]:
        hands, moves = state
        if not hands:
            return Deal(map(State, permutations(range(1, self.cards + 1), 2)))
        player = len(moves) % 2
        if "fold" in moves:
            return Pay(1, -1) if player == 0 else Pay(-1, 1)
        if is_showdown(moves):
            stake = 1 + self.bet if "call" in moves else 1
            return Pay(stake, -stake) if hands[0] > hands[1] else Pay(-stake, stake)
        options = ("call", "fold") if "bet" in moves else ("check", "bet")
        return Turn(player, {move: State(hands, (*moves, move)) for move in options})

    def view(self, state: State, player: int) -> View:
        if not state.hands:
            return ()
        mine, theirs = (card_name(state.hands[seat], self.cards) for seat in (player, 1 - player))
        return (mine, *state.moves, theirs) if is_showdown(state.moves) else (mine, *state.moves)

    def spelling(self, word: str) -> str:
        return card_name(word, self.cards)


def is_showdown(moves: tuple[str, ...]) -> bool:
    return "call" in moves or moves == ("check", "check")


@cache
def card_name(rank: int | str, ranks: int) -> str:
    word = str(rank)
    return {"1": "J", "2": "Q", "3": "K"}.get(word, word) if ranks == 3 else word
