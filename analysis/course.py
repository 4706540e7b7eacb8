"""The course of play: how likely each layer is to be reached, and which never are."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache

from model.game import Game
from model.layer import Decision, Key, Layer, Outcome, Place, Plan, Seating, uniform
from model.numbers import ONE, ZERO, Q, nearest
from model.progress import track
from model.strategy import Strategy
from model.tree import Fork, Tree, nodes_of
from proofs import evaluator
from verify import GRID

Planner = Callable[[Place], Plan]  # the plan that is followed at a place
Exit = tuple[Place, Outcome]


def circle(game: Game, plan: Planner, place: Place) -> tuple[dict[Place, Q], dict[Exit, Q]]:
    """Follow any repeats from a place: the chance to meet each place, and to leave by each way."""
    met: dict[Place, Q] = {}
    exits: dict[Exit, Q] = defaultdict(Q)
    carried = ONE
    while carried and place not in met:
        met[place], here, layer = carried, place, game.layer(place.layer)
        carried = ZERO
        for outcome, chance in layer.flow(list(plan(here))).items():
            if outcome == layer.again:
                place, carried = here.after(outcome), met[here] * chance
            else:
                exits[here, outcome] += met[here] * chance
    return met, {way: chance / (1 - carried) for way, chance in exits.items() if chance}


def arrivals(
    strategy: Strategy, plan: Planner, kind: Callable[[Seating], Hashable]
) -> Iterator[Mapping[Place, Q]]:
    """The chance that play meets each place. Places that repeat into each other come together.

    Seatings of the same `kind` are merged. Under a rounded strategy the chances are cut short.
    """
    game, examples = strategy.game, dict[tuple[Key, Hashable], Place]()
    entering: dict[Key, dict[Place, Q]] = defaultdict(lambda: defaultdict(Q))
    entering[game.start][game.opening] = ONE
    for key in track(game.layers(), "Following play", game.count):
        for place, weight in entering.pop(key, {}).items():
            if strategy.rounded and weight.denominator > GRID:
                weight = nearest(weight, GRID) or Q(1, GRID)
            met, exits = circle(game, plan, place)
            yield {at: weight * chance for at, chance in met.items()}
            for (at, outcome), chance in exits.items():
                if not outcome.over:
                    onward = at.after(outcome)
                    onward = examples.setdefault((onward.layer, kind(onward.seating)), onward)
                    entering[onward.layer][onward] += weight * chance


def reach(strategy: Strategy) -> dict[Key, Q]:
    """The chance that a game passes through each layer."""
    strategy.game.afford("following every layer")
    reached: dict[Key, Q] = defaultdict(Q)
    for met in arrivals(strategy, strategy.plan, strategy.lineup):
        for key, chance in {at.layer: met[at] for at in reversed([*met])}.items():
            reached[key] += chance  # only the first meeting counts
    return reached


def visits(strategy: Strategy) -> dict[Place, Q] | None:
    """How often a game passes through each place on average. None if it may never end."""
    found: dict[Place, Q] = defaultdict(Q)
    for met in arrivals(strategy, strategy.plan, strategy.lineup):
        entering = next(iter(met.values()))
        last, layer = [*met][-1], strategy.game.layer([*met][-1].layer)
        back = layer.flow(list(strategy.plan(last))).get(layer.again, ZERO) if layer.again else ZERO
        if (again := back * met[last] / entering) == 1:
            return None
        for place, chance in met.items():
            found[place] += chance / (1 - again)
    return found


def at_random(layer: Layer, plan: Plan, seats: Callable[[int], bool]) -> Plan:
    """A plan with some seats playing at random instead."""
    return [
        uniform(layer.options(slot)) if seats(layer.seat(slot)) else mix
        for slot, mix in enumerate(plan)
    ]


def is_off_path(strategy: Strategy, decision: Decision, place: Place) -> bool:
    """Whether it takes a move that the others never make for a player to face a decision."""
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
