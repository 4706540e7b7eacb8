"""Values and best replies in a round of the standoff, without trying every combination of targets.

Eight players have millions of combinations, but all that matters is the damage: who was hit, and
who spent a limited shot. Shots are independent, so the chance of each damage is built up one
shooter at a time. If A (30%) and B (50%) both fire at C, then after A that is 0.7 for none and 0.3
for C, and after B 0.35 and 0.65.

The solvers use the same idea, but not this code, so that one mistake cannot fool both.
"""

from collections import defaultdict
from functools import cached_property, lru_cache
from math import inf

from games.standoff.volley import DEAD, HOLD, MOST_PLAYERS, Shots, Volley, outcome_of
from model.layer import Mix, Option, Outcome, Worth
from model.numbers import ONE, ZERO, Q, common_denominator
from proofs.simultaneous import ByMove, MoveEvaluator

Damage = int  # bit `seat` is set if that player was hit, bit `SPENT + seat` if they used up a shot
SPENT = MOST_PLAYERS


class VolleyEvaluator(MoveEvaluator):
    layer: Volley

    def damage_by(self, slot: int, mix: Mix) -> dict[Damage, Q]:
        layer, seat, chances = self.layer, self.layer.actors[slot], defaultdict[Damage, Q](Q)
        rate = layer.shooters[seat].rate
        spent = 1 << (SPENT + seat) if layer.key[seat] < inf else 0
        for move, share in mix.items():
            if move == HOLD:
                chances[0] += share
            else:
                chances[spent | 1 << layer.names.index(str(move))] += share * rate
                chances[spent] += share * (1 - rate)
        return {damage: chance for damage, chance in chances.items() if chance}

    @cached_property
    def by_others(self) -> tuple[dict[Damage, int], int]:
        """The chance of each damage that the others do: numerators, and their denominator."""
        weights, whole = {0: 1}, 1
        for slot, mix in enumerate(self.plan):
            if slot != self.slot:
                shots = self.damage_by(slot, mix)
                parts, denominator = common_denominator(list(shots.values()))
                before, weights, whole = weights, defaultdict(int), whole * denominator
                for added, part in zip(shots, parts):
                    for damage, weight in before.items():
                        weights[damage | added] += weight * part
        return weights, whole

    @cached_property
    def by_move(self) -> dict[Option, dict[Damage, Q]]:
        return {m: self.damage_by(self.slot, {m: ONE}) for m in self.layer.moves[self.slot]}

    def expect(self, worth: Worth) -> ByMove:
        (others, whole), mine = self.by_others, set[Damage]().union(*self.by_move.values())
        totals = list({damage | added for damage in others for added in mine})
        tops, bottom = common_denominator([worth(after(self.layer.key, each)) for each in totals])
        worths = dict(zip(totals, tops))
        given = {added: sum([w * worths[d | added] for d, w in others.items()]) for added in mine}
        return {
            move: sum([p * given[added] for added, p in shots.items()], ZERO) / (whole * bottom)
            for move, shots in self.by_move.items()
        }

    def repeats(self) -> ByMove:
        others, whole = self.by_others
        quiet = Q(others.get(0, 0), whole)
        return {move: quiet * shots.get(0, ZERO) for move, shots in self.by_move.items()}


@lru_cache(20_000)
def after(shots: Shots, damage: Damage) -> Outcome:
    left = (n - (damage >> SPENT + seat & 1) for seat, n in enumerate(shots))
    return outcome_of(tuple(DEAD if damage >> seat & 1 else n for seat, n in enumerate(left)))
