"""The standoff in which all survivors fire at once, round after round."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf, prod
from typing import cast

from games.standoff.game import StandoffBase
from games.standoff.volley import DEAD, Shooter, Shots, Volley
from model.errors import listing
from model.layer import Decision, Key, Outcome
from model.limits import TARGETS
from model.words import Words


class Standoff(StandoffBase):
    def __init__(self, shooters: Sequence[Shooter], hold: bool) -> None:
        super().__init__(shooters, hold)
        stocks: list[list[Iterable[float]]] = [self.any_stock()]
        if not hold:  # all ammunition runs down in step
            rounds = range(max((int(s) for s in self.loaded if s < inf), default=0) + 1)
            stocks = [[[max(shots - fired, 0)] for shots in self.loaded] for fired in rounds]
        self._layers: dict[Key, Volley] = {
            key: Volley(shooters, hold, key) for key in self.situations(stocks)
        }
        self.start, self.count = self.loaded, len(self._layers)
        targets = sum(prod(map(len, layer.moves)) for layer in self._layers.values())
        TARGETS.check("a standoff", targets)

    def stages(self) -> Iterator[Sequence[Key]]:
        return ([key] for key in self._layers)

    def layer(self, key: Key) -> Volley:
        return self._layers[key]

    def loop_of(self, key: Key) -> Sequence[Key]:
        return [key] if self.layer(key).again else []

    def shots(self, key: Key) -> Shots:
        return cast(Shots, key)

    def decision_of(self, shots: Shots, seat: int) -> Decision:
        return Decision(shots, self.layer(shots).actors.index(seat))

    def read_layer(self, words: Words) -> Key:
        return self.read_shots(words)

    def rules(self) -> list[str]:
        holding = " or not at all" if self.hold else ""
        return [
            f"Every round all survivors fire at once, each at one rival{holding}, and then see who "
            "is left. Rounds go on until at most one is left.",
            *super().rules(),
        ]

    def fallen(self, key: Key, outcome: Outcome) -> list[str]:
        stands = outcome.payoffs or [shots != DEAD for shots in self.shots(outcome.layer)]
        return [self.players[seat] for seat in self.layer(key).actors if not stands[seat]]

    def event(self, key: Key, outcome: Outcome) -> str:
        fallen = self.fallen(key, outcome)
        return f"{listing(fallen or ['nobody'], 'and')} {'are' if fallen[1:] else 'is'} hit"
