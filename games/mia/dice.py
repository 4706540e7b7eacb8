"""What Mia can be played with: two dice, N equal values, or any values from a file."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from mia import Domain
from model.errors import Illegal, cite, listing
from model.numerals import counted
from model.words import plain

MOST_EQUAL = 1_000_000
TOP_NAMES = "mia", "mäxchen", "maexchen", "mäxle", "meier", "meyer"


class Dice(Domain):
    """A domain whose values have names."""

    def __init__(self, title: str, names: Sequence[str], weights: Sequence[int]) -> None:
        super().__init__(weights)
        self.title, self.names = title, names

    def name(self, value: int) -> str:
        return self.names[value]

    def summary(self) -> str:
        return f"From lowest to highest the values are {listing(self.names, 'and', 40)}."

    def pips(self, value: int) -> Sequence[int]:
        """The faces that show this value, if real dice do."""
        return ()

    @cached_property
    def _values(self) -> dict[str, int]:
        return {plain(name): value for value, name in enumerate(self.names)}

    def find(self, word: str) -> int | None:
        return self._values.get(plain(word))

    def read(self, word: str) -> int:
        if (value := self.find(word)) is not None:
            return value
        if plain(word) in TOP_NAMES:
            return self.top
        ends = f"{self.name(0)} (lowest) to {self.name(self.top)} (highest)"
        raise Illegal(f"{cite(word)} is not a value of this game; they run from {ends}")

    def starting(self, stub: str, values: range) -> Iterator[int]:
        """Those of the values whose names could complete the stub."""
        return iter(values)


class TwoDice(Dice):
    def __init__(self, ranking: str) -> None:
        names = sorted(high + low for low, high in combinations("123456", 2))[1:]
        names += [face * 2 for face in "123456"]
        if ranking == "danish":
            names.append(names.pop(0))
        names.append("21")
        super().__init__(
            "Mia ranking=danish" if ranking == "danish" else "Mia",
            names,
            [len(set(name)) for name in names],
        )

    def summary(self) -> str:
        return (
            "Two dice are rolled and the higher counts as the tens. From lowest to highest: "
            f"{' '.join(self.names)}. A double comes up 1 time in 36, any other value twice."
        )

    def pips(self, value: int) -> Sequence[int]:
        return [int(face) for face in self.names[value]]

    def find(self, word: str) -> int | None:
        double = r"(?:pasch|double|pair)[- ]?([1-6])s?|([1-6])(?:er)?[- ]?pasch"
        if said := re.fullmatch(double, word, re.IGNORECASE):
            word = (said[1] or said[2]) * 2
        faces = re.fullmatch(r"([1-6])[-,+ ]?([1-6])", word)
        return faces and super().find("".join(sorted(faces.groups(), reverse=True)))


class Equal(Dice):
    """The values 1 to n. Their names are never listed, as n may be a million."""

    def __init__(self, n: int) -> None:
        super().__init__(f"Mia on {counted(n, 'equal value')}", (), [1] * n)
        self.below = range(n + 1)

    def name(self, value: int) -> str:
        return str(value + 1)

    def summary(self) -> str:
        return f"The values 1 to {self.size:,} are equally likely."

    def find(self, word: str) -> int | None:
        known = re.fullmatch(r"[0-9]{1,7}", word) and 1 <= int(word) <= self.size
        return int(word) - 1 if known else None

    def starting(self, stub: str, values: range) -> Iterator[int]:
        if not stub:
            yield from values
        elif (first := self.find(stub)) is not None:
            for scale in (10**zeros for zeros in range(7)):
                lowest = (first + 1) * scale - 1
                yield from range(max(lowest, values.start), min(lowest + scale, values.stop))
