"""Play that is near an equilibrium of any layer, by regret matching in floats.

At each decision a player keeps, for each move, how much better it would have done so far than their
actual play, and then plays in proportion to those regrets. With regrets of 3, 1 and -2, that is
3/4, 1/4 and 0. We floor the regrets at 0, update the players in turn, and count the latest round
twice, as a forecast (Farina, Kroer and Sandholm, 2021).

With two players and a constant sum the average play converges. Otherwise nothing says that it does,
so we also look at the latest play, and start again from elsewhere when the gap stops falling.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.extensive.sequence_form import Branching, Side

Floats = NDArray[np.float64]
Places = NDArray[np.intp]
ROUNDS = 25  # between two looks at the gap
PATIENCE = 60  # looks in which the gap must fall by a quarter, in the first attempt


def matched(regrets: Floats, latest: Floats, old: Floats, forecast: float) -> tuple[Floats, Floats]:
    """The new regrets, and what the next play is in proportion to.

    `latest` is how much better each move did than the `old` play. That stays if nothing did better.
    """
    regrets = np.maximum(regrets + latest, 0)
    return regrets, np.maximum(regrets + forecast * latest, 0) + 1e-30 * old


class Level(NamedTuple):
    """The decisions that a player comes to after equally many moves of their own."""

    parents: Places  # by decision, the sequence before it
    moves: Places  # their sequences, a decision at a time
    starts: Places  # by decision, the place of its first in `moves`
    owners: Places  # by place in `moves`, the decision


class Regrets:
    """One player's regrets and play, by sequence. With `hands`, each has a figure for each hand."""

    def __init__(self, side: Side, hands: tuple[int, ...] = ()) -> None:
        self.size, depths, by_depth = side.size, side.lengths(), dict[int, list[Branching]]()
        for branching in side.branchings.values():
            by_depth.setdefault(depths[branching.parent], []).append(branching)
        self.levels = []
        for _, level in sorted(by_depth.items()):
            sizes = np.array([len(each.children) for each in level])
            moves = np.array([child for each in level for child in each.children])
            parents = np.array([each.parent for each in level])
            owners = np.repeat(range(len(level)), sizes)
            self.levels.append(Level(parents, moves, sizes.cumsum() - sizes, owners))
        self.restart(np.ones((self.size, *hands)))

    def restart(self, leanings: Floats) -> None:
        self.regrets, self.total = np.zeros_like(leanings), np.zeros_like(leanings)
        self.chances = np.ones_like(leanings)
        for level in self.levels:
            self.chances[level.moves] = shares(leanings[level.moves], level)
        self.weights = self.weights_of(self.chances)

    def weights_of(self, chances: Floats) -> Floats:
        weights = chances.copy()
        for parents, moves, _, owners in self.levels:
            weights[moves] *= weights[parents][owners]
        return weights

    def learn(self, gains: Floats, forecast: float, weight: float) -> None:
        """`gains` is what the leaves after each sequence bring. It is used up."""
        for level in reversed(self.levels):
            parents, moves, starts, owners = level
            payoffs, old = gains[moves], self.chances[moves]
            values = np.add.reduceat(payoffs * old, starts)
            latest = payoffs - values[owners]
            self.regrets[moves], leanings = matched(self.regrets[moves], latest, old, forecast)
            self.chances[moves] = shares(leanings, level)
            add_rows(gains, parents, values)
        self.weights = self.weights_of(self.chances)
        self.total += weight * self.weights

    def best(self, gains: Floats) -> float:
        for parents, moves, starts, _ in reversed(self.levels):
            np.add.at(gains, parents, np.maximum.reduceat(gains[moves], starts))
        return float(gains[0].sum())


def shares(amounts: Floats, level: Level) -> Floats:
    found: Floats = amounts / np.add.reduceat(amounts, level.starts)[level.owners]
    return found


class RegretMatching:
    """`sequences` and `payoffs` are by side and then by leaf. Payoffs are weighted by chance."""

    def __init__(self, sides: Sequence[Side], sequences: Places, payoffs: Floats) -> None:
        self.learners, self.sequences, self.payoffs = [*map(Regrets, sides)], sequences, payoffs
        # About how many microseconds the rounds between two looks take
        self.cost = ROUNDS * sum(
            25 * len(x.levels) + 10 + payoffs.size // 200 for x in self.learners
        )

    def gains(self, at: int, weights: Sequence[Floats]) -> Floats:
        reach = self.payoffs[at]
        for other, own in enumerate(weights):
            reach = reach if other == at else reach * own[self.sequences[other]]
        sums = np.bincount(self.sequences[at], reach, self.learners[at].size)
        return sums.astype(float, copy=False)

    def gap(self, weights: Sequence[Floats]) -> float:
        gaps = []
        for at, learner in enumerate(self.learners):
            value = float((gains := self.gains(at, weights)) @ weights[at])
            gaps.append(learner.best(gains) - value)
        return max(gaps)

    def looks(self) -> Iterator[tuple[float, list[Floats]]]:
        """For ever: the gap and weights of the latest or the average play, whichever is nearer."""
        random = np.random.default_rng(0)
        for attempt in count():
            gaps = list[float]()
            patience = PATIENCE * (1 + attempt // 4)
            while len(gaps) <= patience or is_falling(gaps):
                for round in range(ROUNDS * len(gaps) + 1, ROUNDS * (len(gaps) + 1) + 1):
                    for at, learner in enumerate(self.learners):
                        gains = self.gains(at, [each.weights for each in self.learners])
                        learner.learn(gains, forecast=1 - attempt % 2, weight=round**2)
                latest = [each.weights for each in self.learners]
                average = [each.total / each.total[0] for each in self.learners]
                found = min(((self.gap(x), x) for x in (latest, average)), key=lambda pair: pair[0])
                gaps.append(found[0])
                yield found
            self.restart(random)

    def restart(self, random: np.random.Generator) -> None:
        for learner in self.learners:
            learner.restart(random.exponential(size=learner.size) ** 2)


def is_falling(gaps: Sequence[float]) -> bool:
    """Whether the later half beats the best of the earlier half by a quarter."""
    half = len(gaps) // 2
    return min(gaps[half:]) < 0.75 * min(gaps[:half])


def add_rows(sums: Floats, places: Places, rows: Floats) -> None:
    """Add each row to its place in `sums`. Flattened, `np.add.at` is many times faster."""
    if rows.ndim > 1:
        places = (places[:, None] * rows.shape[1] + np.arange(rows.shape[1])).ravel()
    np.add.at(sums.ravel(), places, rows.ravel())
