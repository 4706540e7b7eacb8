"""Cards and dice on the screen, and the small games that are played with them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from analysis.dealer import Moment
from dialogues.follower import Follower
from dialogues.trees import PiecesFollower, whose
from repl.presenters.plain import Presenter
from repl.terminal.layout import Block, Picture

PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # places in a 3×3 grid


def framed(faces: Sequence[Sequence[str]]) -> Picture:
    """Faces of three lines each, side by side."""
    rims = [
        [f"┌{'─' * len(face[0])}┐", *(f"│{line}│" for line in face), f"└{'─' * len(face[0])}┘"]
        for face in faces
    ]
    return Picture([[" ".join(lines)] for lines in zip(*rims)])


def dice(faces: Sequence[int]) -> Picture:
    def face(number: int) -> list[str]:
        if number not in PIPS:
            return [" " * 7, f"{number:^7}", " " * 7]
        spots = ["●" if str(at) in PIPS[number] else " " for at in range(9)]
        return [f" {' '.join(spots[row : row + 3])} " for row in (0, 3, 6)]

    return framed(list(map(face, faces)))


def card(name: str) -> Picture:
    return framed([[f"{name:<5}", " " * 5, f"{name:>5}"]])


class PiecesPresenter(Presenter, ABC):
    """For games of cards or dice: a private hand, perhaps a board, and a showdown at the end."""

    piece: str

    @abstractmethod
    def picture(self, word: str) -> Picture: ...

    def shown(self, seen: Sequence[str], moment: Moment, player: int) -> Iterator[Block]:
        at_start, at_end = len(moment.past) == 1, bool(moment.onward)
        yield self.picture(seen[0])
        yield f"{whose(self.piece, at_start, at_end).capitalize()}: {seen[0]}."

    def follower(self, player: int) -> Follower[Any]:
        return PiecesFollower(self.game, player, self.piece, self.new_round)


class PokerPresenter(PiecesPresenter):
    piece = "card"

    def picture(self, word: str) -> Picture:
        return card(word)

    def verb(self, move: str) -> str:
        return move
