"""The fast path for a simultaneous move."""

from model.layer import Layer, Option, Outcome, Plan, Simultaneous, Worth
from model.numbers import ONE, ZERO, Q
from proofs.evaluator import Choice, Evaluator, average


def repeats_in_place(layer: Layer) -> bool:
    return isinstance(layer, Simultaneous) and layer.again == Outcome(layer.key)


class MoveEvaluator(Evaluator):
    def __init__(
        self, layer: Simultaneous, plan: Plan, seat: int, worth: Worth, full: bool = False
    ) -> None:
        self.layer, self.plan, self.worth = layer, plan, worth
        self.acts = seat in layer.actors
        self.slot = layer.actors.index(seat) if self.acts else 0
        self.expect = Simultaneous.expect if full else type(layer).expect

    def payoffs(self, worth: Worth) -> dict[Option, Q]:
        return self.expect(self.layer, self.slot, self.plan, worth)

    def choice(self, slot: int, best: bool = False) -> Choice:
        return Choice(ONE, self.payoffs(self.worth))

    def appraise(self) -> tuple[Q, Q]:
        payoffs = self.payoffs(self.worth)
        value = average(self.plan[self.slot], payoffs)
        return value, max(payoffs.values()) if self.acts else value

    def best_value(self) -> Q:
        return max(self.choice(self.slot).payoffs.values()) if self.acts else super().best_value()


class KeptUpEvaluator(MoveEvaluator):
    """In a layer that repeats, a move is worth what it brings in the rounds that change something,
    over the chance of such a round. That is its worth if it is kept up, not just tried once.
    """

    def __init__(
        self, layer: Simultaneous, plan: Plan, seat: int, worth: Worth, full: bool = False
    ) -> None:
        super().__init__(layer, plan, seat, worth, full)
        self.gains = self.payoffs(lambda to: ZERO if to.layer == layer.key else worth(to))
        repeats = (Simultaneous if full else type(layer)).repeats(layer, self.slot, plan)
        self.changes = {move: 1 - chance for move, chance in repeats.items()}

    def choice(self, slot: int, best: bool = False) -> Choice:
        gains = self.gains.items()
        return Choice(ONE, {move: gain and gain / self.changes[move] for move, gain in gains})

    def appraise(self) -> tuple[Q, Q]:
        mix = self.plan[self.slot]
        gain = average(mix, self.gains)
        value = gain and gain / average(mix, self.changes)
        return value, max(self.choice(self.slot).payoffs.values()) if self.acts else value
