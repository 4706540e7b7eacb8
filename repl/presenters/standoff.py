"""The standoff: what a player reports of a round."""

from collections import defaultdict

from games.standoff.game import Standoff
from model.layer import Decision, Mix, Option, Outcome, uniform
from model.numbers import ONE
from repl.presenters.at_once import AtOncePresenter, Cues


class StandoffPresenter(AtOncePresenter):
    game: Standoff
    other_equilibria = (
        "This one has the best shots fire at the strongest rivals they can; "
        "'get outcomes' lists them all."
    )

    def news(self, decision: Decision) -> str:
        return "Who was hit? Name them all, or say nobody."

    def cues(self, decision: Decision, move: Option) -> Cues:
        layer = self.game.layer(decision.layer)
        anything: list[Mix] = list(map(uniform, layer.moves))
        anything[decision.slot] = {move: ONE}
        cues: dict[str, list[Outcome]] = defaultdict(list, nobody=[])
        for outcome in layer.flow(anything):
            cues[" ".join(self.game.fallen(layer.key, outcome)) or "nobody"].append(outcome)
        return {cue: cues[cue] for cue in sorted(cues, key=lambda c: c.count(" ")) if cues[cue]}
