from games.form import Pay
from games.leduc import Leduc, State


class Capped(Leduc):
    """A jack on the board calls the hand off, and nobody loses more than 5."""

    def step(self, state):
        if state.cards[2:] == (1,) and state.earlier:
            return Pay(0, 0)
        return super().step(State(*state[:3], min(state.staked, 5)))
