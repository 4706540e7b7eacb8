"""The standoff: what a player reports of a round."""

from collections import defaultdict
from collections.abc import Mapping

from dialogues.simultaneous import AtOnceFollower, Cues
from games.standoff.at_once import Standoff
from model.layer import Decision, Mix, Option, Outcome, uniform
from model.numbers import ONE


class StandoffFollower(AtOnceFollower):
    game: Standoff

    def question(self, decision: Decision) -> str:
        return "Who was hit? Name them all, or say nobody."

    def named_moves(self, decision: Decision) -> Mapping[str, tuple[Option, ...]]:
        return {}

    def cues_after(self, decision: Decision, move: Option) -> Cues:
        layer = self.game.layer(decision.layer)
        anything: list[Mix] = list(map(uniform, layer.moves))
        anything[decision.slot] = {move: ONE}
        cues: dict[str, list[Outcome]] = defaultdict(list, nobody=[])
        for outcome in layer.flow(anything):
            cues[" ".join(self.game.fallen(layer.key, outcome)) or "nobody"].append(outcome)
        return {cue: cues[cue] for cue in sorted(cues, key=lambda c: c.count(" ")) if cues[cue]}
