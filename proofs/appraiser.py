"""Both figures for every seat of a layer, by the fastest evaluator that fits."""

from collections.abc import Sequence

from mia import X0, Claiming, Round
from model.layer import Payoffs, Simultaneous, expectation
from model.numbers import Q
from model.strategy import Visit
from model.value_table import Book, Lineup, worth_to
from proofs import evaluator
from proofs.mia.incremental import RoundEvaluator

Figures = tuple[Payoffs, Payoffs]  # when all follow the strategy; when each alone plays its best


class Appraiser:
    """It reads what later layers are worth from the two books, and must see layers in order."""

    def __init__(self, values: Book, bests: Book, seats: int, full: bool) -> None:
        self.values, self.bests, self.seats, self.full = values, bests, range(seats), full
        self.rounds: dict[tuple[Round, Lineup], RoundEvaluator] = {}

    def __call__(self, visit: Visit, books_differ: bool = True) -> Figures:
        layer, _, lineup, plan, fresh = visit
        values, bests = self.values.page(lineup), self.bests.page(lineup)
        if isinstance(layer, Claiming) and not self.full:
            key = layer.round, lineup
            running = self.rounds.pop(key, None) or RoundEvaluator(layer.round, values, bests)
            if layer.previous != X0:
                self.rounds[key] = running
            return running.appraise(layer, plan, fresh)

        actors: Sequence[int] = self.seats
        if isinstance(layer, Simultaneous) and layer.size < len(self.seats) and not self.full:
            actors, flow = layer.actors, layer.kept_up(plan)

        def appraise(seat: int) -> Payoffs:
            if seat not in actors:  # one flow serves all who only look on
                return (expectation(flow, worth_to(seat, values)),) * 2
            return evaluator(layer, plan, seat, worth_to(seat, values), full=self.full).appraise()

        def at_best(seat: int) -> Q:
            if seat not in actors:
                return expectation(flow, worth_to(seat, bests))
            return evaluator(layer, plan, seat, worth_to(seat, bests), full=self.full).best_value()

        planned, best = zip(*map(appraise, self.seats))
        if books_differ:  # until then one pass serves both
            best = tuple(map(at_best, self.seats))
        return planned, best
