from games.form import Pay
from games.kuhn import Kuhn, State


class Raked(Kuhn):
    """The house takes a pot that nobody bet on."""

    def step(self, state):
        hands, moves = state
        return Pay(0, 0) if moves == ("check", "check") else super().step(State(hands, state.moves))
