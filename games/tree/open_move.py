"""A layer of a game in which everyone sees everything: one move, and what chance makes of it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

from model.layer import Key, Lottery, Outcome, Plan
from model.numbers import Q
from model.tree import InformationSet, Node, Tree


class OpenMove(Tree):
    """Solving and verifying only need each move's lottery, so the tree is grown if it is asked for.

    Without a decision there is one lottery.
    """

    def __init__(
        self,
        key: Key,
        decisions: Sequence[InformationSet],
        lotteries: Sequence[Lottery],
        grow: Callable[[], Node],
    ) -> None:
        self.key, self.decisions, self.size = key, decisions, len(decisions)
        self.lotteries, self._grow = lotteries, grow

    @cached_property
    def root(self) -> Node:  # type: ignore[override]
        return self._grow()

    def flow(self, plan: Plan) -> Lottery:
        if not self.size:
            return self.lotteries[0]
        (mix,), options = plan, self.decisions[0].options
        if len(mix) == 1:
            return self.lotteries[options.index(next(iter(mix)))]
        flow: dict[Outcome, Q] = defaultdict(Q)
        for option, share in mix.items():
            for outcome, chance in self.lotteries[options.index(option)].items() if share else ():
                flow[outcome] += share * chance
        return flow
