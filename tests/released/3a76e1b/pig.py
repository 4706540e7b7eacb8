from typing import NamedTuple

from games.form import Deal, Pay, Rules, Turn


class Position(NamedTuple):
    player: int = 0  # whose turn it is
    own: int = 0  # their score
    other: int = 0
    stake: int = 0  # rolled in this turn, and not yet banked
    is_rolling: bool = False


class Pig(Rules):
    """Roll a die as often as you dare, and add up the pips. Hold, and they are yours. Roll a 1, and
    they are lost. Either ends your turn. The first to {goal} wins.
    """

    goal = 20

    def start(self):
        return Position()

    def step(self, state):
        player, own, other, stake, is_rolling = state
        if own + stake >= self.goal:
            return Pay(1 - player, player)
        if is_rolling:
            more = [Position(player, own, other, stake + pips) for pips in range(2, 7)]
            return Deal([Position(1 - player, other, own), *more])
        moves = {"roll": Position(player, own, other, stake, is_rolling=True)}
        if stake:
            moves["hold"] = Position(1 - player, other, own + stake)
        return Turn(player, moves)

    def view(self, state, player):
        return (*state[:4], "rolling") if state.is_rolling else state[:4]
