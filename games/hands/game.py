"""A game whose layers are public trees, and its addresses."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from games.hands.graph import END, nodes_below
from games.hands.layer import PublicHistory, PublicTree
from games.listed import ListedGame
from model.errors import Illegal, cite, listing
from model.game import Recipe
from model.layer import Decision, Event, Key, Option, Outcome
from model.limits import UNWRITTEN, Sizes
from model.tree import Seen
from model.words import Words, plain


class HandGame(ListedGame[PublicTree]):
    """An address is the player, their hand, and all that was said.

    A subclass with several layers puts a `prefix` before the hand, as Perudo does with the score.
    """

    is_constant_sum = True

    def __init__(
        self,
        title: str,
        players: Sequence[str],
        layers: Sequence[PublicTree] | Mapping[Key, PublicTree],
        about: Sequence[str],
        recipe: Recipe,
        spelling: Callable[[str], str] = str,
    ) -> None:
        super().__init__(title, players, layers, recipe)
        self.about, self._spelling = about, spelling

    @property
    def moves(self) -> Sequence[str]:  # type: ignore[override]
        nodes = nodes_below(self.layer(self.start).round.root)
        return [*dict.fromkeys(move for node in nodes if node.actor >= 0 for move in node.labels)]

    def rules(self) -> list[str]:
        return list(self.about)

    def spelling(self, word: str) -> str:
        return self._spelling(word)

    @cached_property
    def sizes(self) -> Sizes:
        return {UNWRITTEN: 1, **self.layer(self.start).round.sizes}

    def prefix(self, key: Key) -> Seen:
        return ()

    def read_prefix(self, words: Words) -> Sequence[Key]:
        """The layers that an address may go on in."""
        return [self.start]

    def seen(self, decision: Decision) -> Seen:
        round = self.layer(decision.layer).round
        (node, _, said), hand = round.locate(decision.slot)
        return *self.prefix(decision.layer), round.hands[node.actor][hand], *said

    def read_word(self, words: Words, what: str, known: Sequence[str]) -> int:
        typed = words.take(f"the {what}", ((word, what) for word in known))
        places = {plain(word): at for at, word in enumerate(known)}
        if (found := places.get(plain(typed), places.get(plain(self.spelling(typed))))) is None:
            raise Illegal(f"{cite(typed)} is no {what} here; try {listing(known)}")
        return found

    def read_decision(self, words: Words) -> Decision:
        seat = self.read_player(words.choose("player", dict.fromkeys(self.players, "the player")))
        layers = list(map(self.layer, self.read_prefix(words)))
        hand = self.read_word(words, "hand", layers[0].round.hands[layers[0].seats.index(seat)])
        # Where either player may have opened, the number of moves tells who did.
        moves = sum("=" not in word for word in words.rest)
        layer = next((each for each in layers if each.seats[moves % 2] == seat), layers[0])
        at = PublicHistory(layer.round.root)
        while at.node.actor != END and words.rest and "=" not in words.rest[0]:
            at = at.after(self.read_word(words, "move", at.node.labels))
        words.offer((word, "seen next") for word in at.node.labels)
        if at.node.actor < 0 or layer.seats[at.node.actor] != seat:
            way_on = (
                f"go on with {listing(at.node.labels)}" if at.node.labels else "the round is over"
            )
            raise Illegal(f"{self.players[seat]} has nothing to decide there; {way_on}")
        return Decision(layer.key, at.slot + hand)

    def read_option(self, decision: Decision, word: str) -> Option:
        options = self.layer(decision.layer).options(decision.slot)
        return super().read_option(decision, word if word in options else self.spelling(word))

    def event(self, key: Key, event: Event) -> str:
        if not isinstance(event, tuple) or isinstance(event, Outcome):
            return super().event(key, event)
        layer = self.layer(key)
        hands = zip(layer.seats, layer.round.hands, event)
        return ", ".join(f"{self.players[seat]} {names[hand]}" for seat, names, hand in hands)
