"""Pig, in the form that users write."""

from typing import Any, ClassVar, NamedTuple

from games.form import Deal, Pay, Rules, Step, Turn, View

ROLLING = "rolling"


class State(NamedTuple):
    player: int = 0  # whose turn it is
    own: int = 0  # their score
    other: int = 0
    stake: int = 0  # rolled in this turn, and not yet banked
    is_rolling: bool = False

    def passed(self, banked: int) -> "State":
        return State(1 - self.player, self.other, self.own + banked)


class Pig(Rules[State]):
    """In your turn you roll one die again and again, and its pips add up. 'hold' banks them. A 1
    wipes them out instead. After either it is the other's turn. Whoever reaches {goal} wins.
    """

    goal = 100
    choices: ClassVar = {"goal": range(2, 1_001)}

    def start(self) -> State:
        return State()

    def step(self, state: State) -> Step[State]:
        player, own, other, stake, is_rolling = state
        if own + stake >= self.goal:
            return Pay(1 - player, player)
        if is_rolling:
            stakes = range(stake + 2, stake + 7)
            return Deal([state.passed(0), *[State(player, own, other, more) for more in stakes]])
        roll = State(player, own, other, stake, True)
        return Turn(
            player, {"roll": roll, "hold": state.passed(stake)} if stake else {"roll": roll}
        )

    def view(self, state: State, player: int) -> View:
        return (*state[:4], ROLLING) if state.is_rolling else state[:4]

    def view_in_words(self, view: Any, player: int) -> str:
        _, own, other, stake = view
        return f"You have {own} and they have {other}, with {stake} at stake in this turn."

    def event_in_words(self, before: Any, after: Any, player: int) -> str:
        who, s = ("You", "") if before[0] == player else (self.players[before[0]].capitalize(), "s")
        if after[-1] == ROLLING:
            return ""
        if before[-1] != ROLLING:
            return f"{who} hold{s}, for a score of {after[2]}."
        if after[0] != before[0]:
            return f"{who} roll{s} a 1, and the turn is lost."
        return f"{who} roll{s} a {after[3] - before[3]}."
