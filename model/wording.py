"""The words in which people speak of a game. Each has a default that serves any game."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property

from model.addresses import Addresses
from model.errors import Illegal, cite, listing
from model.layer import Decision, Event, Key, Option, Outcome, Past
from model.numbers import Q
from model.numerals import counted, decimal, percent
from model.rules import GameRules
from model.tree import Seen, views_of
from model.words import Words, lookup, name_of, plain, quote

Chart = Sequence[Sequence[str | Q]]  # rows of words and chances


class Wording(GameRules):
    title = "A game"
    chances = False  # whether payoffs are chances, rather than stakes
    has_people = False  # whether the players go by the names of real people, rather than of roles
    prize = "chance to win"  # what such a chance is
    records_decisions = True  # whether the record names those that its observer has faced
    has_own_words = False  # whether its rules say how views and events are told
    verdicts: Mapping[Q, str] = {}  # what each payoff means, in a game that is just won or lost

    def size_in_words(self) -> str:
        return counted(self.count, "layer")

    def rules(self) -> list[str]:
        """The rules in force, in plain sentences."""
        return [f"{listing(self.players, 'and')} play a game of {counted(self.count, 'layer')}."]

    def rules_of_loops(self) -> list[str]:
        """The sentences that `rules` adds for a user's game in which play can come back."""
        return []

    def chart(self) -> Chart:
        """The figures that the rules refer to, under a row of headings."""
        return []

    def amount(self, payoff: Q) -> str:
        """A payoff, rounded for reading."""
        return percent(payoff, 2) if self.chances else decimal(payoff)

    def result(self, won: Q) -> str:
        """How a game ended, as its player is told."""
        if not self.chances:
            return self.verdicts.get(won, f"You get {won}.")
        return "You win." if won == 1 else "You lose." if won == 0 else "It never ends: a draw."

    def read_player(self, word: str) -> int:
        return lookup("player", word, {name: at for at, name in enumerate(self.players)})

    # Layers

    def label(self, key: Key) -> str:
        """A layer, as it is typed."""
        return quote(name_of(key))

    @cached_property
    def _keys(self) -> dict[str, Key]:
        return {plain(name_of(key)): key for key in self.layers()}

    def read_layer(self, words: Words) -> Key:
        if words.rest and plain(words.rest[0]) in self._keys:  # a label may hold a =
            return self._keys[plain(words.rest.pop(0))]
        labels = map(name_of, self._keys.values() if self.count > 1 else ())
        word = words.maybe((label, "a layer") for label in labels)
        return self.start if word is None else lookup("layer", word, self._keys)

    def key(self, label: str) -> Key:
        words = Words.of(label)
        key = self.read_layer(words)
        words.end()
        return key

    # Decisions

    @cached_property
    def _views(self) -> Callable[[Key], list[Seen]]:
        return cache(lambda key: views_of(self.layer(key)))

    def seen(self, decision: Decision) -> Seen:
        """All that its player knows at a decision: the layer, and what they saw in it."""
        layer = (name_of(decision.layer),) if self.count > 1 else ()
        return *layer, *self._views(decision.layer)[decision.slot]

    def spelling(self, word: str) -> str:
        """Something seen, in the game's own spelling."""
        return word

    def decider(self, decision: Decision) -> str:
        return self.players[self.layer(decision.layer).seat(decision.slot)]

    @cached_property
    def addresses(self) -> Addresses:
        decisions = (
            Decision(key, slot) for key in self.layers() for slot in range(self.layer(key).size)
        )
        return Addresses(
            {(self.decider(each), *self.seen(each)): each for each in decisions}, self.spelling
        )

    def address(self, decision: Decision) -> str:
        """A decision, as it is typed."""
        return " ".join(map(quote, (self.decider(decision), *self.seen(decision))))

    def read_decision(self, words: Words) -> Decision:
        return self.addresses.read(words)

    def decision(self, address: str) -> Decision:
        words = Words.of(address)
        decision = self.read_decision(words)
        words.end()
        return decision

    def question(self, decision: Decision, you: bool = False) -> str:
        """A decision in words. With `you` it is put to the player who has to make it."""
        return f"{self.situation(decision)} Which move {self.does(decision, you)} make?"

    def situation(self, decision: Decision) -> str:
        seen = self.seen(decision)
        separator = "; " if any("," in word for word in seen) else ", "
        return f"Seen: {separator.join(seen) or 'nothing yet'}."

    def does(self, decision: Decision, you: bool) -> str:
        return "do you" if you or self.has_own_words else f"does {self.decider(decision)}"

    # Options and events

    def name(self, option: Option) -> str:
        """An option, as it is typed."""
        return str(option)

    def spoken(self, decision: Decision, option: Option) -> str:
        """An option, as it is shown."""
        return self.name(option)

    def read_option(self, decision: Decision, word: str) -> Option:
        options, wanted = self.layer(decision.layer).options(decision.slot), plain(word)
        for option in options:
            if plain(self.name(option)) == wanted:
                return option
        legal = listing(map(self.name, options))
        raise Illegal(f"{cite(word)} is not an option at '{self.address(decision)}'; try {legal}")

    def sighted(self, key: Key, past: Past, seat: int) -> Seen:
        """What a seat sees of the latest event, in words."""
        things = self.layer(key).sight(past, seat)
        return tuple(name_of(thing) for thing in things if not isinstance(thing, Outcome))

    def told(self, key: Key, past: Past, seat: int) -> str | None:
        """The latest event as a seat is told it, if the game has words of its own for that."""
        return None

    def event(self, key: Key, event: Event) -> str:
        """A move of chance in words. In a simultaneous layer that is its outcome."""
        if not isinstance(event, Outcome):
            return name_of(event)
        parts = [f"{self.players[0]} gets {event.payoffs[0]}"] if event.payoffs else []
        return ", ".join(parts if event.over else [*parts, f"on to {self.label(event.layer)}"])
