"""Leduc poker, in the form that users write."""

from itertools import product
from typing import ClassVar, NamedTuple

from games.form import Deal, Pay, Rules, Step, Turn, View
from games.kuhn import card_name, is_showdown


class State(NamedTuple):
    cards: tuple[int, ...] = ()  # the two hands, then the board
    earlier: tuple[str, ...] = ()  # the first round's moves, once it is over
    moves: tuple[str, ...] = ()
    staked: int = 1  # by whoever has not bet last


class Leduc(Rules[State]):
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

    def start(self) -> State:
        return State()

    def step(self, state: State) -> Step[State]:
        cards, earlier, moves, staked = state
        ranks, player = range(1, self.ranks + 1), len(moves) % 2
        if not cards:
            return Deal({State((a, b)): 2 if a == b else 4 for a, b in product(ranks, repeat=2)})
        if "fold" in moves:
            return Pay(staked, -staked) if player == 0 else Pay(-staked, staked)
        if is_showdown(moves) and not earlier:
            left = {rank: 2 - cards.count(rank) for rank in ranks if cards.count(rank) < 2}
            return Deal({State((*cards, card), moves, (), staked): n for card, n in left.items()})
        if is_showdown(moves):
            first, second = ((card == cards[2], card) for card in cards[:2])
            won = staked if first > second else -staked if first < second else 0
            return Pay(won, -won)
        bets, matched = moves.count("bet") + moves.count("raise"), staked + (4 if earlier else 2)
        stakes = {"call": matched, "fold": staked} if bets else {"check": staked}
        if bets < self.raises:
            stakes |= {"raise": matched} if bets else {"bet": staked}
        return Turn(player, {m: State(cards, earlier, (*moves, m), s) for m, s in stakes.items()})

    def view(self, state: State, player: int) -> View:
        if not state.cards:
            return ()
        cards = [card_name(card, self.ranks) for card in state.cards]
        seen = cards[player], *state.earlier, *cards[2:], *state.moves
        return (*seen, cards[1 - player]) if state.earlier and is_showdown(state.moves) else seen

    def spelling(self, word: str) -> str:
        return card_name(word, self.ranks)

    def leaves(self) -> int:
        folds, calls = 2 * self.raises, 2 * self.raises + 1  # the ways in which a round ends
        deals = self.ranks**2
        return deals * folds + (self.ranks**3 - self.ranks) * calls * (folds + calls)
