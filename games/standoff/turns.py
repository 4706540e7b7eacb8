"""The standoff in turns: one player fires at a time, in the order given, skipping the fallen."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from games.standoff.game import StandoffBase
from games.standoff.volley import DEAD, HOLD, Shooter, Shots, goes_on, outcome_of, preferred
from model.errors import Illegal
from model.layer import Cyclic, Decision, Draw, Key, NextStep, Option, Outcome, Past
from model.limits import STANDOFF_LAYERS
from model.tree import Seen
from model.words import Setting, Words, quote

HIT, MISS = "hit", "miss"


class ShotKey(NamedTuple):
    shots: Shots
    shooter: int


def passed_on(shots: Shots, shooter: int) -> Outcome:
    if not goes_on(shots):
        return outcome_of(shots)
    around = ((shooter + step) % len(shots) for step in range(1, len(shots)))
    return Outcome(ShotKey(shots, next(seat for seat in around if shots[seat] != DEAD)))


class Shot(Cyclic):
    size = 1

    def __init__(self, shooters: Sequence[Shooter], hold: bool, key: ShotKey) -> None:
        self.shooters, self.key, (self.shots, self.shooter) = shooters, key, key
        armed = self.shots[self.shooter]
        rivals = (
            seat for seat, left in enumerate(self.shots) if left != DEAD and seat != self.shooter
        )
        self.targets: dict[Option, int] = {shooters[seat].name: seat for seat in rivals if armed}
        self.moves = [*self.targets, HOLD] if hold or not armed else [*self.targets]
        if hold or not any(0 < left < inf for left in self.shots):
            self.again = passed_on(*key)

    def seat(self, slot: int) -> int:
        return self.shooter

    def options(self, slot: int) -> Sequence[Option]:
        return self.moves

    def preferences(self, slot: int) -> list[Option]:
        return preferred(self.shooters, self.moves)

    def step(self, past: Past) -> NextStep:
        if not past:
            return Decision(self.key, 0)
        if past[0] == HOLD:
            return passed_on(self.shots, self.shooter)
        if len(past) == 1:
            rate = self.shooters[self.shooter].rate
            return Draw.of({HIT: rate, MISS: 1 - rate})
        shots = list(self.shots)
        shots[self.shooter] -= 1
        if past[1] == HIT:
            shots[self.targets[past[0]]] = DEAD
        return passed_on(tuple(shots), self.shooter)

    def sight(self, past: Past, seat: int) -> Past:
        return past[-1:]


class InTurns(StandoffBase):
    def __init__(self, shooters: Sequence[Shooter], hold: bool) -> None:
        super().__init__(shooters, hold, "turns=yes")
        self.start, self._stages = ShotKey(self.loaded, 0), list[list[Key]]()
        self._layers: dict[Key, Shot] = {}
        self._laps: dict[Key, list[Key]] = {}
        for shots in self.situations([self.any_stock()]):
            lap = [ShotKey(shots, seat) for seat, left in enumerate(shots) if left != DEAD]
            self._layers |= {key: Shot(shooters, hold, key) for key in lap}
            if len(self._layers) > STANDOFF_LAYERS.most:
                raise STANDOFF_LAYERS.refusal("a standoff")
            if self._layers[lap[0]].again:
                self._stages.append([*lap[1:], lap[0]])  # so that the start comes last
                self._laps |= dict.fromkeys(lap, self._stages[-1])
            else:  # a limited shot must be spent, so nothing loops; work back from that turn
                last = next(at for at, key in enumerate(lap) if 0 < shots[key.shooter] < inf)
                self._stages += [[lap[last - back]] for back in range(len(lap))]
        self.count = len(self._layers)

    def stages(self) -> Iterator[Sequence[Key]]:
        return iter(self._stages)

    def layer(self, key: Key) -> Shot:
        return self._layers[key]

    def loop_of(self, key: Key) -> Sequence[Key]:
        return self._laps.get(key, ())

    def shots(self, key: Key) -> Shots:
        return self.layer(key).shots

    def rules(self) -> list[str]:
        holding = " or into the air" if self.hold else ""
        first = (
            f"The survivors take turns in the order given, and each fires at one rival{holding}."
        )
        return [first, *super().rules()]

    def label(self, key: Key) -> str:
        return f"{super().label(key)} {quote(f'turn={self.players[self.layer(key).shooter]}')}"

    def read_layer(self, words: Words) -> ShotKey:
        shots = self.read_shots(words)
        turn = words.settings({"turn": Setting("who fires next", self.read_player, self.players)})
        first = next(seat for seat, left in enumerate(shots) if left != DEAD)
        if shots[shooter := turn.get("turn", first)] == DEAD:
            raise Illegal(f"{self.players[shooter]} is not alive there; give a survivor the turn")
        return ShotKey(shots, shooter)

    def decision_of(self, shots: Shots, seat: int) -> Decision:
        return Decision(ShotKey(shots, seat), 0)

    def seen(self, decision: Decision) -> Seen:
        return (self.alive(self.shots(decision.layer)),)
