"""What Gambit's two formats share: their tokens, and how names and numbers are written."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from textwrap import shorten

from model.errors import Invalid, MiaError, cite, located
from model.layer import Payoffs
from model.numbers import Q
from model.numerals import number
from model.words import LONGEST_NAME, is_name, plain

OPENSPIEL_LIMIT = 2**31  # on the terms of a fraction

LAST_BACKSLASH = "\u29f5"  # a look-alike: Gambit has no way to end a label in a real one
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}"]|[^\s{}"]+', re.DOTALL)


def format_of(text: str) -> str | None:
    """`nfg` or `efg`, if the text begins as one of them does."""
    match = re.match(r"\s*([NE]FG)\s+\d", text, re.IGNORECASE)
    return match and match[1].lower()


class Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.rest: list[str] = _TOKEN.findall(text)[::-1]
        self.count = len(self.rest)

    @contextmanager
    def blaming_the_line(self) -> Iterator[None]:
        try:
            yield
        except MiaError:
            with located(f"line {self.line_of(self.taken)}"):
                raise

    @property
    def taken(self) -> int:
        return self.count - len(self.rest)

    def line_of(self, taken: int) -> int:
        """The line that had been reached after so many tokens."""
        matches = zip(range(taken), _TOKEN.finditer(self.text))
        offset = max((match.start() for _, match in matches), default=0)
        return len(self.text[: offset + 1].splitlines())

    def at(self, start: str) -> bool:
        return bool(self.rest) and self.rest[-1].startswith(start)

    def take(self, what: str, start: str = "") -> str:
        if not self.rest:
            raise Invalid(f"the file ends where {what} should come; is it cut short?")
        token = self.rest.pop()
        if not token.upper().startswith(start) or token == '"':
            raise Invalid(f"expected {what} but found {cite(token)}; mend that line")
        return token

    def string(self) -> str:
        text = self.take("a quoted name", '"')[1:-1].replace('\\"', '"')
        return text[:-1] + "\\" if text.endswith(LAST_BACKSLASH) else text

    def braced(self) -> Iterator[None]:
        """Yields once for each item between a pair of braces."""
        self.take("{", "{")
        while not self.at("}"):
            yield
        self.take("}")

    def prologue(self, format: str, version: str) -> tuple[str, list[str]]:
        """The title and the players."""
        self.take(format, format)
        self.take(f"version {version}", version)
        self.take("R", "D" if self.at("D") else "R")
        return self.string(), [self.string() for _ in self.braced()]

    def payoffs(self, players: int) -> Payoffs:
        """One for each player, up to the closing brace. Only here may commas part numbers."""
        words = []
        while not self.at("}"):
            words += self.take("a payoff").replace(",", " ").split()
        self.take("}")
        if len(words) != players:
            raise Invalid(f"an outcome has {len(words)} payoffs; give one for each of {players}")
        return tuple(map(number, words))


def usable(labels: Sequence[str]) -> list[str]:
    """The labels if they can be typed and told apart, else numbers from 1."""
    if all(map(is_name, labels)) and len(set(map(plain, labels))) == len(labels):
        return list(labels)
    return [str(at + 1) for at in range(len(labels))]


def written(value: Q) -> str:
    """A number as a decimal wherever that is exact, since OpenSpiel misreads long fractions."""
    places = value.denominator.bit_length()
    if value.denominator == 1 or 10**places % value.denominator:
        return str(value)
    figures = str(abs(value) * 10**places).rjust(places + 1, "0")
    return f"{'-' if value < 0 else ''}{figures[:-places]}.{figures[-places:].rstrip('0')}"


def defeats_openspiel(value: Q) -> bool:
    return max(abs(value.numerator), value.denominator) >= OPENSPIEL_LIMIT and "/" in written(value)


def quoted(text: str) -> str:
    """A label in quotes. Its own quotes and braces are replaced, as OpenSpiel cannot read them."""
    text = " ".join(text.translate(str.maketrans('"{}', "'()")).split()) or "_"
    return f'"{text[:-1]}{LAST_BACKSLASH}"' if text.endswith("\\") else f'"{text}"'


def distinct(names: Sequence[str]) -> list[str]:
    """The names in quotes, and numbered too if any two would otherwise be the same."""
    labels = list(map(quoted, names))
    if len(set(labels)) < len(labels):
        return [quoted(f"{index} {name}") for index, name in enumerate(names, 1)]
    return labels


def braced(names: Sequence[str]) -> str:
    return f"{{ {' '.join(distinct(names))} }}"


def usable_title(title: str) -> str:
    """On one short line. Gambit's "Untitled Extensive Game" counts as none."""
    if title.startswith("Untitled"):
        return ""
    return shorten(title, LONGEST_NAME, placeholder="...").removeprefix("...")
