"""What a question is about: one layer, with later play held fixed, or the whole game.

The difference matters. In an entry game the first layer has one equilibrium, since the incumbent is
known to share. The whole game has more, in which a threat to fight keeps the entrant out.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from analysis.extensive_form import WholeTree
from games.tree.game import TreeGame, grown
from model.errors import Endless, TooLarge
from model.game import Game, Recipe
from model.layer import Decision, Key, Layer, Plan, final
from model.limits import NODES_AS_ONE_TREE
from model.strategy import Strategy
from model.tree import Fork, InformationSet, Node, Tree, information_sets
from solve import stage_at
from solvers.solution import Stage


class Scope(NamedTuple):
    stage: Stage[Layer]  # of one layer, which for a whole game is its one tree
    is_whole: bool
    address: Callable[[int], str]  # of a slot
    plan_in: Callable[[Strategy], Plan]  # how a strategy for the real game plays that layer


def one_layer(game: Game, key: Key, solved: Callable[[], Strategy]) -> Scope:
    stage = stage_at(game, key, solved)
    return Scope(
        stage,
        not stage.values,
        lambda slot: game.address(Decision(key, slot)),
        lambda strategy: strategy.plan(game.place(key)),
    )


def whole_game(game: Game, most: int = NODES_AS_ONE_TREE.most) -> Scope:
    if game.count == 1 and not game.loop_of(game.start):
        return one_layer(game, game.start, lambda: Strategy(game, {}))
    try:
        if game.count > most:
            raise TooLarge
        written = WholeTree(game, game.start, most=most).nodes()
    except Endless:
        raise
    except TooLarge:
        raise NODES_AS_ONE_TREE.refusal("a game as one tree") from None
    sets = {node.information_set: node for node in written if node.seat is not None}
    slots = {key: slot for slot, key in enumerate(sets)}
    origins = [cast(tuple[object, Decision], key)[1] for key in sets]
    nodes: list[Node] = [
        Fork(slots.get(node.information_set), node.actions, [], node.chances)
        if node.actions
        else final(*node.payoffs)
        for node in written
    ]
    decisions = [InformationSet(node.seat or 0, (), node.actions) for node in sets.values()]
    tree = Tree("whole", grown(nodes), decisions)

    def plan_in(strategy: Strategy) -> Plan:
        mixes = (strategy.of(tree.seat(slot))[at] for slot, at in enumerate(origins))
        return [{game.name(option): p for option, p in mix.items()} for mix in mixes]

    stage = Stage(TreeGame(game.title, game.players, [tree], [], Recipe(())), [tree], {})
    return Scope(stage, True, addresses(game, tree, origins).__getitem__, plan_in)


def addresses(game: Game, tree: Tree, origins: Sequence[Decision]) -> list[str]:
    """The address of each slot of the whole tree.

    A layer that is reached in several ways appears once for each, so its decisions get a suffix
    such as "(after left, up)".
    """
    uses, sets = Counter(origins), information_sets(tree)

    def way_to(slot: int) -> str:
        pasts = (history.past() for history in sets[slot])
        return ", ".join(events[0] for events in zip(*pasts) if len(set(events)) == 1)

    return [
        game.address(at) + (f" (after {way_to(slot)})" if uses[at] > 1 else "")
        for slot, at in enumerate(origins)
    ]
