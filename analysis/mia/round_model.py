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
from mia import CALL, Lives, Position, bids_of, next_round, rotated
from model.errors import TooLarge
from model.layer import Plan

Floats = NDArray[np.float64]

MOST_VALUES = 50
UPHELD, CAUGHT, TOP_UPHELD, TOP_CAUGHT, GIVEN_UP = ENDINGS = range(5)
MOST_LAPS, SETTLED = 400, 1e-13  # for a claim that can be repeated round the table


class Style(NamedTuple):
    """How one player plays a round. Each array is by layer and then by bid."""

    true: Floats  # the chance that they make the bid, and that it is true
    false: Floats
    calls: Floats  # the chance that they call it

    def mixed_with(self, other: "Style", share: float) -> "Style":
        return Style(*((1 - share) * mine + share * theirs for mine, theirs in zip(self, other)))


class RoundReply(NamedTuple):
    """What seat 0 gets from each of its options, if it goes on as well as it can."""

    values: Floats  # by the seat that rolls, and by layer
    claims: Floats  # by layer, roll and bid
    call_gains: Floats  # by layer and bid: what a call adds, times the chance of the bid


class Forfeit(NamedTuple):
    loser: int
    stake: int
    winner: int


class NextRound(NamedTuple):
    lives: tuple[int, ...]  # from seat 0 on
    opener: int
    seats: list[int]  # where each of those who are still in sat before


def check_size(game: Mia) -> None:
    if game.dice.size > MOST_VALUES:
        raise TooLarge(
            f"play against ordinary people is worked out for up to {MOST_VALUES} values, and "
            f"this game has {game.dice.size:,}; use fewer, or 'set habit' and 'reply'"
        )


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
        self.honesty = np.array([[round.honesty(b, roll) for b in bids] for roll in rolls], float)
        self.distance = abs(
            np.array(bids) - round.ways * np.array(rolls)[:, None]
        )  # from the truth
        self.is_top = np.array([round.claim(bid) == game.dice.top for bid in bids])
        self.is_legal = np.array([[bid in layer.bids for bid in bids] for layer in self.layers])
        self.onward = np.zeros(self.is_legal.shape, int)  # the layer that follows a trusted bid
        for at, layer in enumerate(self.layers):
            for bid in layer.bids[: -round.ways]:
                self.onward[at, bid] = self.number(Position.of(layer.endings(bid).trusted.layer))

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
                Forfeit(responder, 1, claimer),
                Forfeit(claimer, 1, responder),
                Forfeit(responder, rules.wrong_call, claimer),
                Forfeit(claimer, rules.caught, responder),
                Forfeit(responder, rules.give_up, claimer),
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
        """For each of `forfeits`, given seat 0's chance at the start of the next round."""
        forfeits = self.forfeits(self.circle(lives))
        ends = {each: self.after(lives, each) for each in dict.fromkeys(forfeits)}
        known = {each: x if isinstance(x, float) else chance(x) for each, x in ends.items()}
        return [known[each] for each in forfeits]

    def style(self, plan: Callable[[Position], Plan], lives: Lives) -> Style:
        """How some plans are played by whoever comes first in a score."""
        made = np.zeros((len(self.layers), *self.honesty.shape))
        calls = np.zeros(self.is_legal.shape)
        for at, layer in enumerate(self.layers):
            claiming = plan(layer.key._replace(lives=lives))
            answering = plan(layer.key._replace(lives=rotated(lives, -1)))
            for roll in layer.rolls:
                for bid, chance in bids_of(claiming[roll]).items():
                    made[at, roll, bid] = chance
            for bid in layer.bids:
                calls[at, bid] = answering[layer.round.slot(bid)].get(CALL, 0)
        return self.style_from(made, calls)

    def style_from(self, made: Floats, calls: Floats) -> Style:
        """`made` has the chance of each bid, by layer and roll."""
        true = self.rolls @ (made * self.honesty)
        return Style(true, self.rolls @ made - true, calls)

    def chances(self, styles: Sequence[Style]) -> Floats:
        """By the seat that opens, the chance of each of `forfeits`. The rest is endless play."""
        true, false, calls = _by_claimer(styles)
        seats, layers = len(styles), np.arange(len(self.layers))
        upheld, caught, trusted = true * calls, false * calls, (true + false) * (1 - calls)
        top, other = self.is_top * 1.0, ~self.is_top * 1.0
        ends = [upheld @ other, caught @ other, upheld @ top, caught @ top, trusted @ top]
        leads_to = (self.onward[:, :, None] == layers) & ~self.is_top[:, None]
        moves = np.einsum("slb,lbm->slm", trusted, leads_to)

        cup = np.zeros((seats, seats, len(layers)))  # by the seat that rolls, the opener and layer
        cup[range(seats), range(seats), -1] = 1
        visits = np.zeros_like(cup)
        for _ in range(MOST_LAPS * seats):
            visits += cup
            if (cup := np.roll(cup @ moves, 1, axis=0)).sum() < SETTLED:
                break
        found: Floats = (visits @ np.stack(ends, axis=2)).transpose(1, 0, 2).reshape(seats, -1)
        return found

    def best_reply(self, others: Sequence[Style], worths: Sequence[float]) -> RoundReply:
        """`others` are in seats 1 and on, and `worths` has a figure for each of `forfeits`."""
        true, false, calls = _by_claimer([others[0], *others])  # seat 0's style is never used
        ends = np.reshape(worths, (-1, len(ENDINGS), 1))
        upheld = np.where(self.is_top, ends[:, TOP_UPHELD], ends[:, UPHELD])
        caught = np.where(self.is_top, ends[:, TOP_CAUGHT], ends[:, CAUGHT])
        my_claim_called = self.honesty * upheld[0] + (1 - self.honesty) * caught[0]
        following = np.roll(np.arange(len(ends)), -1)[:, None]

        values = np.full((len(ends), len(self.layers)), float(self.game.draw(len(ends))))
        claims = np.zeros((len(self.layers), *self.honesty.shape))
        call_gains = np.zeros(self.is_legal.shape)
        for at, layer in enumerate(self.layers):
            for _ in range(MOST_LAPS if layer.again else 1):
                later = values[following, self.onward[at]]
                trusted = np.where(self.is_top, ends[:, GIVEN_UP], later)
                gains = true[:, at] * (upheld - trusted) + false[:, at] * (caught - trusted)
                call_gains[at], calls[-1, at] = gains[-1], gains[-1] > 0
                found = ((true[:, at] + false[:, at]) * trusted + calls[:, at] * gains).sum(axis=1)
                payoffs = trusted[0] + calls[0, at] * (my_claim_called - trusted[0])
                claims[at] = np.where(self.is_legal[at], payoffs, -np.inf)
                found[0] = self.rolls @ claims[at].max(axis=1)
                before, values[:, at] = values[:, at].copy(), found
                if layer.again and abs(found - before).max() < SETTLED:
                    break
        return RoundReply(values, claims, call_gains)


def _by_claimer(styles: Sequence[Style]) -> tuple[Floats, Floats, Floats]:
    """The styles as three arrays, with each seat's claims beside the next seat's calls."""
    true, false, calls = map(np.array, zip(*styles))
    return true, false, np.roll(calls, -1, axis=0)
