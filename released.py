"""Names that a release offered, and that have since moved or gone. Nothing of ours uses them.

A module that has lost a name sets `__getattr__ = released_names(__name__)`, which looks here.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from analysis.dealer import Dealer, Moment
from analysis.extensive_form import WholeTree
from analysis.loops.passage import Exit, Passage, Planner
from analysis.normal_form import normal_form
from analysis.replies import Mistake, Reply, evaluator_at
from analysis.standoff.outcomes import Combination, combinations
from games.hands.form import Dealt, HandRules
from games.kuhn import Kuhn
from games.leduc import Betting, Leduc
from games.liars_dice.round import Bidding, DiceBid, Hand, LiarsDice
from model.game import Game
from model.layer import Decision, Mix, NextStep, Option, Place, Values, drawn
from model.numbers import ONE, Q
from model.strategy import Strategy
from proofs.evaluator import Choice
from verify import Report


def circle(game: Game, plan: Planner, place: Place) -> tuple[dict[Place, Q], dict[Exit, Q]]:
    """Follow any repeats from a place: the chance to meet each place, and to leave by each way."""
    passage = Passage(game, plan, place)
    return passage.meetings(), {way: chance for way, chance in passage.exits().items() if chance}


def weigh(strategy: Strategy, values: Values, decision: Decision) -> Choice:
    game, (key, slot) = strategy.game, decision
    return evaluator_at(strategy, values, game.place(key), game.layer(key).seat(slot)).choice(slot)


def departures(
    strategy: Strategy, report: Report, usual: Strategy, reply: Strategy, player: int
) -> list[Mistake]:
    return Reply(strategy, report, usual).departures(player)


class StrategyDealer:
    def __init__(self, strategy: Strategy, random: Random) -> None:
        self.game, self.strategy, self.random = strategy.game, strategy, random

    def move(self, place: Place, decision: Decision) -> Option:
        return drawn(self.strategy.mix(place, decision), self.random)

    def deal(
        self, choose: Callable[..., Option | None] = lambda *_: None, person: int | None = None
    ) -> Iterator[Moment]:
        def agent(player: int, place: Place, decision: Decision) -> Mix:
            chosen = choose(place, decision, player)
            return self.strategy.mix(place, decision) if chosen is None else {chosen: ONE}

        agents = [partial(agent, player) for player in range(len(self.game.players))]
        return Dealer(self.game, agents, self.random).deal()


class KuhnState(NamedTuple):
    hands: tuple[int, ...] = ()
    moves: tuple[str, ...] = ()

    @property
    def said(self) -> tuple[str, ...]:
        return self.moves

    def as_dealt(self, rules: Kuhn) -> Dealt:
        return Dealt(self.hands, self.moves, self.moves)

    def like(self, dealt: Dealt) -> "KuhnState":
        return KuhnState(dealt.hands, dealt.said)


class LeducState(NamedTuple):
    cards: tuple[int, ...] = ()  # the two hands, then the board
    earlier: tuple[str, ...] = ()  # the first round's moves, once it is over
    moves: tuple[str, ...] = ()
    staked: int = 1

    def as_dealt(self, rules: Leduc) -> Dealt:
        cards, earlier, moves, staked = self
        said = *earlier, *map(rules.shown, cards[2:]), *moves
        return Dealt(cards[:2], said, Betting(cards[2] if earlier else None, moves, staked))

    def like(self, dealt: Dealt) -> "LeducState":
        hands, said, (board, moves, staked) = dealt
        if board is None:
            return LeducState(hands, (), moves, staked)
        return LeducState((*hands, board), said[: -len(moves) - 1], moves, staked)


class DiceState(NamedTuple):
    hands: tuple[Hand, ...] = ()
    said: tuple[str, ...] = ()

    def as_dealt(self, rules: LiarsDice) -> Dealt:
        hands, said = self
        bids = [DiceBid(*map(int, word.split("x"))) for word in said if word != "liar"]
        bidding = Bidding(len(said) % 2, bids[-1] if bids else None, "liar" in said)
        return Dealt(hands, said, bidding)

    def like(self, dealt: Dealt) -> "DiceState":
        return DiceState(dealt.hands, dealt.said)


def kind_of_state(rules: HandRules[Any]) -> type:
    """The state that a subclass of one of our games expects in its own `step` or `view`."""
    for game, kind in (Kuhn, KuhnState), (Leduc, LeducState), (LiarsDice, DiceState):
        if type(rules).public_step is game.public_step:
            return kind
    return Dealt


NAMES: dict[str, dict[str, object]] = {
    "analysis.course": {"circle": circle, "Dealer": StrategyDealer, "Moment": Moment},
    "analysis.exports": {"Tree": WholeTree, "normal_form": normal_form},
    "analysis.outcomes": {"Combination": Combination, "combinations": combinations},
    "analysis.replies": {"best_reply": Reply, "departures": departures, "weigh": weigh},
    "games.kuhn": {"State": KuhnState},
    "games.leduc": {"State": LeducState},
    "games.liars_dice": {"Hand": Hand, "LiarsDice": LiarsDice, "State": DiceState},
    "model.layer": {"Step": NextStep},
}
