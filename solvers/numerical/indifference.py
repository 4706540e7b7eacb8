"""From play that is nearly an equilibrium to one that is, by making the moves in use pay alike.

A search may leave a decision at 33.334%, 66.665% and 0.001%. That plainly means that the first two
moves are in use, and so must pay the same. Each decision gives such equations, and Newton's method
solves them all together: first in floats, and then to ever more digits. After each stage we look
for a short fraction by continued fractions, as 0.428571428571 gives 3/7. If none of up to 2,000
digits fits, we round.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from algebra.newton import Equations, Vector, descend, plain_steps
from model.layer import Option, Plan
from model.mixes import round_mix
from model.numbers import Q, digits, precision, real, simplest
from solvers.numerical.expected_payoffs import PayoffFunction, PayoffFunctionIn, Profile
from solvers.numerical.local_search import SLIGHT, SOLVED, TIED, regrets
from solvers.solution import MOST_DIGITS, WORKING_PLACES

MOST_REPAIRS = 4  # times that the moves which must pay alike are changed
SCALE = 100  # brings a decision's regrets to about the size of its chances

Move = tuple[int, Option]  # a decision, by its place in the profile, and one of its moves


class Support(NamedTuple):
    """The chances of the `unknowns` are to be found. Each decision's main move takes the rest."""

    mains: Sequence[Option]
    unknowns: Sequence[Move]

    @classmethod
    def of(cls, moves: Sequence[Sequence[Option]]) -> "Support":
        """The first of each decision's moves is its main one."""
        others = [(at, move) for at, own in enumerate(moves) for move in own[1:]]
        return cls([own[0] for own in moves], others)

    def profile(self, chances: Vector, one: Any) -> list[dict[Option, Any]]:
        mixes = [{main: one} for main in self.mains]
        for (at, move), chance in zip(self.unknowns, chances):
            mixes[at][move] = chance
            mixes[at][self.mains[at]] -= chance
        return mixes

    def equations(self, payoff: PayoffFunction, tight: Sequence[Move], number: Any) -> Equations:
        """Each of the `tight` moves must pay as much as its decision's mix."""
        asked: list[dict[Option, None]] = [{} for _ in self.mains]
        for at, move in [*tight, *self.unknowns]:
            asked[at] |= {self.mains[at]: None, move: None}

        def equations(chances: Vector) -> Vector:
            table = regrets(payoff, self.profile([*map(number, chances)], number(1)), asked)
            return [SCALE * table[at][move] for at, move in tight]

        return equations


def balanced(payoff: PayoffFunction, start: Profile) -> Profile | None:
    """In floats, make the moves in use pay alike, and any move that would then pay more."""
    support = Support.of([[*mix] for mix in start])
    tight, chances = [*support.unknowns], [float(start[at][m]) for at, m in support.unknowns]
    for _ in range(MOST_REPAIRS):
        chances, error = descend(support.equations(payoff, tight, float), chances)
        profile = support.profile(chances, 1.0)
        if error > SOLVED or any(min(mix.values()) < -SLIGHT for mix in profile):
            break
        table = enumerate(regrets(payoff, profile))
        if not (better := [(at, m) for at, row in table for m in row if row[m] < -TIED / 10]):
            return profile
        if not chances:
            break
        tight += better
    return None


def refine(payoff_in: PayoffFunctionIn, rough: Profile, exact: bool) -> Iterator[Plan]:
    """Ever closer plans near a rough equilibrium: each that may be it exactly, then a rounded one.

    Probabilities that the equations leave free keep the simple fractions that they start from.
    """
    in_floats = payoff_in(float)
    used = [sorted((m for m in mix if mix[m] > SLIGHT), key=mix.__getitem__) for mix in rough]
    support = Support.of([[moves[-1], *moves[:-1]] for moves in used])
    table = regrets(in_floats, rough)
    best = [[m for m in row if m in moves or row[m] < TIED] for row, moves in zip(table, used)]
    tight = [(at, move) for at, moves in enumerate(best) if moves[1:] for move in moves]

    def plan(chances: Vector) -> Plan:
        mixes = zip(support.profile(chances, Q(1)), in_floats.moves)
        return [{move: mix[move] for move in moves if mix.get(move)} for mix, moves in mixes]

    def to_places(chances: Vector, places: int) -> Vector:
        """Empty if Newton's method fails."""
        with precision(places + 30):
            equations, enough = support.equations(payoff_in(real), tight, real), real(10) ** -places
            steps = plain_steps(equations, Q(1, 10 ** (places // 2 + 10)), SCALE * 1e-12)
            chances, error = descend(equations, chances, steps, enough**2)
            return chances if error <= enough**2 else []

    chances = [simplest(Q(rough[at][move]), Q(1, 10**7)) for at, move in support.unknowns]
    places = WORKING_PLACES + 20
    while chances and (chances := to_places(chances, places)) and exact:
        guess = [simplest(chance, Q(1, 10 ** (places - 15))) for chance in chances]
        if all(2 * digits(chance) < places - 20 for chance in guess):
            yield plan(guess)
        if places > 2 * MOST_DIGITS:
            break
        places = min(2 * places - 20, 2 * MOST_DIGITS + 30)
    if chances:
        yield plan([simplest(chance, Q(1, 10**WORKING_PLACES)) for chance in chances])
    # Should Newton's method have failed: what `by_homotopy` finds is close enough as it is.
    yield [round_mix({move: Q(p) for move, p in mix.items()}, 10**WORKING_PLACES) for mix in rough]
