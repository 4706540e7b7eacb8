"""What was seen at another table of Mia, as if it had been seen at this one.

People keep their habits when a friend stays at home, or when a house rule changes. A layer only
shows how the roller and the responder play, so the others' seats and lives can be cut to fit. We
only drop what could not have happened here.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from analysis.learning.observations import Observation, courses, ending
from formats.saves import field, texts
from games.mia.game import Mia
from games.mia.loading import HOUSE_RULES, read_house
from games.mia.rules import circles
from mia import CALL, PASS, PASS_UP, HouseRules, Leg, Position, Round
from model.words import Words

RERANKED = "31"  # the only value whose place differs between the rankings


@lru_cache(100)
def rules_in(identity: str) -> tuple[list[str], list[str], HouseRules]:
    """A game's identity, taken apart: the words for its dice and their ranking, and the rest."""
    names = [(word.partition("=")[0] if "=" in word else "", word) for word in identity.split()]
    dice = [word for name, word in names if name not in (*HOUSE_RULES, "ranking")]
    house = read_house(Words([word for name, word in names if name in HOUSE_RULES]))
    return dice, [word for name, word in names if name == "ranking"], house.rules


def carried_over(game: Mia, identity: str, layer: Mapping[str, Any]) -> Observation | None:
    """A recorded layer as an observation of `game`, or None if it teaches nothing there."""
    (dice, ranking, house), (our_dice, our_ranking, _) = map(rules_in, (identity, game.identity()))
    label, _, score = field(layer, "layer", str).partition(" lives=")
    players, seen = texts(layer.get("players"), "players"), texts(layer.get("seen"), "seen")
    if dice != our_dice or (ranking != our_ranking and RERANKED in (label, *seen)):
        return None
    lives = tuple(map(int, score.split(":"))) if score else None
    key = Position.of(game.key(label.removesuffix(" repeated")))
    key = key._replace(repeated=game.house.repeat == "once" and label.endswith(" repeated"))

    circle = min(max(len(players), circles(game.house)[0]), len(game.players))
    if most := game.house.lives:
        padded = [*(lives or ()), *[most] * circle]
        key = key._replace(lives=tuple(min(count, most) for count in padded[:circle]))
    leg = Leg.after(seen)
    if leg.passes and (circle != len(players) or house.passing != game.house.passing):
        seen = seen[: min(seen.index(x) for x in (PASS, PASS_UP) if x in seen)]  # keep the claim
    seat = players.index(field(layer, "as", str))
    advised, now = layer.get("advised") is True and seat < circle, min(seat, circle - 1)
    found = Observation(key, tuple(players[:circle]), now, tuple(seen), advised=advised)
    if not courses(game, found):
        return None
    if layer.get("ending") and seen[-1:] == [CALL]:
        # The dice were not reported, so only the ending says whether the claim was true.
        theirs, here = Round(game.dice, house, lives), game.layer(key)
        bid = game.read_bid(here, seen[-2 - leg.passes]) + here.round.rise(leg)
        endings = theirs.endings(here.round.claim(bid), leg.passes)
        for then, ours in zip(endings[1:], here.endings(bid, leg.passes)[1:]):
            if ending(game, then, seat) == layer["ending"]:
                return found._replace(ending=ending(game, ours, now))
    return found
