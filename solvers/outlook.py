"""A round of the standoff with its payoffs in a chosen kind of number: exact, or fast."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from games.standoff.volley import Volley, fire
from model.layer import Option, Values

Profile = Sequence[Mapping[Option, Any]]  # a plan, in the chosen kind of number
Asked = Sequence[Collection[Option]]  # the moves of each player that are of interest
Prospects = dict[Option, tuple[Any, Any]]


class Memo(dict[int, Any]):
    """A table that fills itself; looking it up is faster than calling a cached function."""

    def __init__(self, compute: Callable[[int], Any]) -> None:
        self.compute = compute

    def __missing__(self, state: int) -> Any:
        self[state] = self.compute(state)
        return self[state]


class Outlook:
    def __init__(self, layer: Volley, values: Values, number: Callable[[Any], Any]) -> None:
        def worth_to(seat: int) -> Memo:
            """A round that changes nothing counts as 0; it is dealt with by dividing."""
            return Memo(
                lambda state: number(
                    0 if state == layer.UNCHANGED else layer.outcome(state).worth(values, seat)
                )
            )

        self.layer, self.slots = layer, range(layer.size)
        self.worth = list(map(worth_to, layer.actors))
        self.effects = [
            {move: [(mask, number(p)) for mask, p in effects] for move, effects in moves.items()}
            for moves in layer.effects
        ]

    def sparing(self, slot: int, effects: Sequence[tuple[int, Any]]) -> list[tuple[int, Any]]:
        """The effects that leave a player standing: the others are worth nothing to them."""
        return [effect for effect in effects if effect[0] >> self.layer.actors[slot] & 1]

    def against(self, profile: Profile, asked: Asked | None = None) -> list[Prospects]:
        """By player and move: what the rounds that change something bring, and their chance."""
        mixed = []
        for effects, mix in zip(self.effects, profile):
            merged: dict[int, Any] = {}
            for move, share in mix.items():
                for mask, chance in effects[move] if share else ():
                    merged[mask] = merged.get(mask, 0) + share * chance
            mixed.append(list(merged.items()))
        return [
            self._prospects(slot, moves, mixed) if moves else {}
            for slot, moves in enumerate(asked or self.layer.moves)
        ]

    def _prospects(self, slot: int, moves: Collection[Option], mixed: Sequence[Any]) -> Prospects:
        unchanged, worth = self.layer.UNCHANGED, self.worth[slot]
        states: dict[int, Any] = {unchanged: 1}
        for effects in sorted([*mixed[:slot], *mixed[slot + 1 :]], key=len):
            states = fire(states, self.sparing(slot, effects))
        after = Memo(lambda mask: sum([p * worth[state & mask] for state, p in states.items()]))
        return {
            move: (
                sum([p * after[mask] for mask, p in self.effects[slot][move]]),
                1 - states.get(unchanged, 0) * dict(self.effects[slot][move]).get(unchanged, 0),
            )
            for move in moves
        }

    def appraise(self, profile: Profile) -> tuple[list[Any], Any]:
        """Each player's value, and the most that any of them gains by another move."""
        values, gap = [], 0
        for mix, prospects in zip(profile, self.against(profile)):
            values.append(kept_up(*blend(mix, prospects)))
            gap = max(gap, *(kept_up(*prospect) - values[-1] for prospect in prospects.values()))
        return values, gap


def blend(
    mix: Mapping[Option, Any], prospects: Mapping[Option, tuple[Any, Any]]
) -> tuple[Any, Any]:
    gain, change = (sum(p * prospects[move][part] for move, p in mix.items()) for part in (0, 1))
    return gain, change


def kept_up(gain: Any, change: Any) -> Any:
    """What a way of playing is worth if it is kept up until something changes."""
    return gain / change if change else 0
