"""Terminal Maneuvers: what a player reports of a round."""

from collections.abc import Mapping

from dialogues.simultaneous import AtOnceFollower, Cues
from games.maneuvers.game import DESTROYED, Maneuvers, round_and_fuel
from model.layer import Decision, Option


class ManeuversFollower(AtOnceFollower):
    game: Maneuvers

    def needs_the_burn(self, decision: Decision) -> bool:
        return decision.slot == 1 and round_and_fuel(decision.layer)[0] < self.game.rounds

    def question(self, decision: Decision) -> str:
        return "Was the missile hit?" + (
            " If not, what did it burn?" if self.needs_the_burn(decision) else ""
        )

    def named_moves(self, decision: Decision) -> Mapping[str, tuple[Option, ...]]:
        return {}

    def cues_after(self, decision: Decision, move: Option) -> Cues:
        onward = self.game.layer(decision.layer).onward
        if self.needs_the_burn(decision):
            return {"hit": [DESTROYED]} | {str(burn): [onward[burn]] for burn in onward}
        return {"hit": [DESTROYED], "missed": [onward[move]]}
