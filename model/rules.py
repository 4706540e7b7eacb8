"""A game's rules: a stack of layers, and who may sit where in them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice

from model.errors import Illegal
from model.layer import Key, Layer, Payoffs, Place, Seating
from model.limits import Need, Sizes
from model.numbers import ZERO, Q


class GameRules(ABC):
    players: Sequence[str]  # by seat, at the start
    start: Key
    count: int  # of layers
    endless: Q | Payoffs = ZERO  # what a game that never ends pays: to everyone, or by seat
    is_constant_sum = False  # true if it is known to be so, for two players
    has_ban = False  # whether its layers lack a move, so that no shortcut for its kind applies

    @abstractmethod
    def stages(self) -> Iterable[Sequence[Key]]:
        """Every layer, last to first. Layers that lead to each other share a stage."""

    @abstractmethod
    def layer(self, key: Key) -> Layer: ...

    def loop_of(self, key: Key) -> Sequence[Key]:
        """A layer's stage, if play can come back to it. Otherwise empty."""
        return self._loops.get(key, ())

    @cached_property
    def _loops(self) -> Mapping[Key, Sequence[Key]]:
        def loops(stage: Sequence[Key]) -> bool:
            first, *others = stage
            return bool(others) or any(to.layer == first for to in self.layer(first).outcomes())

        return {key: stage for stage in filter(loops, self.stages()) for key in stage}

    def endless_payoffs(self, key: Key) -> Payoffs:
        """By seat, if play stays in this layer's loop for ever."""
        endless = self.endless
        return endless if isinstance(endless, tuple) else (endless,) * len(self.players)

    def seatings(self, key: Key) -> Iterable[Seating]:
        """Who may sit where in a layer. A game whose outcomes move players must list them all."""
        return [self.opening.seating]

    @cached_property
    def sizes(self) -> Sizes:
        """The limits that may keep this game from some kind of work."""
        return {}

    def afford(self, doing: str, need: Need = Need.PLANS) -> None:
        """Refuse, before any work is done, what this game is too large for."""
        for limit, size in self.sizes.items():
            if need in limit.bars:
                limit.check(doing, size)

    def affords(self, need: Need) -> bool:
        return all(limit.allows(size) for limit, size in self.sizes.items() if need in limit.bars)

    @property
    def is_quick(self) -> bool:
        return self.affords(Need.HASTE)

    def is_out(self, place: Place, player: int) -> bool:
        return player not in place.seating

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
