"""A game as one tree, in which each layer starts a subgame."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cache
from operator import add

from formats.efg import Node
from model.errors import TooLarge
from model.game import Game
from model.layer import (
    Decision,
    Draw,
    Event,
    Key,
    Layer,
    Outcome,
    Past,
    Payoffs,
    Place,
    Values,
    final,
)
from model.numbers import ONE, ZERO, Q
from model.numerals import counted
from model.value_table import worth_to

MOST_NODES = 400_000


class Tree:
    """The whole game, or with `values` just one layer."""

    def __init__(self, game: Game, root: Key, values: Values | None = None) -> None:
        self.game, self.root, self.values = game, root, values
        self.stays: dict[Key, Q] = {}  # the chance that a layer repeats

    def chances(self, layer: Layer, draw: Draw) -> Mapping[Event, Q]:
        """A repeat that no move can influence changes nothing, and goes."""
        chances = draw.chances()
        if self.values is None and layer.again:
            stay = chances.pop(layer.again, ZERO)
            if not layer.repeats_in_place or self.stays.setdefault(layer.key, stay) != stay:
                raise self._endless()
            endless = final(*(self.game.endless,) * len(self.game.players))
            return {event: p / (1 - stay) for event, p in chances.items()} or {endless: ONE}
        return chances

    def events(self, layer: Layer, step: Draw | Decision) -> Sequence[Event]:
        return [*self.chances(layer, step)] if isinstance(step, Draw) else layer.options(step.slot)

    def check_size(self) -> None:
        sizes: dict[Key, int] = {}
        visited = 0
        for key in self.game.layers()[::-1] if self.values is None else [self.root]:
            layer, size, waiting = self.game.layer(key), 0, list[Past]([()])
            while waiting:
                if (visited := visited + 1) > MOST_NODES + MOST_NODES // 2:
                    raise self._too_large(f"over {MOST_NODES:,} nodes")
                if isinstance(step := layer.step(past := waiting.pop()), Outcome):
                    if step == layer.again and self.values is None:
                        raise self._endless()
                    size += sizes.get(step.layer, 1)
                else:
                    events = self.events(layer, step)
                    size += len(events) > 1
                    waiting += [(*past, event) for event in events]
            sizes[key] = size
        if sizes[self.root] > MOST_NODES:
            raise self._too_large(counted(sizes[self.root], "node"))

    def _endless(self) -> TooLarge:
        return TooLarge("this game can repeat for ever, so its tree is endless; name a layer")

    def _too_large(self, size: str) -> TooLarge:
        return TooLarge(
            f"that tree has {size} and the limit is {MOST_NODES:,}; "
            "name one layer after the path, or load a smaller game"
        )

    def nodes(self) -> list[Node]:
        self.check_size()
        game, nodes, layer_of = self.game, list[Node](), cache(self.game.layer)
        seats = range(len(game.players))
        waiting: list[tuple[Place, Hashable, Past, Payoffs]] = [
            (game.place(self.root), object(), (), (ZERO,) * len(seats))
        ]
        while waiting:
            place, visit, past, won = waiting.pop()
            layer = layer_of(place.layer)
            step = layer.step(past)
            if isinstance(step, Outcome):
                if self.values is not None:
                    step = final(*(worth_to(seat, self.values)(step) for seat in seats))
                won = tuple(map(add, won, place.by_player(step.payoffs))) if step.payoffs else won
                if step.over:
                    nodes.append(Node(payoffs=won))
                else:
                    waiting.append((place.after(step), object(), (), won))
                continue
            events = self.events(layer, step)
            if isinstance(step, Draw) and events[1:]:
                names = [game.event(layer.key, e) for e in events]
                chances = self.chances(layer, step)
                nodes.append(Node(actions=names, chances=[*chances.values()]))
            elif isinstance(step, Decision) and events[1:]:
                player = place.seating[layer.seat(step.slot)]
                names = [*map(game.name, layer.options(step.slot))]
                label = " ".join(game.seen(step)) if game.count == 1 and layer.size > 2 else ""
                nodes.append(Node(player, (visit, step.slot), label, names))
            waiting += [(place, visit, (*past, event), won) for event in reversed(events)]
        return nodes
