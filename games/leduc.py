"""Leduc poker, in the form that users write."""

from typing import ClassVar, NamedTuple

from games.form import Pay, Turn
from games.hands.form import HandRules, PublicStep, Reveal, Showdown
from games.kuhn import card_name, is_showdown
from model.registry import released_names

__getattr__ = released_names(__name__)


class Betting(NamedTuple):
    board: int | None = None
    moves: tuple[str, ...] = ()  # of this round
    staked: int = 1  # by whoever has not bet last


class Leduc(HandRules[Betting]):
    """The deck has {ranks} ranks, with two cards of each. Each player antes 1 and gets one card.
    The first player opens both betting rounds, with bets of 2 and then 4, and at most {raises} bets
    and raises in a round. A board card is shown between the rounds.

    A pair with the board wins a showdown, else the higher card; equal cards split the pot. Nobody
    may fold unless facing a bet.
    """

    title = "Leduc poker"
    ranks = 3
    raises = 2
    choices: ClassVar = {"ranks": range(2, 101), "raises": range(21)}

    def hands(self, player: int) -> range:
        return range(1, self.ranks + 1)

    def together(self, first: int, second: int) -> int:
        return 1 if first == second else 2

    def opening(self) -> Betting:
        return Betting()

    def public_step(self, state: Betting) -> PublicStep[Betting]:
        (board, moves, staked), player = state, len(state.moves) % 2

        def showdown(*hands: int) -> int:
            first, second = ((card == board, card) for card in hands)
            return staked if first > second else -staked if first < second else 0

        if "fold" in moves:
            return Pay(staked, -staked) if player == 0 else Pay(-staked, staked)
        if is_showdown(moves) and board:
            return Showdown(showdown)
        if is_showdown(moves):
            cards = {card: Betting(card, (), staked) for card in self.hands(player)}
            return Reveal(cards, lambda card, *hands: 2 - hands.count(card))
        bets, matched = moves.count("bet") + moves.count("raise"), staked + (4 if board else 2)
        stakes = {"call": matched, "fold": staked} if bets else {"check": staked}
        if bets < self.raises:
            stakes |= {"raise": matched} if bets else {"bet": staked}
        return Turn(player, {move: Betting(board, (*moves, move), x) for move, x in stakes.items()})

    def shown(self, card: int) -> str:
        return card_name(card, self.ranks)

    def spelling(self, word: str) -> str:
        return card_name(word, self.ranks)

    def leaves(self) -> int:
        folds, calls = 2 * self.raises, 2 * self.raises + 1  # the ways in which a round ends
        deals = self.ranks**2
        return deals * folds + (self.ranks**3 - self.ranks) * calls * (folds + calls)
