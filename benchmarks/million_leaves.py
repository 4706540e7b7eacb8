"""Kuhn poker in the general form. With 447 cards it has 996,810 leaves, in 1.8 million states."""

from itertools import permutations

from games.form import Deal, Pay, Rules, Turn


class LargeKuhn(Rules):
    cards = 447
    zeros = 0  # after each payoff; 197 of them bring a save close to its limit

    def start(self):
        return (), ()

    def step(self, state):
        cards, moves = state
        if not cards:
            return Deal((deal, ()) for deal in permutations(range(self.cards), 2))
        if moves[-1:] == ("fold",):
            won = 1 if len(moves) == 2 else -1
        elif moves[-1:] == ("call",) or moves == ("check", "check"):
            won = (2 if "call" in moves else 1) * (1 if cards[0] > cards[1] else -1)
        else:
            options = ("call", "fold") if "bet" in moves else ("check", "bet")
            return Turn(len(moves) % 2, {move: (cards, (*moves, move)) for move in options})
        return Pay(won * 10**self.zeros, -won * 10**self.zeros)

    def view(self, state, player):
        cards, moves = state
        return *cards[player : player + 1], *moves
