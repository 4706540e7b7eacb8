"""The standoff: what a player reports of a round."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from analysis.dealer import Moment
from games.standoff.at_once import Standoff
from games.standoff.volley import HOLD
from model.layer import Decision, Layer, Mix, Option, Outcome, uniform
from model.numbers import ONE
from model.strategy import Strategy
from repl.display import Display
from repl.presenters.plain import Presenter
from repl.presenters.simultaneous import AtOncePresenter, Cues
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

    def news(self, decision: Decision) -> str:
        return "Who was hit? Name them all, or say nobody."

    def named_moves(self, decision: Decision) -> Mapping[str, tuple[Option, ...]]:
        return {}

    def cues(self, decision: Decision, move: Option) -> Cues:
        layer = self.game.layer(decision.layer)
        anything: list[Mix] = list(map(uniform, layer.moves))
        anything[decision.slot] = {move: ONE}
        cues: dict[str, list[Outcome]] = defaultdict(list, nobody=[])
        for outcome in layer.flow(anything):
            cues[" ".join(self.game.fallen(layer.key, outcome)) or "nobody"].append(outcome)
        return {cue: cues[cue] for cue in sorted(cues, key=lambda c: c.count(" ")) if cues[cue]}


class InTurnsPresenter(Presenter):
    def verb(self, move: str) -> str:
        return "hold fire" if move == HOLD else f"fire at {move}"

    def shown(self, seen: Sequence[str], moment: Moment, player: int) -> Iterator[Block]:
        yield f"A {seen[0]}."
