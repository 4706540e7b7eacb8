"""Mia for the phone page: the best tidy reply to ordinary people, as tables to look up.

A small table has rows for every score. A large one takes all to have as many lives as the user,
until three are left. The page only counts passes to see that a cup has come back.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from analysis.mia.practical import Practical
from analysis.mia.round_model import Style
from games.mia.ordinary import knowing
from games.mia.rules import circles, count_scores
from mia import CALL, TRUST, UNPASSED, Lives, Position, surely
from model.layer import Decision, Mix
from model.progress import track

MOST_SCORES = 400  # each takes some milliseconds
FEW, MOST_LIVES = 3, 6  # at a large table: the players, and their lives, that are told apart


class MiaPocket:
    def __init__(self, best: Practical) -> None:
        self.best, self.model, self.game = best, best.model, best.model.game
        house = self.game.house
        is_whole = self.game.is_quick and count_scores(house) <= MOST_SCORES
        self.few = house.players if is_whole else FEW
        self.most = (house.lives or 0) if is_whole else min(house.lives or 0, MOST_LIVES)
        self.options = TRUST, CALL, *self.model.passings
        self.rows, self.style = cache(self._rows), cache(self._style)

    def coarse(self, lives: Lives) -> Lives:
        """The score whose rows serve this one."""
        if lives and len(lives) > self.few:
            lives = lives[:1] * len(lives)
        return lives and tuple(min(count, self.most) for count in lives)

    def scores(self) -> list[Lives]:
        counts = range(1, self.most + 1)
        found = (
            (mine, *others)
            for circle in circles(self.game.house)
            for mine in counts
            for others in product(counts if circle <= self.few else [1], repeat=circle - 1)
        )
        return [*map(self.coarse, found)] or [None]

    def _rows(self, score: Lives) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
        """By layer: the bid for each roll, and the answer to each bid."""
        reply = self.best.reply(score)
        answers = reply.answers_at(UNPASSED, 0) * self.model.is_legal
        return [*zip(map(tuple, reply.bids.tolist()), map(tuple, answers.tolist()))]

    def mix(self, score: Lives, decision: Decision) -> Mix:
        layer, slot = self.game.layer(decision.layer), decision.slot
        bids, answers = self.rows(score)[self.model.number(layer.key)]
        if slot in layer.rolls:
            return surely(bids[slot])
        answer = self.options[answers[layer.asked(slot).bid]]
        return knowing(layer, slot) or surely(answer if answer in layer.options(slot) else TRUST)

    def __call__(self, decision: Decision) -> Mix:
        return self.mix(self.coarse(self.game.lives_of_decider(decision)), decision)

    def _style(self, score: Lives) -> Style:
        """As `mix` plays, but in one go."""
        model, (bids, answers) = self.model, map(np.array, zip(*self.rows(score)))
        legs = model.legs(circle := model.circle(score))
        by_leg = answers[:, model.standing[: len(legs)]].swapaxes(0, 1)
        fields = CALL, CALL, *model.passings  # as in a `Style`
        truth, lie, *passes = (1.0 * (by_leg == self.options.index(x)) for x in fields)
        is_back, seen = np.array([leg.passes == circle - 1 for leg in legs]), np.s_[:: model.ways]
        truth[is_back, :, seen], lie[is_back, :, seen] = 0, 1
        passes = [each * ~is_back[:, None, None] for each in passes]
        return model.style_from(np.eye(answers.shape[1])[bids], np.array([truth, lie, *passes]))

    def player(self, lives: Lives) -> Style:
        return self.style(self.coarse(lives))

    def tables(self) -> dict[str, Any]:
        """For `formats/pages/mia.js`. Many scores share a row, so they only list its number."""
        game, numbers, scores = self.game, dict[object, int](), self.scores()
        plans = {
            ":".join(map(str, score or ())): [
                numbers.setdefault(row, len(numbers)) for row in self.rows(score)
            ]
            for score in track(scores, "Working out the scores", len(scores))
        }
        true, false, called, *_ = self.best.people.ordinary(game.start.lives)[:, 0]
        layers = {
            f"{layer.previous}{' repeated' * Position.of(layer.key).repeated}": {
                "number": at,
                "lowest": layer.lowest,
                "lies": [round(100 * x) for x in false[at] / (true[at] + false[at] + 1e-12)],
                "called": [round(100 * x) for x in called[at]],
            }
            for at, layer in enumerate(self.model.layers)
        }
        return {
            "values": [*map(game.value, range(game.dice.size))],
            "reaches": [round(100 * float(game.dice.reaches(x))) for x in range(game.dice.size)],
            "ways": self.model.ways,
            "passing": game.house.passing,
            "repeatsOnce": game.house.repeat == "once",
            "answers": self.options,
            "coarse": {"few": self.few, "most": self.most},
            "layers": layers,
            "rows": [*numbers],
            "plans": plans,
        }
