"""The course of play: how likely each layer is to be reached, and which never are."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from analysis.loops.passage import Passage, Planner
from model.layer import Decision, Key, Layer, Place, Plan, Seating, uniform
from model.limits import Need
from model.mixes import in_proportion
from model.numbers import ONE, ZERO, Q, nearest, total
from model.progress import track
from model.registry import released_names
from model.strategy import Strategy
from model.tree import Fork, Tree, nodes_of
from proofs import evaluator
from verify import GRID


def passages(
    strategy: Strategy, plan: Planner, kind: Callable[[Seating], Hashable]
) -> Iterator[tuple[Passage, Q]]:
    """The passage through each stage that play enters, with the chance of entering it.

    Seatings of the same `kind` are merged. Under a rounded strategy the chances are rounded too, to
    keep their fractions short.
    """
    game, examples = strategy.game, dict[tuple[Key, Hashable], Place]()
    entering: dict[Key, dict[Place, Q]] = defaultdict(lambda: defaultdict(Q))
    entering[game.start][game.opening] = ONE
    for stage in track([*game.stages()][::-1], "Following play", game.count, weigh=len):
        starts = {place: p for key in stage for place, p in entering.pop(key, {}).items()}
        for place, chance in starts.items():
            if strategy.rounded and chance.denominator > GRID:
                starts[place] = nearest(chance, GRID) or Q(1, GRID)
        if not starts:
            continue
        weight = total(starts.values())
        yield (passage := Passage(game, plan, in_proportion(starts))), weight
        for (at, outcome), chance in passage.exits().items():
            if chance and not outcome.over:
                onward = at.after(outcome)
                onward = examples.setdefault((onward.layer, kind(onward.seating)), onward)
                entering[onward.layer][onward] += weight * chance


def arrivals(
    strategy: Strategy, plan: Planner, kind: Callable[[Seating], Hashable]
) -> Iterator[Mapping[Place, Q]]:
    """The chance that play meets each place, a stage at a time."""
    for passage, weight in passages(strategy, plan, kind):
        yield {place: weight * chance for place, chance in passage.meetings().items()}


def reach(strategy: Strategy) -> dict[Key, Q]:
    """The chance that a game passes through each layer."""
    strategy.game.afford("following every layer", Need.LAYERS)
    reached: dict[Key, Q] = defaultdict(Q)
    for passage, weight in passages(strategy, strategy.plan, strategy.lineup):
        met, places = passage.meetings(), defaultdict[Key, list[Place]](list)
        for place in met:
            places[place.layer].append(place)
        for key, (place, *others) in places.items():
            chance = passage.chance_to_meet({place, *others}) if others else met[place]
            reached[key] = weight * chance
    return reached


def visits(strategy: Strategy) -> dict[Place, Q] | None:
    """How often a game passes through each place on average. None if it may never end."""
    found: dict[Place, Q] = defaultdict(Q)
    for passage, weight in passages(strategy, strategy.plan, strategy.lineup):
        if passage.may_never_end:
            return None
        for place, times in zip(passage.places, passage.visits):
            found[place] += weight * times
    return found


def at_random(layer: Layer, plan: Plan, seats: Callable[[int], bool]) -> Plan:
    """A plan with some seats playing at random instead."""
    return [
        uniform(layer.options(slot)) if seats(layer.seat(slot)) else mix
        for slot, mix in enumerate(plan)
    ]


def is_off_path(strategy: Strategy, decision: Decision, place: Place) -> bool:
    """Whether a player only faces a decision after a move that the others never make."""
    layer, slot = strategy.game.layer(decision.layer), decision.slot
    seat, plan = layer.seat(slot), strategy.plan(place)

    def faced(plan: Plan) -> bool:
        return bool(evaluator(layer, plan, seat, lambda _: ZERO, once=True).choice(slot).weight)

    if not faced(plan):
        return not has_impossible_draws(layer) or faced(at_random(layer, plan, lambda _: True))
    player = place.seating[seat]
    return not any(met == (layer.key, seat) for met in open_to(strategy, player))


@lru_cache(1)
def has_impossible_draws(layer: Layer) -> bool:
    nodes = nodes_of(layer.root) if isinstance(layer, Tree) else ()
    return any(isinstance(node, Fork) and not all(node.chances) for node in nodes)


def open_to(strategy: Strategy, player: int) -> Iterator[tuple[Key, int]]:
    """The layers that a player can bring about against the strategy, with their seat in each."""
    game = strategy.game
    places, known = [game.opening], {game.opening}
    yield game.start, player
    for place in places:
        layer, seat = game.layer(place.layer), place.seat_of(player)
        plan = strategy.plan(place)
        moves = [
            layer.options(slot) if layer.seat(slot) == seat else [*plan[slot]]
            for slot in range(layer.size)
        ]
        for outcome in layer.flow(list(map(uniform, moves))):
            if not outcome.over and (onward := place.after(outcome)) not in known:
                known.add(onward)
                places.append(onward)
                yield onward.layer, onward.seat_of(player)


if not TYPE_CHECKING:  # or any name at all would pass the type check
    __getattr__ = released_names(__name__)
