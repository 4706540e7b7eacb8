"""A game as one tree, in which each layer starts a subgame."""

from functools import cache
from operator import add

from formats.efg import EfgNode
from model.errors import Endless, TooLarge
from model.game import Game
from model.layer import (
    Decision,
    Event,
    Key,
    Layer,
    Outcome,
    Payoffs,
    Place,
    Values,
    final,
)
from model.limits import EFG_NODES, Limit
from model.numbers import ONE, ZERO, Q, total
from model.tree import Fork, Node, tree_of
from model.value_table import worth_to


class WholeTree:
    """The game from the layer `root` on. Given `values`, only that layer, which ends in them."""

    def __init__(
        self, game: Game, root: Key, values: Values | None = None, most: int | None = None
    ) -> None:
        self.game, self.root, self.values = game, root, values
        self.limit = Limit(most, EFG_NODES.unit, EFG_NODES.instead) if most else EFG_NODES
        self.trees: dict[Key, Node] = {}
        self.stays: dict[Key, Q] = {}  # the chance that a layer repeats

    def branches(self, layer: Layer, fork: Fork) -> list[tuple[Event, Q, Node]]:
        """A fork's branches as (event, chance, node), without the draws of chance 0.

        A draw that merely repeats the layer is dropped too, and the other chances are scaled up.
        That is only sound if no move changes the chance to repeat.
        """
        if fork.slot is not None:
            return [(option, ONE, node) for option, node in zip(fork.events, fork.nodes)]
        branches = [each for each in zip(fork.events, fork.chances, fork.nodes) if each[1]]
        if self.values is not None or not layer.repeats_in_place:
            return branches
        again = Outcome(layer.key)
        stay = total(chance for event, chance, _ in branches if event == again)
        if self.stays.setdefault(layer.key, stay) != stay:
            raise self._endless()
        endless = final(*self.game.endless_payoffs(layer.key))
        leaving = [(e, chance / (1 - stay), node) for e, chance, node in branches if e != again]
        return leaving or [(endless, ONE, endless)]

    def check_size(self) -> None:
        """Refuse a tree that is endless or too large. This also fills `self.trees`."""
        sizes: dict[Key, int] = {}
        room = self.limit.most * 3 // 2
        for key in self.game.layers()[::-1] if self.values is None else [self.root]:
            layer, sizes[key] = self.game.layer(key), 0
            try:
                self.trees[key] = tree_of(layer, room)
            except TooLarge:
                raise self.limit.refusal("an exported tree") from None
            waiting, size = [self.trees[key]], 0
            while waiting:
                room -= 1
                if isinstance(node := waiting.pop(), Fork):
                    children = [child for *_, child in self.branches(layer, node)]
                    size += len(children) > 1
                    waiting += children
                elif self.values is None and node.layer in self.game.loop_of(key):
                    raise self._endless()
                else:
                    size += sizes.get(node.layer) or 1
            sizes[key] = size
        self.limit.check("an exported tree", sizes[self.root])

    def _endless(self) -> Endless:
        return Endless("this game can repeat for ever, so its tree is endless; name a layer")

    def nodes(self) -> list[EfgNode]:
        """Each parent before its children. A fork with only one branch is skipped."""
        self.check_size()
        game, nodes, layer_of = self.game, list[EfgNode](), cache(self.game.layer)
        seats = range(len(game.players))
        # Each visit to a layer gets a token, since its information sets belong to that visit alone.
        waiting: list[tuple[Place, object, Node, Payoffs]] = [
            (game.place(self.root), object(), self.trees[self.root], (ZERO,) * len(seats))
        ]
        while waiting:
            place, visit, node, won = waiting.pop()
            if isinstance(node, Outcome):
                if self.values is not None:
                    node = final(*(worth_to(seat, self.values)(node) for seat in seats))
                won = tuple(map(add, won, place.by_player(node.payoffs))) if node.payoffs else won
                if node.over:
                    nodes.append(EfgNode(payoffs=won))
                else:
                    waiting.append((place.after(node), object(), self.trees[node.layer], won))
                continue
            layer = layer_of(place.layer)
            events, chances, children = zip(*self.branches(layer, node))
            if events[1:] and node.slot is None:
                names = [game.event(layer.key, event) for event in events]
                nodes.append(EfgNode(actions=names, chances=chances))
            elif events[1:] and node.slot is not None:
                player, at = place.seating[layer.seat(node.slot)], Decision(layer.key, node.slot)
                label = " ".join(game.seen(at)) if game.count == 1 and layer.size > 2 else ""
                nodes.append(EfgNode(player, (visit, at), label, [*map(game.name, events)]))
            waiting += [(place, visit, child, won) for child in reversed(children)]
        return nodes
