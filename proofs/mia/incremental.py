"""Values and best replies in all the layers of a round of Mia, in O(n²) steps for n values.

The layer after the claim 53 differs little from the layer after 54: one more claim is legal, and a
few rolls claim something else. So we keep running totals, and in each layer change only what
differs.

Each total is a sum with one term for each bid. The term depends on how often the bid is made truly
and falsely, and on how often it is called. If a roll of weight 2 moves from the lie 61 to the lie
54, only those two terms change. The roller's best reply is no such sum; `best_roller` finds it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from operator import add, sub
from typing import NamedTuple

from mia import X0, Endings, OneAnswer, Round, bids_of, is_true
from model.layer import Outcome, Payoffs, Plan
from model.numbers import ONE, ZERO, Q, total
from model.strategy import Visit
from model.value_table import Lineup, ValueTable
from proofs.evaluator import Figures


class Offer(NamedTuple):
    """What a bid is worth if it is true and if it is false, given how often it is called.

    Each list holds every seat's value, then the best of each seat after the responder, and last the
    roller's best. The responder's best ignores the plan, so it is worked out from `stakes`.
    """

    if_true: Sequence[Q]
    if_false: Sequence[Q]
    stakes: Sequence[Q]


def appraise_in_turn(
    rounds: "dict[tuple[Round, Lineup], RunningTotals]",
    values: ValueTable,
    bests: ValueTable,
    visit: Visit,
) -> Figures:
    """A layer's figures. `rounds` keeps each round's totals until its opening layer is done."""
    layer, _, lineup, plan, fresh = visit
    assert isinstance(layer, OneAnswer)
    totals = rounds.pop(key := (layer.round, lineup), None)
    totals = totals or RunningTotals(
        layer.round, values.for_lineup(lineup), bests.for_lineup(lineup)
    )
    if layer.previous != X0:
        rounds[key] = totals
    return totals.appraise(layer, plan, fresh)


class RunningTotals:
    def __init__(self, round: Round, values: ValueTable, bests: ValueTable) -> None:
        self.round, self.values, self.bests = round, values, bests
        self.seats = round.rules.players
        self.plan: Plan = ()
        self.true, self.false = [ZERO] * round.bids, [ZERO] * round.bids  # in the dice's weights
        self.offers: dict[int, Offer] = {}
        self.lines: dict[int, list[Q]] = {}
        self.sums = [ZERO] * (2 * self.seats - 1)
        self.scale = Q(1, round.domain.total)
        self.roller: tuple[Q, Q] | None = None  # its best value, and that of its worst roll

    def appraise(
        self, layer: OneAnswer, plan: Plan, fresh: Sequence[range]
    ) -> tuple[Payoffs, Payoffs]:
        round, answered = self.round, []
        rerouted: list[int] = []
        for run in fresh if plan is not self.plan else ():
            if run.start >= layer.twins:
                answered.append(round.slot(run.start))
                continue
            before = self.plan[run.start] if self.plan else {}
            rerouted += self.reroute(run, bids_of(before), bids_of(plan[run.start]))
        self.plan = plan
        if round.rules.repeat:  # the lowest claim may lead elsewhere now, or to a new value
            answered += layer.bids[: round.ways]
        for bid in answered:
            self.reprice(bid, layer.endings(bid), layer.call(plan, bid))
        for bid in {*rerouted, *answered}:
            self.update_sums(bid)
        self.roller = self.roller or self.best_roller(layer)
        *figures, responder = (figure * self.scale for figure in self.sums)
        return tuple(figures[: self.seats]), (self.roller[0], responder, *figures[self.seats :])

    def reroute(self, rolls: range, before: Mapping[int, Q], now: Mapping[int, Q]) -> Iterator[int]:
        """Move the traffic of some neighbouring rolls, and yield the bids that this affects."""
        domain, below = self.round.domain, self.round.domain.below
        weight = below[rolls.stop] - below[rolls.start]
        for bid in before.keys() | now.keys():
            if share := now.get(bid, ZERO) - before.get(bid, ZERO):
                claim, blind = divmod(bid, self.round.ways)
                true: Q | int = weight if is_true(claim, rolls.start) else 0
                if blind:
                    true = weight * domain.reaches(claim)
                elif rolls.start < claim < rolls.stop:
                    true = below[rolls.stop] - below[claim]
                if true:
                    self.true[bid] += share * true
                if true != weight:
                    self.false[bid] += share * (weight - true)
                yield bid

    def reprice(self, bid: int, endings: Endings[Outcome], call: Q) -> None:
        """Work out a bid's offer anew, as its chance of a call or its endings have changed."""
        lines, stakes = [], []
        for end in endings:
            roller, responder, *others = end.worths(self.bests.after(end))
            lines.append([*end.worths(self.values.after(end)), *others, roller])
            stakes.append(responder)
        trusted, if_true, if_false = lines
        if not call:
            if_true = if_false = trusted
        elif call != ONE:
            if_true = [base + call * (x - base) for base, x in zip(trusted, if_true)]
            if_false = [base + call * (x - base) for base, x in zip(trusted, if_false)]
        # A new bid that beats nothing which any roll already has leaves the roller's best alone.
        if self.roller and (bid in self.offers or max(if_true[-1], if_false[-1]) > self.roller[1]):
            self.roller = None
        self.offers[bid] = Offer(if_true, if_false, stakes)

    def update_sums(self, bid: int) -> None:
        """Replace a bid's term in each of the sums."""
        true, false = self.true[bid], self.false[bid]
        if_true, if_false, (trusted, upheld, caught) = self.offers[bid]
        if not (made := true + false) and bid not in self.lines:
            return
        if if_true is if_false or not false:
            line = [made * a for a in if_true[:-1]]
        else:
            line = [true * a + false * b for a, b in zip(if_true[:-1], if_false)]
        trusting, calling = made * trusted, true * upheld + false * caught
        line.append(trusting if trusting > calling else calling)
        change = map(sub, line, self.lines[bid]) if bid in self.lines else line
        self.sums, self.lines[bid] = list(map(add, self.sums, change)), line

    def best_roller(self, layer: OneAnswer) -> tuple[Q, Q]:
        """Each roll takes its best true claim or its best lie: two running maxima."""
        domain = self.round.domain
        seen = [self.offers[bid] for bid in layer.bids[:: self.round.ways]]
        truths = running_maxima(offer.if_true[-1] for offer in seen)
        lies = running_maxima(offer.if_false[-1] for offer in reversed(seen))[::-1]
        bests = [lies[0], *(t if t > lie else lie for t, lie in zip(truths, lies[1:])), truths[-1]]
        if self.round.rules.reroll:
            blind = max(map(self.blind_payoff, layer.bids[1::2]))
            bests = [max(payoff, blind) for payoff in bests]
        steps = [  # each change from one roll to the next holds for all the rolls above
            (payoff - lower) * (domain.total - domain.below[roll])
            for roll, lower, payoff in zip(count(layer.lowest), bests, bests[1:])
            if payoff is not lower
        ]
        return bests[0] + total(steps) * self.scale, min(bests)

    def blind_payoff(self, bid: int) -> Q:
        """What the roller gets at best from a bid on a second, unseen roll."""
        honesty, offer = self.round.domain.reaches(self.round.claim(bid)), self.offers[bid]
        return honesty * offer.if_true[-1] + (1 - honesty) * offer.if_false[-1]


def running_maxima(payoffs: Iterable[Q]) -> list[Q]:
    maxima: list[Q] = []
    for payoff in payoffs:
        maxima.append(maxima[-1] if maxima and payoff <= maxima[-1] else payoff)
    return maxima
