"""A seat's value and best reply in any layer, from its tree alone.

A player must make one choice for all the nodes that they cannot tell apart, so the best reply
cannot be found node by node. Say I face a bet that comes from a king with chance 1/2, and from a
jack with chance 1/6. Calling pays -2 and 2, and folding -1. Calling totals -1 + 1/3, and folding
-1/2 - 1/6. Both are -2/3, so I am indifferent.

One pass down the tree credits each leaf to the seat's last move on the way there, weighted by how
often chance and the others lead there. One pass up the seat's decisions then hands each one's total
to the move before it. That is sound if the seat never forgets its own moves (perfect recall).
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

from model.errors import Illegal
from model.layer import Layer, Option, Outcome, Plan, Worth
from model.numbers import ONE, ZERO, Q
from model.tree import Node, tree_of
from proofs.evaluator import Choice, Evaluator, average

LastMove = tuple[int, Option] | None  # a slot and an option; None before the seat has moved


class TreeEvaluator(Evaluator):
    def __init__(self, layer: Layer, plan: Plan, seat: int, worth: Worth, *_: bool) -> None:
        self.layer, self.plan, self.seat, self.root = layer, plan, seat, tree_of(layer)
        self.credits: dict[LastMove, Q] = defaultdict(Q)
        self.weights: dict[int, Q] = defaultdict(Q)
        self.before: dict[int, LastMove] = {}  # for each decision, in the order met
        waiting: list[tuple[Node, Q, LastMove]] = [(self.root, ONE, None)]
        while waiting:
            node, reach, last = waiting.pop()
            if isinstance(node, Outcome):
                self.credits[last] += reach * worth(node)
            elif (slot := node.slot) is not None and layer.seat(slot) == seat:
                if self.before.setdefault(slot, last) != last:
                    raise Illegal("a player forgets their own moves; give the game perfect recall")
                self.weights[slot] += reach
                moves = zip(node.nodes, layer.options(slot))
                waiting += [(child, reach, (slot, option)) for child, option in moves]
            else:
                branches = zip(node.nodes, node.chances_under(self.plan))
                waiting += [(child, reach * p, last) for child, p in branches if p]

    def upwards(self, decide: Callable[[int, dict[Option, Q]], Q]) -> Mapping[LastMove, Q]:
        totals = defaultdict(Q, self.credits)
        for slot, last in reversed(self.before.items()):
            options = self.layer.options(slot)
            totals[last] += decide(slot, {option: totals[slot, option] for option in options})
        return totals

    @cached_property
    def planned(self) -> Mapping[LastMove, Q]:
        return self.upwards(lambda slot, totals: average(self.plan[slot], totals))

    @cached_property
    def best(self) -> Mapping[LastMove, Q]:
        return self.upwards(lambda _, totals: max(totals.values()))

    def appraise(self) -> tuple[Q, Q]:
        return self.planned_value(), self.best_value()

    def planned_value(self) -> Q:
        return self.planned[None]

    def best_value(self) -> Q:
        return self.best[None]

    def choice(self, slot: int, best: bool = False) -> Choice:
        if not (weight := self.weights.get(slot)):
            return Choice(ZERO, {})
        totals = self.best if best else self.planned
        payoffs = {option: totals[slot, option] / weight for option in self.layer.options(slot)}
        return Choice(weight, payoffs, self.own_reach[slot])

    @cached_property
    def own_reach(self) -> Mapping[int, Q]:
        """By slot, the chance that the seat makes its own moves on the way there."""
        reach: dict[int, Q] = {}
        for slot, last in self.before.items():
            reach[slot] = reach[last[0]] * self.plan[last[0]].get(last[1], ZERO) if last else ONE
        return reach
