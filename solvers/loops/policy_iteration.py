"""A loop in which players take turns and see everything, as in Pig, by policy iteration.

Each player picks their best move against the current values, and then the values of those moves are
worked out from a linear system, until nothing changes. That runs in floats of many digits. The
moves that it ends with are then valued once more in fractions, and checked.

In the floats, each step has a tiny chance to end the game with the payoff of endless play. So a
player who is ahead prefers to get on with it, where going round in circles would tie.
"""

from collections.abc import Container, Sequence
from functools import cache
from typing import Any

from algebra.chains import Step, Vector, chain_values, one_step
from model.layer import Layer, Option, Plan
from model.numbers import ONE, Q, digits, precision, real
from solvers.loops.fixed_point import solve as solve_any_loop
from solvers.loops.trial import has_constant_sum, loop_of_plans
from solvers.solution import Solution, Stage

PLACES = 110  # of the floats
LEAK = Q(1, 10**45)
TIE = Q(1, 10**58)  # as a share of the payoffs' size
EAGER_ROUNDS = 12  # in which everyone switches at once; that is quick, but it can circle
MOST_ROUNDS = 500
MOST_DIGITS = 6_000  # of a value that is kept exact


def accepts(stage: Stage[Layer]) -> bool:
    return not stage.game.seats_move and all(layer.size <= 1 for layer in stage.layers)


def solve(stage: Stage[Layer]) -> list[Solution]:
    plans = [plans_of(layer) for layer in stage.layers]
    seats = [layer.seat(0) if layer.size else 0 for layer in stage.layers]
    endless = stage.game.endless_payoffs(stage.layer.key)
    steps = steps_in(stage, plans)
    with precision(PLACES):
        if (found := steered(seats, leaking(steps, endless))) is None:
            return solve_any_loop(stage)
    picks, values = found
    is_exact, sole = stage.exact, has_constant_sum(stage, (step for ways in steps for step in ways))
    if is_exact:
        values, _ = chain_values([ways[pick] for ways, pick in zip(steps, picks)], endless)
        is_exact = max(digits(x) for each in values for x in each) <= MOST_DIGITS and all(
            gain(step, values, seat) <= value[seat]
            for ways, value, seat in zip(steps, values, seats)
            for step in ways
        )
    return [
        Solution(ways[pick], tuple(map(Q, value)), is_exact, sole=sole)
        for ways, pick, value in zip(plans, picks, values)
    ]


def plans_of(layer: Layer) -> list[Plan]:
    return list(map(always, layer.options(0))) if layer.size else [[]]


@cache
def always(move: Option) -> Plan:
    return [{move: ONE}]


def steps_in(stage: Stage[Layer], plans: Sequence[Sequence[Plan]]) -> list[list[Step]]:
    """By layer and move."""
    loop = loop_of_plans(stage, [ways[0] for ways in plans])
    return [[loop.step(at, plan, stage.values) for plan in ways] for at, ways in enumerate(plans)]


def leaking(steps: Sequence[Sequence[Step]], endless: Vector) -> list[list[Step]]:
    keep, leaked = real(1 - LEAK), [real(LEAK * each) for each in endless]
    return [
        [
            Step(
                {to: keep * chance for to, chance in chances.items()},
                [keep * each + extra for each, extra in zip(constant, leaked)],
            )
            for chances, constant in ways
        ]
        for ways in steps
    ]


def gain(step: Step, values: Sequence[Vector], seat: int) -> Any:
    return sum(
        [chance * values[to][seat] for to, chance in step.chances.items()], step.constant[seat]
    )


def steered(
    seats: Sequence[int], steps: Sequence[Sequence[Step]]
) -> tuple[list[int], list[Vector]] | None:
    """A move for each layer, and the values. None if the players keep changing their minds."""
    constants = [step.constant for ways in steps for step in ways]
    tie = real(TIE) * max(abs(each) for constant in constants for each in constant)
    picks, values = [0] * len(steps), list[Vector]([[0] * len(constants[0])] * len(steps))

    def switch(movers: Container[int], eagerly: bool = False) -> bool:
        """Let these seats take their best moves, and say whether any changed.

        `eagerly` passes each new value on at once, to the layers that lead to it.
        """
        before = picks.copy()
        for at, (ways, seat) in enumerate(zip(steps, seats)):
            if ways[1:] and seat in movers:
                gains = [gain(step, values, seat) for step in ways]
                if (best := max(gains)) > gains[picks[at]] + tie:
                    picks[at] = gains.index(best)
            if eagerly:
                values[at] = one_step(ways[picks[at]], values)
        return picks != before

    everyone = sorted(set(seats))
    switch(everyone, eagerly=True)
    for round in range(MOST_ROUNDS):
        values, _ = chain_values([ways[pick] for ways, pick in zip(steps, picks)], ())
        if round < EAGER_ROUNDS:
            if not switch(everyone):
                return picks, values
        # Hoffman and Karp: a player only switches once those before them have settled.
        elif not any(switch([seat]) for seat in everyone):
            return picks, values
    return None
