"""A game's rules: a stack of layers, and who may sit where in them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from model.errors import Illegal
from model.layer import Key, Layer, Place, Seating
from model.numbers import ZERO


class GameRules(ABC):
    players: Sequence[str]  # by seat, at the start
    start: Key
    count: int  # of layers
    endless = ZERO  # what a game that never ends pays each player
    is_constant_sum = False  # true if it is known to be so, for two players
    is_walkable = True  # whether there are few enough layers to go through them all
    is_quick = True  # false if solving is known to take more than a few seconds

    @abstractmethod
    def stages(self) -> Iterable[Sequence[Key]]:
        """Every layer, last to first. Two layers share a stage if each can lead to the other."""

    @abstractmethod
    def layer(self, key: Key) -> Layer: ...

    def seatings(self, key: Key) -> Iterable[Seating]:
        """Who may sit where in a layer. A game whose outcomes move players must list them all."""
        return [self.opening.seating]

    def afford(self, doing: str, *, every_option: bool = False) -> None:
        """Refuse work on every decision, or on every option of each, if there are too many."""
        return

    def layers(self) -> list[Key]:
        """Every layer, first to last."""
        return [key for stage in self.stages() for key in stage][::-1]

    @cached_property
    def opening(self) -> Place:
        return Place(self.start, tuple(range(len(self.players))))

    @cached_property
    def seats_move(self) -> bool:
        return len([*islice(self.seatings(self.start), 2)]) > 1

    def place(self, key: Key, seat: int = 0, player: int | None = None) -> Place:
        """A layer with its first seating, or with the first that has a player in a seat."""
        for seating in self.seatings(key):
            if player in (None, seating[seat]):
                return Place(key, seating)
        assert player is not None
        raise Illegal(
            f"that is for {self.players[seat]} to decide, not {self.players[player]}; drop for="
        )
