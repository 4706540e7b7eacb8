"""Following any game, by the paths through its tree that fit what the player reports."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from analysis.learning.observations import observe
from dialogues.follower import Follower, bag, distinguishing, numbered, read_cue, which_of, words_in
from dialogues.news import Awaited, Heading, News
from model.errors import listing
from model.game import Game
from model.layer import Decision, Draw, Event, Layer, Option, Outcome, Place
from model.numbers import ZERO, Q
from model.words import Words, name_of


class Sight(NamedTuple):
    word: str
    mover: int | None  # the seat whose move it names


class Trail(NamedTuple):
    """A way that play may have gone, with what the player is still to report of its last step."""

    past: tuple[Event, ...] = ()
    untold: tuple[Sight, ...] = ()


Signal = Sight | Decision | Outcome  # the next thing that the player notices


class Belief(NamedTuple):
    place: Place
    won: Q
    signals: Mapping[Signal, Sequence[Trail]]  # empty between games
    quiet: bool  # whether nothing has been reported of this game


class TreeFollower(Follower[Belief]):
    """It keeps every path that fits the reports, and asks only where they look different."""

    help = f"{Follower.help} Tab lists what can happen next."

    def begin(self, joining: Any = None) -> Belief:
        self.announce_game()
        return self.onward(Belief(self.game.opening, ZERO, {}, quiet=True), [Trail()])

    def onward(self, belief: Belief, paths: Sequence[Trail]) -> Belief:
        """Follow the paths until the player must move, or must report which of them play took."""
        while True:
            belief = belief._replace(signals=self.signals(belief.place, paths))
            (signal, paths), *others = belief.signals.items()
            if others or isinstance(signal, Decision):
                return belief
            if isinstance(signal, Outcome):
                won = self.winnings(belief.won, belief.place, signal)
                self.noted.append(observe(self.game, belief.place, paths[0].past, self.player))
                if signal.over:
                    self.noted.append(None)
                    self.announce_end(won)
                    return belief._replace(signals={}) if belief.quiet else self.begin()
                belief = belief._replace(place=belief.place.after(signal), won=won)
                paths = [Trail()]
                self.news += self.on_entering(belief.place)

    def on_entering(self, place: Place) -> list[News]:
        return []

    def signals(self, place: Place, paths: Sequence[Trail]) -> Mapping[Signal, Sequence[Trail]]:
        """Extend each path to the next thing that the player notices, and group them by that."""
        layer, seat = self.game.layer(place.layer), place.seat_of(self.player)
        signals: dict[Signal, list[Trail]] = defaultdict(list)
        waiting = list(reversed(paths))
        while waiting:
            past, untold = path = waiting.pop()
            if untold:
                signals[untold[0]].append(Trail(past, untold[1:]))
            elif isinstance(step := layer.step(past), Draw):
                waiting += [self.path(layer, (*past, e), seat) for e in step.chances()][::-1]
            elif isinstance(step, Decision) and (mover := layer.seat(step.slot)) != seat:
                options = layer.options(step.slot)
                waiting += [self.path(layer, (*past, o), seat, mover) for o in options][::-1]
            else:
                signals[step].append(path)
        return signals

    def path(
        self, layer: Layer, past: tuple[Event, ...], seat: int, mover: int | None = None
    ) -> Trail:
        words, move = map(name_of, layer.sight(past, seat)), name_of(past[-1])
        sights = [
            Sight(word, mover if (at, word) == (0, move) else None) for at, word in enumerate(words)
        ]
        return Trail(past, tuple(sight for sight in sights if sight.mover != seat))

    def due(self, state: Belief) -> tuple[Place, Decision] | None:
        signal, *others = state.signals or [None]
        return (state.place, signal) if isinstance(signal, Decision) and not others else None

    def moved(self, state: Belief, option: Option) -> Belief:
        layer, seat = self.game.layer(state.place.layer), state.place.seat_of(self.player)
        (paths,) = state.signals.values()
        return self.onward(
            state, [self.path(layer, (*past, option), seat, seat) for past, _ in paths]
        )

    def cues(self, state: Belief) -> Mapping[str, Signal]:
        """What to type for each signal: its word if all are distinct sights, or else a number."""
        words = {signal.word: signal for signal in state.signals if isinstance(signal, Sight)}
        if len(words) < len(state.signals):
            return numbered(state.signals)
        return {**words, **dict(zip(self.own_cues(state), state.signals))}

    def own_cues(self, state: Belief) -> list[str]:
        """Shorter ones for a draw, if the game has its own words for it: 4 for 'You roll a 4.'"""
        key, seat = state.place.layer, state.place.seat_of(self.player)
        if not self.game.has_own_words or any(
            not isinstance(signal, Sight) or signal.mover is not None for signal in state.signals
        ):
            return []
        told = (self.game.told(key, trails[0].past, seat) for trails in state.signals.values())
        return distinguishing([words_in(text or "") for text in told])

    def awaited(self, state: Belief) -> Awaited:
        if not state.signals:
            return Awaited("'go' starts the next game", (), ["go"])
        cues, signal = self.cues(state), next(iter(state.signals))
        if not isinstance(signal, Sight) or cues.get(signal.word) != signal:
            return which_of(self.described(state, signal) for signal in state.signals)
        if signal.mover is None:
            return self.awaited_sight(state, self.own_cues(state) or [*cues])
        return Awaited(f"{self.game.players[state.place.seating[signal.mover]]} plays", (), [*cues])

    def awaited_sight(self, state: Belief, cues: Sequence[str]) -> Awaited:
        return Awaited("you see", [f"What do you see? Type {listing(cues)}."], cues)

    def described(self, state: Belief, signal: Signal) -> str:
        if isinstance(signal, Sight):
            return f"you see {signal.word}"
        if isinstance(signal, Decision):
            return f"your move: {self.game.question(signal, you=True)}"
        layer, (path, *others) = self.game.layer(state.place.layer), state.signals[signal]
        how = "" if others else f" ({', '.join(map(name_of, path.past))})"
        if signal.over:
            return f"it ends, and you get {self.winnings(state.won, state.place, signal)}{how}"
        return self.game.event(layer.key, signal) + how

    def read(self, state: Belief, words: Words) -> Sequence[Any]:
        cues = [*self.cues(state)] or ["go"]
        if (word := self.game.spelling(" ".join(words.rest))) in cues:
            words.rest = [word]
        first, *later = words.rest or [""]
        whole = any(bag(cue) == bag(" ".join(words.rest)) for cue in cues)
        if later and not whole and not words.probing and bag(first) in map(bag, cues):
            return [Words([word]) for word in words.rest]  # each depends on those before it
        return [read_cue(words, cues)]

    def heard(self, state: Belief, report: str | Words) -> Belief:
        (cue,) = self.read(state, report) if isinstance(report, Words) else [report]
        if not state.signals:
            return self.begin()
        return self.onward(state._replace(quiet=False), state.signals[self.cues(state)[cue]])


class PiecesFollower(TreeFollower):
    """For games of cards or dice: a private hand, perhaps a board, and a showdown at the end."""

    def __init__(
        self, game: Game, player: int, piece: str, score: Callable[[Place, int], str | None]
    ) -> None:
        super().__init__(game, player)
        self.piece, self.score = piece, score

    def awaited_sight(self, state: Belief, cues: Sequence[str]) -> Awaited:
        past, _ = next(iter(state.signals.values()))[0]
        step = self.game.layer(state.place.layer).step(past)
        return Awaited(whose(self.piece, len(past) == 1, isinstance(step, Outcome)), (), cues)

    def on_entering(self, place: Place) -> list[News]:
        return [Heading(score, True)] if (score := self.score(place, self.player)) else []


def whose(piece: str, at_start: bool, at_end: bool) -> str:
    return f"your {piece}" if at_start else f"their {piece}" if at_end else "the board"
