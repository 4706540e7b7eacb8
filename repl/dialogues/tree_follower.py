"""Following any game, by the paths through its tree that fit what the player reports."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from analysis.learning.observations import observe
from model.errors import listing
from model.layer import Decision, Draw, Event, Layer, Option, Outcome, Place
from model.numbers import ZERO, Q
from model.words import Words, name_of
from repl.dialogues.follower import Follower, bag, numbered, read_cue, which_of
from repl.terminal.layout import Block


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
                    self.news.append(self.game.result(won))
                    return belief._replace(signals={}) if belief.quiet else self.begin()
                belief = belief._replace(place=belief.place.after(signal), won=won)
                paths = [Trail()]
                self.news += self.on_entering(belief.place)

    def on_entering(self, place: Place) -> list[Block]:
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
        return words if len(words) == len(state.signals) else numbered(state.signals)

    def prompt(self, state: Belief) -> str:
        if not state.signals:
            return "'go' starts the next game"
        cues, signal = self.cues(state), next(iter(state.signals))
        if not isinstance(signal, Sight) or cues.get(signal.word) != signal:
            self.news += which_of(self.described(state, signal) for signal in state.signals)
            return "number"
        if signal.mover is not None:
            return f"{self.game.players[state.place.seating[signal.mover]]} plays"
        return self.ask_for_sight(state, listing(cues))

    def ask_for_sight(self, state: Belief, choices: str) -> str:
        self.news.append(f"What do you see? Type {choices}.")
        return "you see"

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
        if not state.signals:
            return [read_cue(words, {"go": None})]
        cues = self.cues(state)
        if (word := self.game.spelling(" ".join(words.rest))) in cues:
            words.rest = [word]
        first, *later = words.rest or [""]
        whole = any(bag(cue) == bag(" ".join(words.rest)) for cue in cues)
        if later and not whole and not words.probing and bag(first) in map(bag, cues):
            return [Words([word]) for word in words.rest]  # each depends on those before it
        return [read_cue(words, cues)]

    def heard(self, state: Belief, report: Signal | Words | None) -> Belief:
        if isinstance(report, Words):
            (report,) = self.read(state, report)
        if report is None:
            return self.begin()
        return self.onward(state._replace(quiet=False), state.signals[report])
