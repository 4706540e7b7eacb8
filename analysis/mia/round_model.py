"""One round of Mia in floats, quick enough to be worked out afresh for every score.

Seats are counted from the player whom we ask about, who is seat 0. A round can end in five ways for
each seat that makes the last claim; see `ENDINGS`. Given how everyone plays, `chances` follows the
cup forwards to find how likely each ending is. Given what each ending is worth to seat 0,
`best_reply` goes backwards from the top claim to find that seat's best moves.

Floats only choose moves here, and measure how they fare. They are never called exact.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.mia.game import Mia
from mia import CALL, PASS, TRUST, Lives, Position, bids_of, next_round, rotated
from model.layer import Decision, Mix
from model.limits import VALUES_FOR_PEOPLE

Floats = NDArray[np.float64]

UPHELD, CAUGHT, TOP_UPHELD, TOP_CAUGHT, GIVEN_UP = ENDINGS = range(5)
ANSWERS = TRUST, CALL, PASS  # a tie goes to the earliest
MOST_LAPS, SETTLED = 400, 1e-13  # for a claim that can be repeated round the table


class Style(NamedTuple):
    """How one player plays a round.

    Each array is indexed by the number of passes so far, the layer, and the roller's bid. Where
    nobody may pass, the number of passes is always 0.
    """

    true: Floats  # the chance that they make the bid, and that what then stands is true
    false: Floats  # the same, but it is a lie
    calls_truth: Floats  # the chance that they call another's bid, if it is true
    calls_lie: Floats  # if it is a lie; this only differs when their own cup comes back to them
    passes: Floats  # the chance that they pass it on unseen

    def mixed_with(self, other: "Style", share: float) -> "Style":
        return Style(*((1 - share) * mine + share * theirs for mine, theirs in zip(self, other)))


class RoundReply(NamedTuple):
    """What seat 0 gets, and how, if it plays as well as it can."""

    values: Floats  # by the seat that rolls, and by layer
    claims: Floats  # the value of making a bid, by layer, roll and bid
    answers: NDArray[
        np.int8
    ]  # the best, as an index into `ANSWERS`, by passes, layer, `case` and bid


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
        self.answerers = self.layers[0].answerers
        # By the number of passes and the roller's bid: the bid that stands
        standing = [
            [min(b + k * round.rise, bids[-1]) for b in bids] for k in range(self.answerers)
        ]
        honesty = np.array([[round.honesty(b, roll) for b in bids] for roll in rolls], float)
        self.honesty = honesty[:, standing].swapaxes(0, 1)  # by passes, roll and bid
        self.distance = abs(np.array(bids) - round.ways * np.c_[rolls])  # from the truth
        self.is_top = np.array(standing) >= round.bid(game.dice.top)
        self.is_legal = np.array([[bid in layer.bids for bid in bids] for layer in self.layers])
        onward = np.zeros(self.is_legal.shape, int)
        for at, layer in enumerate(self.layers):
            for bid in layer.bids[: -round.ways]:
                onward[at, bid] = self.number(Position.of(layer.endings(bid).trusted.layer))
        self.onward = onward[:, standing].swapaxes(0, 1)  # the layer that follows a trusted bid

    def case(self, roller: int, roll: int = 0) -> int:
        """An index for what seat 0 knows of the cup: its own roll, or else just who rolled."""
        return len(self.rolls) + roller - 1 if roller else roll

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
        made = np.zeros((len(self.layers), *self.honesty.shape[1:]))
        answers = np.zeros((3, min(self.answerers, self.circle(lives)), *self.is_legal.shape))
        for at, layer in enumerate(self.layers):
            key = layer.key._replace(lives=lives)
            for roll in layer.rolls:
                for bid, chance in bids_of(mix_at(Decision(key, roll))).items():
                    made[at, roll, bid] = chance
            for passes in range(answers.shape[1]):
                there = self.game.layer(key._replace(lives=rotated(lives, -1 - passes)))
                bids, is_back = there.standing(passes), passes == there.round.circle - 1
                truths = [mix_at(there.answering(bid, passes, layer.rolls[-1])) for bid in bids]
                lies = [mix_at(there.answering(b, passes, 0)) for b in bids] if is_back else truths
                answers[:, passes, at, layer.bids.start : layer.bids.start + len(bids)] = [
                    [float(mix.get(answer, 0)) for mix in mixes]
                    for answer, mixes in ((CALL, truths), (CALL, lies), (PASS, truths))
                ]
        return self.style_from(made, *answers)

    def style_from(self, made: Floats, *answers: Floats) -> Style:
        """`made` has the chance of each bid, by layer and roll."""
        true = self.rolls @ (made * self.honesty[: len(answers[0]), None])
        return Style(true, self.rolls @ made - true, *answers)

    def chances(self, styles: Sequence[Style]) -> Floats:
        """By the seat that opens, the chance of each of `forfeits`. The rest is endless play."""
        seats, layers = len(styles), np.arange(len(self.layers))
        ends, moves, reach = [], [], np.ones(self.is_legal.shape)
        for passes, (true, false, *calls, passed) in enumerate(_by_roller(styles)):
            upheld, caught = reach * true * calls[0], reach * false * calls[1]
            trusted = reach * (true + false) * (1 - passed) - upheld - caught
            top, other = self.is_top[passes] * 1.0, ~self.is_top[passes] * 1.0
            ends.append([upheld @ other, caught @ other, upheld @ top, caught @ top, trusted @ top])
            leads_to = (self.onward[passes, :, :, None] == layers) * other[:, None]
            moves.append(np.einsum("slb,lbm->slm", trusted, leads_to))
            reach = reach * passed

        cup = np.zeros((seats, seats, len(layers)))  # by the seat that rolls, the opener and layer
        cup[range(seats), range(seats), -1] = 1
        visits = np.zeros_like(cup)
        for _ in range(MOST_LAPS * seats):
            visits += cup
            if (cup := _moved([cup @ each for each in moves], 1)).sum() < SETTLED:
                break
        by_claimer = _moved([visits @ np.stack(each, axis=2) for each in ends], 0)
        return by_claimer.transpose(1, 0, 2).reshape(seats, -1)

    def best_reply(self, others: Sequence[Style], worths: Sequence[float]) -> RoundReply:
        """`others` are in seats 1 and on, and `worths` has a figure for each of `forfeits`."""
        seats, rolls = len(others) + 1, len(self.rolls)
        rollers = np.array([0] * rolls + [*range(1, seats)])  # by `case`
        styles = _by_roller([others[0], *others])[:, :, rollers]  # seat 0's style is never used
        honesty = self.honesty[: len(styles), :, None]
        styles[:, 0, :rolls], styles[:, 1, :rolls] = honesty, 1 - honesty
        passes = np.c_[: len(styles)]
        answerers = ((rollers + passes + 1) % seats)[..., None]
        ends = np.reshape(worths, (seats, -1, 1))[(rollers + passes) % seats].transpose(2, 0, 1, 3)
        is_top, is_mine = self.is_top[: len(styles), None], answerers == 0
        upheld = np.where(is_top, ends[TOP_UPHELD], ends[UPHELD])
        caught = np.where(is_top, ends[TOP_CAUGHT], ends[CAUGHT])
        may_pass = ~is_top & (passes < len(styles) - 1)[..., None]

        values = np.full((seats, len(self.layers)), float(self.game.draw(seats)))
        claims = np.zeros((len(self.layers), *self.honesty.shape[1:]))
        answers = np.zeros((len(styles), len(self.layers), *upheld.shape[1:]), np.int8)
        for at, layer in enumerate(self.layers):
            for _ in range(MOST_LAPS if (loops := self.game.loop_of(layer.key)) else 1):
                # Backwards through the passes. By case and bid, `worth` is the value of the cup
                # after one more pass, weighted by the chance of that bid.
                worth = np.zeros(())
                for k in reversed(range(len(styles))):
                    true, false, calls_truth, calls_lie, passed = styles[k, :, :, at]
                    later = values[answerers[k], self.onward[k, at]]
                    trusted = np.where(is_top[k], ends[GIVEN_UP, k], later)
                    if_true, if_false = true * (upheld[k] - trusted), false * (caught[k] - trusted)
                    trusting = (true + false) * trusted
                    calling, passing = if_true + if_false, (worth - trusting) * may_pass[k]
                    best = np.maximum(calling, 0)
                    answers[k, at] = np.where(passing > best + SETTLED, 2, calling > 0)
                    theirs = calls_truth * if_true + calls_lie * if_false + passed * passing
                    worth = trusting + np.where(is_mine[k], np.maximum(best, passing), theirs)
                claims[at] = np.where(self.is_legal[at], worth[:rolls], -np.inf)
                before = values[:, at].copy()
                values[0, at] = self.rolls @ claims[at].max(axis=1)
                values[1:, at] = worth[rolls:].sum(axis=1)
                if loops and abs(values[:, at] - before).max() < SETTLED:
                    break
        return RoundReply(values, claims, answers)


def _by_roller(styles: Sequence[Style]) -> Floats:
    """The styles as one array, by passes, field of `Style`, roller, layer and bid.

    The answers are shifted along the seats, so that each roller's claims line up with the answers
    of whoever holds the cup after that many passes.
    """
    parts = np.array(styles).transpose(2, 1, 0, 3, 4)
    for passes, each in enumerate(parts):
        each[2:] = np.roll(each[2:], -1 - passes, axis=1)
    return parts


def _moved(by_passes: Sequence[Floats], more: int) -> Floats:
    """Sum arrays that are indexed by seat, shifting the one for k passes by k + `more` seats."""
    found = np.roll(by_passes[0], more, axis=0)
    for passes, each in enumerate(by_passes[1:], 1):
        found += np.roll(each, passes + more, axis=0)
    return found
