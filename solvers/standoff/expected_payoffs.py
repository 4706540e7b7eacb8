"""What each target is worth in a round of the standoff, worked out one shooter at a time.

Shots are independent, so we need not try every combination of targets. We keep the chance of each
set of survivors, and update it for each shooter. If A (30%) and B (50%) both fire at C, then C
stands with chance 0.7 after A, and 0.35 after B.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from games.standoff.volley import Volley, fire
from model.layer import Option, Values
from solvers.numerical.expected_payoffs import Asked, MovePayoffs, PayoffFunction, Profile

FEW_PLAYERS = 4  # up to here, arrays save less time than loading numpy takes


def volley_payoffs(layer: Volley, values: Values, number: Callable[[Any], Any]) -> PayoffFunction:
    """A round's payoff function, in numpy's arrays where that is faster and safe.

    Equal rates can leave a range of equilibria, in which the last bit of a float decides where the
    search ends. Such games must be summed in a fixed order, which numpy does not promise.
    """
    rates = {layer.shooters[seat].rate for seat in layer.actors}
    if number is not float or layer.size <= FEW_PLAYERS or len(rates) < layer.size:
        return VolleyPayoffs(layer, values, number)
    from solvers.standoff.arrays import ArrayPayoffs

    return ArrayPayoffs(layer, values)


class LazyTable(dict[int, Any]):
    """A table that fills itself; looking it up is faster than calling a cached function."""

    def __init__(self, compute: Callable[[int], Any]) -> None:
        self.compute = compute

    def __missing__(self, state: int) -> Any:
        self[state] = self.compute(state)
        return self[state]


class VolleyPayoffs(PayoffFunction):
    def __init__(self, layer: Volley, values: Values, number: Callable[[Any], Any]) -> None:
        def worth_to(seat: int) -> LazyTable:
            """A round that changes nothing counts as 0; it is dealt with by dividing."""
            return LazyTable(
                lambda state: number(
                    0 if state == layer.UNCHANGED else layer.outcome(state).worth(values, seat)
                )
            )

        self.layer, self.moves = layer, layer.moves
        self.worth = list(map(worth_to, layer.actors))
        self.effects = [
            {move: [(mask, number(p)) for mask, p in effects] for move, effects in moves.items()}
            for moves in layer.effects
        ]

    def sparing(self, slot: int, effects: Sequence[tuple[int, Any]]) -> list[tuple[int, Any]]:
        """The effects that leave a player standing: the others are worth nothing to them."""
        return [effect for effect in effects if effect[0] >> self.layer.actors[slot] & 1]

    def against(self, profile: Profile, asked: Asked | None = None) -> list[MovePayoffs]:
        """By player and move: what the rounds that change something bring, and their chance."""
        mixed = []
        for effects, mix in zip(self.effects, profile):
            merged: dict[int, Any] = {}
            for move, share in mix.items():
                for mask, chance in effects[move] if share else ():
                    merged[mask] = merged.get(mask, 0) + share * chance
            mixed.append(list(merged.items()))
        return [
            self._by_move(slot, moves, mixed) if moves else {}
            for slot, moves in enumerate(asked or self.layer.moves)
        ]

    def _by_move(self, slot: int, moves: Collection[Option], mixed: Sequence[Any]) -> MovePayoffs:
        unchanged, worth = self.layer.UNCHANGED, self.worth[slot]
        states: dict[int, Any] = {unchanged: 1}
        for effects in sorted([*mixed[:slot], *mixed[slot + 1 :]], key=len):
            states = fire(states, self.sparing(slot, effects))
        after = LazyTable(
            lambda mask: sum([p * worth[state & mask] for state, p in states.items()])
        )
        return {
            move: (
                sum([p * after[mask] for mask, p in self.effects[slot][move]]),
                1 - states.get(unchanged, 0) * dict(self.effects[slot][move]).get(unchanged, 0),
            )
            for move in moves
        }
