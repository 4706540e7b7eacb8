"""A small game of bluff, to be balanced."""

from fractions import Fraction
from typing import NamedTuple

from games.form import Deal, Pay, Rules, Turn


class State(NamedTuple):
    chest: str = ""
    moves: tuple[str, ...] = ()


class Treasure(Rules):
    """The pirate looks into a chest, and either boasts of gold or walks away and pays 1. The
    captain believes a boast and pays 1, or opens the chest; then whoever was wrong pays {fine}.
    """

    players = ("pirate", "captain")
    gold = Fraction(1, 2)  # the chance of it
    fine = 2

    def start(self):
        return State()

    def step(self, state):
        chest, moves = state
        if not chest:
            return Deal({State("gold"): self.gold, State("sand"): 1 - self.gold})
        if moves in ((), ("boast",)):
            options = ("believe", "open") if moves else ("boast", "walk")
            return Turn(len(moves), {move: State(chest, (*moves, move)) for move in options})
        opened = self.fine if chest == "gold" else -self.fine
        won = {"walk": -1, "believe": 1, "open": opened}[moves[-1]]
        return Pay(won, -won)

    def view(self, state, player):
        if player == 0 and state.chest:
            return state.chest, *state.moves
        return (*state.moves, state.chest) if "open" in state.moves else state.moves
