"""The standoff on the screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.dealer import Moment
from dialogues.follower import Follower
from dialogues.standoff import StandoffFollower
from games.standoff.at_once import Standoff
from games.standoff.volley import HOLD
from model.layer import Layer
from model.strategy import Strategy
from repl.display import Display
from repl.presenters.plain import Presenter
from repl.presenters.simultaneous import AtOncePresenter
from repl.terminal.layout import Block


class StandoffPresenter(AtOncePresenter):
    game: Standoff

    def other_equilibria(self, where: str) -> str:
        return (
            f"There are other pure equilibria, at {where}. By default the best shots fire at the "
            "strongest rivals they can; 'get outcomes' lists them, and 'get equilibria' mixed "
            "ones too."
        )

    def working(self, display: Display, layer: Layer, strategy: Strategy) -> list[Block]:
        return []

    def follower(self, player: int) -> Follower[Any]:
        return StandoffFollower(self.game, player)


class InTurnsPresenter(Presenter):
    def verb(self, move: str) -> str:
        return "hold fire" if move == HOLD else f"fire at {move}"

    def shown(self, seen: Sequence[str], moment: Moment, player: int) -> Iterator[Block]:
        yield f"A {seen[0]}."
