"""Seat 0's best play in one round of Mia, in floats.

It is backward induction from the top claim down, given what each way to end the round is worth. A
*case* is what seat 0 knows of the cup: first come its own rolls, and then the other seats as the
roller. All figures for a case are weighted by the chance of the bid, which is all that Bayes' rule
asks for here.
"""

from collections.abc import Sequence

import numpy as np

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


class RoundReply:
    def __init__(self, model: RoundModel, others: Sequence[Style], worths: Sequence[float]) -> None:
        """`others` are in seats 1 and on, and `worths` has a figure for each of `forfeits`."""
        self.model, self.seats, rolls = model, len(others) + 1, len(model.rolls)
        self.legs, self.options = model.legs(self.seats), (TRUST, CALL, *model.passings)
        shape = len(model.layers), rolls, model.is_legal.shape[1]
        # By the seat that rolls, and layer: what seat 0 gets
        self.values = np.full((self.seats, shape[0]), float(model.game.draw(self.seats)))
        # By layer and roll: its best bid
        self.bids = np.zeros(shape[:2], np.intp)
        # By leg, layer, case and bid: its best answer, as an index into `options`
        self.answers = np.zeros((len(self.legs), shape[0], rolls + len(others), shape[2]), np.int8)

        rollers = np.array([0] * rolls + [*range(1, self.seats)])  # by case
        styles = by_roller([others[0], *others], self.legs)[:, :, rollers]  # seat 0's is a filler
        honesty = model.honesty[: len(self.legs), :, None]
        styles[:, 0, :rolls], styles[:, 1, :rolls] = honesty, 1 - honesty
        claimers = [(rollers + leg.passes) % self.seats for leg in self.legs]
        by_claimer = np.reshape(worths, (self.seats, -1, 1))
        ends = [by_claimer[each].swapaxes(0, 1) for each in claimers]  # by leg, ending and case
        answerers = [np.c_[(each + 1) % self.seats] for each in claimers]

        ways = model.layers[0].round.ways
        from_the_truth = abs(np.arange(shape[2]) - ways * np.c_[:rolls])  # by roll and bid
        for at, layer in enumerate(model.layers):
            for _ in range(MOST_LAPS if model.game.loop_of(layer.key) else 1):
                before, worth = self.values[:, at].copy(), self.answer(at, styles, ends, answerers)
                mine = np.where(model.is_legal[at], worth[:rolls], -np.inf)
                most = mine.max(axis=1)
                self.values[:, at] = model.rolls @ most, *worth[rolls:].sum(axis=1)
                if abs(self.values[:, at] - before).max() < SETTLED:
                    break
            is_best = mine >= np.c_[most] - TIE
            self.bids[at] = np.where(is_best, from_the_truth, np.inf).argmin(axis=1)

    def answer(
        self, layer: int, styles: Floats, ends: Sequence[Floats], answerers: Sequence[Indices]
    ) -> Floats:
        """Find the best answers in a layer. Returns what each bid is worth, by case."""
        model, worths = self.model, dict[Leg, Floats]()
        for at, leg in reversed([*enumerate(self.legs)]):
            true, false, calls_truth, calls_lie, *passes = styles[at, :, :, layer]
            end, is_top = ends[at], model.is_top[at]
            later = self.values[answerers[at], model.onward[at, layer]]
            trusted = np.where(is_top, end[GIVEN_UP], later)
            trusting = (true + false) * trusted
            # The rest are gains over trusting.
            if_true = true * (np.where(is_top, end[TOP_UPHELD], end[UPHELD]) - trusted)
            if_lie = false * (np.where(is_top, end[TOP_CAUGHT], end[CAUGHT]) - trusted)
            theirs, best = (
                calls_truth * if_true + calls_lie * if_lie,
                np.maximum(if_true + if_lie, 0),
            )
            answers = self.answers[at, layer]
            answers[:] = best > 0
            for option, (passing, chance) in enumerate(zip(model.passings, passes), 2):
                gain = (worths.get(leg.then(passing), trusting) - trusting) * ~is_top
                answers[gain > best + SETTLED] = option
                theirs, best = theirs + chance * gain, np.maximum(best, gain)
            worths[leg] = trusting + np.where(answerers[at] == 0, best, theirs)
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
