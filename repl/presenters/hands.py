"""A game with too many hands to show one by one."""

from collections.abc import Iterator

from analysis.balance import Balance
from analysis.hands.ranges import Band, Turning, balance_by_history, turnings
from formats.figures import Bars
from games.hands.dealt_tree import DealtTree
from games.hands.layer import PublicTree
from model.game import Game
from model.layer import Plan
from model.limits import Need
from model.numbers import Q
from model.numerals import percent
from model.strategy import Strategy
from repl.terminal.layout import Block, Cell, Table, bold, dim

MOST_SHOWN, RARE = 12, Q(1, 200)  # histories; and the chance below which one is left out


class ManyHands:
    def __init__(self, game: Game, layer: DealtTree | PublicTree) -> None:
        self.game, self.layer = game, layer

    def plan(self, strategy: Strategy) -> Plan:
        plan = strategy.plans[self.game.start]
        return self.layer.public_plan(plan) if isinstance(self.layer, DealtTree) else plan

    def balance(self, strategy: Strategy) -> Balance:
        return balance_by_history(self.layer.round, self.plan(strategy), self.game.players)

    def likeliest(self, strategy: Strategy) -> list[Turning]:
        found = [x for x in turnings(self.layer.round, self.plan(strategy)) if x.chance >= RARE]
        kept = sorted(found, key=lambda each: -each.chance)[:MOST_SHOWN]
        return [each for each in found if each in kept]

    def name(self, turning: Turning) -> str:
        after = f"after {' '.join(turning.said)}" if turning.said else "at the start"
        return f"{self.game.players[turning.player]} {after}"

    def blocks(self, strategy: Strategy) -> Iterator[Block]:
        for each in (found := self.likeliest(strategy)):
            rows: list[list[Cell]] = [
                [name, *(percent(x, 0) if x else "" for x in band.shares.values())]
                for name, band in [*((span(x), x) for x in each.bands), ("all", each.whole)]
            ]
            yield bold(f"{self.name(each)}, in {percent(each.chance, 0)} of games")
            yield from (Table(("hands", *each.whole.shares), rows), "")
        example = (
            f"{self.game.players[found[0].player]} {found[0].whole.hands[0]}"
            if found
            else "PLAYER HAND"
        )
        yield dim(
            "Each row is about a fifth of the hands that come there, the strongest first. Rare "
            f"histories are left out. For one hand, type 'get strategy {example}'."
        )

    def figure(self, strategy: Strategy) -> Bars:
        bars = {
            f"{self.name(each)}: {span(band)}": {
                m: float(100 * x) for m, x in band.shares.items() if x
            }
            for each in self.likeliest(strategy)[:6]
            for band in each.bands
        }
        return Bars(
            self.game.title, "how often each move is made (%)", "hands, the strongest first", bars
        )


def span(band: Band) -> str:
    return " to ".join(dict.fromkeys([band.hands[0], band.hands[-1]]))


def many_hands_in(game: Game) -> ManyHands | None:
    layer = game.layer(game.start)
    assert isinstance(layer, DealtTree | PublicTree)
    fits = layer.round.has_many_hands and game.count == 1 and game.affords(Need.SOLVING)
    return ManyHands(game, layer) if fits else None
