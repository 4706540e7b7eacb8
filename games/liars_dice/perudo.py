"""Perudo for two: the loser of a round gives up a die and opens the next, until one has none.

A round has only two outcomes, so its strategy does not depend on what follows.
"""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple

from games.hands.compiling import PublicGraph
from games.hands.game import HandGame
from games.hands.layer import HandRound, PublicTree
from games.liars_dice.round import PERUDO_BIDS, LiarsDice
from games.liars_dice.table import DiceTable, score_of
from games.liars_dice.table_round import MOST_DICE, MOST_PLAYERS, DiceRules
from games.seats import SEATS, read_players
from model.errors import Illegal, Invalid
from model.game import Game, Opener, Recipe
from model.layer import Key, Outcome, final
from model.limits import Need
from model.numbers import ONE, Q
from model.tree import Seen
from model.words import Setting, Words, counting, one_of, spelled, switch

USUAL: dict[str, Any] = {"dice": "2:1", "sides": 6}
BIDS, WILDS = ("perudo", "plain"), ("none", "lowest", "highest")
MOST_BIDS = 25  # with more, the histories of a round are too many to solve


class RoundKey(NamedTuple):
    dice: str  # the first player's and the second's, as in 2:1
    opener: str

    @property
    def counts(self) -> list[int]:
        return [int(count) for count in self.dice.split(":")]


OPTIONS = {
    "players": Setting(
        "how many sit at the table (2), or their names", partial(read_players, most=MOST_PLAYERS)
    ),
    "dice": Setting("each player's dice, as in 5 or 5:4:3 (2:1 for two, else 5)", str),
    "sides": counting("sides", "of a die (6)", 2, 6),
    "palifico": switch("palifico", "a special round for whoever is down to one die (yes)"),
    "calza": switch("calza", "a player may say that a bid is exact (no)"),
    "bids": one_of("bids", "with plain, ones are bid like any face", {x: x for x in BIDS}),
    "wild": one_of("wild", "the face that counts as every face", {x: x for x in WILDS}),
}


def load_perudo(words: Words, open: Opener) -> Game:
    """A match for two with few dice can be solved. Any other is played at a table."""
    given = words.settings(OPTIONS)
    words.end()
    text = given.get("dice", "5" if given.get("players", ())[2:] else USUAL["dice"])
    if not re.fullmatch(f"[1-{MOST_DICE}](:[1-{MOST_DICE}]){{0,{MOST_PLAYERS - 1}}}", text):
        raise Invalid(f"dice takes counts from 1 to {MOST_DICE}, as in dice=5 or dice=5:4:3")
    dice = [*map(int, text.split(":"))]
    players = given.get("players", SEATS[: max(2, len(dice))])
    if len(dice) not in (1, len(players)):
        raise Illegal(f"dice={text} is for {len(dice)} players, not {len(players)}; try dice=5")
    dice, bids = dice if dice[1:] else dice * len(players), given.get("bids", "perudo")
    usual = DiceRules(bids=bids, wild=WILDS[bids == "perudo"], palifico=bids == "perudo")
    house = usual._replace(**{name: given[name] for name in DiceRules._fields if name in given})
    if bids == "perudo" and house.wild != "lowest":
        raise Illegal("Perudo's bids go with wild ones; add bids=plain, or drop wild=")
    has_names = tuple(players) != SEATS[: len(players)]
    is_small = len(dice) == 2 and sum(dice) * house.sides <= MOST_BIDS
    if is_small and bids == "perudo" and not has_names:
        game = Perudo(score_of(dice), house.sides)
        if game.affords(Need.SOLVING):
            return game
    options: dict[str, object] = {"players": ",".join(players) if has_names else len(players)}
    options |= {"dice": text} | house._asdict()
    implied = {"dice": "5", **usual._replace(bids="perudo")._asdict()}
    implied = {"players": 2, **implied, "dice": ""} if len(dice) == 2 else implied
    unusual = {name: x for name, x in options.items() if x != implied.get(name)}
    title = " ".join(["Perudo", *spelled(unusual)])
    table = DiceTable(title, house, players, dice, Recipe(("perudo", *spelled(unusual))))
    table.has_people = has_names
    return table


def round_rules(dice: str, sides: int) -> LiarsDice:
    rules = LiarsDice()
    rules.dice, rules.sides, rules.wild, rules.bids = dice, sides, "lowest", "perudo"
    return rules


class Perudo(HandGame):
    chances, players = True, LiarsDice.players

    def __init__(self, dice: str, sides: int) -> None:
        self.built_from = rules = round_rules(dice, sides)

        @cache
        def round_of(dice: str) -> HandRound:
            graph = PublicGraph(round_rules(dice, sides))
            return HandRound(graph.root, graph.names)

        layers, start = [], rules.counts
        rounds = product(range(1, start[0] + 1), range(1, start[1] + 1), (1, 0))
        for *counts, opener in sorted(rounds, key=lambda x: x[0] + x[1]):  # fewest dice first
            # Except at the start, the opener has just lost a die.
            if counts[opener] < start[opener] or (counts == start and opener == 0):
                seats, key = (opener, 1 - opener), self.score(counts, opener)
                round = round_of(f"{counts[opener]}:{counts[1 - opener]}")
                layers.append(PublicTree(key, round, seats, partial(self.ending, counts, opener)))
        options = {"dice": dice, "sides": sides}
        title = " ".join(["Perudo", *spelled({n: x for n, x in options.items() if x != USUAL[n]})])
        about = [
            f"The players start with {dice} dice with {sides} sides, and each sees only their own. "
            "A bid such as 2x5 says that at least 2 of all the dice show 5 or 1. Instead of "
            "raising, a player may say liar.",
            PERUDO_BIDS,
            "Whoever was wrong gives up a die and opens the next round. With none left they lose.",
        ]
        recipe = Recipe(("perudo", *spelled(options)))
        super().__init__(title, self.players, layers, about, recipe, rules.spelling)
        self.dials = {"sides": ONE}

    def score(self, counts: Sequence[int], opener: int) -> RoundKey:
        return RoundKey(f"{counts[0]}:{counts[1]}", self.players[opener])

    def ending(self, counts: Sequence[int], opener: int, won: Q) -> Outcome:
        loser = opener if won < 0 else 1 - opener
        left = [count - (player == loser) for player, count in enumerate(counts)]
        return Outcome(self.score(left, loser)) if all(left) else final(*(Q(n > 0) for n in left))

    def starts_round(self, key: Key) -> bool:
        return True

    def prefix(self, key: Key) -> Seen:
        assert isinstance(key, RoundKey)
        return (key.dice,)

    def read_prefix(self, words: Words) -> Sequence[Key]:
        scores = [*dict.fromkeys(self.prefix(key)[0] for key in self.layers())]
        is_given = not words.rest or ":" in words.rest[0]
        dice = scores[self.read_word(words, "score", scores) if is_given else 0]
        return [key for key in self.layers() if self.prefix(key) == (dice,)]
