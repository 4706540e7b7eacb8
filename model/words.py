"""The words of a command, and a cursor that reads them.

Code that reads words also says what could stand there. Run on half a line, the same code
therefore yields the completions, so parsing, messages and completion cannot drift apart.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from model.errors import Invalid, Misworded, cite, listing, unknown
from model.numbers import whole

T = TypeVar("T")
Offers = Iterable[tuple[str, str]]  # words that could come next, each with a description

LONGEST_NAME = 60
_TOKEN = re.compile(r"""#.*|;|(?:[^\s;'"]+|"[^"]*"|'[^']*')+|['"]""")
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")


def split(line: str) -> list[list[str]]:
    """The commands on a line, each as its words. Backslashes are literal, for Windows paths."""
    commands: list[list[str]] = [[]]
    for token in _TOKEN.findall(line):
        if token in ("'", '"'):
            raise Invalid(f"a {token} is never closed; close it, or wrap the word in other quotes")
        if token == ";":
            commands.append([])
        elif not token.startswith("#"):
            commands[-1].append(_QUOTED.sub(lambda match: match[1] or match[2] or "", token))
    return [words for words in commands if words]


def quote(word: str) -> str:
    """A word as it must be typed for `split` to give it back."""
    if re.fullmatch(r"""[^\s;'"#][^\s;'"]*""", word):
        return word
    return '"' + word.replace('"', '"\'"\'"') + '"'


def lookup(what: str, word: str, known: Mapping[str, T]) -> T:
    """What a word names, whatever its letter case."""
    for name, meaning in known.items():
        if name.casefold() == word.casefold():
            return meaning
    raise unknown(what, word, known)


def check_names(what: str, names: Iterable[str], reserved: Iterable[str] = ()) -> None:
    """Refuse names that could not be typed, or told apart, in a command."""
    seen = set()
    for name in names:
        if not name:
            raise Invalid(f"a {what} has no name; give every {what} one")
        if len(name) > LONGEST_NAME or not name.replace("\u200d", "").isprintable():  # joins emoji
            raise Invalid(
                f"the {what} {cite(name)} needs a name of 1 to {LONGEST_NAME} printable characters"
            )
        if name.casefold() in reserved:
            raise Invalid(f"{cite(name)} has a meaning in commands; give that {what} another name")
        if name.casefold() in seen:
            raise Invalid(f"the {what} {cite(name)} comes twice; give each its own name")
        seen.add(name.casefold())


class Setting(NamedTuple):
    """How to read the VALUE of a NAME=VALUE word. A `read` of None marks a path."""

    about: str
    read: Callable[[str], Any] | None
    examples: Iterable[str] = ()


def counting(name: str, about: str, lowest: int, highest: int) -> Setting:
    return Setting(about, lambda text: whole(text, name, lowest, highest))


def one_of(name: str, about: str, meanings: Mapping[str, Any]) -> Setting:
    return Setting(about, lambda text: lookup(f"{name} setting", text, meanings), tuple(meanings))


def switch(name: str, about: str) -> Setting:
    return one_of(name, about, {"yes": True, "no": False})


def spell(value: object) -> str:
    """A setting's value, as it is typed."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class Probed(Exception):
    """Stops a command that was only run to learn its completions."""


class Words:
    """A cursor over words. Given a `stub`, the word being typed, it collects offers instead."""

    def __init__(self, words: Iterable[str], stub: str | None = None) -> None:
        self.rest = list(words)
        self.stub = stub or ""
        self.probing = stub is not None
        self.offers: list[Offers] = []
        self.path_after: str | None = None  # the stub is a path, behind this prefix
        self._optional: dict[str, str] = {}  # flags and settings that may still follow

    @classmethod
    def of(cls, text: str) -> "Words":
        return cls(word for command in split(text) for word in command)

    def offer(self, offers: Offers) -> None:
        if self.probing and not self.rest:
            self.offers.append(offers)

    def take(self, what: str, offers: Offers = ()) -> str:
        self.offer(offers)
        if not self.rest:
            raise Misworded(f"{what} is missing")
        return self.rest.pop(0)

    def maybe(self, offers: Offers = ()) -> str | None:
        """The next word, unless there is none or it is a NAME=VALUE."""
        self.offer(offers)
        return self.rest.pop(0) if self.rest and "=" not in self.rest[0] else None

    def choose(self, what: str, choices: Mapping[str, str]) -> str:
        """One of the choices, which map each word to its description."""
        word = self.take(f"the {what} ({listing(choices)})", choices.items())
        return lookup(what, word, {choice: choice for choice in choices})

    def accept(self, word: str, about: str) -> bool:
        """Take `word` if it comes next."""
        self.offer([(word, about)])
        found = bool(self.rest) and self.rest[0].casefold() == word
        del self.rest[:found]
        return found

    def flag(self, word: str, about: str) -> bool:
        """Take `word` if it comes last."""
        if self.rest and self.rest[-1].casefold() == word:
            return bool(self.rest.pop())
        self._optional[word] = about
        return False

    def path(self, what: str = "the file's path") -> str:
        if not self.rest:
            self.path_after = ""
        return self.take(what)

    def settings(self, known: Mapping[str, Setting]) -> dict[str, Any]:
        """Take the NAME=VALUE words with known names, wherever they stand."""
        found: dict[str, Any] = {}
        others = []
        for word in self.rest:
            name, equals, text = word.partition("=")
            name = name.casefold()
            if not equals or name not in known:
                others.append(word)
            elif name in found:
                raise Invalid(f"{name}= is given twice; keep one")
            else:
                found[name] = (known[name].read or str)(text)
        self.rest = others
        for name, (about, read, examples) in known.items():
            if name in found:
                continue
            if not self.stub.casefold().startswith(f"{name}="):
                self._optional[f"{name}="] = about
            elif read is None:
                self.path_after = f"{name}="
            else:
                self._optional |= {f"{name}={example}": about for example in examples}
        return found

    def end(self) -> None:
        """Every command calls this when it has read its words, and before it does anything."""
        if self.rest:
            name, equals, _ = self.rest[0].partition("=")
            options = [word for word in self._optional if word.endswith("=") == bool(equals)]
            if equals and options:
                raise unknown("option", name + equals, options)
            raise Misworded(f"{cite(self.rest[0])} is not expected here")
        if self.probing:
            self.offers.append(self._optional.items())
            raise Probed
