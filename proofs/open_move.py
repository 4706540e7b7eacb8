"""Values and best replies in a layer of one move that everyone sees."""

from games.tree.open_move import OpenMove
from model.layer import Plan, Worth, expectation
from model.numbers import ONE, Q
from proofs.evaluator import Choice, Evaluator, average


class OpenMoveEvaluator(Evaluator):
    def __init__(self, layer: OpenMove, plan: Plan, seat: int, worth: Worth, *_: bool) -> None:
        self.layer, self.plan, self.worth = layer, plan, worth
        self.payoffs = {}
        if layer.size and layer.seat(0) == seat:
            worths = [expectation(lottery, worth) for lottery in layer.lotteries]
            self.payoffs = dict(zip(layer.options(0), worths))

    def appraise(self) -> tuple[Q, Q]:
        if self.payoffs:
            return average(self.plan[0], self.payoffs), self.best_value()
        value = expectation(self.layer.flow(self.plan), self.worth)
        return value, value

    def best_value(self) -> Q:
        return max(self.payoffs.values()) if self.payoffs else super().best_value()

    def choice(self, slot: int, best: bool = False) -> Choice:
        return Choice(ONE, self.payoffs)
