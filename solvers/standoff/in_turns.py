"""The standoff in turns. We solve one lap at a time: the layers with the same survivors and shots.

A miss leads to the same place whatever the target. So the best target is simply the one whose fall
is worth most, and each player only has to choose between firing and holding, lap after lap. We try
every combination of that, firing first, and look for a mix if none is an equilibrium.

If two players who hit half of the time both fire, the first wins a lap with chance 1/2, and the lap
changes something with chance 3/4. So the first wins 2/3 of all duels.
"""

from collections.abc import Callable
from functools import partial
from itertools import chain, product
from typing import Any

from games.standoff.turns import Shot
from games.standoff.volley import HOLD
from model.layer import Option, Plan, expectation
from model.numbers import ONE, ZERO, Q, total
from model.value_table import worth_to
from solvers.numerical.expected_payoffs import (
    Asked,
    MovePayoffs,
    PayoffFunction,
    Profile,
    blend,
    if_kept_up,
)
from solvers.numerical.search import checked, mixed_equilibria, nearest_play
from solvers.solution import NOISE, Solution, Stage


def accepts(stage: Stage[Shot]) -> bool:
    return True


def solve(stage: Stage[Shot]) -> list[Solution]:
    payoff_in = partial(LapPayoffs, stage)
    lap = payoff_in(Q)
    pure: list[Plan] = [[{move: ONE} for move in moves] for moves in product(*lap.moves)]
    found = chain(
        checked(payoff_in, pure, ZERO if stage.exact else NOISE),
        mixed_equilibria(payoff_in, stage.exact),
    )
    first = next(found, None) or nearest_play(payoff_in)
    seats = range(len(stage.game.players))
    return [
        Solution(
            [mix],
            tuple(Q(if_kept_up(*lap.onward(first.plan, at, s, mix))) for s in seats),
            first.exact,
            close=first.close,
        )
        for at, mix in enumerate(first.plan)
    ]


def choices(shot: Shot, stage: Stage[Shot]) -> dict[Option, tuple[list[Q], Q]]:
    """For the best target and for holding: what leaving the lap pays each seat, and its chance."""
    ends, seats = {}, range(len(stage.game.players))
    for move in shot.preferences(0):
        exits = {to: p for to, p in shot.flow([{move: ONE}]).items() if to != shot.again}
        ends[move] = (
            [expectation(exits, worth_to(s, stage.values)) for s in seats],
            total(exits.values()),
        )
    best = max((m for m in ends if m != HOLD), key=lambda m: ends[m][0][shot.shooter], default=HOLD)
    return {move: end for move, end in ends.items() if move in (best, HOLD)}


class LapPayoffs(PayoffFunction):
    """Its slots are the stage's layers, in playing order."""

    def __init__(self, stage: Stage[Shot], number: Callable[[Any], Any]) -> None:
        self.shots = stage.layers
        self.ends = [
            {
                move: (list(map(number, gains)), number(leaves))
                for move, (gains, leaves) in choices(shot, stage).items()
            }
            for shot in self.shots
        ]
        self.moves = [list(ends) for ends in self.ends]

    def onward(self, profile: Profile, at: int, seat: int, mix: Any) -> tuple[Any, Any]:
        """What one lap brings a seat, and the chance that it changes something.

        The lap starts at the slot `at`, which plays `mix`; the others follow the profile.
        """
        gain, staying = 0, 1
        for step in range(len(self.ends)):
            ends = self.ends[(at + step) % len(self.ends)]
            played = profile[(at + step) % len(self.ends)] if step else mix
            pays, leaves = blend(
                played, {move: (gains[seat], p) for move, (gains, p) in ends.items()}
            )
            gain, staying = gain + staying * pays, staying * (1 - leaves)
        return gain, 1 - staying

    def against(self, profile: Profile, asked: Asked | None = None) -> list[MovePayoffs]:
        return [
            {move: self.onward(profile, at, self.shots[at].shooter, {move: 1}) for move in moves}
            for at, moves in enumerate(asked or self.moves)
        ]
