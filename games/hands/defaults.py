"""What a strategy plays at the histories that it does not list.

That is the safest move: the best against someone who holds a hand as dealt, and who ends the game
as soon as they can. In Liar's Dice it is the bid most likely to be true, or `liar` if their bid is
at least as likely to be false. Among equals, it is the move that does best against random play,
then the first that ends the game, and then the last. So it is never a move that is certain to lose
while another is not.

*Bold* defaults only ask what does best against random play.
"""

from games.hands.graph import CHANCE, END, PublicNode, facing, nodes_below
from model.numbers import ZERO, Q, total

Worths = list[tuple[Q, Q]]  # by hand: against one who ends the game, and against random play


class Defaults:
    def __init__(self, root: PublicNode, bold: bool = False) -> None:
        self.bold = bold
        self.moves: dict[PublicNode, list[int]] = {}  # by hand
        self.hopeless: dict[PublicNode, list[list[bool]]] = {}  # by move and hand: certain to lose
        self.worths: tuple[dict[PublicNode, Worths], ...] = {}, {}  # by player
        nodes = nodes_below(root)
        for player in 0, 1:
            self.choose(nodes, player)

    def gain_against_random(self, node: PublicNode, hand: int, move: int) -> Q:
        """What a move gains over the default against random play, if defaults follow both."""
        worths = self.worths[node.actor]
        return worths[node.onward[move]][hand][1] - worths[node][hand][1]

    def choose(self, nodes: list[PublicNode], player: int) -> None:
        sign, worths = -1 if player else 1, self.worths[player]
        least = max if player else min
        worst = least(least(row) for node in nodes for row in node.payoffs)
        may_gain: dict[PublicNode, list[bool]] = {}  # by hand: whether more than the worst can come
        for node in nodes:
            if node.actor == END:
                rows = [*zip(facing(node.chances, player), facing(node.payoffs, player))]
                sums = (sign * sum(row, ZERO) for row in facing(node.stakes, player))
                worths[node] = [(each, each) for each in sums]
                may_gain[node] = [any(p and x != worst for p, x in zip(*row)) for row in rows]
                continue
            by_hand = list(zip(*(worths[each] for each in node.onward)))
            may_gain[node] = [any(each) for each in zip(*(may_gain[each] for each in node.onward))]
            ends = [at for at, each in enumerate(node.onward) if each.actor == END]
            if node.actor == player:
                order = [*ends, *reversed(range(len(node.onward)))]
                first = 1 if self.bold else 0  # of a move's two worths, the first that counts
                merits = ([x[first:] for x in each] for each in by_hand)
                self.moves[node] = [max(order, key=each.__getitem__) for each in merits]
                worths[node] = [each[move] for each, move in zip(by_hand, self.moves[node])]
                self.hopeless[node] = [
                    [here and not there for here, there in zip(may_gain[node], may_gain[each])]
                    for each in node.onward
                ]
            else:
                everything = range(len(node.onward))
                hasty = everything if node.actor == CHANCE else ends or everything
                shares = (1, 1) if node.actor == CHANCE else (len(hasty), len(everything))
                worths[node] = [
                    (
                        total(each[at][0] for at in hasty) / shares[0],
                        total(x for _, x in each) / shares[1],
                    )
                    for each in by_hand
                ]
