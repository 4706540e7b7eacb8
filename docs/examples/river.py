"""The last round of betting in hold'em, with every hand that a range can hold."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple

from games.form import Pay, Turn
from games.hands.form import HandRules, Showdown

RANKS = "23456789TJQKA"
WHEEL = [12, 3, 2, 1, 0]  # the straight in which the ace is low


def cards_in(text):
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def worth_of_five(cards):
    """First the kind of hand, as the sizes of its groups, and then the ranks that break a tie."""
    counts = Counter(RANKS.index(rank) for rank, _ in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    kind = [counts[rank] for rank in ranks]
    ranks = [3, 2, 1, 0, -1] if ranks == WHEEL else ranks
    is_straight = len(ranks) == 5 and ranks[0] - ranks[-1] == 4
    if len({suit for _, suit in cards}) == 1:
        return [5] if is_straight else [3, 1, 3], ranks
    return [3, 1, 2] if is_straight else kind, ranks


@cache
def worth(hand, board):
    return max(map(worth_of_five, combinations(cards_in(hand + board), 5)))


class Betting(NamedTuple):
    player: int | None = 0  # None at the showdown
    put_in: tuple = (0, 0)
    has_folded: bool = False


class River(HandRules):
    """The board is {board}, with {pot} in the pot and {stack} behind. A bet is {sizes} percent of
    the pot, and a raise is all in. Each player holds any two cards from {lowest} up."""

    players = "oop", "ip"
    board, pot, stack, sizes, lowest = "Ks9h5d2c7s", 100, 200, "33/75/150", "Q"

    def hands(self, player):
        ranks = reversed(RANKS[RANKS.index(self.lowest) :])
        deck = [rank + suit for rank in ranks for suit in "shdc"]
        return map("".join, combinations([x for x in deck if x not in cards_in(self.board)], 2))

    def together(self, first, second):
        return int(first[:2] not in second and first[2:] not in second)

    def opening(self):
        return Betting()

    def public_step(self, state):
        me, put_in, has_folded = state
        stake = Fraction(self.pot, 2) + min(put_in)
        if has_folded:
            return Pay(stake, -stake) if me else Pay(-stake, stake)
        if me is None:
            by_sign = [0, stake, -stake]
            return Showdown(lambda a, b: by_sign[self.compared(a, b)])

        def raising(to):
            return Betting(1 - me, (put_in[0], to) if me else (to, put_in[1]))

        if not (bet := max(put_in)):
            sizes = {size: self.pot * Fraction(size) / 100 for size in self.sizes.split("/")}
            bets = {f"bet{size}": raising(min(x, self.stack)) for size, x in sizes.items()}
            return Turn(me, {"check": Betting(None if me else 1), **bets})
        moves = {"fold": state._replace(has_folded=True), "call": Betting(None, (bet, bet))}
        return Turn(me, moves | ({"shove": raising(self.stack)} if bet < self.stack else {}))

    def compared(self, first, second):
        first, second = worth(first, self.board), worth(second, self.board)
        return (first > second) - (first < second)
