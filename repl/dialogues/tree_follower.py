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


class Sight(NamedTuple):
    word: str
    mover: int | None  # the seat whose move it names


class Path(NamedTuple):
    """A way that play may have gone, with what the player is still to report of its last step."""

    past: tuple[Event, ...] = ()
    untold: tuple[Sight, ...] = ()


Sign = Sight | Decision | Outcome  # the next thing that the player notices


class Belief(NamedTuple):
    place: Place
    won: Q
    signs: Mapping[Sign, Sequence[Path]]  # empty between games
    quiet: bool  # whether nothing has been reported of this game


class TreeFollower(Follower[Belief]):
    """It keeps every path that fits the reports, and asks only where they look different."""

    def begin(self, joining: Any = None) -> Belief:
        self.announce_game()
        return self.onward(Belief(self.game.opening, ZERO, {}, quiet=True), [Path()])

    def onward(self, belief: Belief, paths: Sequence[Path]) -> Belief:
        while True:
            belief = belief._replace(signs=self.signs(belief.place, paths))
            (sign, paths), *others = belief.signs.items()
            if others or isinstance(sign, Decision):
                return belief
            if isinstance(sign, Outcome):
                won = self.winnings(belief.won, belief.place, sign)
                self.noted.append(observe(self.game, belief.place, paths[0].past, self.player))
                if sign.over:
                    self.noted.append(None)
                    self.news.append(self.game.result(won))
                    return belief._replace(signs={}) if belief.quiet else self.begin()
                belief, paths = belief._replace(place=belief.place.after(sign), won=won), [Path()]

    def signs(self, place: Place, paths: Sequence[Path]) -> Mapping[Sign, Sequence[Path]]:
        layer, seat = self.game.layer(place.layer), place.seat_of(self.player)
        signs: dict[Sign, list[Path]] = defaultdict(list)
        waiting = list(reversed(paths))
        while waiting:
            past, untold = path = waiting.pop()
            if untold:
                signs[untold[0]].append(Path(past, untold[1:]))
            elif isinstance(step := layer.step(past), Draw):
                waiting += [self.path(layer, (*past, e), seat) for e in step.chances()][::-1]
            elif isinstance(step, Decision) and (mover := layer.seat(step.slot)) != seat:
                options = layer.options(step.slot)
                waiting += [self.path(layer, (*past, o), seat, mover) for o in options][::-1]
            else:
                signs[step].append(path)
        return signs

    def path(
        self, layer: Layer, past: tuple[Event, ...], seat: int, mover: int | None = None
    ) -> Path:
        words, move = map(name_of, layer.sight(past, seat)), name_of(past[-1])
        sights = [
            Sight(word, mover if (at, word) == (0, move) else None) for at, word in enumerate(words)
        ]
        return Path(past, tuple(sight for sight in sights if sight.mover != seat))

    def due(self, state: Belief) -> tuple[Place, Decision] | None:
        sign, *others = state.signs or [None]
        return (state.place, sign) if isinstance(sign, Decision) and not others else None

    def moved(self, state: Belief, option: Option) -> Belief:
        layer, seat = self.game.layer(state.place.layer), state.place.seat_of(self.player)
        (paths,) = state.signs.values()
        return self.onward(
            state, [self.path(layer, (*past, option), seat, seat) for past, _ in paths]
        )

    def cues(self, state: Belief) -> Mapping[str, Sign]:
        """Sights by their words; if there is anything else to tell apart, all by numbers."""
        words = {sign.word: sign for sign in state.signs if isinstance(sign, Sight)}
        return words if len(words) == len(state.signs) else numbered(state.signs)

    def prompt(self, state: Belief) -> str:
        if not state.signs:
            return "'go' starts the next game"
        cues, sign = self.cues(state), next(iter(state.signs))
        if not isinstance(sign, Sight) or cues.get(sign.word) != sign:
            self.news += which_of(self.described(state, sign) for sign in state.signs)
            return "number"
        if sign.mover is not None:
            return f"{self.game.players[state.place.seating[sign.mover]]} plays"
        return self.ask_for_sight(state, listing(cues))

    def ask_for_sight(self, state: Belief, choices: str) -> str:
        self.news.append(f"What do you see? Type {choices}.")
        return "you see"

    def described(self, state: Belief, sign: Sign) -> str:
        if isinstance(sign, Sight):
            return f"you see {sign.word}"
        if isinstance(sign, Decision):
            return f"your move: {self.game.question(sign)}"
        layer, (path, *others) = self.game.layer(state.place.layer), state.signs[sign]
        how = "" if others else f" ({', '.join(map(name_of, path.past))})"
        if sign.over:
            return f"it ends, and you get {self.winnings(state.won, state.place, sign)}{how}"
        return self.game.event(layer.key, sign) + how

    def read(self, state: Belief, words: Words) -> Sequence[Any]:
        if not state.signs:
            return [read_cue(words, {"go": None})]
        cues = self.cues(state)
        if (word := self.game.spelling(" ".join(words.rest))) in cues:
            words.rest = [word]
        first, *later = words.rest or [""]
        whole = any(bag(cue) == bag(" ".join(words.rest)) for cue in cues)
        if later and not whole and not words.probing and bag(first) in map(bag, cues):
            return [Words([word]) for word in words.rest]  # each depends on those before it
        return [read_cue(words, cues)]

    def heard(self, state: Belief, report: Sign | Words | None) -> Belief:
        if isinstance(report, Words):
            (report,) = self.read(state, report)
        if report is None:
            return self.begin()
        return self.onward(state._replace(quiet=False), state.signs[report])
