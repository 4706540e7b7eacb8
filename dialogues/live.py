"""Following a game that is not listed, by a sample of the positions that fit the reports."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from dialogues.follower import Follower, distinguishing, numbered, which_of, words_in
from dialogues.news import Aside, Awaited
from games.compiler.layers import news
from games.compiler.narrator import changed_parts, own_words
from games.live.game import LiveGame
from games.live.layer import KEY, LiveSlot
from games.live.position import LivePosition, Memory, in_words, look_alike, natural, things_in
from games.live.redealing import Clue
from model.errors import Illegal, cite, listing, unknown
from model.layer import Decision, Option, Place
from model.words import Words, plain

NOTHING = "nothing"  # is seen of a move of one's own, beyond the move itself


class NextSign(NamedTuple):
    """One thing that the player may notice next."""

    position: LivePosition  # one at which they would
    words: Sequence[str]  # by which it can be reported; the first tells most

    def fits(self, typed: Sequence[str]) -> bool:
        return Counter(map(plain, typed)) <= Counter(map(plain, self.words))


class Track(NamedTuple):
    memory: Memory | None  # None between games
    signs: Sequence[NextSign] = ()  # those that fit what was `told`
    told: tuple[str, ...] = ()  # of the next sign, so far
    is_whole: bool = True  # whether no other sign is possible
    turn: LiveSlot | None = None  # if the player has to move
    quiet: bool = True  # whether nothing has been reported of this game


class LiveFollower(Follower[Track]):
    game: LiveGame
    help = f"{Follower.help} Tab lists what is likely to happen next."

    def begin(self, joining: Any = None) -> Track:
        self.announce_game()
        with self.game.book.guarded():
            memory = Memory.at(self.game.root.origin, self.player)
        return self.onward(memory, quiet=True)

    def onward(self, memory: Memory, quiet: bool) -> Track:
        """Go on until the player must move, or must report which way play took."""
        with self.game.book.guarded():
            ahead = self.game.beliefs.ahead(memory)
            kinds = {self.kind_of(at, memory): at for at, _ in ahead.positions}
            signs = [self.sign(position, memory) for position in kinds.values()]
        track = Track(memory, signs, (), ahead.is_whole, None, quiet)
        if len(signs) == 1 and (ahead.is_whole or self.is_no_surprise(signs[0], memory)):
            return self.noticed(track, signs[0].position)
        return track

    def kind_of(self, position: LivePosition, memory: Memory) -> Hashable:
        if not look_alike(view := position.view(self.player), memory.view):
            return "view", repr(view)
        return ("turn", *position.moves) if position.ways else ("end", position.won()[self.player])

    def is_no_surprise(self, sign: NextSign, memory: Memory) -> bool:
        """Whether there is nothing to report, even if the sample has missed some states."""
        return sign.words == [NOTHING] or look_alike(sign.position.view(self.player), memory.view)

    def sign(self, position: LivePosition, memory: Memory) -> NextSign:
        game, player, view = self.game, self.player, position.view(self.player)
        if look_alike(view, memory.view):
            return NextSign(position, ["my-turn"] if position.ways else ["over"])
        before, after = in_words(memory.view), in_words(view)
        parts = changed_parts(game.part_names[player], before, after)
        words = [f"{name}={word}" for name, word in parts.items()] or [*news(before, after)]
        if memory.move and position.parent and position.parent.actor == player:
            if memory.move in words:
                words.remove(memory.move)
            words = words or [NOTHING]
        elif move := position.shown_move(player, game.all_see_all):
            words = [move, *(Counter(words) - Counter([move])).elements()]
        elif told := own_words(game.book, "event_in_words", memory.view, view, player):
            words = words_in(told)
        return NextSign(position, words)

    def noticed(self, track: Track, position: LivePosition) -> Track:
        assert track.memory
        if (memory := track.memory.seeing(position.view(self.player))) is not track.memory:
            return self.onward(memory, track.quiet)
        if position.ways:
            return Track(memory, turn=LiveSlot(memory, position.moves), quiet=track.quiet)
        if not (track.is_whole or track.told or track.signs[1:]):
            self.news.append(Aside("It is over. Unless something unlikely was hidden:"))
        self.announce_end(position.won()[self.player])
        return Track(None) if track.quiet else self.begin()

    def due(self, state: Track) -> tuple[Place, Decision] | None:
        return None if state.turn is None else (self.game.opening, Decision(KEY, state.turn))

    def moved(self, state: Track, option: Option) -> Track:
        assert state.memory
        return self.onward(state.memory.doing(str(option)), state.quiet)

    def cues(self, state: Track) -> dict[str, NextSign]:
        """Empty if words cannot tell the signs apart."""
        return dict(zip(distinguishing([sign.words for sign in state.signs]), state.signs))

    def awaited(self, state: Track) -> Awaited:
        if not state.memory:
            return Awaited("'go' starts the next game", (), ["go"])
        cues = sorted(self.cues(state), key=natural)
        if state.signs and not cues:
            return which_of(map(self.described, state.signs))
        movers = {
            at.parent.actor
            if at.parent and at.shown_move(self.player, self.game.all_see_all)
            else None
            for at, _ in state.signs
        }
        mover = movers.pop() if len(movers) == 1 else None
        if mover is not None and mover != self.player and not state.told:
            return Awaited(f"{self.game.players[mover]} plays", (), cues)
        such_as = f" Type {listing(cues, most=7)}." if cues else ""
        return Awaited("you see", [f"What do you see?{such_as}"], cues)

    def described(self, sign: NextSign) -> str:
        position = sign.position
        if sign.words == ["over"]:
            return f"it ends, and you get {position.won()[self.player]}"
        return f"you see {' '.join(in_words(position.view(self.player)))}"

    def read(self, state: Track, words: Words) -> Sequence[Any]:
        """A line is one report if it fits a sign. Otherwise each word is one."""
        if not state.memory:
            return super().read(state, words)
        cues = self.awaited(state).reports
        typed = words.phrase("what happened", ((cue, "") for cue in cues)).split()
        typed = [*map(self.game.spelling, typed)]
        if any(sign.fits(typed) for sign in state.signs):
            return [typed]
        return [[word] for word in typed]

    def heard(self, state: Track, report: Sequence[str]) -> Track:
        if not (memory := state.memory):
            return self.begin()
        state, text = state._replace(quiet=False), " ".join(report)
        cues = self.cues(state) or numbered(state.signs)
        signs = [sign for cue, sign in cues.items() if plain(cue) == plain(text)]
        signs = signs or [sign for sign in state.signs if sign.fits(report)]
        if not signs and state.is_whole:
            raise unknown("report", text, cues)
        signs = signs or self.sought(state, (*state.told, *report))
        if signs[1:]:
            return state._replace(signs=signs, told=(*state.told, *report))
        after = signs[0].position.view(self.player)
        book, is_new = self.game.book, not look_alike(after, memory.view)
        if is_new and (told := own_words(book, "event_in_words", memory.view, after, self.player)):
            self.news.append(Aside(told))
        return self.noticed(state, signs[0].position)

    def sought(self, state: Track, typed: Sequence[str]) -> list[NextSign]:
        """Signs that the sample has missed."""
        memory, beliefs = state.memory, self.game.beliefs
        assert memory
        known = {plain(thing): thing for thing in self.game.vocabulary}
        things = [known.get(plain(thing), thing) for thing in things_in(typed)]
        is_doubtful = not self.game.vocabulary.issuperset(things)
        clue = Clue(lambda at: self.sign(at, memory).fits(typed), things, None, is_doubtful)
        with self.game.book.guarded():
            kinds: dict[Hashable, list[tuple[LivePosition, float]]] = {}
            for pair in (found := beliefs.narrowed(memory, clue)).positions:
                kinds.setdefault(self.kind_of(pair[0], memory), []).append(pair)
            for alike in kinds.values():
                if (later := memory.seeing(alike[0][0].view(self.player))) is not memory:
                    beliefs.keep(later, found._replace(positions=alike))
            signs = [self.sign(alike[0][0], memory) for alike in kinds.values()]
        if not signs:
            raise Illegal(
                f"no way was found for {cite(' '.join(typed))} to happen now; check it, or 'undo' "
                "an earlier slip"
            )
        return signs
