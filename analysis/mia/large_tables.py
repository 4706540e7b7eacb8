"""Nearly optimal play at a table that has too many scores to solve.

Six players with six lives have 55,980 scores, but an evening meets only about thirty. So we solve a
round when it comes up. What the scores after it are worth is estimated from the lives alone.
"""

from collections.abc import Sequence
from functools import lru_cache

from analysis.mia.round_model import NextRound
from games.mia.game import Mia
from games.mia.rules import rotations
from mia import X0, Lives, Position
from model.layer import Key, Payoffs
from model.numbers import ZERO, Q, total
from model.strategy import Lazy, Strategy
from solve import solve_stage
from solvers.solution import Solution, Stage, shortened

# A player's chance to win is taken as proportional to their strength, the cube of their lives. That
# power fits the solved tables about best. Opening counts as a quarter of a life more.
POWER, QUARTERS = 3, 4
# The same for one good player among ordinary ones, roughly as found at six seats and three lives.
FLATTER, EDGE = 1.3, 3
ROUGHLY = Q(1, 50)  # the gain that a loop of repeated claims may leave
MOST_KEPT = 50  # solved rounds; one can take 4 MB


def estimated_chances(game: Mia, lives: tuple[int, ...]) -> Payoffs:
    """Each seat's chance at the start of a round, from the opener on."""
    strengths = [(QUARTERS * count + (seat == 0)) ** POWER for seat, count in enumerate(lives)]
    if game.house.ending == "first-out":
        risks = [Q(1, strength) for strength in strengths]
        return tuple(1 - risk / total(risks) for risk in risks)
    whole, out = sum(strengths), len(game.players) - len(lives)
    return *(Q(strength, whole) for strength in strengths), *[ZERO] * out


def estimated_equilibrium(game: Mia) -> Strategy:
    """An equilibrium of each round, if the estimates for the next one were right."""

    @lru_cache(MOST_KEPT)
    def solved_round(lives: Lives) -> dict[Key, Solution]:
        values, solved = _Estimates(game), dict[Key, Solution]()
        for keys in game.stages_of_round(lives):
            stage = Stage(
                game, list(map(game.layer, keys)), values, solved, exact=False, within=ROUGHLY
            )
            for key, solution in zip(keys, solve_stage(stage)):
                solved[key], values[key] = solution, tuple(map(shortened, solution.values))
        return solved

    def solution(key: Key) -> Solution:
        return solved_round(rotations(Position.of(key).lives)[0])[key]

    def values(key: Key) -> Payoffs:
        previous, lives, _ = Position.of(key)
        return estimated_chances(game, lives) if lives and previous == X0 else solution(key).values

    plans = Lazy(game, lambda key: solution(key).plan)
    return Strategy(game, plans, Lazy(game, values), estimated=True)


class _Estimates(dict[Key, Payoffs]):
    """The values within one round. Any other layer that it leads to opens the next round."""

    def __init__(self, game: Mia) -> None:
        self.game = game

    def __missing__(self, key: Key) -> Payoffs:
        self[key] = estimated_chances(self.game, Position.of(key).lives or ())
        return self[key]


def among_equals(game: Mia, then: NextRound) -> float:
    """The chance of whoever comes first in the score, if all play equally well."""
    from_opener = then.lives[then.opener :] + then.lives[: then.opener]
    return float(estimated_chances(game, from_opener)[-then.opener % len(then.lives)])


def among_people(game: Mia, lives: Sequence[float]) -> float:
    """The same, if they alone play well. They then win far more, and can afford to lose a life."""
    mine, *others = (max(count, 0.1) ** FLATTER for count in lives)
    if game.house.ending == "first-out":
        return float(1 - 1 / (1 + sum(EDGE * mine / each for each in others)))
    return float(EDGE * mine / (EDGE * mine + sum(others)))
