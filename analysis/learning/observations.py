"""A layer as one player saw it, and the ways in which it may really have gone."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from formats.saves import field, texts
from model.game import Game
from model.layer import Decision, Draw, Event, Key, Option, Outcome, Past, Place

MOST_STEPS = 30_000  # in the search for what fits an observation; past that it teaches nothing


class Observation(NamedTuple):
    """What one seat saw of a layer. It may break off early, or skip to the ending."""

    layer: Key
    players: tuple[str, ...]  # by seat
    seat: int  # the observer's
    seen: tuple[str, ...]
    faced: tuple[int, ...] = ()  # the observer's own slots
    ending: str | None = None
    advised: bool = False  # whether the observer's moves were ours, and so say nothing of them

    def seats(self) -> Iterator[tuple[int, str]]:
        """The seats that this is evidence about, with their players' names."""
        return ((at, x) for at, x in enumerate(self.players) if not self.advised or at != self.seat)


ObservedRound = tuple[Observation, ...]


class Move(NamedTuple):
    seat: int
    decision: Decision
    option: Option


class Course(NamedTuple):
    """One way in which a layer may have gone, hidden moves included."""

    chance: float  # of its draws
    moves: tuple[Move, ...]


# A state of the search: the events so far, the sights and slots still to match, and the course
_Search = tuple[tuple[Event, ...], tuple[str, ...], tuple[int, ...], Course]


def ending(game: Game, outcome: Outcome, seat: int) -> str:
    """An outcome, as far as a seat learns of it."""
    parts = [f"paid {outcome.payoffs[seat]}"] if outcome.payoffs else []
    if not outcome.over:
        parts.append(f"on to {game.label(outcome.layer)}")
    if outcome.seats and not outcome.over:
        parts.append(f"seat {outcome.seats.index(0) + 1} leads")
    return ", ".join(parts)


def observed(
    game: Game, place: Place, player: int, seen: tuple[str, ...], outcome: Outcome | None = None
) -> Observation:
    names, seat = tuple(game.players[who] for who in place.seating), place.seat_of(player)
    return Observation(place.layer, names, seat, seen, (), outcome and ending(game, outcome, seat))


def observe(game: Game, place: Place, past: Past, player: int) -> Observation:
    """What a player saw of a layer that was played to its end."""
    layer, seat = game.layer(place.layer), place.seat_of(player)
    *steps, outcome = (layer.step(past[:at]) for at in range(len(past) + 1))
    assert isinstance(outcome, Outcome)
    seen = (
        word for at in range(len(past)) for word in game.sighted(layer.key, past[: at + 1], seat)
    )
    faced = (at.slot for at in steps if isinstance(at, Decision) and layer.seat(at.slot) == seat)
    found = observed(game, place, player, tuple(seen), outcome)
    return found._replace(faced=tuple(faced)) if game.records_decisions else found


def written(game: Game, observation: Observation) -> dict[str, Any]:
    key, players, seat, seen, faced, ending, advised = observation
    return {
        "layer": game.label(key),
        "players": list(players),
        "as": players[seat],
        "seen": list(seen),
        "faced": [game.address(Decision(key, slot)) for slot in faced],
        "ending": ending,
        **({"advised": True} if advised else {}),
    }


def observation_in(game: Game, layer: Mapping[str, Any]) -> Observation:
    return Observation(
        game.key(field(layer, "layer", str)),
        players := tuple(texts(layer.get("players"), "players")),
        players.index(field(layer, "as", str)),
        tuple(texts(layer.get("seen"), "seen")),
        tuple(game.decision(at).slot for at in texts(layer.get("faced"), "faced")),
        (layer.get("ending") and field(layer, "ending", str)) or None,
        layer.get("advised") is True,
    )


def courses(game: Game, observation: Observation) -> tuple[Course, ...]:
    """Every course that fits an observation, or none if the search exceeds `MOST_STEPS`."""
    return _courses(game, observation._replace(players=()))


@lru_cache(20_000)
def _courses(game: Game, observation: Observation) -> tuple[Course, ...]:
    key, _, seat, seen, faced, end, _ = observation
    layer, found = game.layer(key), []

    def branches(
        past: tuple[Event, ...], seen: tuple[str, ...], faced: tuple[int, ...], course: Course
    ) -> Iterator[_Search]:
        step = layer.step(past)
        if isinstance(step, Outcome) or not (seen or end):
            ends_so = not end or (isinstance(step, Outcome) and ending(game, step, seat) == end)
            if ends_so and not seen:
                found.append(course)
            return
        if isinstance(step, Draw):
            options = {
                e: course._replace(chance=course.chance * float(p))
                for e, p in step.chances().items()
            }
        elif (mover := layer.seat(step.slot)) == seat and faced and faced[0] != step.slot:
            return
        else:
            faced = faced[1:] if mover == seat else faced
            options = {
                o: course._replace(moves=(*course.moves, Move(mover, step, o)))
                for o in layer.options(step.slot)
            }
        for event, onward in options.items():
            sight = game.sighted(key, (*past, event), seat)
            if sight[: len(seen)] == seen[: len(sight)]:
                yield (*past, event), seen[len(sight) :], faced, onward

    waiting: list[_Search] = [((), seen, faced, Course(1.0, ()))]
    for _ in range(MOST_STEPS):
        if not waiting:
            return tuple(found)
        waiting += branches(*waiting.pop())
    return ()
