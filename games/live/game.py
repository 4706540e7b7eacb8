"""A game that is too large to list when it is loaded. It is listed if a command asks for that."""

from collections.abc import Callable, Iterable, Sequence

from games.compiler.narrator import (
    change_by_parts,
    has_own_words,
    own_words,
    situation_by_parts,
    verdicts,
)
from games.compiler.rulebook import Rulebook
from games.compiler.views import part_names
from games.live.belief import Beliefs
from games.live.finding import searched, written_down
from games.live.layer import KEY, LiveLayer, LiveSlot, live_slot
from games.live.position import Memory, in_words, things_in
from games.live.probe import Probe
from model.errors import Illegal, TooLarge, cite
from model.game import Game
from model.layer import Decision, Key, Option, Past
from model.limits import GUESSED_STATES, GUESSED_WORK, UNLISTED, Need, Sizes
from model.tree import Seen
from model.words import Words, plain, quote

MOST_RECALLED = 2_000  # decisions, by their addresses


class LiveGame(Game):
    start, count, is_listed = KEY, 1, False

    def __init__(
        self, book: Rulebook, probe: Probe, list_it: Callable[[], Game] | TooLarge
    ) -> None:
        """In place of a way to list it, there may be the refusal that an attempt has ended in."""
        self.book, self.players, self._list_it = book, book.names, list_it
        self.form, self.guard = book.rules, book.guard
        self.root, self.beliefs = LiveLayer(book, probe.sightlines.all_see_all), Beliefs()
        self.has_own_words = has_own_words(book)
        self.about: Sequence[str] = [" ".join(probe.sightlines.sentences())]
        self.sizes: Sizes = {
            GUESSED_STATES: round(probe.states),
            GUESSED_WORK: round(probe.work),
            UNLISTED: 1,
        }
        self.verdicts = verdicts(probe.payoffs or set())
        self.all_see_all = probe.sightlines.all_see_all
        turns = [[at for at in probe.turns.values() if at.actor == who] for who in book.players]
        self.part_names = [
            part_names([(at.state, at.view(who)) for at in own]) for who, own in enumerate(turns)
        ]
        self._examples = [own[:1] for own in turns]
        self.moves = [*dict.fromkeys(move for at in probe.turns.values() for move in at.moves)]
        seen = {thing for at in probe.turns.values() for thing in at.view(at.actor)}
        self.vocabulary = {*things_in([*seen, *self.moves])}  # as far as random play has shown it
        self._listed: Game | None = None
        self._recalled: dict[Seen, Decision] = {}

    def listed(self) -> Game:
        if isinstance(self._list_it, TooLarge):
            raise self._list_it
        if not self._listed:
            self.afford("listing a game", Need.SOLVING)
            try:
                game = self._listed = self._list_it()
            except TooLarge as error:
                self._list_it = type(error)(*error.args)  # without the states that its frames hold
                raise
            game.recipe, game.built_from = self.recipe, self.built_from
        return self._listed

    def affords(self, need: Need) -> bool:
        return callable(self._list_it) and super().affords(need)

    def stages(self) -> Iterable[Sequence[Key]]:
        raise UNLISTED.refusal("going through the layers")

    def layer(self, key: Key) -> LiveLayer:
        return self.root

    def loop_of(self, key: Key) -> Sequence[Key]:
        return ()

    def size_in_words(self) -> str:
        return "a large game, not listed"

    def rules(self) -> list[str]:
        return list(self.about)

    def spelling(self, word: str) -> str:
        with self.book.guarded():
            return str(self.book.ask("spelling", word))

    def seen(self, decision: Decision) -> Seen:
        """A decision that has been named can be typed, even if a search would not find it."""
        seen = in_words(live_slot(decision.slot).memory.view)
        if len(self._recalled) > MOST_RECALLED:
            del self._recalled[next(iter(self._recalled))]
        self._recalled[tuple(map(plain, (self.decider(decision), *seen)))] = decision
        return seen

    def read_decision(self, words: Words) -> Decision:
        name = words.choose("player", dict.fromkeys(self.players, "the player"))
        typed = [word for word in words.rest if "=" not in word]
        words.rest = [word for word in words.rest if "=" in word]
        if words.probing:
            words.end()
        player, seen = self.players.index(name), tuple(map(self.spelling, typed))
        if known := self._recalled.get(tuple(map(plain, (name, *seen)))):
            return known
        found: LiveSlot | Memory | None = None
        with self.book.guarded():
            for example in self._examples[player] if self.all_see_all else ():
                found = written_down(example, player, self.part_names[player], seen)
            if found is None:
                found = searched(self.beliefs, Memory.at(self.root.origin, player), seen)
        if isinstance(found, LiveSlot):
            return Decision(KEY, found)
        nearest = " ".join(map(quote, (name, *in_words(found.view))))
        raise Illegal(
            f"no way was found to a decision of {name} at {cite(' '.join(seen))}; the nearest view "
            f"is '{nearest}', and 'advise' follows a game step by step"
        )

    def read_option(self, decision: Decision, word: str) -> Option:
        is_exact = word in self.root.options(decision.slot)
        return super().read_option(decision, word if is_exact else self.spelling(word))

    def situation(self, decision: Decision) -> str:
        memory = live_slot(decision.slot).memory
        text = own_words(self.book, "view_in_words", memory.view, memory.player)
        if text is None:
            text = situation_by_parts(self.part_names[memory.player], self.seen(decision))
        return super().situation(decision) if text is None else text

    def told(self, key: Key, past: Past, seat: int) -> str | None:
        with self.book.guarded():
            views = [self.root.stand(each).position.view(seat) for each in (past[:-1], past)]
        text = own_words(self.book, "event_in_words", *views, seat)
        if text is None and isinstance(past[-1], int):
            return change_by_parts(self.part_names[seat], *map(in_words, views))
        return text
