"""Every pure equilibrium of a round of the standoff, by branch and bound.

Eight players have millions of combinations of targets. We fix the targets one player at a time,
strongest first, and drop a branch once some player's choice is beaten by another however the
rest aim, even if they could watch the earlier shots land. Floats prune only what loses by a
clear margin, and whatever is left is checked exactly.
"""

from collections.abc import Iterator
from functools import cache

from games.standoff.volley import HOLD, Volley, fire
from model.layer import Option, Values
from solvers.shots import Memo, VolleyOutlook

MARGIN = -1e-12  # values are at most 1, so floats err by far less than this

States = dict[int, float]


def candidates(layer: Volley, values: Values) -> Iterator[list[Option]]:
    """Combinations of moves, by slot, that include all pure equilibria, in order of preference."""
    outlook, order = (
        VolleyOutlook(layer, values, float),
        [*map(layer.actors.index, layer.by_strength())],
    )
    moves = list(map(layer.preferences, order))

    @cache
    def edge(slot: int, move: Option, other: Option, fixed: int) -> Memo:
        """The most by which `move` can beat `other`, by the state that the fixed players leave."""
        if fixed == layer.size:
            worth, effects = outlook.worth[slot], outlook.effects[slot]
            repeat = 1.0 if move == HOLD else 0.0  # the most, or the least, that it can be worth
            signed = effects[move] + [(mask, -p) for mask, p in effects[other]]
            return Memo(
                lambda state: sum(
                    p * (repeat if state & mask == layer.UNCHANGED else worth[state & mask])
                    for mask, p in signed
                )
            )
        later = edge(slot, move, other, fixed + 1)
        choices = [
            outlook.sparing(slot, effects) for effects in outlook.effects[order[fixed]].values()
        ]
        return Memo(
            lambda state: max([sum([p * later[state & m] for m, p in each]) for each in choices])
        )

    @cache
    def edges(at: int, move: Option, fixed: int) -> list[Memo]:
        return [edge(order[at], move, other, fixed) for other in moves[at] if other != move]

    def beaten(at: int, move: Option, fixed: int, states: States) -> bool:
        for bound in edges(at, move, fixed):
            if sum([p * bound[state] for state, p in states.items()]) < MARGIN:
                return True
        return False

    def extend(chosen: list[Option], views: list[States], seen: States) -> Iterator[list[Option]]:
        """`seen` is what the chosen moves do, and each view leaves out one player's own."""
        at = len(chosen)
        if at == layer.size:
            yield [chosen[order.index(slot)] for slot in outlook.slots]
            return
        own = {state: p for state, p in seen.items() if state >> layer.actors[order[at]] & 1}
        for move in moves[at]:
            if beaten(at, move, at + 1, own):
                continue
            effects, updated = outlook.effects[order[at]][move], []
            for earlier, view in enumerate(views):
                updated.append(fire(view, outlook.sparing(order[earlier], effects)))
                if beaten(earlier, chosen[earlier], at + 1, updated[-1]):
                    break
            else:
                yield from extend([*chosen, move], [*updated, own], fire(seen, effects))

    return extend([], [], {layer.UNCHANGED: 1.0})
