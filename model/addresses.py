"""Decisions by their addresses: the player, then what they have seen, a word at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from model.errors import Illegal, cite, listing, unknown
from model.layer import Decision
from model.words import Words, plain, quote

Address = tuple[str, ...]


class Addresses:
    """A trie of addresses. `following` gives the words that can come after each beginning."""

    def __init__(
        self, decisions: Mapping[Address, Decision], spelling: Callable[[str], str]
    ) -> None:
        self.decisions, self.spelling = decisions, spelling
        self.following: dict[Address, dict[str, str]] = defaultdict(dict)  # by their plain form
        for address in decisions:
            for length in reversed(range(len(address))):
                known = self.following[address[:length]]
                if (word := plain(address[length])) in known:
                    break
                known[word] = address[length]

    def read_beginning(self, words: Words) -> Address:
        """As many words as begin some address."""
        address: Address = ()
        while following := self.following.get(address):
            about = "seen next" if address else "the player"
            words.offer((word, about) for word in following.values())
            if not words.rest:
                break
            typed = words.rest[0]
            if word := following.get(plain(typed)) or following.get(plain(self.spelling(typed))):
                address += (word,)
                del words.rest[0]
            elif "=" in typed:
                break
            elif address:
                raise Illegal(f"{cite(typed)} cannot follow {self._with_continuations(address)}")
            else:
                raise unknown("player", typed, following.values())
        return address

    def read(self, words: Words) -> Decision:
        if not (address := self.read_beginning(words)):
            players = listing(self.following[()].values())
            raise Illegal(f"the decision is missing; begin with its player, {players}")
        if address not in self.decisions:
            raise Illegal(f"nothing is decided yet at {self._with_continuations(address)}")
        return self.decisions[address]

    def _with_continuations(self, address: Address) -> str:
        following = listing(map(quote, self.following[address].values()))
        return f"'{' '.join(map(quote, address))}'; go on with {following}"

    def beginning_with(self, beginning: Address) -> list[Decision]:
        return [at for words, at in self.decisions.items() if words[: len(beginning)] == beginning]
