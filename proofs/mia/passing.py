"""Values and best replies in a layer of Mia with the unseen pass.

Under pass=either the cup can go round in exponentially many ways, but all that come to the same leg
go on alike. So we follow the cup leg by leg, and not along the tree. Nobody on its way knows the
roll, so all the rolls behind one bid travel together. Only the roller decides twice.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, cached_property

from games.mia.passing import Passing
from mia import CALL, TRUST, Asked, bids_of, u_unnc
from model.layer import Option, Plan, Worth, expectation
from model.numbers import ONE, ZERO, Q, total
from proofs.evaluator import Choice, Evaluator, average


class Journey:
    """One bid on its way round the table. Each figure is a sum over its `rolls`, by their weights.

    With `best`, the roller makes the best of a cup that comes back.
    """

    def __init__(self, seat: "PassingEvaluator", rolls: Mapping[int, Q], best: bool) -> None:
        self.layer, self.plan, self.stakes = seat.layer, seat.plan, seat.stakes
        self.rolls, self.weight, self.best = rolls, total(rolls.values()), best
        self.values: dict[Asked, Q] = {}

    def payoff(self, asked: Asked, answer: Option) -> Q:
        if answer not in (CALL, TRUST):
            return self.value(self.layer.passed(asked, answer))
        stakes, honesty = self.stakes(asked.bid, asked.leg.passes), self.layer.round.honesty
        if answer == TRUST:
            return self.weight * stakes.trusted
        true = expectation(self.rolls, lambda roll: honesty(asked.bid, roll))
        return true * stakes.true + (self.weight - true) * stakes.false

    def value(self, asked: Asked) -> Q:
        if asked not in self.values:
            if self.layer.is_back(asked.leg):
                found = expectation(self.rolls, lambda roll: self.once_back(asked, roll))
            else:
                mix = self.plan[self.layer.answering(*asked).slot]
                found = average(mix, {answer: self.payoff(asked, answer) for answer in mix})
            self.values[asked] = found
        return self.values[asked]

    def once_back(self, asked: Asked, roll: int) -> Q:
        bid, leg, _ = asked
        stakes, honesty = self.stakes(bid, leg.passes), self.layer.round.honesty(bid, roll)
        payoffs: dict[Option, Q] = {CALL: u_unnc(stakes, honesty), TRUST: stakes.trusted}
        if self.best:
            return max(payoffs.values())
        return average(self.plan[self.layer.answering(bid, leg, roll).slot], payoffs)


class PassingEvaluator(Evaluator):
    def __init__(self, layer: Passing, plan: Plan, seat: int, worth: Worth, *_: bool) -> None:
        self.layer, self.plan, self.seat, self.round = layer, plan, seat, layer.round
        self.stakes = cache(lambda bid, passes: layer.stakes(bid, worth, passes))

    @cached_property
    def journeys(self) -> dict[int, Journey]:
        """By the bid that is made."""
        rolls: dict[int, dict[int, Q]] = defaultdict(dict)
        for roll, chance in enumerate(self.round.domain.P_d):
            for bid, share in bids_of(self.plan[roll]).items():
                rolls[bid][roll] = chance * share
        return {bid: Journey(self, weights, best=False) for bid, weights in rolls.items()}

    def passed_on(self, bid: int, passes: int) -> dict[Asked, Q]:
        """Where a bid is after so many passes, and with what chance."""
        reach = {Asked(bid): ONE}
        for _ in range(passes):
            before, reach = reach, defaultdict(Q)
            for asked, chance in before.items():
                for answer, share in self.plan[self.layer.answering(*asked).slot].items():
                    if answer in self.round.passings:
                        reach[self.layer.passed(asked, answer)] += chance * share
        return reach

    def choice(self, slot: int, best: bool = False) -> Choice:
        layer, chances = self.layer, self.round.domain.P_d
        if slot in layer.rolls:
            journey = Journey(self, {slot: ONE}, best)
            bids: dict[Option, Q] = {bid: journey.value(Asked(bid)) for bid in layer.bids}
            return Choice(chances[slot], bids if chances[slot] else {})
        bid, leg, roll = layer.asked(slot)
        asked, made = Asked(bid, leg), bid - self.round.rise(leg)
        if roll is None:
            journey, own = self.journeys.get(made) or Journey(self, {}, best), ONE
        else:
            journey = Journey(self, {roll: chances[roll]}, best)
            own = self.plan[roll].get(made, ZERO)
        if not (weight := journey.weight * self.passed_on(made, leg.passes).get(asked, ZERO)):
            return Choice(ZERO, {})
        payoffs = {
            answer: journey.payoff(asked, answer) / journey.weight for answer in layer.options(slot)
        }
        return Choice(weight, payoffs, own)

    def appraise(self) -> tuple[Q, Q]:
        return self.planned_value(), self.best_value()

    def planned_value(self) -> Q:
        return total(journey.value(Asked(bid)) for bid, journey in self.journeys.items())

    def best_value(self) -> Q:
        if self.seat == 0:
            return self.best_roller()
        best = self.planned_value()
        for bid, journey in self.journeys.items() if self.seat < self.round.circle else ():
            for asked, chance in self.passed_on(bid, self.seat - 1).items():
                answers = self.layer.options(self.layer.answering(*asked).slot)
                most = max(journey.payoff(asked, answer) for answer in answers)
                best += chance * (most - journey.value(asked))
        return best

    def best_roller(self) -> Q:
        """All rolls below a claim fare alike with it, as do all that it can never rise above."""
        layer, round = self.layer, self.round
        journeys = [Journey(self, {roll: ONE}, best=True) for roll in layer.rolls]
        highest_rise, by_bid = round.claim(max(map(round.rise, layer.legs))), []
        for bid in layer.bids:
            low, high = max(0, round.claim(bid) - 1), round.claim(bid) + highest_rise
            payoffs = [journey.value(Asked(bid)) for journey in journeys[low : high + 1]]
            by_bid.append([payoffs[0]] * low + payoffs + [payoffs[-1]] * len(journeys[high + 1 :]))
        return total(chance * max(each) for chance, each in zip(round.domain.P_d, zip(*by_bid)))
