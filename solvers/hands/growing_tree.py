"""Play that is near an equilibrium of a game of hands, by regret matching on a growing tree.

This is the double oracle's idea for a game whose linear program has grown too slow. Regret matching
runs on some of the public histories, for all hands at once. Now and then we find each player's best
reply in the whole game. That measures the gap, and shows which histories to add.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from games.hands.defaults import ending_moves
from games.hands.graph import CHANCE, END, PublicNode
from games.hands.layer import HandRound
from solvers.extensive.sequence_form import Side
from solvers.hands.best_reply import Floats, Line, RatedPlay, Replier, Shares
from solvers.numerical.regret_matching import Regrets, add_rows

FIRST_ROUNDS, MORE_ROUNDS = 50, 15  # before the first best reply, and added before each later one
WORTH_ADDING = 1e-3  # what a new move must gain, as a share of the last gap
RARE = 1e-3  # a move that is this much rarer than a hand's favourite is dropped


class GrownNode:
    """A public history, with those after it that are in the tree."""

    def __init__(self, round: HandRound, node: PublicNode, slot: int) -> None:
        self.round, self.node, self.slot = round, node, slot
        self.onward: dict[int, GrownNode] = {}
        self.sequence = 0  # in the last tree, of the player whose move leads here; 0 if it is new
        for move in self.first_moves():
            self.after(move)

    def first_moves(self) -> Sequence[int]:
        """The moves that a new history starts with.

        They are those that end the game, and the default of each hand for which all of those are
        certain to lose.
        """
        node, defaults = self.node, self.round.defaults
        if node.actor < 0:
            return range(len(node.onward))
        ends = ending_moves(node)
        lost = (defaults.hopeless[node][move] for move in ends)
        return [*ends, *(move for move, *each in zip(defaults.moves[node], *lost) if all(each))]

    def after(self, move: int) -> "GrownNode":
        if move not in self.onward:
            node = self.node
            self.onward[move] = GrownNode(
                self.round, node.onward[move], self.slot + node.offsets[move]
            )
        return self.onward[move]

    def grow(self, reply: Line, hands: Floats, least: float) -> None:
        """Add the moves of a reply that gain enough. `hands` is 1 for those that can be here."""
        onward = dict.fromkeys(reply.onward if reply.picks is None else self.onward, hands)
        if reply.picks is not None:
            so_far = np.max([reply.onward[move].values for move in self.onward], axis=0)
            gaining = hands * (reply.values - so_far) > least
            for move in np.unique(reply.picks[gaining]).tolist():
                onward.setdefault(move, 1.0 * (gaining & (reply.picks == move)))
        for move, those in onward.items():
            self.after(move).grow(reply.onward[move], those, least)


class GrowingTree:
    def __init__(self, round: HandRound) -> None:
        self.round, self.root = round, GrownNode(round, round.root, 0)
        self.repliers = [Replier(round, player) for player in (0, 1)]
        self.learners: list[Regrets] = []
        self.work = 0  # updates of a regret

    def lay_out(self) -> None:
        """Number the sequences anew, and carry over what was learned."""
        sides, ends = (Side(0), Side(1)), dict[PublicNode, list[tuple[int, ...]]]()
        self.decisions: tuple[list[GrownNode], ...] = [], []
        earlier, waiting = ([0], [0]), [(self.root, (0, 0))]
        for branch, lasts in waiting:
            if (actor := branch.node.actor) == END:
                ends.setdefault(branch.node, []).append(lasts)
            elif actor == CHANCE:
                waiting += [(each, lasts) for each in branch.onward.values()]
            else:
                self.decisions[actor].append(branch)
                moves = sides[actor].branching(branch.slot, lasts[actor], len(branch.onward))
                for each, sequence in zip(branch.onward.values(), moves.children):
                    earlier[actor].append(each.sequence)
                    each.sequence = sequence
                    waiting.append((each, (lasts[0], sequence) if actor else (sequence, lasts[1])))
        self.ends = {node: np.array(lasts).T for node, lasts in ends.items()}
        learners = [Regrets(s, (len(hands),)) for s, hands in zip(sides, self.round.hands)]
        for new, old, places in zip(learners, self.learners, earlier):
            is_old = (np.array(places) > 0)[:, None]
            new.restart(old.chances[places] * is_old + 1e-9)
            new.regrets = old.regrets[places] * is_old
        self.learners = learners

    def gains(self, me: int, weights: Sequence[Floats]) -> Floats:
        gains = np.zeros_like(weights[me])
        for node, lasts in self.ends.items():
            won = weights[1 - me][lasts[1 - me]] @ self.repliers[me].stakes[node].T
            add_rows(gains, lasts[me], won)
        return gains

    def learn(self, rounds: int) -> None:
        for round in range(1, rounds + 1):
            for me, learner in enumerate(self.learners):
                gains = self.gains(me, [each.weights for each in self.learners])
                learner.learn(gains, forecast=1, weight=round**2)
        self.work += rounds * sum(learner.weights.size for learner in self.learners)

    def average(self, player: int) -> dict[int, Shares]:
        """A hand that hardly ever comes to a history makes its default move there."""
        total, given = self.learners[player].total, dict[int, Shares]()
        for branch in self.decisions[player]:
            node, moves = branch.node, [*branch.onward]
            weights = total[[each.sequence for each in branch.onward.values()]] / total[0, 0]
            weights[self.repliers[player].biases[node][moves] == -np.inf] = 0
            weights[weights < np.maximum(RARE * weights.max(axis=0), 1e-7)] = 0
            if (sums := weights.sum(axis=0)).any():
                shares = {
                    m: x * (sums == 0) for m, x in self.repliers[player].defaults[node].items()
                }
                for move, chances in zip(moves, weights / np.where(sums, sums, 1)):
                    shares[move] = shares.get(move, 0) + chances
                given[branch.slot] = {move: x for move, x in shares.items() if x.any()}
        return given

    def looks(self) -> Iterator[list[RatedPlay]]:
        """For ever: both players' average play since the tree last grew."""
        for rounds in count(FIRST_ROUNDS, MORE_ROUNDS):
            self.lay_out()
            self.learn(rounds)
            given = [self.average(player) for player in (0, 1)]
            replies = [each.reply(given[1 - each.me]) for each in self.repliers]
            bests = [float(reply.values.sum()) for reply in replies]
            yield [*map(RatedPlay, bests[::-1], given)]
            for reply in replies:
                self.root.grow(reply, np.ones_like(reply.values), WORTH_ADDING * sum(bests))
