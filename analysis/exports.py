"""A strategy as a spreadsheet, and a game for Gambit and OpenSpiel."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from typing import Any

from analysis.course import after, winnings
from formats.gambit import Node, NormalForm
from model.errors import TooLarge
from model.game import Game
from model.layer import (
    Decision,
    Draw,
    Key,
    Layer,
    Outcome,
    Simultaneous,
    Values,
    expectation,
    worth_to,
)
from model.numbers import ONE, ZERO, Q, in_decimals, real
from model.progress import track
from model.strategy import Strategy

MOST_ROWS = 1_000_000
MOST_CELLS = 100_000
MOST_NODES = 200_000


def strategy_rows(strategy: Strategy, keys: Sequence[Key]) -> Iterator[Sequence[str | Q]]:
    game, count = strategy.game, 0
    for layer in map(game.layer, keys):
        count += sum(len(layer.options(slot)) for slot in range(layer.size))
        if count > MOST_ROWS:
            raise TooLarge(f"that is over {MOST_ROWS:,} rows; name one layer, or a smaller game")
    yield "decision", "option", "rounded strategy" if strategy.rounded else "exact", "decimal"
    for key in track(keys, "Exporting", len(keys)):
        layer = game.layer(key)
        for slot, mix in enumerate(strategy.plans[key]):
            address = game.address(Decision(key, slot))
            for option in layer.options(slot):
                chance = mix.get(option, ZERO)
                yield address, game.name(option), chance, in_decimals(chance)


def _size(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"{real(count):.1e}"


def normal_form(game: Game, key: Key, values: Values) -> NormalForm:
    """One layer, ending in the values of what follows. A strategy fixes all its seat's choices."""
    layer, seats = game.layer(key), range(len(game.players))
    slots = [[slot for slot in range(layer.size) if layer.seat(slot) == seat] for seat in seats]
    cells = prod(len(layer.options(slot)) for slot in range(layer.size))
    if cells > MOST_CELLS:
        raise TooLarge(
            f"that table has {_size(cells)} cells and the limit is {MOST_CELLS:,}; "
            "name a later layer, or export this one as efg"
        )
    sides = [
        [dict(zip(own, picks)) for picks in product(*map(layer.options, own))] for own in slots
    ]
    payoffs = []
    for profile in track(product(*reversed(sides)), "Exporting", cells):
        picks = {slot: option for side in profile for slot, option in side.items()}
        flow = layer.flow([{picks[slot]: ONE} for slot in range(layer.size)])
        payoffs.append(tuple(expectation(flow, worth_to(seat, values)) for seat in seats))
    names = [[" ".join(map(game.name, pick.values())) or "none" for pick in side] for side in sides]
    return NormalForm(f"{game.title}, {game.label(key)}", game.players, names, payoffs)


class Tree:
    """The whole game, or with `values` just one layer. Each layer starts a subgame."""

    def __init__(self, game: Game, root: Key, values: Values | None = None) -> None:
        self.game, self.values, self.root = game, values, Outcome(root)
        self.stays: dict[Key, Q] = {}  # the chance that a layer repeats

    def branches(self, layer: Layer, past: tuple[Any, ...]) -> dict[Any, Q]:
        """A draw's chances. A repeat that no move can influence changes nothing, and goes."""
        draw = layer.step(past)
        assert isinstance(draw, Draw)
        chances = draw.chances()
        if self.values is None and layer.repeats:
            stay = chances.pop(Outcome(layer.key), ZERO)
            if (
                not isinstance(layer, Simultaneous)
                or self.stays.setdefault(layer.key, stay) != stay
            ):
                raise TooLarge(
                    "this game can repeat for ever, so its tree is endless; name a layer"
                )
            endless = Outcome(None, 0, (self.game.endless,) * len(self.game.players))
            return {event: p / (1 - stay) for event, p in chances.items()} or {endless: ONE}
        return chances

    def check_size(self) -> None:
        sizes: dict[Key, int] = {}
        visited = 0

        def size(layer: Layer, past: tuple[Any, ...]) -> int:
            nonlocal visited
            if (visited := visited + 1) > 2 * MOST_NODES:
                raise self._too_large(f"over {MOST_NODES:,}")
            step = layer.step(past)
            if isinstance(step, Outcome):
                if not (step.payoffs or self.values is not None):
                    return sizes.get(step.layer, 0)
                return 1
            events = self._events(layer, past, step)
            return (len(events) > 1) + sum(size(layer, (*past, event)) for event in events)

        keys = self.game.layers()[::-1] if self.values is None else [self.root.layer]
        for key in keys:
            sizes[key] = size(self.game.layer(key), ())
        if sizes[self.root.layer] > MOST_NODES:
            raise self._too_large(_size(sizes[self.root.layer]))

    def _too_large(self, size: str) -> TooLarge:
        return TooLarge(
            f"that tree has {size} nodes and the limit is {MOST_NODES:,}; "
            "name one layer after the path, or load a smaller game"
        )

    def _events(self, layer: Layer, past: tuple[Any, ...], step: Draw | Decision) -> Sequence[Any]:
        return [*self.branches(layer, past)] if isinstance(step, Draw) else layer.options(step.slot)

    def nodes(self) -> list[Node]:
        self.check_size()
        game, nodes, layer_of = self.game, list[Node](), cache(self.game.layer)
        stack: list[tuple[Outcome, Hashable, tuple[Any, ...]]] = [(self.root, object(), ())]
        while stack:
            place, visit, past = stack.pop()
            layer = layer_of(place.layer)
            step = layer.step(past)
            if isinstance(step, Outcome):
                if self.values is not None and not step.payoffs:
                    step = step._replace(payoffs=self.values[step.layer])
                if (onward := after(game, place, step)).payoffs:
                    nodes.append(Node(numbers=winnings(game, onward)))
                else:
                    stack.append((onward, object(), ()))
                continue
            events = self._events(layer, past, step)
            if isinstance(step, Draw) and len(events) > 1:
                chances = [*self.branches(layer, past).values()]
                nodes.append(Node(None, None, [game.event(layer.key, e) for e in events], chances))
            elif isinstance(step, Decision) and len(events) > 1:
                player = (layer.seat(step.slot) + place.turn) % len(game.players)
                nodes.append(Node(player, (visit, step.slot), [*map(game.name, events)]))
            stack += [(place, visit, (*past, event)) for event in reversed(events)]
        return nodes
