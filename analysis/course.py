"""The course of play: how likely each layer is to be reached, and which never are."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from algebra.chains import Step, chain_values
from model.game import Game
from model.layer import Decision, Key, Layer, Outcome, Payoffs, Place, Plan, Seating, uniform
from model.numbers import ONE, ZERO, Q, nearest
from model.progress import track
from model.registry import released_names
from model.sparse import copy_of
from model.strategy import Strategy
from model.tree import Fork, Tree, nodes_of
from proofs import evaluator
from verify import GRID

Planner = Callable[[Place], Plan]  # the plan that is followed at a place
Exit = tuple[Place, Outcome]


class Passage:
    """Play through one stage from one place on, as a Markov chain over the stage's places.

    `chances[a][b]` is the chance to step from `places[a]` to `places[b]`. `visits` has the expected
    number of visits to each place; it means nothing for places that play circles among for ever.
    """

    def __init__(self, game: Game, plan: Planner, start: Place) -> None:
        self.places, self.chances = [start], list[dict[int, Q]]()
        self.ways_out: list[tuple[int, Outcome, Q]] = []
        self.payments: list[tuple[int, Payoffs, Q]] = []  # on the ways that stay inside
        inside, numbers = set(game.loop_of(start.layer)), {start: 0}
        for at, place in enumerate(self.places):
            self.chances.append(defaultdict(Q))
            for outcome, chance in game.layer(place.layer).flow(copy_of(plan(place))).items():
                if outcome.layer not in inside:
                    self.ways_out.append((at, outcome, chance))
                    continue
                if (onward := place.after(outcome)) not in numbers:
                    numbers[onward] = len(self.places)
                    self.places.append(onward)
                self.chances[at][numbers[onward]] += chance
                if outcome.payoffs:
                    self.payments.append((at, outcome.payoffs, chance))
        sources: list[dict[int, Q]] = [{} for _ in self.places]
        for at, chances in enumerate(self.chances):
            for to, chance in chances.items():
                sources[to][at] = chance
        visits, closed = chain_values(
            [Step(each, [Q(at == 0)]) for at, each in enumerate(sources)], [ZERO]
        )
        self.visits: list[Q] = [times for (times,) in visits]
        self.may_never_end = bool(closed)

    def exits(self) -> dict[Exit, Q]:
        """The chance to leave by each way."""
        return {(self.places[at], to): self.visits[at] * chance for at, to, chance in self.ways_out}

    def chance_to_meet(self, wanted: Container[Place]) -> Q:
        if self.places[0] in wanted:
            return ONE
        last = len(self.places) - 1  # the places were found from the start on, so go backwards
        steps = [
            Step({}, [ONE])
            if place in wanted
            else Step({last - to: p for to, p in chances.items()}, [ZERO])
            for place, chances in zip(self.places, self.chances)
        ]
        chance: Q = chain_values(steps[::-1], [ZERO])[0][last][0]
        return chance


def passages(
    strategy: Strategy, plan: Planner, kind: Callable[[Seating], Hashable]
) -> Iterator[tuple[Passage, Q]]:
    """Each place at which play enters a stage, as a passage, with the chance of entering there.

    Seatings of the same `kind` are merged. Under a rounded strategy the chances are rounded too, to
    keep their fractions short.
    """
    game, examples = strategy.game, dict[tuple[Key, Hashable], Place]()
    entering: dict[Key, dict[Place, Q]] = defaultdict(lambda: defaultdict(Q))
    entering[game.start][game.opening] = ONE
    for key in track(game.layers(), "Following play", game.count):
        for place, weight in entering.pop(key, {}).items():
            if strategy.rounded and weight.denominator > GRID:
                weight = nearest(weight, GRID) or Q(1, GRID)
            yield (passage := Passage(game, plan, place)), weight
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
        yield {place: weight * passage.chance_to_meet({place}) for place in passage.places}


def reach(strategy: Strategy) -> dict[Key, Q]:
    """The chance that a game passes through each layer."""
    strategy.game.afford_listing("following every layer")
    reached: dict[Key, Q] = defaultdict(Q)
    for passage, weight in passages(strategy, strategy.plan, strategy.lineup):
        for key in dict.fromkeys(place.layer for place in passage.places):
            reached[key] += weight * passage.chance_to_meet(
                {at for at in passage.places if at.layer == key}
            )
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
