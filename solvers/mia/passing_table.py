"""A layer of Mia with the unseen pass, for three or more, by regret matching in floats.

Nobody but the roller knows more than the others. So all who answer a bid share one belief about it,
and the answers form a chain: each seat in turn calls, trusts or passes. If the cup comes back, the
roller simply takes what is best for the roll, which we settle beforehand.

The roller and the chain learn in turn, for all bids at once; `solvers.numerical.regret_matching`
explains how. Nothing guarantees that this converges, so the verifier has the last word.

Most layers need no learning. After a low claim nobody uses the lowest bids, so the play that was
found for the next higher claim serves again.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import starmap
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.mia.passing import Passing
from mia import CALL, CALLS, TRUST, TRUSTS, Round, surely
from model.layer import Key, Mix, Option, Payoffs, Values
from model.mixes import round_mix
from model.numbers import Q
from solvers.numerical.regret_matching import Floats, matched
from solvers.solution import Solution, Stage, overlaid

USUAL = 1e-5  # the gain that a layer may leave, unless another is asked for
ROUNDS = 20  # between two looks at the gap
# The rounds to try with each weight of the forecast. A greater weight damps cycles.
ATTEMPTS = {1: 500, 4: 1000, 8: 1000}
DUST = 0.001, 0.01  # chances that are dropped, if that costs next to nothing
LAPS = 6  # of a loop of repeated claims
PARTS = 10**6  # chances are millionths, which keeps the proof quick


def accepts(stage: Stage[Passing]) -> bool:
    return stage.layer.round.circle > 2 or stage.within > 0


def solve(stage: Stage[Passing]) -> list[Solution]:
    """A loop starts as a draw, and is solved again and again with the values of the last lap."""
    looping = stage.game.loop_of(stage.layer.key)
    own: dict[Key, Payoffs] = {key: stage.game.endless_payoffs(key) for key in looping}
    values = overlaid(own, stage.values)
    enough = float(stage.within) / 10 or USUAL
    for _ in range(LAPS if looping else 1):
        solutions = []
        for layer in stage.layers:
            higher = layer.key._replace(previous=layer.previous + 1)
            like = None if looping else stage.solved.get(higher)
            solutions.append(Chain(layer, values).solve(enough, like.memo if like else None))
            own[layer.key] = solutions[-1].values
    return solutions


class ChainPlay(NamedTuple):
    claims: Floats  # by bid and roll
    answers: Floats  # by option, open leg and bid
    gap: float


class RegretMatcher:
    """Many decisions with as many options each, which lie along the first axis."""

    def __init__(self, is_legal: NDArray[np.bool_], forecast: int) -> None:
        self.forecast = forecast
        self.is_legal, self.mixes = is_legal, is_legal / is_legal.sum(axis=0)
        self.regrets, self.total = np.zeros_like(self.mixes), np.zeros_like(self.mixes)

    def learn(self, payoffs: Floats, weight: float) -> None:
        latest = (payoffs - (payoffs * self.mixes).sum(axis=0)) * self.is_legal
        self.regrets, leanings = matched(self.regrets, latest, self.mixes, self.forecast)
        self.mixes = leanings / leanings.sum(axis=0)
        self.total += weight * self.mixes

    def average(self) -> Floats:
        average: Floats = self.total / self.total.sum(axis=0)
        return average


class Chain:
    """Arrays are by option, leg, seat, the roller's bid and roll, in that order.

    `claims` has the chance of each bid by roll. `answers` has the chance of each of `options`, at
    the *open* legs: those at which the cup is not yet back with the roller.
    """

    def __init__(self, layer: Passing, values: Values) -> None:
        self.layer, round, legs = layer, layer.round, layer.legs
        self.rolls, self.options = np.array(round.domain.P_d, float), (CALL, TRUST, *round.passings)
        self.open = count = sum(not layer.is_back(leg) for leg in legs)
        self.deciders = [leg.passes + 1 for leg in legs[:count]]
        self.onward = [[legs.index(leg.then(x)) for x in round.passings] for leg in legs[:count]]
        rises = np.c_[[round.rise(leg) for leg in legs]]
        standing = np.minimum(np.array(layer.bids) + rises, round.bids - 1)
        self.honesty = honesties(round)[standing]
        self.is_legal = np.ones((len(self.options), count, len(layer.bids)), bool)
        self.is_legal[2:] = standing[:count] < round.bid(round.domain.top)

        worths = cache(lambda outcome: [*map(float, outcome.worths(values))])
        ends = cache(lambda bid, passes: [*map(worths, layer.endings(bid, passes))])
        by_leg = [
            [ends(bid, leg.passes) for bid in row] for leg, row in zip(legs, standing.tolist())
        ]
        self.trusted, upheld, self.caught = np.transpose(by_leg, (2, 0, 3, 1))
        self.spread = upheld - self.caught  # what the truth adds, if the claim is called

        back = np.s_[count:, :, :, None]
        called = self.caught[back] + self.spread[back] * self.honesty[count:, None]
        self.calls_back = called[:, 0] > self.trusted[back][:, 0]
        self.back = np.where(self.calls_back[:, None], called, self.trusted[back])

    def answer_payoffs(self, claims: Floats, answers: Floats) -> tuple[Floats, Floats]:
        """What each answer brings, times the chance of the bid; and every seat's value."""
        made, count = claims * self.rolls, self.open
        sums, truths = made.sum(axis=1), (self.honesty[:count] * made).sum(axis=2)
        payoffs = np.empty((len(self.options), *self.trusted[:count].shape))
        payoffs[0] = self.caught[:count] * sums + self.spread[:count] * truths[:, None]
        payoffs[1] = self.trusted[:count] * sums
        worths = np.empty_like(self.trusted)
        worths[count:] = (self.back * made).sum(axis=3)
        for leg in reversed(range(count)):
            payoffs[2:, leg] = worths[self.onward[leg]]
            worths[leg] = (payoffs[:, leg] * answers[:, leg, None]).sum(axis=0)
        return payoffs[:, range(count), self.deciders], worths[0].sum(axis=1)

    def claim_payoffs(self, answers: Floats) -> Floats:
        """What the roller gets, by bid and roll."""
        count, reach = self.open, np.zeros(self.honesty.shape[:2])
        reach[0] = 1
        for leg, onward in enumerate(self.onward):
            reach[onward] += reach[leg] * answers[2:, leg]
        calls, trusts = answers[:2] * reach[:count]
        lying = (calls * self.caught[:count, 0] + trusts * self.trusted[:count, 0]).sum(axis=0)
        truth = np.einsum("lb,lbr->br", calls * self.spread[:count, 0], self.honesty[:count])
        back = np.einsum("lb,lbr->br", reach[count:], self.back[:, 0])
        payoffs: Floats = back + truth + lying[:, None]
        return payoffs

    def gap(self, claims: Floats, answers: Floats) -> float:
        """The most that anyone gains.

        An answer counts as if the cup always came that far, so that no threat is empty.
        """
        payoffs, values = self.answer_payoffs(claims, answers)
        best = np.where(self.is_legal, payoffs, -np.inf).max(axis=0)
        gains = (best - (payoffs * answers).sum(axis=0)).sum(axis=1)
        return float(max(*gains, self.claim_payoffs(answers).max(axis=0) @ self.rolls - values[0]))

    def looks(self) -> Iterator[tuple[Floats, Floats]]:
        """The latest and the average play, now and then."""
        for forecast, rounds in ATTEMPTS.items():
            roller = RegretMatcher(np.ones_like(self.calls_back[0]), forecast)
            others = RegretMatcher(self.is_legal, forecast)
            for round in range(1, rounds + 1):
                others.learn(self.answer_payoffs(roller.mixes, others.mixes)[0], round**2)
                roller.learn(self.claim_payoffs(others.mixes), round**2)
                if round % ROUNDS == 0:
                    yield roller.mixes, others.mixes
                    yield roller.average(), others.average()

    def rated(self, claims: Floats, answers: Floats) -> ChainPlay:
        return ChainPlay(claims, answers, self.gap(claims, answers))

    def inherited(self, like: ChainPlay, enough: float) -> ChainPlay | None:
        """That play, if the bids that this layer adds can be answered so as to tempt no roll."""
        added = len(self.layer.bids) - len(like.claims)
        claims = np.pad(like.claims, ((added, 0), (0, 0)))
        # They are answered as if any roll might make them, or failing that like the next bid up.
        copied = np.pad(like.answers, ((0, 0), (0, 0), (added, 0)), "edge")
        naive = copied.copy()
        for _ in range(self.open):  # the best answer depends on those after it in the chain
            payoffs = self.answer_payoffs(np.ones_like(claims), naive)[0]
            picks = np.where(self.is_legal, payoffs, -np.inf).argmax(axis=0)[:, :added]
            naive[:, :, :added] = np.arange(len(self.options))[:, None, None] == picks
        plays = (self.rated(claims, answers) for answers in (naive, copied))
        return next((play for play in plays if play.gap < like.gap + enough / 100), None)

    def learned(self, enough: float) -> ChainPlay:
        best = None
        for play in starmap(self.rated, self.looks()):
            if (best := play if not best or play.gap < best.gap else best).gap < enough:
                break
        assert best
        most = best.gap + enough
        for dust in DUST:
            claims = swept(best.claims, dust)
            for answers in best.answers, swept(best.answers, dust):
                best = tidy if (tidy := self.rated(claims, answers)).gap < most else best
        return best

    def solve(self, enough: float, like: ChainPlay | None) -> Solution:
        claims, answers, _ = play = (like and self.inherited(like, enough)) or self.learned(enough)
        values = tuple(map(Q, self.answer_payoffs(claims, answers)[1].tolist()))
        plan = self.plan(claims, answers)
        return Solution(plan, values, exact=False, memo=play, credible=None, close=False)

    def plan(self, claims: Floats, answers: Floats) -> list[Mix]:
        layer = self.layer
        plan = [in_fractions(layer.bids, chances) for chances in claims.T.tolist()]
        for leg, by_bid in zip(layer.legs, answers.transpose(1, 2, 0)):
            mixes = by_bid[: len(layer.standing(leg))][::-1].tolist()
            plan += [in_fractions(self.options, chances) for chances in mixes]
        for leg, by_bid in zip(layer.legs[self.open :], self.calls_back):
            returned = by_bid[: len(layer.standing(leg))][::-1].ravel().tolist()
            plan += [CALLS if calls else TRUSTS for calls in returned]
        return plan


@lru_cache(1)
def honesties(round: Round) -> Floats:
    rolls = range(round.domain.size)
    return np.array([[round.honesty(b, roll) for roll in rolls] for b in range(round.bids)], float)


def swept(mixes: Floats, dust: float) -> Floats:
    kept: Floats = mixes * (mixes > dust)
    kept /= kept.sum(axis=0)
    return kept


def in_fractions(options: Sequence[Option], chances: Sequence[float]) -> Mix:
    mix = {option: Q(chance) for option, chance in zip(options, chances) if chance * PARTS > 0.5}
    return round_mix(mix, PARTS) if len(mix) > 1 else surely(*mix)
