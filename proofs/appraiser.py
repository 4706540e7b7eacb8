"""The verifier's two figures for every seat of one layer: its value, and that of its best reply.

This picks the evaluator for the layer, and runs it once against each of the verifier's two tables.
"""

from functools import cache

from model.numbers import ZERO
from model.strategy import Visit
from model.value_table import ValueTable, worth_to
from proofs import EVALUATORS, evaluator
from proofs.evaluator import Figures


class Appraiser:
    """It reads what later layers are worth from two tables, so it must see layers last to first."""

    def __init__(self, values: ValueTable, bests: ValueTable, seats: int, full: bool) -> None:
        self.values, self.bests, self.seats, self.full = values, bests, range(seats), full
        self.shortcut = cache(lambda kind: None if full else kind.shortcut(values, bests))

    def __call__(self, visit: Visit, tables_differ: bool = True) -> Figures:
        layer, _, lineup, plan, _ = visit
        if shortcut := self.shortcut(EVALUATORS[layer]):
            figures: Figures = shortcut(visit)
            return figures

        values, bests = [ZERO] * len(self.seats), [ZERO] * len(self.seats)
        for seat in self.seats:
            if self.full or not layer.is_out(seat):
                worth = worth_to(seat, self.values.for_lineup(lineup))
                found = evaluator(layer, plan, seat, worth, full=self.full)
                if tables_differ:
                    values[seat] = found.planned_value()
                    worth = worth_to(seat, self.bests.for_lineup(lineup))
                    bests[seat] = evaluator(layer, plan, seat, worth, full=self.full).best_value()
                else:  # until someone can gain, one pass serves both figures
                    values[seat], bests[seat] = found.appraise()
        return tuple(values), tuple(bests)
