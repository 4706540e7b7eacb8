"""Results by the first things that a player sees, such as a role or a first card."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from analysis.balance import ANYONE
from model.game import Game
from model.layer import Draw, Outcome, Past, Place
from model.limits import ROLE_STEPS, Need
from model.numbers import ONE, ZERO, Q, total
from model.strategy import Strategy
from model.value_table import for_lineup
from verify import values_of

Firsts = tuple[tuple[str, ...], ...]  # by player
Role = tuple[str, str]  # a player or ANYONE, and what they saw first


class Fate(NamedTuple):
    chance: Q  # of a role; for ANYONE, of one seat's having it
    value: Q
    margin: Q | None = None  # if it comes from playing


def with_sight(game: Game, firsts: Firsts, place: Place, past: Past, most: int) -> Firsts:
    """What everyone has seen first, after one more event."""
    return tuple(
        (*seen, *game.sighted(place.layer, past, place.seat_of(player)))[:most]
        if len(seen) < most and player in place.seating
        else seen
        for player, seen in enumerate(firsts)
    )


def roles_in(game: Game, firsts: Firsts) -> Iterator[tuple[int, Role]]:
    for player, seen in enumerate(firsts):
        for who in ANYONE, game.players[player]:
            yield player, (who, " ".join(seen) or "nothing")


def fates(strategy: Strategy, most: int) -> dict[Role, Fate]:
    """It follows play until everyone has seen `most` things, and takes the values from there."""
    game, plan = strategy.game, cache(strategy.plan)
    game.afford("results by role", Need.OPTIONS)
    tables, players = values_of(strategy), range(len(game.players))

    def branches(place: Place, past: Past) -> Mapping[Any, Q] | Outcome:
        if isinstance(step := game.layer(place.layer).step(past), Outcome):
            return step
        return step.chances() if isinstance(step, Draw) else plan(place)[step.slot]

    def worths(place: Place, past: Past) -> Sequence[Q]:
        if isinstance(found := branches(place, past), Outcome):
            return place.by_player(found.worths(for_lineup(tables, strategy.lineup(place.seating))))
        parts = [[p * x for x in worths(place, (*past, event))] for event, p in found.items() if p]
        return [*map(total, zip(*parts))]

    chances, sums = defaultdict[Role, Q](Q), defaultdict[Role, Q](Q)
    nothing: Firsts = ((),) * len(players)
    waiting: list[tuple[Place, Past, Q, Firsts, Sequence[Q]]]
    waiting = [(game.opening, (), ONE, nothing, [ZERO] * len(players))]
    for steps, (place, past, reach, firsts, won) in enumerate(waiting):
        ROLE_STEPS.check("results by role", steps)
        found, is_known = branches(place, past), all(len(seen) == most for seen in firsts)
        if is_known or (isinstance(found, Outcome) and found.over):
            rest = worths(place, past)
            for player, role in roles_in(game, firsts):
                chances[role] += reach
                sums[role] += reach * (won[player] + rest[player])
        elif isinstance(found, Outcome):
            paid = place.by_player(found.payoffs or [ZERO] * len(players))
            waiting.append((place.after(found), (), reach, firsts, [*map(total, zip(won, paid))]))
        else:
            onward = (((*past, event), p) for event, p in found.items() if p)
            waiting += [
                (place, x, reach * p, with_sight(game, firsts, place, x, most), won)
                for x, p in onward
            ]
    shared = {role: len(players) if role[0] == ANYONE else 1 for role in chances}
    return {role: Fate(p / shared[role], sums[role] / p) for role, p in chances.items()}
