"""A round of private hands and public moves, as one layer whose tree is never written out."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from games.hands.defaults import Defaults
from games.hands.graph import CHANCE, END, PublicNode, nodes_below
from model.layer import (
    Decision,
    Draw,
    Key,
    Layer,
    Lottery,
    Mix,
    NextStep,
    Option,
    Outcome,
    Past,
    Plan,
    final,
)
from model.limits import DEALT_LEAVES, FEW_DEALS, HISTORIES, QUICK_LEAVES, Need, Sizes
from model.numbers import ONE, Q, total
from model.sparse import SparsePlan

Reach = dict[int, Q]  # by hand, the chance that it makes its player's moves so far; without zeros


class PublicHistory(NamedTuple):
    node: PublicNode
    slot: int = 0  # of the first decision here or after
    said: tuple[str, ...] = ()

    def after(self, branch: int) -> "PublicHistory":
        node, slot, said = self
        return PublicHistory(
            node.onward[branch], slot + node.offsets[branch], (*said, node.labels[branch])
        )


class HandRound:
    """What rounds with the same rules share. Its players are 0 and 1, whatever their seats."""

    def __init__(
        self, root: PublicNode, hands: Sequence[Sequence[str]], bold: bool = False
    ) -> None:
        self.root, self.hands, self.bold = root, hands, bold
        self.locate = lru_cache(10_000)(self._locate)

    @cached_property
    def defaults(self) -> Defaults:
        return Defaults(self.root, self.bold)

    @cached_property
    def scale(self) -> Q:
        """The most that one deal adds to the first player's payoff, or takes from it."""
        ends = (node for node in nodes_below(self.root) if node.actor == END)
        return max(abs(each) for node in ends for each in node.dense_stakes.ends()) or ONE

    @property
    def has_many_hands(self) -> bool:
        """Then work goes by whole arrays, and not deal by deal."""
        return len(self.hands[0]) * len(self.hands[1]) > FEW_DEALS

    @cached_property
    def sizes(self) -> Sizes:
        leaves = len(self.hands[0]) * len(self.hands[1]) * self.root.ends * self.has_many_hands
        return {HISTORIES: self.root.ends, DEALT_LEAVES: leaves, QUICK_LEAVES: leaves}

    def _locate(self, slot: int) -> tuple[PublicHistory, int]:
        """A decision's history and hand."""
        at = PublicHistory(self.root)
        while slot - at.slot >= at.node.offsets[0]:
            at = at.after(bisect_right(at.node.offsets, slot - at.slot) - 1)
        return at, slot - at.slot

    def default(self, slot: int) -> Mix:
        (node, _, _), hand = self.locate(slot)
        return {node.labels[self.defaults.moves[node][hand]]: ONE}

    def plan(self, given: dict[int, Mix]) -> SparsePlan:
        return SparsePlan(self.root.size, self.default, given)

    def split(self, plan: Plan, node: PublicNode, slot: int, reach: Reach) -> dict[int, Reach]:
        """The mover's hands, shared out among the moves that they make."""
        given = plan.given.get if isinstance(plan, SparsePlan) else plan.__getitem__
        moves: dict[int, Reach] = defaultdict(dict)
        for hand, chance in reach.items():
            if (mix := given(slot + hand)) is None:
                moves[self.defaults.moves[node][hand]][hand] = chance
                continue
            for move, share in mix.items():
                if share:
                    moves[node.labels.index(move)][hand] = chance * share
        return moves

    def reached(self, plan: Plan) -> Iterator[tuple[PublicHistory, Sequence[Reach]]]:
        """The histories that play comes to, with each player's hands there."""
        everyone = [dict.fromkeys(range(len(hands)), ONE) for hands in self.hands]
        waiting = [(PublicHistory(self.root), everyone)]
        while waiting:
            yield (found := waiting.pop())
            at, reaches = found
            if at.node.actor == CHANCE:
                waiting += [(at.after(card), reaches) for card in range(len(at.node.onward))][::-1]
            elif (actor := at.node.actor) != END:
                moves = self.split(plan, at.node, at.slot, reaches[actor])
                for move in sorted(moves, reverse=True):
                    onward = [
                        moves[move] if player == actor else reaches[player] for player in (0, 1)
                    ]
                    waiting.append((at.after(move), onward))


def zero_sum(won: Q) -> Outcome:
    return final(won, -won)


class PublicTree(Layer):
    """A round as a layer.

    `seats` gives the seat of each of the round's players, and `ending` the outcome of each amount
    that its first player can win. The more they win, the better that must be for them.
    """

    def __init__(
        self,
        key: Key,
        round: HandRound,
        seats: Sequence[int] = (0, 1),
        ending: Callable[[Q], Outcome] = zero_sum,
    ) -> None:
        self.key, self.round, self.seats, self.size = key, round, seats, round.root.size
        self.ending = lru_cache(None)(ending)

    def seat(self, slot: int) -> int:
        return self.seats[self.round.locate(slot)[0].node.actor]

    def options(self, slot: int) -> Sequence[Option]:
        return self.round.locate(slot)[0].node.labels

    @cached_property
    def deal(self) -> Draw:
        rows = enumerate(self.round.root.chances)
        return Draw.of(
            {(a, b): chance for a, row in rows for b, chance in enumerate(row) if chance}
        )

    def history(self, said: Iterable[str]) -> PublicHistory:
        at = PublicHistory(self.round.root)
        for word in said:
            at = at.after(at.node.labels.index(word))
        return at

    def step(self, past: Past) -> NextStep:
        if not past:
            return self.deal
        (a, b), (node, slot, _) = past[0], self.history(past[1:])
        if node.actor == END:
            return self.ending(node.payoffs[a][b])
        if node.actor == CHANCE:
            cards = zip(node.labels, node.onward)
            return Draw.of(
                {card: onward.chances[a][b] / node.chances[a][b] for card, onward in cards}
            )
        return Decision(self.key, slot + past[0][node.actor])

    def sight(self, past: Past, seat: int) -> Past:
        player, hands = self.seats.index(seat), self.round.hands
        seen = past[-1] if past[1:] else hands[player][past[0][player]]
        if self.history(past[1:]).node.shows_hands:
            return seen, hands[1 - player][past[0][1 - player]]
        return (seen,)

    def pasts(self, slot: int) -> list[tuple[Past, float]]:
        (node, _, said), mine = self.round.locate(slot)
        others = range(len(self.round.hands[1 - node.actor]))
        deals = [(theirs, mine) if node.actor else (mine, theirs) for theirs in others]
        return [(((a, b), *said), float(node.chances[a][b])) for a, b in deals]

    def outcomes(self) -> Iterable[Outcome]:
        nodes = nodes_below(self.round.root)
        return {self.ending(won) for node in nodes for won in set().union(*node.payoffs)}

    def default_plan(self) -> Plan:
        for limit, size in self.round.sizes.items():
            if Need.SOLVING in limit.bars:
                limit.check("solving", size)
        return self.round.plan({})

    def flow(self, plan: Plan) -> Lottery:
        terms: dict[Q, list[Q]] = defaultdict(list)
        for (node, _, _), (first, second) in self.round.reached(plan):
            for a, x in first.items() if node.actor == END else ():
                for b, y in second.items():
                    terms[node.payoffs[a][b]].append(x * y * node.chances[a][b])
        return {self.ending(won): chance for won, each in terms.items() if (chance := total(each))}
