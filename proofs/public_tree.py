"""A seat's value and best reply over every history of a public tree.

We walk the public histories with one vector: for each of the other's hands, the chance that it
makes their moves so far. At an end, each of my hands is worth its payoffs against that vector. At
my turn, each hand takes its best move, and we try them all. At theirs the vector is shared out
among their moves, and only a move that no hand makes is left out.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from games.hands.dealt_tree import DealtTree
from games.hands.graph import CHANCE, END, Matrix, PublicNode, facing
from games.hands.layer import PublicHistory, PublicTree, Reach
from model.layer import Plan, Worth
from model.numbers import ONE, ZERO, Q, total
from model.sparse import listed_slots
from model.strategy import Visit
from model.value_table import ValueTable, worth_to
from proofs.evaluator import Choice, Evaluator, Figures, Shortcut
from proofs.tree import TreeEvaluator

if TYPE_CHECKING:
    from games.hands.dense import Dense


class PublicTreeEvaluator(Evaluator):
    def __init__(self, layer: PublicTree, plan: Plan, seat: int, worth: Worth, *_: bool) -> None:
        self.layer, self.round, self.plan = layer, layer.round, plan
        self.me, self.listed = layer.seats.index(seat), list(listed_slots(plan))
        self.worth = cache(lambda won: worth(layer.ending(won)))
        self.stakes, self.dense_stakes = cache(self._stakes), cache(self._dense_stakes)
        self.mine = range(len(self.round.hands[self.me]))
        self.theirs = dict.fromkeys(range(len(self.round.hands[1 - self.me])), ONE)

    def _stakes(self, end: PublicNode) -> Matrix:
        """What an end is worth to me, times the chance of the deal: by their hand, then by mine."""
        rows = zip(end.chances, end.payoffs)
        stakes = [[p and p * self.worth(won) for p, won in zip(*pair)] for pair in rows]
        return facing(stakes, 1 - self.me)

    def _dense_stakes(self, end: PublicNode) -> "Dense":
        """The same by my hand, then by theirs."""
        return end.dense_payoffs.mapped(self.worth).times(end.dense_chances).facing(self.me)

    def at_end(self, end: PublicNode, reach: Reach, hands: Sequence[int]) -> list[Q]:
        if self.round.has_many_hands:
            return self.dense_stakes(end).against(reach, hands)
        sums, stakes = [ZERO] * len(hands), self.stakes(end)
        for theirs, chance in reach.items():
            row = stakes[theirs]
            sums = [x + chance * row[hand] for x, hand in zip(sums, hands)]
        return sums

    def values(
        self, start: PublicHistory, reach: Reach, hands: Sequence[int], best: bool
    ) -> list[Q]:
        """What these hands of mine get from a history on, weighted by how often it is reached."""
        known: dict[object, list[Q]] = {}

        def onward(node: PublicNode, slot: int, reach: Reach) -> list[Q]:
            if node.actor == END:
                return self.at_end(node, reach, hands)
            # Where the plan lists nothing, it does not matter by which history a node was reached.
            is_listed = bisect_left(self.listed, slot) < bisect_left(self.listed, slot + node.size)
            if is_listed:
                return inner(node, slot, reach)
            if (key := (node, *reach.items())) not in known:
                known[key] = inner(node, slot, reach)
            return known[key]

        def inner(node: PublicNode, slot: int, reach: Reach) -> list[Q]:
            def after(move: int, reach: Reach) -> list[Q]:
                return onward(node.onward[move], slot + node.offsets[move], reach)

            if node.actor == self.me and not best:
                moves = self.round.split(self.plan, node, slot, dict.fromkeys(hands, ONE))
                parts = [
                    [own.get(hand, ZERO) * x for hand, x in zip(hands, after(move, reach))]
                    for move, own in moves.items()
                ]
            elif node.actor in (self.me, CHANCE):
                parts = [after(move, reach) for move in range(len(node.onward))]
            else:
                parts = [
                    after(*each) for each in self.round.split(self.plan, node, slot, reach).items()
                ]
            return list(map(max if best and node.actor == self.me else total, zip(*parts)))

        return onward(start.node, start.slot, reach)

    def appraise(self) -> tuple[Q, Q]:
        return self.planned_value(), self.best_value()

    def planned_value(self) -> Q:
        start = PublicHistory(self.round.root)
        return total(self.values(start, self.theirs, self.mine, best=False))

    def best_value(self) -> Q:
        return total(self.values(PublicHistory(self.round.root), self.theirs, self.mine, best=True))

    def reaches(self, slot: int) -> tuple[Q, Reach]:
        """How often my own moves lead to a decision, and how often each of their hands' do."""
        (_, _, said), hand = self.round.locate(slot)
        at = PublicHistory(self.round.root)
        reaches = {self.me: {hand: ONE}, 1 - self.me: self.theirs}
        for word in said:
            branch, actor = at.node.labels.index(word), at.node.actor
            if actor != CHANCE:
                by_move = self.round.split(self.plan, at.node, at.slot, reaches[actor])
                reaches[actor] = by_move[branch]
            at = at.after(branch)
        return reaches[self.me].get(hand, ZERO), reaches[1 - self.me]

    def belief(self, slot: int, reach: Reach) -> Reach:
        """The chance of each of their hands together with this decision."""
        at, hand = self.round.locate(slot)
        chances = facing(at.node.chances, self.me)[hand]
        return {theirs: p * chances[theirs] for theirs, p in reach.items() if chances[theirs]}

    def choice(self, slot: int, best: bool = False) -> Choice:
        own, reach = self.reaches(slot)
        return self.choice_against(slot, reach, best)._replace(own=own)

    def choice_against(self, slot: int, reach: Reach, best: bool = False) -> Choice:
        at, hand = self.round.locate(slot)
        if not (weight := total(self.belief(slot, reach).values())):
            return Choice(ZERO, {})
        moves = enumerate(at.node.labels)
        return Choice(
            weight, {m: self.values(at.after(n), reach, [hand], best)[0] / weight for n, m in moves}
        )


class DealtTreeEvaluator(TreeEvaluator):
    """The verifier's quick check keeps to the public tree; `full` goes through every deal."""

    @staticmethod
    def shortcut(values: ValueTable, bests: ValueTable) -> Shortcut:
        def figures(visit: Visit) -> Figures:
            tree = visit.layer
            assert isinstance(tree, DealtTree)
            plan = tree.public_plan(visit.plan)
            seats = (PublicTreeEvaluator(tree.public, plan, s, worth_to(s, {})) for s in (0, 1))
            own, best = zip(*(each.appraise() for each in seats))
            return own, best

        return figures
