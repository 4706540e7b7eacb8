"""A bluff on one die each, as a game of hands."""

from games.form import Pay, Turn
from games.hands.form import HandRules, Showdown


class HighDie(HandRules):
    """Both put in 1 and roll in secret. The first may raise to {stake}, which may be called."""

    stake = 3

    def hands(self, player):
        return range(1, 7)

    def opening(self):
        return "start"

    def public_step(self, state):
        if state == "start":
            return Turn(0, {"show": "shown", "raise": "raised"})
        if state == "raised":
            return Turn(1, {"call": "called", "fold": "folded"})
        if state == "folded":
            return Pay(1, -1)
        pot = self.stake if state == "called" else 1
        return Showdown(lambda first, second: pot * ((first > second) - (first < second)))
