"""What a strategy plays at the histories that it does not list.

That is the safest move: the best against a *hasty* opponent, who holds a hand as dealt and ends the
game as soon as they can. In Liar's Dice it is the bid most likely to be true, or `liar` if their
bid is at least as likely to be false. Among equals, it is the move that does best against random
play, then the first that ends the game, and then the last. So it is never a move that is certain to
lose while another is not.

*Bold* defaults only ask what does best against random play.
"""

from collections.abc import Sequence
from typing import NamedTuple

from games.hands.graph import CHANCE, END, PublicNode, nodes_below
from model.numbers import Q, total


class Outlook(NamedTuple):
    """What one hand can expect from a node on, if it makes its default moves."""

    if_hasty: Q  # against such an opponent
    if_random: Q
    has_hope: bool  # whether any play at all brings it more than the worst payoff of the game


class Defaults:
    def __init__(self, root: PublicNode, bold: bool = False) -> None:
        self.bold = bold
        self.moves: dict[PublicNode, list[int]] = {}  # by hand
        self.hopeless: dict[PublicNode, list[list[bool]]] = {}  # by move and hand: certain to lose
        nodes = nodes_below(root)
        ends = [x for node in nodes if node.actor == END for x in node.dense_payoffs.ends()]
        self.outlooks = self.look_ahead(nodes, 0, min(ends)), self.look_ahead(nodes, 1, max(ends))

    def gain_against_random(self, node: PublicNode, hand: int, move: int) -> Q:
        """What a move gains over the default against random play, if defaults follow both."""
        outlooks = self.outlooks[node.actor]
        return outlooks[node.onward[move]][hand].if_random - outlooks[node][hand].if_random

    def look_ahead(
        self, nodes: Sequence[PublicNode], player: int, worst: Q
    ) -> dict[PublicNode, list[Outlook]]:
        """By node and hand. `worst` is the player's worst end, as a payoff to the first player."""
        outlooks: dict[PublicNode, list[Outlook]] = {}
        for node in nodes:
            by_hand = list(zip(*(outlooks[each] for each in node.onward)))
            if node.actor == END:
                outlooks[node] = at_an_end(node, player, worst)
            elif node.actor == player:
                outlooks[node] = self.choose(node, by_hand)
            else:
                outlooks[node] = [at_anothers_move(node, each) for each in by_hand]
        return outlooks

    def choose(self, node: PublicNode, by_hand: Sequence[Sequence[Outlook]]) -> list[Outlook]:
        order = [*ending_moves(node), *reversed(range(len(node.onward)))]  # the first wins a tie
        merits = ([(not self.bold and x.if_hasty, x.if_random) for x in each] for each in by_hand)
        moves = self.moves[node] = [max(order, key=each.__getitem__) for each in merits]
        hopes = [any(each.has_hope for each in by_move) for by_move in by_hand]
        self.hopeless[node] = [
            [hope and not each.has_hope for hope, each in zip(hopes, after_move)]
            for after_move in zip(*by_hand)
        ]
        return [x[move]._replace(has_hope=hope) for x, move, hope in zip(by_hand, moves, hopes)]


def ending_moves(node: PublicNode) -> list[int]:
    return [move for move, to in enumerate(node.onward) if to.actor == END]


def at_an_end(node: PublicNode, player: int, worst: Q) -> list[Outlook]:
    sign, worths = -1 if player else 1, node.dense_stakes.facing(player).row_sums()
    hopes = node.dense_payoffs.facing(player).rows_unlike(worst, node.dense_chances.facing(player))
    return [Outlook(sign * worth, sign * worth, hope) for worth, hope in zip(worths, hopes)]


def at_anothers_move(node: PublicNode, by_move: Sequence[Outlook]) -> Outlook:
    """The figures after a card already hold its chance, so they are just added up."""
    if_hasty, if_random, hopes = zip(*by_move)
    if node.actor == CHANCE:
        return Outlook(total(if_hasty), total(if_random), any(hopes))
    hasty = [if_hasty[move] for move in ending_moves(node)] or if_hasty
    return Outlook(total(hasty) / len(hasty), total(if_random) / len(if_random), any(hopes))
