"""A mixed equilibrium of a round of the standoff.

In an equilibrium each move has no probability or no regret. Fischer and Burmeister's function
turns that either-or into one equation, which damped Newton steps can solve. They start where a
spell of best replies ends up, and work on just the moves that seem to matter. Floats only point
to the moves in play: the mix is then refined until it proves to be a fraction, or is too long.
"""

from collections.abc import Iterator
from math import hypot
from random import Random
from typing import Any

from games.standoff import Volley
from model.layer import Option, Plan, Values
from model.numbers import ONE, Q, digits, precision, real, simplest
from solvers.arena import Arena, Asked, Profile, blend
from solvers.newton import Vector, descend, eliminate, slopes
from solvers.solution import MOST_DIGITS, WORKING_PLACES

ATTEMPTS = 400
SLIGHT = 1e-9  # a float probability or regret below this is taken for 0


def regrets(arena: Arena, profile: Profile, asked: Asked | None = None) -> list[dict[Option, Any]]:
    """What each move loses against its player's mix, per round that changes something."""
    table = []
    for mix, prospects in zip(profile, arena.prospects(profile, asked)):
        gain, change = blend(mix, prospects) if prospects else (0, 1)
        change = max(change, 1e-30)
        table.append({m: (gain / change * c - g) / change for m, (g, c) in prospects.items()})
    return table


def rough_equilibria(layer: Volley, values: Values) -> Iterator[Profile]:
    arena, random = Arena(layer, values, float), Random(0)
    for attempt in range(ATTEMPTS):
        profile = best_replies(arena, random, rounds=(40, 10, 3, 0)[attempt % 4])
        for _ in range(6):
            profile, error = balance(arena, profile)
            if error > 1e-20:
                break
            best = [min(row.items(), key=lambda pair: pair[1]) for row in regrets(arena, profile)]
            if all(regret > -1e-11 for _, regret in best):
                if arena.appraise(profile)[1] < SLIGHT:  # false roots lie where all hold
                    yield profile
                break
            profile = [{move: 0.0, **mix} for mix, (move, _) in zip(profile, best)]


def best_replies(arena: Arena, random: Random, rounds: int) -> Profile:
    """From a random start, everyone leans towards their best reply, less with each round."""
    profile = []
    for moves in arena.layer.moves:
        weights = {move: random.random() for move in random.sample(moves, min(3, len(moves)))}
        profile.append({move: weight / sum(weights.values()) for move, weight in weights.items()})
    for round in range(rounds):
        lean = 2 / (round + 4)
        for mix, row in zip(profile, regrets(arena, profile)):
            best = min(row, key=row.__getitem__)
            mix |= {move: (1 - lean) * p for move, p in mix.items()}
            mix[best] = mix.get(best, 0) + lean
    return [{move: p for move, p in mix.items() if p > 0.02} for mix in profile]


def balance(arena: Arena, start: Profile) -> tuple[Profile, float]:
    """An equilibrium among the moves listed in `start`, if one is found, and the error left."""
    unknowns = [(slot, move) for slot, mix in enumerate(start) if len(mix) > 1 for move in mix]
    mixers = sorted({slot for slot, _ in unknowns})
    asked = [mix if len(mix) > 1 else () for mix in start]
    spreads = [max(row.values()) - min(row.values()) or 1 for row in regrets(arena, start)]

    def profile(x: Vector) -> Profile:
        mixes = [dict.fromkeys(mix, 1.0) for mix in start]
        for (slot, move), share in zip(unknowns, x):
            mixes[slot][move] = max(share, 0.0)
        return [{m: p / (sum(mix.values()) or 1) for m, p in mix.items()} for mix in mixes]

    def equations(x: Vector) -> Vector:
        table, sums = regrets(arena, profile(x), asked), dict.fromkeys(mixers, -1.0)
        errors = []
        for (slot, move), share in zip(unknowns, x):
            regret = 3 * table[slot][move] / spreads[slot]
            errors.append(share + regret - hypot(share, regret))
            sums[slot] += share
        return errors + list(sums.values())

    x, error = descend(equations, [start[slot][move] for slot, move in unknowns], steps=40)
    return profile(x), error


def refine(layer: Volley, values: Values, rough: Profile, exact: bool) -> Iterator[Plan]:
    """Ever closer plans near a rough equilibrium: each that may be it exactly, then a rounded one.

    Probabilities that the equations leave free keep the simple fractions that they start from.
    """
    support = [sorted((m for m in mix if mix[m] > SLIGHT), key=mix.__getitem__) for mix in rough]
    unknowns = [(slot, move) for slot, moves in enumerate(support) for move in moves[:-1]]
    table = regrets(Arena(layer, values, float), rough)
    best = [[m for m in row if m in moves or row[m] < 1e-11] for row, moves in zip(table, support)]
    asked = [moves if len(moves) > 1 else [] for moves in best]
    tight = [(slot, move) for slot, moves in enumerate(asked) for move in moves]

    def plan(x: Vector) -> Any:
        mixes: list[dict[Option, Any]] = [{moves[-1]: ONE} for moves in support]
        for (slot, move), share in zip(unknowns, x):
            mixes[slot][move] = share
            mixes[slot][support[slot][-1]] -= share
        return [
            {move: mix[move] for move in moves if mix.get(move)}
            for mix, moves in zip(mixes, layer.moves)
        ]

    def polish(x: list[Q], places: int) -> list[Q] | None:
        arena = Arena(layer, values, real)

        def equations(x: Vector) -> Vector:
            table = regrets(arena, plan(x), asked)
            return [table[slot][move] for slot, move in tight]

        for _ in range(8):
            point = list(map(real, x))
            errors = equations(point)
            if max(map(abs, errors)) < real(10) ** -places:
                return x
            columns = slopes(equations, point, errors, real(10) ** -(places // 2 + 10))
            x = [old - Q(step) for old, step in zip(x, eliminate([*zip(*columns)], errors, 1e-12))]
        return None

    x: list[Q] | None = [simplest(Q(rough[slot][move]), Q(1, 10**7)) for slot, move in unknowns]
    places = WORKING_PLACES + 20
    while x:
        with precision(places + 30):
            x = polish(x, places)
        if not x or not exact:
            break
        guess = [simplest(share, Q(1, 10 ** (places - 15))) for share in x]
        if all(2 * digits(share) < places - 20 for share in guess):
            yield plan(guess)
        if places > 2 * MOST_DIGITS:
            break
        places = min(2 * places - 20, 2 * MOST_DIGITS + 30)
    if x:
        yield plan([simplest(share, Q(1, 10**WORKING_PLACES)) for share in x])
