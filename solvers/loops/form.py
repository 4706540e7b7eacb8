"""A loop in sequence form, in which play's values follow from one linear system.

Its *figures* are the values of each layer to each seat, numbered seat by seat. They leave out what
endless play would pay. So play that never ends is worth 0, and discounting leans towards that.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

from algebra.chains import Step, chain_values
from algebra.newton import Vector
from model.layer import Layer, Payoffs
from model.numbers import ONE, ZERO, Q, total
from solvers.extensive.sequence_form import SequenceForm
from solvers.solution import NOISE, Stage


class Worth(NamedTuple):
    """What is paid, and the chance of each figure that comes on top."""

    paid: Any
    onward: dict[int, Any]

    def at(self, figures: Sequence[Any]) -> Any:
        found = self.paid
        for figure, chance in self.onward.items():
            found = found + chance * figures[figure]
        return found


Cells = dict[tuple[int, ...], Worth]  # of a layer's leaves, by each side's sequence


class LoopForm:
    def __init__(self, stage: Stage[Layer]) -> None:
        self.stage, self.size, self.seats = stage, len(stage.layers), len(stage.game.players)
        self.endless = stage.game.endless_payoffs(stage.layer.key)
        self._places = {layer.key: at for at, layer in enumerate(stage.layers)}

    @cached_property
    def forms(self) -> list[SequenceForm]:
        return list(map(SequenceForm, self.stage.layers))

    def cells(self, at: int, seat: int, endless: Payoffs) -> Cells:
        found: Cells = {}
        for chance, sequences, outcome in self.forms[at].leaves:
            paid, onward = found.get(sequences) or (ZERO, {})
            if (place := self._places.get(outcome.layer)) is None:
                gain = outcome.worth(self.stage.values, seat)
            else:
                gain = outcome.worth({outcome.layer: endless}, seat)
                figure = self.size * (outcome.seats[seat] % self.seats if outcome.seats else seat)
                onward[figure + place] = onward.get(figure + place, ZERO) + chance
            found[sequences] = Worth(paid + chance * (gain - endless[seat]), onward)
        return found

    @cached_property
    def tables(self) -> list[Cells]:
        """By figure."""
        places = range(self.size)
        return [self.cells(at, seat, self.endless) for seat in range(self.seats) for at in places]

    def ways_out(self) -> Iterator[tuple[Q, Q]]:
        """For each cell, the chance that play leaves the loop, and what is paid to all in sum."""
        for at, form in enumerate(self.forms):
            chances: dict[tuple[int, ...], Q] = {}
            for chance, sequences, _ in form.leaves:
                chances[sequences] = chances.get(sequences, ZERO) + chance
            for cell, chance in chances.items():
                worths = [table[cell] for table in self.tables[at :: self.size]]
                leaves = chance - total(worths[0].onward.values())
                yield leaves, total(x.paid for x in worths) + leaves * total(self.endless)

    @cached_property
    def constant(self) -> Q | None:
        """What two players get in sum whenever play leaves the loop, if that is always the same."""
        if self.seats != 2 or self.stage.game.seats_move:
            return None
        sums, noise = list(self.ways_out()), ZERO if self.stage.exact else NOISE
        whole = next((paid / leaves for leaves, paid in sums if leaves), total(self.endless))
        return whole if all(abs(paid - whole * leaves) <= noise for leaves, paid in sums) else None

    @cached_property
    def is_constant_sum(self) -> bool:
        """Endless play included, unless some chance of an end comes whatever the players do."""
        if self.constant is None or abs(self.constant - total(self.endless)) <= NOISE:
            return self.constant is not None
        inside, size = set(range(self.size)), 0
        while size != len(inside):
            size, inside = len(inside), {at for at in inside if self._may_stay(at, inside)}
        return not inside

    def _may_stay(self, at: int, inside: set[int]) -> bool:
        cells: dict[tuple[int, ...], bool] = {}
        for chance, sequences, outcome in self.forms[at].leaves:
            stays = not chance or self._places.get(outcome.layer) in inside
            cells[sequences] = cells.get(sequences, True) and stays
        return any(cells.values())

    @cached_property
    def scale(self) -> Q:
        """About the size of the payoffs."""
        return max(abs(worth.paid) for table in self.tables for worth in table.values()) or ONE


def converted(cells: Cells, number: Callable[[Any], Any], scale: Q) -> Cells:
    return {
        cell: Worth(number(paid / scale), {to: number(p) for to, p in onward.items() if p})
        for cell, (paid, onward) in cells.items()
    }


def figures_of(tables: Sequence[Cells], weights: Sequence[Sequence[Vector]], keep: Any) -> Vector:
    """The figures if each table is played by its sides' `weights`; later rounds count `keep`."""
    steps = []
    for cells, sides in zip(tables, weights):
        gain, chances = 0 * keep, dict[int, Any]()
        for cell, (paid, onward) in cells.items():
            if all(reach := [*map(list.__getitem__, sides, cell)]):
                weight = prod(reach)
                gain += weight * paid
                for figure, chance in onward.items():
                    chances[figure] = chances.get(figure, 0) + keep * weight * chance
        steps.append(Step(chances, [gain]))
    return [figure for (figure,) in chain_values(steps, [0 * keep])[0]]
