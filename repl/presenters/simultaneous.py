"""Games in which everyone moves at the same time."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from analysis.classroom.lesson import Lesson, lesson
from analysis.dealer import Moment
from dialogues.follower import Follower
from dialogues.simultaneous import AtOnceFollower
from formats.crib import Section
from model.layer import Decision, Key, Layer, Place, Plan, Simultaneous
from model.numbers import ZERO, Q
from model.strategy import Strategy
from model.words import Words
from repl.display import Display
from repl.presenters.plain import Presenter
from repl.presenters.strategy_table import Selection, whole_layer
from repl.terminal.layout import Block
from verify import values_of

if TYPE_CHECKING:
    from analysis.crib import Crib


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

    def follower(self, player: int) -> Follower[Any]:
        return AtOnceFollower(self.game, player)
