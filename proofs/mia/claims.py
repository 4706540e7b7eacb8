"""Values and best replies in a layer of Mia, by trying every option of every decision.

For the roller, a claim's payoff depends only on whether it is true, so each claim is priced twice
and not once for every roll. A claim that pays 0 if trusted, and is called half of the time, is
worth 1/2 when true and -1/2 when false. For the responder we add up how often each claim is made
truly and falsely, which gives the chance of a lie and so the worth of a call.
"""

from functools import cached_property, partial

from mia import CALL, TRUST, Claiming, is_true, u_ndn, u_unnc, u_unt
from model.layer import Option, Plan, Worth
from model.numbers import ZERO, Q
from model.value_table import ValueTable
from proofs.evaluator import Choice, Evaluator, Shortcut, average
from proofs.mia.incremental import appraise_in_turn


class ClaimEvaluator(Evaluator):
    def __init__(self, layer: Claiming, plan: Plan, seat: int, worth: Worth, *_: bool) -> None:
        self.layer, self.plan, self.seat, self.round = layer, plan, seat, layer.round
        self.stakes = {bid: layer.stakes(bid, worth) for bid in layer.bids}

    @cached_property
    def traffic(self) -> tuple[dict[int, Q], dict[int, Q]]:
        return self.layer.traffic(self.plan)

    @cached_property
    def offers(self) -> list[tuple[int, int, Q, Q]]:
        """Each bid with its claim, and its payoff after a lower roll and after any other."""
        offers = []
        for bid, stakes in self.stakes.items():
            claim, call = self.round.claim(bid), self.layer.call(self.plan, bid)
            short = u_ndn(stakes, call, self.round.honesty(bid, claim - 1))
            offers.append((bid, claim, short, u_ndn(stakes, call, self.round.honesty(bid, claim))))
        return offers

    def choice(self, slot: int, best: bool = False) -> Choice:
        if slot in self.layer.rolls:
            payoffs: dict[Option, Q] = {
                bid: met if is_true(claim, slot) else short
                for bid, claim, short, met in self.offers
            }
            return Choice(self.round.domain.P_d[slot], payoffs)
        bid = self.round.slot(slot)
        true, false = (chances[bid] for chances in self.traffic)
        if not (made := true + false):
            return Choice(ZERO, {})
        stakes = self.stakes[bid]
        return Choice(made, {CALL: u_unnc(stakes, true / made), TRUST: u_unt(stakes)})

    def appraise(self) -> tuple[Q, Q]:
        rolls = self.layer.rolls
        value = best = ZERO
        for slot in range(len(rolls), self.layer.size) if self.seat else rolls:
            weight, payoffs, _ = self.choice(slot)
            if weight:
                value += weight * average(self.plan[slot], payoffs)
                best += weight * max(payoffs.values())
        return value, best if self.seat < 2 else value

    @staticmethod
    def shortcut(values: ValueTable, bests: ValueTable) -> Shortcut:
        return partial(appraise_in_turn, {}, values, bests)
