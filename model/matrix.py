"""A simultaneous move that ends the game, with its payoffs written out."""

from collections.abc import Sequence
from itertools import count
from math import prod
from operator import mul

from model.layer import Lottery, Option, Plan, Simultaneous, Worth, final
from model.numbers import ONE, ZERO, Q, common_denominator


class PayoffTable(Simultaneous):
    key = "start"

    def __init__(self, moves: Sequence[Sequence[str]], payoffs: Sequence[Sequence[Q]]) -> None:
        """Each player has a payoff for each cell, with the last player's move changing fastest."""
        self.moves, self.payoffs = moves, payoffs
        self.size, self.actors = len(moves), range(len(moves))
        strides = (prod(map(len, moves[seat + 1 :])) for seat in self.actors)
        self.offsets = [
            dict[Option, int](zip(side, count(0, s))) for side, s in zip(moves, strides)
        ]

    def lottery(self, profile: Sequence[Option]) -> Lottery:
        cell = sum([offsets[move] for offsets, move in zip(self.offsets, profile)])
        return {final(*[payoffs[cell] for payoffs in self.payoffs]): ONE}

    def expect(self, slot: int, plan: Plan, worth: Worth) -> dict[Option, Q]:
        """Worth is linear in the payoffs, so those are averaged first."""
        shares = [worth(final(*[Q(a == b) for b in self.actors])) for a in self.actors]
        means = [
            self.means(seat, slot, plan) if share else [ZERO] * len(self.moves[slot])
            for seat, share in enumerate(shares)
        ]
        return {move: worth(final(*mean)) for move, mean in zip(self.moves[slot], zip(*means))}

    def means(self, seat: int, slot: int, plan: Plan) -> list[Q]:
        """A seat's payoff for each move at `slot`. Whole weights spare a gcd in every term."""
        reach = {0: ONE}
        for offsets, mix in zip(self.offsets, plan):
            if offsets is not self.offsets[slot]:
                reach = {at + offsets[m]: p * q for at, p in reach.items() for m, q in mix.items()}
        weights, whole = common_denominator(list(reach.values()))
        means, payoffs = [], self.payoffs[seat]
        for offset in self.offsets[slot].values():
            line, scale = common_denominator([payoffs[offset + at] for at in reach])
            means.append(Q(sum(map(mul, weights, line)), whole * scale))
        return means
