"""A game of hands in sequence form with every move, since even a hopeless one may be optimal."""

from collections.abc import Callable, Sequence

from games.hands.dealt_tree import DealtTree
from games.hands.graph import PublicNode, facing
from model.errors import TooLarge
from solvers.extensive.minimax import Matrix
from solvers.extensive.sequence_form import Side
from solvers.hands.sequence_form import PublicForm


class WholeForm(PublicForm):
    keeps_forced_moves = True

    def _sensible(self, node: PublicNode, hand: int) -> list[int]:
        is_possible = any(facing(node.chances, node.actor)[hand])
        return [*range(len(node.onward))] if is_possible else []


def whole_form(
    tree: DealtTree, most: int
) -> tuple[Sequence[Side], Matrix, Callable[[int], Sequence[str]]]:
    first, second = tree.round.hands
    if len(first) * len(second) * tree.round.root.ends > most:
        raise TooLarge
    form = WholeForm(tree.round)
    return form.sides, form.payoffs, form.moves.__getitem__
