"""What is said at any table, whatever the game: names, who lost or left, and the score."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from model.errors import Illegal, Invalid
from model.game import Game
from model.numerals import whole
from model.words import plain

LOSES = ("lost", "loses", "lose", "-1")
OPENS, LEAVES, SAYS = ("opens", "open", "starts"), ("left", "leaves", "gone"), ("says", "claims")


class Left(NamedTuple):
    """A player has gone home, and is out of the following games too."""

    player: int


class Opens(NamedTuple):
    player: int


class Score(NamedTuple):
    lives: Mapping[int, int]  # of the players that are named


class Listed(NamedTuple):
    lives: Sequence[int]  # from the user on, in playing order


def find_player(game: Game, me: int, word: str) -> int | None:
    """By name, or by enough of its start."""
    names, word = list(map(plain, game.players)), plain(word)
    if word in names:
        return names.index(word)
    fitting = [at for at, name in enumerate(names) if word and name.startswith(word)]
    return me if word in ("me", "i", "you") else fitting[0] if len(fitting) == 1 else None


def read_counts(game: Game, me: int, words: Sequence[str], unit: str, most: int) -> Score | Listed:
    """`3:1:2`, `3 1 2`, or `Ben=2 Cem 1`."""
    parts = [part for word in words for part in re.split("[:=,]", word) if part]
    if parts and all(map(str.isdigit, parts)):
        return Listed([whole(part, unit, 0, most) for part in parts])
    players = [find_player(game, me, name) for name in parts[::2]]
    if not parts or len(parts) % 2 or None in players:
        example = f"'{unit} {':'.join([str(most)] * len(game.players))}' from you on"
        raise Invalid(f"that is no score; write {example}, or '{unit} {game.players[-1]}=1'")
    counts = (whole(count, unit, 0, most) for count in parts[1::2])
    return Score({player: count for player, count in zip(players, counts) if player is not None})


def by_player(listed: Listed, me: int, standing: Sequence[int]) -> Score:
    """Match a list to the players: to everyone or to those still in, from the user on."""
    everyone = [(me + step) % len(standing) for step in range(len(standing))]
    circle, counts = [player for player in everyone if standing[player]], listed.lives
    if len(counts) not in (len(everyone), len(circle)):
        raise Illegal(
            f"that lists {len(counts)} players; list all {len(everyone)}, with 0 for anyone out"
        )
    return Score(dict(zip(circle if len(counts) == len(circle) else everyone, counts)))
