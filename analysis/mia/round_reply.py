"""Seat 0's best play in one round of Mia, in floats, if it is unsure what company it is in.

It is backward induction from the top claim down. Each kind of company has values of its own, and a
move is chosen by their weighted sum. A *case* is what seat 0 knows of the cup: first come its own
rolls, and then the other seats as the roller. All figures for a case are multiplied by the chance
of the bid, which is all that Bayes' rule asks for here.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from analysis.mia.round_model import (
    CAUGHT,
    GIVEN_UP,
    MOST_LAPS,
    SETTLED,
    TOP_CAUGHT,
    TOP_UPHELD,
    UPHELD,
    Floats,
    Indices,
    RoundModel,
    Style,
    by_roller,
)
from mia import CALL, TRUST, Leg

TIE = 1e-9  # options this close count as equally good
SHORTEST_GAP = 3  # claims that are trusted between two that are called


class RoundReply:
    def __init__(
        self,
        model: RoundModel,
        others: Sequence[Sequence[Style]],
        worths: ArrayLike,
        credence: Floats,
        is_tidy: bool = False,
    ) -> None:
        """By company: the styles of seats 1 and on, and the worth of each of `forfeits`.

        `credence` has each company's weight, by company, the seat that rolls and layer. Tidy
        play trusts one run of claims and calls the rest, but for the top one. Where calling and
        trusting are about as good, the very best play hops between them on quirks of the model.
        """
        self.model, self.seats, rolls = model, len(others[0]) + 1, len(model.rolls)
        self.legs, self.options = model.legs(self.seats), (TRUST, CALL, *model.passings)
        layers, bids = model.is_legal.shape
        self.rollers = rollers = np.array([0] * rolls + [*range(1, self.seats)])  # by case
        self.credence, self.is_tidy = credence, is_tidy
        # What seat 0 gets, by company, the seat that rolls and layer
        self.values = np.full(credence.shape, float(model.game.draw(self.seats)))
        # Its best bid, by layer and roll
        self.bids = np.zeros((layers, rolls), np.intp)
        # Its best answer, as an index into `options`, by leg, layer, case and bid
        self.answers = np.zeros((len(self.legs), layers, len(rollers), bids), np.int8)

        # By leg, field, company, case, layer and bid. Seat 0's own style is only a filler.
        styles = np.stack([by_roller([x[0], *x], self.legs)[:, :, rollers] for x in others], 2)
        honesty = model.honesty[: len(self.legs), None, :, None]
        styles[:, 0, :, :rolls], styles[:, 1, :, :rolls] = honesty, 1 - honesty
        # By leg, ending, company and case
        by_claimer = np.reshape(worths, (len(others), self.seats, -1, 1))
        claimers = [(rollers + leg.passes) % self.seats for leg in self.legs]
        ends = [np.moveaxis(by_claimer[:, each], 2, 0) for each in claimers]

        from_the_truth = abs(np.arange(bids) - model.ways * np.c_[:rolls])  # by roll and bid
        for at, layer in enumerate(model.layers):
            for _ in range(MOST_LAPS if (loops := model.game.loop_of(layer.key)) else 1):
                before, worth = self.values[..., at].copy(), self.answer(at, styles, ends)
                mine = np.where(model.is_legal[at], self.weighed(worth, at)[:rolls], -np.inf)
                is_best = mine >= mine.max(axis=1, keepdims=True) - TIE
                self.bids[at] = np.where(is_best, from_the_truth, np.inf).argmin(axis=1)
                self.values[:, 0, at] = worth[:, range(rolls), self.bids[at]] @ model.rolls
                self.values[:, 1:, at] = worth[:, rolls:].sum(axis=2)
                if loops and abs(self.values[..., at] - before).max() < SETTLED:
                    break

    def weighed(self, by_company: Floats, layer: int) -> Floats:
        """From figures by company, case and bid to one for each case and bid."""
        found: Floats = (self.credence[:, self.rollers, layer, None] * by_company).sum(axis=0)
        return found

    def answer(self, layer: int, styles: Floats, ends: Sequence[Floats]) -> Floats:
        """Find the best answers in a layer. Returns each bid's worth, by company and case."""
        model, worths = self.model, dict[Leg, Floats]()
        for at, leg in reversed([*enumerate(self.legs)]):
            true, false, calls_truth, calls_lie, *passes = styles[at, :, :, :, layer]
            end, is_top = ends[at], model.is_top[at]
            answerers = (self.rollers[:, None] + leg.passes + 1) % self.seats
            later = self.values[:, answerers, model.onward[at, layer]]
            trusted = np.where(is_top, end[GIVEN_UP], later)
            trusting = (true + false) * trusted
            # The rest are gains over trusting.
            if_true = true * (np.where(is_top, end[TOP_UPHELD], end[UPHELD]) - trusted)
            if_lie = false * (np.where(is_top, end[TOP_CAUGHT], end[CAUGHT]) - trusted)
            theirs, mine = calls_truth * if_true + calls_lie * if_lie, np.zeros_like(trusting)
            answers = np.zeros(trusting.shape[1:], np.int8)
            for option, (passing, chance) in enumerate(zip(model.passings, passes), 2):
                gain = (worths.get(leg.then(passing), trusting) - trusting) * ~is_top
                is_better = self.weighed(gain - mine, layer) > SETTLED
                answers[is_better], mine = option, np.where(is_better, gain, mine)
                theirs += chance * gain
            urge = self.weighed(if_true + if_lie - mine, layer) - SETTLED
            calls = urge > 0
            for way in range(model.ways) if self.is_tidy else ():
                lower = np.flatnonzero(~is_top & model.is_legal[layer])[way :: model.ways]
                calls[:, lower] = best_tidy_calls(urge[:, lower])
            self.answers[at, layer] = np.where(calls, 1, answers)
            mine = np.where(calls, if_true + if_lie, mine)
            worths[leg] = trusting + np.where(answerers == 0, mine, theirs)
        return worths[self.legs[0]]

    def answers_at(self, leg: Leg, roll: int) -> Indices:
        """By layer and the roller's bid. The roll only counts if the cup has come back."""
        roller = self.seats - 1 - leg.passes
        case = len(self.model.rolls) + roller - 1 if roller else roll
        return self.answers[self.legs.index(leg), :, case].astype(np.intp)

    def style(self) -> Style:
        made = np.eye(self.model.is_legal.shape[1])[self.bids]
        rolls = len(self.model.rolls) - 1, 0  # with which any claim is true, and any a lie
        truth, lie = (np.array([self.answers_at(leg, roll) for leg in self.legs]) for roll in rolls)
        passes = (lie == option for option in range(2, len(self.options)))
        return self.model.style_from(made, np.array([truth == 1, lie == 1, *passes], float))


def best_tidy_calls(gains: Floats) -> NDArray[np.bool_]:
    """For each row of what a call gains, by claim: which of them to call."""
    patterns = tidy_calls(gains.shape[1])
    found: NDArray[np.bool_] = patterns[(gains @ patterns.T).argmax(axis=1)] > 0
    return found


@cache
def tidy_calls(claims: int) -> Floats:
    """Each way to call all but one run of claims, with 1 for a call."""
    runs = (
        range(start, end)
        for start, end in combinations(range(claims + 1), 2)
        if end - start >= SHORTEST_GAP or start == 0 or end == claims
    )
    return np.array([[at not in run for at in range(claims)] for run in (*runs, ())], float)
