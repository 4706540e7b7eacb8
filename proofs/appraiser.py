"""The verifier's two figures for every seat of one layer: its value, and that of its best reply.

This picks the evaluator for the layer, and runs it once against each of the verifier's two tables.
"""

from functools import cache

from model.strategy import Visit
from model.value_table import ValueTable, worth_to
from proofs import EVALUATORS, evaluator
from proofs.evaluator import Evaluator, Figures


class Appraiser:
    """It reads what later layers are worth from two tables, so it must see layers last to first."""

    def __init__(self, values: ValueTable, bests: ValueTable, seats: int, full: bool) -> None:
        self.values, self.bests, self.seats, self.full = values, bests, range(seats), full
        self.shortcut = cache(lambda kind: None if full else kind.shortcut(values, bests))

    def __call__(self, visit: Visit, tables_differ: bool = True) -> Figures:
        layer, _, lineup, plan, _ = visit
        if shortcut := self.shortcut(EVALUATORS.first_for(layer)):
            figures: Figures = shortcut(visit)
            return figures

        def evaluators(table: ValueTable) -> list[Evaluator]:
            worths = (worth_to(seat, table.for_lineup(lineup)) for seat in self.seats)
            return [evaluator(layer, plan, *each, full=self.full) for each in enumerate(worths)]

        values, bests = zip(*[each.appraise() for each in evaluators(self.values)])
        if tables_differ:  # until someone can gain, one pass serves both figures
            bests = tuple([each.best_value() for each in evaluators(self.bests)])
        return values, bests
