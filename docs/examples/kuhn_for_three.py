"""Kuhn poker for three: four cards, an ante of 1 and one bet of 1."""

from itertools import permutations

from games.form import Deal, Pay, Rules, Turn


class KuhnForThree(Rules):
    players = "A", "B", "C"

    def start(self):
        return (), ()

    def step(self, state):
        cards, moves = state
        if not cards:
            return Deal([(deal, ()) for deal in permutations(range(4), 3)])
        if len(moves) < 3 + (moves.index("bet") if "bet" in moves else 0):
            options = ("call", "fold") if "bet" in moves else ("check", "bet")
            return Turn(len(moves) % 3, {move: (cards, (*moves, move)) for move in options})
        stakes = [1 + ("bet" in moves[seat::3] or "call" in moves[seat::3]) for seat in range(3)]
        winner = max(range(3), key=lambda seat: (stakes[seat], cards[seat]))
        return Pay(*(sum(stakes) * (seat == winner) - stakes[seat] for seat in range(3)))

    def view(self, state, player):
        cards, moves = state
        return *cards[player : player + 1], *moves
