"""From an equilibrium in floats to one in fractions.

Once the moves in use are known, the equilibrium solves a system of equations: they must all pay
alike. Newton's method solves those to ever more digits. After each stage we look for a short
fraction by continued fractions, as 0.428571428571 gives 3/7. If none of up to 2,000 digits fits,
we round.
"""

from collections.abc import Iterator
from typing import Any

from algebra.newton import Vector, eliminate, slopes
from model.layer import Option, Plan
from model.mixes import round_mix
from model.numbers import ONE, Q, digits, precision, real, simplest
from solvers.numerical.expected_payoffs import PayoffFunctionIn, Profile
from solvers.numerical.local_search import SLIGHT, regrets
from solvers.solution import MOST_DIGITS, WORKING_PLACES


def refine(payoff_in: PayoffFunctionIn, rough: Profile, exact: bool) -> Iterator[Plan]:
    """Ever closer plans near a rough equilibrium: each that may be it exactly, then a rounded one.

    Probabilities that the equations leave free keep the simple fractions that they start from.
    """
    support = [sorted((m for m in mix if mix[m] > SLIGHT), key=mix.__getitem__) for mix in rough]
    unknowns = [(slot, move) for slot, moves in enumerate(support) for move in moves[:-1]]
    in_floats = payoff_in(float)
    table, every_move = regrets(in_floats, rough), in_floats.moves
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
            for mix, moves in zip(mixes, every_move)
        ]

    def polish(x: list[Q], places: int) -> list[Q] | None:
        payoff = payoff_in(real)

        def equations(x: Vector) -> Vector:
            table = regrets(payoff, plan(x), asked)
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
    # Should Newton's method have failed: what `by_homotopy` finds is close enough as it is.
    yield [round_mix({move: Q(p) for move, p in mix.items()}, 10**WORKING_PLACES) for mix in rough]
