"""One round of Mia in floats, quick enough to be worked out afresh for every score.

Seats are counted from the player whom we ask about, who is seat 0. A round can end in five ways for
each seat that makes the last claim; see `ENDINGS`. Given how everyone plays, `chances` follows the
cup forwards to find how likely each ending is.

Floats only choose moves here, and measure how they fare. They are never called exact.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.mia.game import Mia
from mia import CALL, UNPASSED, Leg, Lives, Position, bids_of, next_round, rotated
from model.layer import Decision, Mix
from model.limits import VALUES_FOR_PEOPLE

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

UPHELD, CAUGHT, TOP_UPHELD, TOP_CAUGHT, GIVEN_UP = ENDINGS = range(5)
MOST_LAPS, SETTLED = 400, 1e-13  # for a claim that can be repeated round the table


# How one player plays a round, by field, leg, layer and the roller's bid. The fields are chances:
#   0, 1  that they make the bid, and that what stands at the leg is then true; or is a lie
#   2, 3  that they call it if it is true; or a lie, which differs when their own cup comes back
#   4, 5  that they pass it on, for each way to do so that the rules have
Style = Floats
CLAIMING = np.s_[:2]  # the fields that say how they claim


class Forfeit(NamedTuple):
    loser: int
    stake: int
    winner: int
    caller: int


class NextRound(NamedTuple):
    lives: tuple[int, ...]  # from seat 0 on
    opener: int
    seats: list[int]  # where each of those who are still in sat before


def check_size(game: Mia) -> None:
    VALUES_FOR_PEOPLE.check("play against ordinary people", game.dice.size)


class RoundModel:
    def __init__(self, game: Mia) -> None:
        check_size(game)
        self.forfeits = cache(self._forfeits)
        self.game, round = game, game.round(game.start.lives)
        keys = (Position.of(key) for stage in game.stages_of_round(round.lives) for key in stage)
        self.layers = list(map(game.layer, keys))  # last to first, so the opening is at -1
        self.numbers = {(x.previous, x.key.repeated): at for at, x in enumerate(self.layers)}
        bids, rolls = range(round.bids), range(game.dice.size)
        self.rolls = np.array(game.dice.P_d, float)
        self.ways, self.passings, self.all_legs = round.ways, round.passings, self.layers[0].legs
        # By leg and the roller's bid: the bid that stands
        standing = [[min(b + round.rise(leg), bids[-1]) for b in bids] for leg in self.all_legs]
        honesty = np.array([[round.honesty(b, roll) for b in bids] for roll in rolls], float)
        self.honesty = honesty[:, standing].swapaxes(0, 1)  # by leg, roll and bid
        self.standing = np.array(standing)
        self.is_top = self.standing >= round.bid(game.dice.top)
        self.is_legal = np.array([[bid in layer.bids for bid in bids] for layer in self.layers])
        onward = np.zeros(self.is_legal.shape, int)
        for at, layer in enumerate(self.layers):
            for bid in layer.bids[: -round.ways]:
                onward[at, bid] = self.number(Position.of(layer.endings(bid).trusted.layer))
        self.onward = onward[:, standing].swapaxes(0, 1)  # the layer that follows a trusted bid

    def legs(self, circle: int) -> list[Leg]:
        return [leg for leg in self.all_legs if leg.passes < circle]

    def number(self, position: Position) -> int:
        return self.numbers[position.previous, position.repeated]

    def circle(self, lives: Lives) -> int:
        return len(lives or self.game.players)

    def _forfeits(self, circle: int) -> list[Forfeit]:
        """By the seat that made the last claim, and then as in `ENDINGS`."""
        rules = self.game.house
        return [
            forfeit
            for claimer, responder in enumerate([*range(1, circle), 0])
            for forfeit in (
                Forfeit(responder, 1, claimer, responder),
                Forfeit(claimer, 1, responder, responder),
                Forfeit(responder, rules.wrong_call, claimer, responder),
                Forfeit(claimer, rules.caught, responder, responder),
                Forfeit(responder, rules.give_up, claimer, responder),
            )
        ]

    def after(self, lives: Lives, forfeit: Forfeit) -> NextRound | float:
        """The next round, or else what seat 0 has won."""
        if lives is None:
            return float(self.game.round(None).loses(*forfeit).payoffs[0])
        order, left = next_round(self.game.house, lives, *forfeit)
        if left is None or 0 not in order:
            return float(0 in order)
        me = order.index(0)
        return NextRound(left[me:] + left[:me], -me % len(order), sorted(order))

    def worths(self, lives: Lives, chance: Callable[[NextRound], float]) -> list[float]:
        """Seat 0's value for each of `forfeits`, given its `chance` at the start of any round."""
        forfeits = self.forfeits(self.circle(lives))
        ends = {each: self.after(lives, each) for each in dict.fromkeys(forfeits)}
        known = {each: x if isinstance(x, float) else chance(x) for each, x in ends.items()}
        return [known[each] for each in forfeits]

    def style(self, mix_at: Callable[[Decision], Mix], lives: Lives) -> Style:
        """The style of the first player in `lives`, if `mix_at` gives their mixes."""
        legs = self.legs(self.circle(lives))
        made = np.zeros((len(self.layers), *self.honesty.shape[1:]))
        answers = np.zeros((2 + len(self.passings), len(legs), *self.is_legal.shape))
        for at, layer in enumerate(self.layers):
            key = layer.key._replace(lives=lives)
            for roll in layer.rolls:
                for bid, chance in bids_of(mix_at(Decision(key, roll))).items():
                    made[at, roll, bid] = chance
            for number, leg in enumerate(legs):
                there = self.game.layer(key._replace(lives=rotated(lives, -1 - leg.passes)))
                bids = there.standing(leg)
                lies = truths = [mix_at(there.answering(b, leg, layer.rolls[-1])) for b in bids]
                if there.is_back(leg):
                    lies = [mix_at(there.answering(bid, leg, 0)) for bid in bids]
                fields = (CALL, truths), (CALL, lies), *((x, truths) for x in self.passings)
                answers[:, number, at, layer.bids.start : layer.bids.start + len(bids)] = [
                    [float(mix.get(answer, 0)) for mix in mixes] for answer, mixes in fields
                ]
        return self.style_from(made, answers)

    def style_from(self, made: Floats, answers: Floats) -> Style:
        """`made` has the chance of each bid, by layer and roll. `answers` has the other fields."""
        true = self.rolls @ (made * self.honesty[: answers.shape[1], None])
        return np.array([true, self.rolls @ made - true, *answers])

    def chances(self, styles: Sequence[Style]) -> Floats:
        """By the seat that opens, the chance of each of `forfeits`. The rest is endless play."""
        visits, ends = self.follow(styles)
        by_leg = [visits @ np.stack(each, axis=2) for each in ends]
        by_claimer = _moved(by_leg, self.legs(len(styles)), 0)
        return by_claimer.transpose(1, 0, 2).reshape(len(styles), -1)

    def follow(self, styles: Sequence[Style]) -> tuple[Floats, list[list[Floats]]]:
        """How often the cup is rolled, by roller, opener and layer; and how the round then ends.

        The second is the chance of each of `ENDINGS`, by leg, ending, roller and layer.
        """
        seats, layers, legs = len(styles), np.arange(len(self.layers)), self.legs(len(styles))
        ends, moves = [], []  # a move has the chance of each next layer, by roller and layer
        reach: dict[Leg, Floats | float] = defaultdict(float, {UNPASSED: 1.0})
        for at, (leg, fields) in enumerate(zip(legs, by_roller(styles, legs))):
            true, false, calls_truth, calls_lie, *passes = fields
            upheld, caught = reach[leg] * true * calls_truth, reach[leg] * false * calls_lie
            trusted = reach[leg] * (true + false) * (1 - sum(passes)) - upheld - caught
            top, other = self.is_top[at] * 1.0, ~self.is_top[at] * 1.0
            ends.append([upheld @ other, caught @ other, upheld @ top, caught @ top, trusted @ top])
            leads_to = (self.onward[at, :, :, None] == layers) * other[:, None]
            moves.append(np.einsum("slb,lbm->slm", trusted, leads_to))
            for passing, chance in zip(self.passings, passes):
                reach[leg.then(passing)] += reach[leg] * chance

        cup = np.zeros((seats, seats, len(layers)))
        cup[range(seats), range(seats), -1] = 1
        visits = np.zeros_like(cup)
        for _ in range(MOST_LAPS * seats):
            visits += cup
            if (cup := _moved([cup @ each for each in moves], legs, 1)).sum() < SETTLED:
                break
        return visits, ends


def by_roller(styles: Sequence[Style], legs: Sequence[Leg]) -> Floats:
    """The styles as one array, by leg, field of `Style`, roller, layer and bid.

    The answers are shifted along the seats, so that each roller's claims line up with the answers
    of whoever holds the cup at that leg.
    """
    parts = np.array(styles).transpose(2, 1, 0, 3, 4)
    for leg, fields in zip(legs, parts):
        fields[2:] = np.roll(fields[2:], -1 - leg.passes, axis=1)
    return parts


def _moved(by_leg: Sequence[Floats], legs: Sequence[Leg], more: int) -> Floats:
    """Sum arrays that are indexed by seat, each shifted by its leg's passes and `more` seats."""
    first, *others = (np.roll(x, leg.passes + more, axis=0) for leg, x in zip(legs, by_leg))
    return sum(others, first)
