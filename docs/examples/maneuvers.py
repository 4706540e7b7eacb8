"""Terminal Maneuvers, to start variants from."""

from fractions import Fraction
from typing import NamedTuple

from games.form import Deal, Pay, Rules, Step, Turn, View


class State(NamedTuple):
    round: int
    fuel: int
    moves: tuple[int, ...] = ()  # the burn, then the prediction
    hit: bool | None = None


class Maneuvers(Rules[State]):
    """A missile with {fuel} fuel must survive {rounds} rounds. Each round it secretly burns some
    fuel while the laser predicts the burn. A right prediction may destroy it.
    """

    title = "My Terminal Maneuvers"
    players = ("missile", "laser")
    fuel = 7
    rounds = 5

    def risk(self, round: int, burn: int) -> Fraction:
        return Fraction(round + 1 - burn, self.rounds + 1) if burn else Fraction(1)

    def start(self) -> State:
        return State(1, self.fuel)

    def step(self, state: State) -> Step[State]:
        round, fuel, moves, hit = state
        if len(moves) < 2:
            burns = range(min(fuel, round + 1) + 1)
            return Turn(len(moves), {burn: State(round, fuel, (*moves, burn)) for burn in burns})
        burn, prediction = moves
        if hit is None:
            risk = self.risk(round, burn) if burn == prediction else 0
            return Deal({state._replace(hit=True): risk, state._replace(hit=False): 1 - risk})
        if hit or round == self.rounds:
            return Pay(0, 1) if hit else Pay(1, 0)
        return Pay(0, 0, then=State(round + 1, fuel - burn))

    def view(self, state: State, player: int) -> View:
        round, fuel, moves, hit = state
        if hit is None:
            return round, fuel, *moves[player : player + 1]
        return round, fuel, moves[player], moves[1 - player], "hit" if hit else "missed"
