"""Dominance type by type, where two players move at once and each knows only their own type.

A strategy names a move for each type, so there are far too many for a table. But what one type gets
is a sum over the other's types, and each of those may move as it likes. So the least by which one
move beats another is the sum of the least against each of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, product
from typing import NamedTuple

from model.layer import Layer, Option, Simultaneous
from model.numbers import Q, total
from solvers.extensive.sequence_form import sequence_form
from solvers.solution import Stage


class Drop(NamedTuple):
    round: int
    slot: int
    move: Option
    by: Option
    is_strict: bool


class TypedGame:
    def __init__(self, stage: Stage[Layer]) -> None:
        self.layer, form = stage.layer, sequence_form(stage.layer)
        moves = [
            {
                at: (x.slot, move)
                for x in side.branchings.values()
                for at, move in zip(x.children, self.layer.options(x.slot))
            }
            for side in form.sides
        ]
        slots = (slot for side in form.sides for slot in self.layer.slots(side.seat))
        self.kept = {slot: [*self.layer.options(slot)] for slot in slots}
        # By a type and one of the other's: what it gets for both their moves, times their chance
        self.pays: dict[int, dict[int, dict[tuple[Option, Option], Q]]] = defaultdict(dict)
        for chance, sequences, outcome in form.leaves:
            made = [own[at] for own, at in zip(moves, sequences)]
            for side, (slot, mine), (other, theirs) in zip(form.sides, made, made[::-1]):
                cells = self.pays[slot].setdefault(other, defaultdict(Q))
                cells[mine, theirs] += chance * outcome.worth(stage.values, side.seat)

    @property
    def is_at_once(self) -> bool:
        """Whether every move of a type meets every move of the types that it can meet."""
        return all(
            len(cells) == len(self.layer.options(slot)) * len(self.layer.options(other))
            for slot, others in self.pays.items()
            for other, cells in others.items()
        )

    def margins(self, slot: int, move: Option, rival: Option) -> tuple[Q, Q]:
        """The least and the most by which the rival pays more."""
        gains = [
            [cells[rival, x] - cells[move, x] for x in self.kept[other]]
            for other, cells in self.pays[slot].items()
        ]
        return total(map(min, gains)), total(map(max, gains))

    def dominated(self, round: int, strictly: bool) -> Iterator[Drop]:
        """Each is blamed on the rival that beats most moves, so a dominant one is named."""
        for slot, moves in self.kept.items():
            margins = {pair: self.margins(slot, *pair) for pair in product(moves, repeat=2)}
            beaten = [
                x
                for x, (least, most) in margins.items()
                if least > 0 or (not strictly and least == 0 < most)
            ]
            wins = Counter(rival for _, rival in beaten)
            for move in moves:
                if rivals := [rival for each, rival in beaten if each == move]:
                    best = max(rivals, key=wins.__getitem__)
                    yield Drop(round, slot, move, best, margins[move, best][0] > 0)

    def eliminations(self, only_strictly: bool) -> Iterator[Drop]:
        """Weak and strict ones go together, so that a dominant move is found in one round."""
        for round in count(1):
            if not (found := [*self.dominated(round, only_strictly)]):
                return
            for each in found:
                self.kept[each.slot].remove(each.move)
            yield from found


def typed_game(stage: Stage[Layer]) -> TypedGame | None:
    if isinstance(stage.layer, Simultaneous) or stage.layer.size <= 2:
        return None
    form = sequence_form(stage.layer)
    moves_once = all(not x.parent for side in form.sides for x in side.branchings.values())
    if len(form.sides) != 2 or not moves_once or not all(all(x.sequences) for x in form.leaves):
        return None
    return game if (game := TypedGame(stage)).is_at_once else None
