"""Values and best replies in all the layers of a round of Mia, in O(n²) steps for n values.

The layer after the claim 53 differs little from the layer after 54: one more claim is legal, and a
few rolls claim something else. So we keep running totals, and in each layer change only what
differs.

A seat's value is a sum over the ways that the layer can end: how often, times what that is worth.
If a roll of weight 2 moves from the lie 61 to the lie 54, only the endings of those two bids
change, and if both are always called, nothing does. The responder's best reply is a sum with a term
for each bid. The roller's is no such sum; `best_roller` finds it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import count
from typing import NamedTuple

from mia import X0, Endings, OneAnswer, Round, bids_of, is_true
from model.layer import Outcome, Payoffs, Plan
from model.numbers import ONE, ZERO, Q, total
from model.strategy import Visit
from model.value_table import Lineup, ValueTable
from proofs.evaluator import Figures


class End:
    """What one way for a layer to end is worth."""

    def __init__(self, values: ValueTable, bests: ValueTable, outcome: Outcome) -> None:
        self.roller, self.responder, *others = outcome.worths(bests.after(outcome))  # at best
        # Every seat's value, and then the best of each seat that has no move in this layer
        self.figures = *outcome.worths(values.after(outcome)), *others


class Offer(NamedTuple):
    """A bid as it is answered, and what the roller gets from it at best."""

    ends: Endings[End]
    call: Q
    if_true: Q
    if_false: Q


class Term(NamedTuple):
    """What a bid adds to the totals."""

    flow: Sequence[tuple[End, Q]] = ()
    responder: Q = ZERO  # at best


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
        self.round, self.seats = round, round.rules.players
        self.end = partial(End, values, bests)
        self.end_of_round = cache(self.end)  # most calls end alike
        self.plan: Plan = ()
        self.true, self.false = [ZERO] * round.bids, [ZERO] * round.bids  # in the dice's weights
        self.offers: dict[int, Offer] = {}
        self.terms = [Term()] * round.bids
        self.sums, self.responder = [ZERO] * (2 * self.seats - 2), ZERO  # in those weights too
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
        self.update_totals({*rerouted, *answered})
        self.roller = self.roller or self.best_roller(layer)
        figures = [figure * self.scale for figure in self.sums]
        bests = self.roller[0], self.responder * self.scale, *figures[self.seats :]
        return tuple(figures[: self.seats]), bests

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
        trusted = self.end(endings.trusted)
        true, false = self.end_of_round(endings.true), self.end_of_round(endings.false)
        if_true, if_false = true.roller, false.roller
        if not call:
            if_true = if_false = trusted.roller
        elif call != ONE:
            if_trusted = (1 - call) * trusted.roller
            if_true, if_false = if_trusted + call * if_true, if_trusted + call * if_false
        # A new bid that beats nothing which any roll already has leaves the roller's best alone.
        if self.roller and (bid in self.offers or max(if_true, if_false) > self.roller[1]):
            self.roller = None
        self.offers[bid] = Offer(Endings(trusted, true, false), call, if_true, if_false)

    def update_totals(self, bids: Iterable[int]) -> None:
        """Replace the terms of these bids."""
        changes = defaultdict[End, Q](lambda: ZERO)
        for bid in bids:
            old, new = self.terms[bid], self.term(bid)
            for end, weight in old.flow:
                changes[end] -= weight
            for end, weight in new.flow:
                changes[end] += weight
            self.responder += new.responder - old.responder
            self.terms[bid] = new
        for end, change in changes.items():
            if change:
                self.sums = [had + change * worth for had, worth in zip(self.sums, end.figures)]

    def term(self, bid: int) -> Term:
        true, false = self.true[bid], self.false[bid]
        if not (made := true + false):
            return Term()
        (trusted, upheld, caught), call, _, _ = self.offers[bid]
        flow = [(upheld, true * call), (caught, false * call)] if call else []
        if call != ONE:
            flow.append((trusted, made - made * call))
        calling = true * upheld.responder + false * caught.responder
        return Term(flow, max(made * trusted.responder, calling))

    def best_roller(self, layer: OneAnswer) -> tuple[Q, Q]:
        """Each roll takes its best true claim or its best lie: two running maxima."""
        domain = self.round.domain
        seen = [self.offers[bid] for bid in layer.bids[:: self.round.ways]]
        truths = running_maxima(offer.if_true for offer in seen)
        lies = running_maxima(offer.if_false for offer in reversed(seen))[::-1]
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
        return honesty * offer.if_true + (1 - honesty) * offer.if_false


def running_maxima(payoffs: Iterable[Q]) -> list[Q]:
    maxima: list[Q] = []
    for payoff in payoffs:
        maxima.append(maxima[-1] if maxima and payoff <= maxima[-1] else payoff)
    return maxima
