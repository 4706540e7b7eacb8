"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

A *playout* draws a state that fits the player's view, and plays it to the end. At views that it has
met before it tries the moves that have paid best for whoever moves there, by UCB. Beyond those it
plays at random, leaning to the moves whose names have paid best anywhere (Finnsson and Björnsson).

The first move is chosen by sequential halving (Karnin, Koren and Somekh, 2013): the moves that are
left are tried equally often, and the worse half drops out. They are tried on the same states and
the same luck, so that far fewer playouts tell them apart.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate
from math import ceil, inf, log, log2, sqrt
from random import Random
from typing import Any

from model.layer import Option
from solvers.search.world import PlayerTurn, Weighted, World, pay

EXPLORING = 0.5  # UCB's constant, as a share of the range of payoffs
# The others' moves in the tree adapt to a hand that they cannot really see. So where there are
# secrets they slip this often. With more, the search gains on random play and loses to good play.
SLIPS = 0.35
LEANING = 0.5  # how often a playout makes the move with the best name


class Tally:
    """What the moves at one view have paid its player."""

    __slots__ = "doubts", "means", "times", "visits"

    def __init__(self, moves: int) -> None:
        self.visits, self.times = 0, [0] * moves
        self.means, self.doubts = [0.0] * moves, [0.0] * moves  # a doubt is 1 / √times

    def add(self, move: int, won: float) -> None:
        self.visits += 1
        times = self.times[move] = self.times[move] + 1
        self.means[move] += (won - self.means[move]) / times
        self.doubts[move] = times**-0.5

    def most_promising(self, span: float, random: Random) -> int:
        if 0 in self.times:
            return random.choice([at for at, times in enumerate(self.times) if not times])
        weight, best, most = EXPLORING * span * sqrt(log(self.visits)), 0, -inf
        for move, doubt in enumerate(self.doubts):
            if (hope := self.means[move] + weight * doubt) > most:
                best, most = move, hope
        return best


class TreeSearch:
    def __init__(
        self, world: World, player: int, horizon: int, has_secrets: bool, random: Random
    ) -> None:
        """A playout that has made `horizon` moves counts as a game that never ends."""
        self.world, self.player, self.horizon, self.random = world, player, horizon, random
        self.slips = SLIPS if has_secrets else 0
        self.tree: dict[Hashable, Tally] = {}
        self.least, self.most = inf, -inf  # of all payoffs so far
        # By player and move: how often it was made anywhere, and what it has paid on average
        self.times = [defaultdict[Option, int](int) for _ in range(world.players)]
        self.means = [defaultdict[Option, float](lambda: inf) for _ in range(world.players)]
        self.luck, self.whim = Random(), Random()  # for chance, and for moves beyond the tree

    def results(self, fitting: Weighted, moves: int, effort: int) -> tuple[int, list[list[float]]]:
        """The best move by its place, and what each move paid in its playouts."""
        states, weights = zip(*fitting)
        marks, random = [*accumulate(weights)], self.random
        left, paid = random.sample(range(moves), moves), [list[float]() for _ in range(moves)]
        for rounds_left in range(ceil(log2(moves)), 0, -1):
            for _ in range(max(1, round(effort / rounds_left / len(left)))):
                (state,), seed = random.choices(states, cum_weights=marks), random.getrandbits(32)
                turn = self.world.next_turn(state, [], random)
                assert turn
                for move in left:
                    paid[move].append(self.playout(turn.onward[move], seed)[self.player])
                effort -= len(left)
            left.sort(key=lambda move: -sum(paid[move]))
            del left[(len(left) + 1) // 2 :]
            if effort <= 0:
                break
        return left[0], paid

    def playout(self, state: Any, seed: int) -> Sequence[float]:
        world, luck, whim, won = self.world, self.luck, self.whim, [0.0] * self.world.players
        luck.seed(seed)
        whim.seed(seed + 1)
        path: list[tuple[Tally, int, int, float]] = []  # with the move, its player and their score
        made: list[tuple[int, Option]] = []
        tree, random, span, is_in_tree = self.tree, self.random, self.most - self.least, True
        for _ in range(self.horizon):
            if not (turn := world.next_turn(state, won, luck)):
                break
            player, _, moves, onward = turn
            if len(moves) == 1:
                state = onward[0]
                continue
            if not is_in_tree:
                move = self.whimsical(turn)
            elif tally := tree.get(view := world.view(turn)):
                if player != self.player and random.random() < self.slips:
                    move = int(random.random() * len(moves))
                else:
                    move = tally.most_promising(span, random)
                path.append((tally, move, player, won[player]))
            else:  # the first new view is added to the tree, and is the last in it
                move, is_in_tree, tree[view] = self.whimsical(turn), False, Tally(len(moves))
                path.append((tree[view], move, player, won[player]))
            made.append((player, moves[move]))
            state = onward[move]
        else:
            pay(won, world.endless(state))
        self.learn(path, made, won)
        return won

    def whimsical(self, turn: PlayerTurn) -> int:
        if (chance := self.whim.random()) >= LEANING:
            return int((chance - LEANING) / (1 - LEANING) * len(turn.moves))
        means = [*map(self.means[turn.player].__getitem__, turn.moves)]
        return means.index(max(means))

    def learn(
        self,
        path: Sequence[tuple[Tally, int, int, float]],
        made: Sequence[tuple[int, Option]],
        won: Sequence[float],
    ) -> None:
        self.least, self.most = min(self.least, *won), max(self.most, *won)
        for tally, move, player, before in path:
            tally.add(move, won[player] - before)
        for player, name in made:
            counts, means = self.times[player], self.means[player]
            times = counts[name] = counts[name] + 1
            means[name] = (
                means[name] + (won[player] - means[name]) / times if times > 1 else won[player]
            )
