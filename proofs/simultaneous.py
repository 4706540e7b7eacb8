"""Values and best replies in a simultaneous move.

A move's payoff is its average over the others' mixes, and a best reply is the move with the
highest. If column plays left 1/4 of the time, a row that pays 4 on the left and 0 on the right is
worth 1.

Where a round can change nothing and be played again, a move is priced as if it were kept up: by
what it brings in the rounds that change something, divided by the chance of such a round. A shot
that wins 3 times in 10, and otherwise changes nothing, is worth 0.3 / 0.3 = 1, not 0.3.

The subclasses average faster where a layer has more structure. None shares code with a solver.
"""

from functools import cached_property
from operator import mul

from games.matrix.layer import PayoffTable
from model.layer import Guess, Option, Plan, Simultaneous, Worth, expectation, final, profiles
from model.numbers import ONE, ZERO, Q, common_denominator
from proofs.evaluator import Choice, Evaluator, average

ByMove = dict[Option, Q]


class MoveEvaluator(Evaluator):
    def __init__(
        self,
        layer: Simultaneous,
        plan: Plan,
        seat: int,
        worth: Worth,
        full: bool = False,
        once: bool = False,
    ) -> None:
        self.layer, self.plan, self.acts = layer, plan, seat in layer.actors
        self.slot = layer.actors.index(seat) if self.acts else 0  # any slot serves an onlooker
        method = MoveEvaluator if full else type(self)
        self.changes: ByMove | None = None  # the chance of a round that changes something
        if layer.repeats_in_place and not once:
            self.gains = method.expect(
                self, lambda to: ZERO if to.layer == layer.key else worth(to)
            )
            self.changes = {move: 1 - chance for move, chance in method.repeats(self).items()}
        else:
            self.gains = method.expect(self, worth)

    def expect(self, worth: Worth) -> ByMove:
        """What each move brings in one round, by trying every combination of the others' moves."""
        before, after = self.plan[: self.slot], self.plan[self.slot + 1 :]
        payoffs = dict.fromkeys(self.layer.moves[self.slot], ZERO)
        for move in payoffs:
            for profile, chance in profiles([*before, {move: ONE}, *after]):
                payoffs[move] += chance * expectation(self.layer.lottery(profile), worth)
        return payoffs

    def repeats(self) -> ByMove:
        """The chance that each move leads to this same layer again."""
        return MoveEvaluator.expect(self, lambda to: Q(to.layer == self.layer.key))

    @cached_property
    def payoffs(self) -> ByMove:
        if self.changes is None:
            return self.gains
        return {move: gain and gain / self.changes[move] for move, gain in self.gains.items()}

    def choice(self, slot: int, best: bool = False) -> Choice:
        return Choice(ONE, self.payoffs)

    def appraise(self) -> tuple[Q, Q]:
        value = average(mix := self.plan[self.slot], self.gains)
        if value and self.changes:
            value /= average(mix, self.changes)
        return value, max(self.payoffs.values()) if self.acts else value

    def best_value(self) -> Q:
        return max(self.payoffs.values()) if self.acts else super().best_value()


class GuessEvaluator(MoveEvaluator):
    layer: Guess

    def expect(self, worth: Worth) -> ByMove:
        """A wrong guess always pays the same, so one pass over the moves will do."""
        layer, other = self.layer, self.plan[1 - self.slot]
        hit, risks = worth(layer.hit), layer.risks
        if self.slot == 0:
            payoffs = {move: worth(outcome) for move, outcome in layer.onward.items()}
            for move, chance in other.items():
                payoffs[move] += chance * risks[move] * (hit - payoffs[move])
            return payoffs
        missed, swings = ZERO, {}
        for move, chance in other.items():
            onward = worth(layer.onward[move])
            missed += chance * onward
            swings[move] = chance * risks[move] * (hit - onward)
        return {move: missed + swings[move] if move in swings else missed for move in risks}


class TableEvaluator(MoveEvaluator):
    layer: PayoffTable

    def expect(self, worth: Worth) -> ByMove:
        """Worth is linear in the payoffs, so we average those first, for the seats that count."""
        seats, moves = self.layer.actors, self.layer.moves[self.slot]
        shares = [worth(final(*[Q(seat == other) for other in seats])) for seat in seats]
        means = [self.means(s) if share else [ZERO] * len(moves) for s, share in enumerate(shares)]
        return {move: worth(final(*mean)) for move, mean in zip(moves, zip(*means))}

    def means(self, seat: int) -> list[Q]:
        """What `seat` gets after each of my moves, on average over the others' mixes.

        A cell's number is the sum of its moves' offsets. The sums are taken in whole numbers, which
        spares a gcd in every term.
        """
        payoffs = self.layer.payoffs[seat]
        reach = {0: ONE}  # the chance of each sum of the others' offsets
        for slot, (offsets, mix) in enumerate(zip(self.layer.offsets, self.plan)):
            if slot != self.slot:
                reach = {at + offsets[m]: p * q for at, p in reach.items() for m, q in mix.items()}
        weights, whole = common_denominator(list(reach.values()))
        means = []
        for offset in self.layer.offsets[self.slot].values():
            line, scale = common_denominator([payoffs[offset + at] for at in reach])
            means.append(Q(sum(map(mul, weights, line)), whole * scale))
        return means
