"""A mixed equilibrium of any number of players, roughly, in floats.

In an equilibrium each move has no probability p or no regret r. The function p + r - √(p² + r²) of
Fischer and Burmeister is 0 just then: it is 0 at (0.3, 0) and at (0, 2), but 0.2 at (0.3, 0.4).
That turns the conditions into equations, which damped Newton steps can solve from a good start.

We start where a few rounds of best replies end up, and keep only the moves that are in use there.
If that keeps failing, we follow a path from random play to ever more careful play, which is slow
but sure.
"""

from collections.abc import Iterator
from itertools import product
from math import e, hypot, log, prod
from random import Random
from typing import Any

from algebra.newton import Vector, descend, follow
from model.layer import Option
from model.mixes import supports
from model.numbers import precision, real
from solvers.numerical.expected_payoffs import (
    Asked,
    PayoffFunction,
    PayoffFunctionIn,
    Profile,
    blend,
)

ATTEMPTS = 400  # from random starts, before the search gives up
MOST_SUPPORTS, STARTS = 400, 6  # with so few choices of moves, each is tried so often
SLIGHT = 1e-9  # a float probability or regret below this is taken for 0
TIED = 1e-11  # a move that gains or loses no more than this is as good as the mix
SOLVED = 1e-20  # the sum of squared errors at which floats can come no nearer
MOST_ADDED = 6  # times that a better move joins those in use, before a start is given up
REGRET_WEIGHT = 3  # beside a chance, for a regret as large as a player's payoffs are spread


def regrets(
    payoff: PayoffFunction, profile: Profile, asked: Asked | None = None
) -> list[dict[Option, Any]]:
    """What each move loses against its player's mix, per round that changes something."""
    table = []
    for mix, by_move in zip(profile, payoff.against(profile, asked)):
        gain, change = blend(mix, by_move) if by_move else (0, 1)
        change = max(change, 1e-30)
        table.append({m: (gain / change * c - g) / change for m, (g, c) in by_move.items()})
    return table


def rough_equilibria(payoff_in: PayoffFunctionIn, attempts: int) -> Iterator[Profile]:
    payoff, random = payoff_in(float), Random(0)
    for attempt in range(1, attempts + 1):
        if attempt % (2 * len(payoff.moves) ** 2) or not payoff.is_cheap:
            rounds = payoff.warm_ups[attempt % len(payoff.warm_ups)]
            found = settle(payoff, best_replies(payoff, random, rounds))
        else:  # now and then, and the more rarely the more it costs
            found = by_homotopy(payoff_in, random)
        # The equations have false roots where the round repeats for ever, as when all hold fire.
        if found and payoff.appraise(found)[1] < SLIGHT:
            yield found


def on_every_support(payoff_in: PayoffFunctionIn) -> Iterator[Profile]:
    """For a small game: from a few random starts for each choice of the moves in use."""
    payoff, random = payoff_in(float), Random(0)
    if prod(2 ** len(moves) - 1 for moves in payoff.moves) > MOST_SUPPORTS:
        return
    for support in product(*map(supports, payoff.moves)):
        *others, widest = sorted(len(moves) - 1 for moves in support)
        if not 0 < widest <= sum(others):  # nobody mixes, or there are more equations than unknowns
            continue
        for _ in range(STARTS):
            start = normalised(
                [{move: random.uniform(0.05, 1) for move in moves} for moves in support]
            )
            found, error = balance(payoff, start)
            if error < SOLVED and payoff.appraise(found)[1] < SLIGHT:
                yield found


def settle(payoff: PayoffFunction, profile: Profile) -> Profile | None:
    """Solve for the moves in use. If another move then proves better, add it and solve again."""
    for _ in range(MOST_ADDED):
        profile, error = balance(payoff, profile)
        if error > SOLVED:
            break
        best = [min(row.items(), key=lambda pair: pair[1]) for row in regrets(payoff, profile)]
        if all(regret > -TIED for _, regret in best):
            return profile
        profile = [{move: 0.0, **mix} for mix, (move, _) in zip(profile, best)]
    return None


def by_homotopy(payoff_in: PayoffFunctionIn, random: Random) -> Profile | None:
    """The slow, sure way: follow the play of careless players as they grow ever more careful.

    At a care of β, a move's chance is its random weight divided by 1 + β × its regret. We work in
    logarithms, to find equilibria in which some chances are a million times smaller than others.
    """
    every_move = payoff_in(float).moves
    unknowns = [(slot, move) for slot, moves in enumerate(every_move) for move in moves]

    def profile(logs: Vector) -> Profile:
        mixes: list[dict[Option, Any]] = [{} for _ in every_move]
        for (slot, move), logarithm in zip(unknowns, logs):
            mixes[slot][move] = real(e) ** logarithm
        return normalised(mixes)

    def equations(logs: Vector) -> Vector:
        table, care = regrets(payoff, profile(logs)), real(e) ** logs[-1]
        return [
            real(e) ** logarithm * (1 + care * table[slot][move]) - weights[slot][move]
            for (slot, move), logarithm in zip(unknowns, logs)
        ]

    with precision(90):
        payoff = payoff_in(real)
        weights = profile([random.uniform(-2, 0) for _ in unknowns])
        start = [real(log(weights[slot][move])) for slot, move in unknowns]
        end = follow(equations, [*start, real(-20)], end=log(1e36), nudge=real(1e-45))
        return profile(end) if end else None


def normalised(mixes: Profile) -> list[dict[Option, Any]]:
    return [{move: p / (sum(mix.values()) or 1) for move, p in mix.items()} for mix in mixes]


def best_replies(payoff: PayoffFunction, random: Random, rounds: int) -> Profile:
    """From a random start, everyone leans towards their best reply, less with each round."""
    few = (random.sample(moves, min(3, len(moves))) for moves in payoff.moves)
    profile = normalised([{move: random.random() for move in moves} for moves in few])
    for round in range(rounds):
        lean = 2 / (round + 4)
        for mix, row in zip(profile, regrets(payoff, profile)):
            best = min(row, key=row.__getitem__)
            mix |= {move: (1 - lean) * p for move, p in mix.items()}
            mix[best] = mix.get(best, 0) + lean
    return [{move: p for move, p in mix.items() if p > 0.02} for mix in profile]


def balance(payoff: PayoffFunction, start: Profile) -> tuple[Profile, float]:
    """An equilibrium among the moves listed in `start`, if one is found, and the error left."""
    unknowns = [(slot, move) for slot, mix in enumerate(start) if len(mix) > 1 for move in mix]
    mixers = sorted({slot for slot, _ in unknowns})
    asked = [mix if len(mix) > 1 else () for mix in start]
    spreads = [max(row.values()) - min(row.values()) or 1 for row in regrets(payoff, start)]

    def profile(x: Vector) -> Profile:
        mixes = [dict.fromkeys(mix, 1.0) for mix in start]
        for (slot, move), share in zip(unknowns, x):
            mixes[slot][move] = max(share, 0.0)
        return normalised(mixes)

    def equations(x: Vector) -> Vector:
        table, sums = regrets(payoff, profile(x), asked), dict.fromkeys(mixers, -1.0)
        errors = []
        for (slot, move), share in zip(unknowns, x):
            regret = REGRET_WEIGHT * table[slot][move] / spreads[slot]
            errors.append(share + regret - hypot(share, regret))
            sums[slot] += share
        return errors + list(sums.values())

    scales = [REGRET_WEIGHT / spread for spread in spreads]
    steps = payoff.steps(start, scales) if mixers else None
    x, error = descend(equations, [start[slot][move] for slot, move in unknowns], steps)
    return profile(x), error
