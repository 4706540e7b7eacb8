from games.form import Turn
from games.liars_dice import LiarsDice, State


class Short(LiarsDice):
    """The second bid must be called."""

    sides = 3

    def step(self, state):
        hands, said = state
        if len(said) == 2 and "liar" not in said:
            return Turn(0, {"liar": State(hands, (*said, "liar"))})
        return super().step(state)
