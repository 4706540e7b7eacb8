"""The words of a command, and a cursor that reads them.

Code that reads words also says what could stand there. Run on half a line, the same code
therefore yields the completions, so parsing, messages and completion cannot drift apart.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

from model.errors import Invalid, Misworded, cite, listing, unknown
from model.numerals import whole

T = TypeVar("T")
Offers = Iterable[tuple[str, str]]  # words that could come next, each with a description

LONGEST_NAME = 60
_TOKEN = re.compile(r"""#.*|;|(?:[^\s;'"]+|"[^"]*"|'[^']*')+|['"]""")
_SPACES = str.maketrans("\xa0\u2007\u202f", "   ")  # the no-break kinds
_QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")


class Quoted(str):
    """A word typed in quotes. It is a name, even if it is spelled like a keyword."""


def split(line: str) -> list[list[str]]:
    """The commands on a line, each as its words. Backslashes are literal, for Windows paths."""
    commands: list[list[str]] = [[]]
    for token in _TOKEN.findall(line):
        if token in ("'", '"'):
            raise Invalid(f"a {token} is never closed; close it, or wrap the word in other quotes")
        if token == ";":
            commands.append([])
        elif not token.startswith("#"):
            word = _QUOTED.sub(lambda match: match[1] or match[2] or "", token)
            commands[-1].append(Quoted(word) if _QUOTED.fullmatch(token) else word)
    return [words for words in commands if words]


def quote(word: str) -> str:
    """A word as it must be typed for `split` to give it back."""
    if re.fullmatch(r"""[^\s;'"#][^\s;'"]*""", word):
        return word
    return '"' + word.replace('"', '"\'"\'"') + '"'


def plain(name: str) -> str:
    """A name without what should not matter: case, how accents are composed, kinds of space."""
    if name.isascii():
        return name.lower()
    return normalize("NFC", normalize("NFD", name).casefold()).translate(_SPACES)


def lookup(what: str, word: str, known: Mapping[str, T]) -> T:
    """What a word names."""
    wanted = plain(word)
    for name, meaning in known.items():
        if plain(name) == wanted:
            return meaning
    raise unknown(what, word, known)


def is_name(text: str) -> bool:
    joined = plain(text).replace("\u200d", "")  # joins emoji
    return 0 < len(text) <= LONGEST_NAME and joined.isprintable()


def check_names(what: str, names: Iterable[str], reserved: Iterable[str] = ()) -> None:
    """Refuse names that could not be typed, or told apart, in a command."""
    seen = set()
    for name in names:
        if not name:
            raise Invalid(f"a {what} has no name; give every {what} one")
        if not is_name(name):
            raise Invalid(
                f"the {what} {cite(name)} needs a name of 1 to {LONGEST_NAME} printable characters"
            )
        if plain(name) in reserved:
            raise Invalid(f"{cite(name)} has a meaning in commands; give that {what} another name")
        if plain(name) in seen:
            raise Invalid(f"the {what} {cite(name)} comes twice; give each its own name")
        seen.add(plain(name))


def name_of(thing: object) -> str:
    """Any value as one word: a tuple's parts are joined by commas."""
    return ",".join(map(name_of, thing)) or "()" if isinstance(thing, tuple) else str(thing)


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


def spelled(options: Mapping[str, object]) -> list[str]:
    return [f"{name}={spell(value)}" for name, value in options.items()]


class Probed(Exception):
    """Stops a command that was only run to learn its completions."""


class Words:
    """A cursor over a command's words.

    Given a `stub`, the word that is being typed, it is *probing*: it collects the words that could
    come next as `offers`, and `end` stops the command.
    """

    def __init__(self, words: Iterable[str], stub: str | None = None, literal: str = "") -> None:
        self.rest = list(words)
        self.literal = literal  # a keyword that is to be read as a name
        self.keywords: list[str] = []  # those taken so far, any of which a retry may make `literal`
        self.ended = False
        self._settings: list[str] = []  # all that could have been given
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

    def accept(self, keyword: str, about: str) -> bool:
        """Take a keyword if it comes next."""
        self.offer([(keyword, about)])
        return self._take_keyword(keyword, 0)

    def flag(self, keyword: str, about: str) -> bool:
        """Take a keyword if it comes last."""
        if not (found := self._take_keyword(keyword, -1)):
            self._optional[keyword] = about
        return found

    def _take_keyword(self, keyword: str, at: int) -> bool:
        if not self.rest or self.rest[at].casefold() != keyword or keyword == self.literal:
            return False
        if isinstance(self.rest[at], Quoted):
            return False
        del self.rest[at]
        self.keywords.append(keyword)
        return True

    def phrase(self, what: str, offers: Offers = ()) -> str:
        """All the remaining words as one, so that a name with spaces needs no quotes."""
        text, self.rest = " ".join([self.take(what, offers), *self.rest]), []
        self.end()
        return text

    def path(self, what: str = "the file's path") -> str:
        if not self.rest:
            self.path_after = ""
        return self.take(what)

    def settings(self, known: Mapping[str, Setting]) -> dict[str, Any]:
        """Take the NAME=VALUE words with known names, wherever they stand."""
        found: dict[str, Any] = {}
        self._settings += [f"{name}=" for name in known]
        others = []
        for word in self.rest:
            name, equals, text = word.partition("=")
            name = plain(name)
            if not equals or name not in known or name == self.literal:
                others.append(word)
            elif name in found:
                raise Invalid(f"{name}= is given twice; keep one")
            else:
                self.keywords.append(name)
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
            if equals and self._settings:
                raise unknown("option", name + equals, self._settings)
            raise Misworded(f"{cite(self.rest[0])} is not expected here")
        self.ended = True
        if self.probing:
            self.offers.append(self._optional.items())
            raise Probed
