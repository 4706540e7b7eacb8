"""Perudo for two: the loser of a round gives up a die and opens the next, until one has none.

A round has only two outcomes, so its strategy does not depend on what follows.
"""

import re
from collections.abc import Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from games.compiler.class_form import read_options
from games.hands.compiling import PublicGraph
from games.hands.game import HandGame
from games.hands.layer import HandRound, PublicTree
from games.liars_dice.round import PERUDO_BIDS, LiarsDice
from model.errors import Invalid
from model.game import Game, Opener, Recipe
from model.layer import Key, Outcome, final
from model.numbers import ONE, Q
from model.tree import Seen
from model.words import Words, spelled

USUAL = {"dice": "2:1", "sides": 6}
MOST_DICE = 5


class RoundKey(NamedTuple):
    dice: str  # the first player's and the second's, as in 2:1
    opener: str

    @property
    def counts(self) -> list[int]:
        return [int(count) for count in self.dice.split(":")]


def load_perudo(words: Words, open: Opener) -> Game:
    options = read_options(words, USUAL, {"sides": range(2, 7)})
    if not re.fullmatch(f"[1-{MOST_DICE}]:[1-{MOST_DICE}]", options["dice"]):
        raise Invalid(
            f"dice takes two counts from 1 to {MOST_DICE}, as in dice=2:1; "
            "for a larger table, load that and ask 'odds 8x5 dice=20'"
        )
    return Perudo(**options)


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
