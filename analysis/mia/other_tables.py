"""What was seen at another table of Mia, as if it had been seen at this one.

People keep their habits when a friend stays at home, or when the table plays for other lives. A
layer only shows how the roller and the responder play, so the others' seats and lives can be cut
to fit.
"""

import re
from collections.abc import Mapping
from typing import Any

from analysis.learning.observations import Observation, ending
from formats.saves import field, texts
from games.mia.game import Mia
from games.mia.rules import circles
from mia import CALL, HouseRules, Leg, Position, Round

_TABLE = re.compile(r" (lives|players|opener|ending)=\S+")  # in a game's identity


def carried_over(game: Mia, identity: str, layer: Mapping[str, Any]) -> Observation | None:
    """A recorded layer as an observation of `game`, or None if the dice or stakes differed."""
    if _TABLE.sub("", identity) != _TABLE.sub("", game.identity()):
        return None
    label, _, score = field(layer, "layer", str).partition(" lives=")
    lives = tuple(map(int, score.split(":"))) if score else None
    players, seen = texts(layer.get("players"), "players"), texts(layer.get("seen"), "seen")
    seat, key = players.index(field(layer, "as", str)), Position.of(game.key(label))

    circle = min(max(len(players), circles(game.house)[0]), len(game.players))
    if most := game.house.lives:
        padded = [*(lives or ()), *[most] * circle]
        key = key._replace(lives=tuple(min(count, most) for count in padded[:circle]))
    if (passes := Leg.after(seen).passes) and circle != len(players):
        return None  # the cup would have come back to the roller at another time
    advised, now = layer.get("advised") is True and seat < circle, min(seat, circle - 1)
    observation = Observation(key, tuple(players[:circle]), now, tuple(seen), advised=advised)
    if not layer.get("ending") or seen[-1:] != [CALL]:
        return observation

    # The dice were not reported, so only the ending says whether the claim was true.
    table = {name: re.search(rf" {name}=(\S+)", identity) for name in ("opener", "ending")}
    defaults = HouseRules._field_defaults
    house: dict[str, Any] = {x: found[1] if found else defaults[x] for x, found in table.items()}
    round = Round(game.dice, game.house._replace(players=len(players), **house), lives)
    bid = game.read_bid(game.layer(key), seen[-2 - passes]) + round.rise(Leg.after(seen))
    theirs, ours = round.endings(round.claim(bid), passes), game.layer(key).endings(bid, passes)
    for then, here in zip(theirs[1:], ours[1:]):
        if ending(game, then, seat) == layer["ending"]:
            return observation._replace(ending=ending(game, here, now))
    return observation
