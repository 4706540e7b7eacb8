"""An evening at a table, where people join and change seats, and which goes on after a break.

All three come down to one thing. The state is written down by the players' names, and read back
into a game with the seats as they now are.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from dialogues.follower import Follower
from dialogues.table_talk import find_player
from formats.saves import field, texts
from model.errors import Illegal, Invalid, cite, listing, unknown
from model.game import Game
from model.numerals import whole
from model.words import plain

S = TypeVar("S")
Notes = dict[str, Any]  # a state as plain data; "score" and "gone" are the same in every game

REVERSES, SEATS = ("reverse", "reversed", "reverses"), ("seats", "order")
JOINS, MOVES = ("joins", "join", "joined"), ("sits", "moves", "moved")


class Reseating(NamedTuple):
    names: Sequence[str]  # in playing order
    newcomer: str | None = None
    score: int | None = None  # the newcomer's lives or dice, if that was said


class SeatedFollower(Follower[S]):
    unit: str  # of the score

    @property
    @abstractmethod
    def fresh(self) -> int:
        """A newcomer's score."""

    @abstractmethod
    def written_down(self, state: S) -> Notes: ...

    @abstractmethod
    def read_back(self, notes: Notes) -> S:
        """The state, with news of how things stand."""

    def options_for(self, names: Sequence[str]) -> dict[str, object]:
        """What to change in the game, so that these players sit in this order."""
        return {"players": ",".join(names)}

    def by_name(self, score: Sequence[int], gone: frozenset[int]) -> Notes:
        names = self.game.players
        return {"score": dict(zip(names, score)), "gone": [names[who] for who in sorted(gone)]}

    def score_in(self, notes: Notes, most: int) -> tuple[int, ...]:
        score = field(notes, "score", dict)
        return tuple(whole(str(score.get(name)), self.unit, 0, most) for name in self.game.players)

    def players_in(self, notes: Notes, key: str) -> frozenset[int]:
        return frozenset(map(self.game.read_player, texts(notes.get(key), key)))

    def with_newcomer(self, notes: Notes, seats: Reseating) -> Notes:
        if not (name := seats.newcomer):
            return notes
        if notes["score"].get(name):
            raise Illegal(f"{name} is in the game already; to move, type '{name} sits after NAME'")
        score: Mapping[str, int] = {**notes["score"], name: seats.score or self.fresh}
        return notes | {"score": score, "gone": [each for each in notes["gone"] if each != name]}


def read_reseating(
    game: Game, me: int, words: Sequence[str], gone: Sequence[str], most: int
) -> Reseating | None:
    """None if the line is about something else."""
    names, (first, second, *_) = list(game.players), [*map(plain, words), "", ""]

    def named(word: str) -> str:
        if (player := find_player(game, me, word)) is None:
            raise unknown("player", word, names)
        return game.players[player]

    if second in (*JOINS, *MOVES):
        is_known = second in MOVES or first in map(plain, names)
        name, rest, count = named(first) if is_known else words[0], [*words[2:]], None
        if second in JOINS and len(rest) >= 2 and "with" in map(plain, rest[:-1]):
            at = [*map(plain, rest)].index("with")
            count = whole(rest[at + 1], "the newcomer's score", 1, most)
            del rest[at : at + 2]
            if rest[at:] and plain(rest[at]) in ("lives", "dice"):
                del rest[at]
        if name[:1].isdigit() and not is_known:
            raise Invalid(f"{cite(name)} would be taken for a claim or a bid; choose another name")
        others = [each for each in names if each != name]
        match [*map(plain, rest[:1]), *rest[1:]]:
            case ["after" | "before" as side, neighbour] if named(neighbour) != name:
                others.insert(others.index(named(neighbour)) + (side == "after"), name)
            case [] if second in JOINS:
                others = names if is_known else [*names, name]
            case _:
                raise Invalid(f"say where, as in '{words[0]} {second} after {others[0]}'")
        return Reseating(
            from_the_same_seat(others, names), name if second in JOINS else None, count
        )
    if first in map(plain, names):
        return None
    if first in REVERSES and not second:
        return Reseating(from_the_same_seat(names[::-1], names))
    if first in SEATS:
        listed = [named(part) for word in words[1:] for part in word.split(",") if part]
        listed += [name for name in gone if name not in listed]
        if sorted(listed) != sorted(names):
            example = cite(" ".join([first, *names]))
            raise Illegal(f"name each player once, in playing order, as in {example}")
        return Reseating(from_the_same_seat(listed, names))
    return None


def from_the_same_seat(circle: Sequence[str], before: Sequence[str]) -> list[str]:
    """The circle, starting with whoever was first before, who opens each game."""
    at = circle.index(before[0])
    return [*circle[at:], *circle[:at]]


def order_in_words(names: Sequence[str], me: str) -> str:
    at = names.index(me)
    return f"The order is now {listing(['you', *names[at + 1 :], *names[:at]], 'and', len(names))}."
