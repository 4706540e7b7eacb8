"""Games in which everyone moves at the same time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from analysis.classroom.lesson import Lesson, lesson
from analysis.dealer import Moment
from analysis.learning.observations import observed
from formats.crib import Section
from model.errors import listing
from model.layer import Decision, Key, Layer, Option, Outcome, Place, Plan, Simultaneous
from model.numbers import ZERO, Q
from model.strategy import Strategy
from model.words import Words
from repl.dialogues.follower import Follower, numbered, read_cue, which_of
from repl.display import Display
from repl.presenters.plain import Presenter
from repl.presenters.strategy_table import Selection, whole_layer
from repl.terminal.layout import Block
from verify import values_of

if TYPE_CHECKING:
    from analysis.crib import Crib

Cues = Mapping[str, Iterable[Outcome]]  # what a player may report, and where each report can lead


class AtOncePresenter(Presenter):
    def layer(self, key: Key) -> Simultaneous:
        layer = self.game.layer(key)
        assert isinstance(layer, Simultaneous)
        return layer

    def read_selection(self, words: Words) -> Selection:
        return whole_layer(self.game, self.game.read_layer(words))

    def strategy(self, display: Display, strategy: Strategy, selection: Selection) -> list[Block]:
        blocks: list[Block] = []
        for decision in selection.decisions:
            mix, moves = strategy[decision], self.layer(decision.layer).moves[decision.slot]
            shown = {move: mix.get(move, ZERO) for move in moves} if len(moves) < 9 else mix
            blocks += [self.game.question(decision), *display.bars(decision, shown)]
        return blocks

    def beliefs(self, decision: Decision, place: Place, plan: Plan) -> Mapping[str, Q]:
        return {}  # nothing is hidden but the others' moves, and `get strategy` shows those

    def lesson(self, layer: Layer, strategy: Strategy) -> Lesson:
        return lesson(layer, strategy, at_once=True)

    def working(self, display: Display, layer: Layer, strategy: Strategy) -> list[Block]:
        from analysis.classroom.hand_solution import Working
        from repl.presenters.classroom.hand_solution import shown

        layer = self.layer(layer.key)
        if layer.size != 2 or layer.repeats_in_place:
            return []
        names = [self.game.players[seat] for seat in layer.actors]
        return list(
            shown(display, names, Working(layer, strategy.plans[layer.key], values_of(strategy)))
        )

    def situation(self, key: Key) -> str:
        return self.game.label(key).replace(",", ", ")

    def crib(self, crib: "Crib", only: Key) -> Iterator[str]:
        groups = [
            (
                self.situation(key),
                [
                    (self.game.decider(at), crib.moves(at))
                    for at in whole_layer(self.game, key).decisions
                ],
            )
            for key in (self.game.layers() if only is None else [only])
        ]
        return crib.written([[Section("", ("Situation", "Player", "Move"), groups)]])

    def narrate(self, moment: Moment, player: int) -> Iterator[Block]:
        place, layer, past, onward, _ = moment
        if onward:
            moves = zip(self.layer(layer.key).actors, past)
            picks = (
                f"{self.does(place, seat, player, 'pick')} {self.game.name(move)}."
                for seat, move in moves
            )
            yield f"{' '.join(picks)} Result: {self.game.event(layer.key, past[-1])}."

    def news(self, decision: Decision) -> str:
        """The question that the cues answer."""
        layer = self.layer(decision.layer)
        if layer.size <= 2:
            return "What did the other player choose?"
        others = (
            self.game.players[seat] for at, seat in enumerate(layer.actors) if at != decision.slot
        )
        return f"What did {listing(others, 'and')} choose? Name their moves in that order."

    def named_moves(self, decision: Decision) -> Mapping[str, tuple[Option, ...]]:
        """The others' moves, by the cue that reports them."""
        moves, slot = self.layer(decision.layer).moves, decision.slot
        profiles = product(*moves[:slot], *moves[slot + 1 :])
        return {" ".join(map(self.game.name, others)) or "go": others for others in profiles}

    def cues(self, decision: Decision, move: Option) -> Cues:
        layer, slot = self.layer(decision.layer), decision.slot
        return {
            cue: layer.lottery((*others[:slot], move, *others[slot:]))
            for cue, others in self.named_moves(decision).items()
        }

    def follower(self, player: int) -> Follower[Any]:
        return AtOnceFollower(self, player)


class Standing(NamedTuple):
    place: Place
    won: Q = ZERO
    move: Option | None = None  # the player's, once made
    outcomes: Sequence[Outcome] = ()  # those that fit the report, if several do
    others: tuple[Option, ...] = ()  # their moves, if the report named them


class AtOnceFollower(Follower[Standing]):
    def __init__(self, presenter: AtOncePresenter, player: int) -> None:
        super().__init__(presenter.game, player)
        self.presenter = presenter

    def begin(self, joining: Any = None) -> Standing:
        self.announce_game()
        return Standing(self.game.opening)

    def decision(self, place: Place) -> Decision:
        actors = self.presenter.layer(place.layer).actors
        return Decision(place.layer, actors.index(place.seat_of(self.player)))

    def due(self, state: Standing) -> tuple[Place, Decision] | None:
        return (state.place, self.decision(state.place)) if state.move is None else None

    def moved(self, state: Standing, option: Option) -> Standing:
        return state._replace(move=option)

    def cues(self, state: Standing) -> Cues:
        if state.outcomes:
            return numbered([outcome] for outcome in state.outcomes)
        assert state.move is not None
        return self.presenter.cues(self.decision(state.place), state.move)

    def prompt(self, state: Standing) -> str:
        if state.outcomes:
            self.news += which_of(self.described(state.place.layer, to) for to in state.outcomes)
            return "number"
        question, cues = self.presenter.news(self.decision(state.place)), self.cues(state)
        listable = not any(" " in cue for cue in cues)
        self.news.append(f"{question} Type {listing(cues)}." if listable else question)
        return "advise"

    def described(self, key: Key, outcome: Outcome) -> str:
        event = self.game.event(key, outcome)
        label = "" if outcome.over else self.game.label(outcome.layer)
        return event if label in event else f"{event} ({label})"

    def read(self, state: Standing, words: Words) -> Sequence[Any]:
        return [read_cue(words, {cue: cue for cue in self.cues(state)})]

    def heard(self, state: Standing, report: str) -> Standing:
        outcome, *others = outcomes = list(dict.fromkeys(self.cues(state)[report]))
        if not state.outcomes:
            state = state._replace(
                others=self.presenter.named_moves(self.decision(state.place)).get(report, ())
            )
        if others:
            return state._replace(outcomes=outcomes)
        seen = str(state.move), *map(str, state.others)
        self.noted.append(observed(self.game, state.place, self.player, seen, outcome))
        won, place = self.winnings(state.won, state.place, outcome), state.place.after(outcome)
        if not outcome.over and self.game.layer(place.layer).slots(place.seat_of(self.player)):
            return Standing(place, won)
        self.news.append(self.game.result(won) if outcome.over else "You are out.")
        return self.begin()
