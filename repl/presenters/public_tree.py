"""How a game of hands is shown when its decisions are too many to list."""

from collections.abc import Iterator, Sequence
from typing import Any

from analysis.dealer import Moment
from analysis.explain import Explanation
from analysis.replies import worth_at
from dialogues.follower import Follower
from games.hands.game import HandGame
from model.layer import Decision, Place
from model.numbers import total
from model.sparse import copy_of
from model.strategy import Strategy
from model.words import Words, plain
from proofs.public_tree import PublicTreeEvaluator
from repl.display import Display
from repl.presenters.explanation import belief_table, payoff_table
from repl.presenters.plain import NEVER_LED_HERE, Presenter
from repl.presenters.strategy_table import Selection, paged, read_range, table
from repl.result import Result
from repl.terminal.layout import Block, dim
from verify import values_of

OFF_PATH = (
    "The other player never leads here, so these figures suppose that their moves so far say "
    "nothing of their hand."
)


class PublicTreePresenter(Presenter):
    """`pieces` shows the cards or dice, as it would for a smaller game."""

    game: HandGame

    def __init__(self, game: HandGame, pieces: Presenter) -> None:
        super().__init__(game)
        self.pieces = pieces

    def hints(self) -> list[str]:
        return self.pieces.hints()

    def verb(self, move: str) -> str:
        return self.pieces.verb(move)

    def shown(self, seen: Sequence[str], moment: Moment, player: int) -> Iterator[Block]:
        return self.pieces.shown(seen, moment, player)

    def new_round(self, place: Place, player: int) -> str | None:
        return self.pieces.new_round(place, player)

    def follower(self, player: int) -> Follower[Any]:
        return self.pieces.follower(player)

    def read_selection(self, words: Words) -> Selection:
        first, last = read_range(words)
        words.offer((player, "their decisions") for player in self.game.players)
        if plain("".join(words.rest[:1])) not in map(plain, self.game.players):
            return Selection(self.game.read_layer(words), [], first, last)
        beginning, words.rest = tuple(plain(self.game.spelling(word)) for word in words.rest), []
        return Selection(self.game.start, [], first, last, False, beginning)

    def narrowed(self, selection: Selection, strategy: Strategy) -> Selection:
        game, beginning, found = self.game, selection.beginning, []
        for key in [selection.key] if selection.whole_layer else game.layers():
            for (node, slot, _), reaches in game.layer(key).round.reached(strategy.plans[key]):
                found += [
                    Decision(key, slot + hand) for hand in reaches[node.actor] if node.actor >= 0
                ]
        addresses = {at: tuple(map(plain, (game.decider(at), *game.seen(at)))) for at in found}
        found = [at for at in found if addresses[at][: len(beginning)] == beginning]
        return selection._replace(decisions=sorted(found, key=lambda at: len(addresses[at])))

    def strategy(self, display: Display, strategy: Strategy, selection: Selection) -> list[Block]:
        if not selection.decisions:
            return ["Play reaches no such decision; 'action' answers at any."]
        shown, remarks = paged(self.game, selection.decisions, selection)
        remarks.append("Only decisions that play reaches are listed; 'action' answers at any.")
        return [
            table(display, strategy, shown, [*map(self.game.address, shown)]),
            *map(dim, remarks),
        ]

    def weighing(self, strategy: Strategy, decision: Decision, place: Place) -> PublicTreeEvaluator:
        layer = self.game.layer(decision.layer)
        worth = worth_at(strategy, values_of(strategy), place, seat := layer.seat(decision.slot))
        return PublicTreeEvaluator(layer, copy_of(strategy.plan(place)), seat, worth)

    def off_path(self, strategy: Strategy, decision: Decision, place: Place) -> str | None:
        found = self.weighing(strategy, decision, place)
        if found.belief(decision.slot, found.reaches(decision.slot)[1]):
            return None
        return NEVER_LED_HERE

    def explanation(
        self,
        display: Display,
        strategy: Strategy,
        decision: Decision,
        place: Place,
        found: Explanation,
    ) -> Result:
        weighing, slot, why = self.weighing(strategy, decision, place), decision.slot, found.reasons
        reach, payoffs = weighing.reaches(slot)[1], found.payoffs
        if not payoffs:
            reach, why = weighing.theirs, [OFF_PATH]
            if not (payoffs := weighing.choice_against(slot, reach).payoffs):
                return Result({"why": (why := ["Chance never leads here."])}, why)
        layer, other = weighing.layer, 1 - weighing.me
        name, belief = self.game.players[layer.seats[other]], weighing.belief(slot, reach)
        beliefs = {
            f"{name} has {layer.round.hands[other][hand]}": belief[hand] / total(belief.values())
            for hand in sorted(belief, key=lambda hand: -belief[hand])
        }
        options = payoff_table(display, decision, strategy[decision], payoffs, strategy.rounded)
        blocks = [options, *belief_table(display, beliefs), " ".join(why)]
        return Result({"why": why, "beliefs": beliefs}, blocks)
