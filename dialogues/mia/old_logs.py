"""Where an evening of Mia stopped, from a log that only has its rounds."""

from collections.abc import Mapping, Sequence
from typing import Any

from analysis.learning.observations import ending, observation_in
from dialogues.mia.cup import Cup
from dialogues.mia.evening import EveningFollower
from formats.saves import field, texts
from games import load
from games.mia.game import Mia
from mia import CALL, TRUST, Leg, Position


def evening_in(rounds: Sequence[Mapping[str, Any]]) -> dict[str, Any] | None:
    """None unless the last round was one of `advise`, with two real dice."""
    kind, *options = (identity := field(rounds[-1], "game", str)).split()
    layers = [
        x for each in rounds if each.get("game") == identity for x in field(each, "layers", list)
    ]
    tables = [texts(field(layer, "players", list), "players") for layer in layers]
    names = next((x for x in reversed(tables) if f"players={len(x)}" in options), None)
    if kind != "Mia" or not names or any(name.startswith("computer as ") for name in names):
        return None
    at = names.index(me := field(layers[-1], "as", str))
    game = load(" ".join(["mia", *options[:-1]]), players=",".join(names[at:] + names[:at]))
    assert isinstance(game, Mia)
    key, circle, _, seen, _, end, advised = observation_in(game, layers[-1])

    lives = dict(zip(circle, Position.of(key).lives or [1] * len(circle)))
    cup = Cup(tuple(lives.get(name, 0) for name in game.players), game.read_player(circle[0]))
    follower, layer, leg = EveningFollower(game, 0), game.layer(key), Leg.after(seen)
    if answer := next((x for x in (CALL, TRUST) if x in seen), None):
        bid = game.read_bid(layer, seen[seen.index(answer) - 1 - leg.passes]) + layer.round.rise(
            leg
        )
        outcome, *called = layer.endings(bid, leg.passes)
        if answer == CALL and seen[-1] != CALL:
            outcome = layer.called(bid, game.dice.read(seen[-1]), leg.passes)
        elif answer == CALL:
            outcome = next((x for x in called if ending(game, x, circle.index(me)) == end), outcome)
        cup = follower.arrive(cup, outcome)
    notes = follower.written_down(cup.with_roller(cup.roller))
    return {"game": game.recipe.typed, "as": me, "mode": ["practical"] * advised, "state": notes}
