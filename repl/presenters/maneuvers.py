"""Terminal Maneuvers: its layers as a grid, and its reasons."""

from collections.abc import Mapping
from typing import Any

from analysis.classroom.lesson import Lesson, LessonColumn
from analysis.explain import Explanation
from dialogues.follower import Follower
from dialogues.maneuvers import ManeuversFollower
from games.maneuvers.game import Maneuvers, round_and_fuel
from model.errors import listing
from model.layer import Decision, Key, Layer, Place, Values
from model.numbers import ZERO, Q
from model.strategy import Strategy
from model.value_table import worth_to
from proofs import evaluator
from repl.display import Display
from repl.presenters.simultaneous import AtOncePresenter
from repl.terminal.layout import Block, Cell, Table, dim
from verify import TOLERANCE, values_of


class ManeuversPresenter(AtOncePresenter):
    game: Maneuvers

    def layers(self, display: Display, values: Values, reached: Mapping[Key, Q]) -> list[Block]:
        return [
            "The missile's chance to win",
            self.grid(display, {key: each[0] for key, each in values.items()}),
            "",
            "The chance of getting there",
            self.grid(display, reached),
        ]

    def grid(self, display: Display, chances: Mapping[Key, Q]) -> Table:
        rounds = range(1, self.game.rounds + 1)

        def cell(key: Key) -> Cell:
            return display.chance(chances[key]) if chances.get(key) else dim("0%")

        rows = [
            [str(fuel), *(cell((round, fuel)) for round in rounds)]
            for fuel in range(self.game.fuel, -1, -1)
        ]
        return Table(["fuel", *(f"round {round}" for round in rounds)], rows, ">")

    def situation(self, key: Key) -> str:
        return "round {}, fuel {}".format(*round_and_fuel(key))

    def reasons(
        self, strategy: Strategy, decision: Decision, place: Place, found: Explanation
    ) -> list[str]:
        game, payoffs, (burns, guesses) = self.game, found.payoffs, strategy.plan(place)
        worse = [burn for burn in payoffs if max(payoffs.values()) - payoffs[burn] > TOLERANCE]
        if decision.slot == 1 and (idle := [burn for burn in worse if burn not in burns]):
            names = listing(map(game.name, idle))
            return [*found.reasons, f"The missile never picks {names}, so aiming there is wasted."]
        if decision.slot == 0 and (safe := [burn for burn in worse if burn not in guesses]):
            burn, layer = max(safe, key=payoffs.__getitem__), game.layer(decision.layer)
            return [
                *found.reasons,
                f"The laser never aims at {burn}, yet that is no refuge: "
                f"{game.event(layer.key, layer.onward[burn])}, which is worth only "
                f"{game.amount(payoffs[burn])}.",
            ]
        return found.reasons

    def lesson(self, layer: Layer, strategy: Strategy) -> Lesson:
        layer, values = self.game.layer(layer.key), values_of(strategy)
        burns, guesses = plan = strategy.plans[layer.key]
        worth, level = worth_to(0, values), values[layer.key][0]
        payoffs = evaluator(layer, plan, 0, worth).choice(0).payoffs
        rows: list[list[str | Q]] = [
            [
                str(burn),
                worth(layer.onward[burn]),
                risk,
                guesses.get(burn, ZERO),
                payoffs[burn],
                burns.get(burn, ZERO),
            ]
            for burn, risk in layer.risks.items()
        ]
        headings = "move", "if missed", "hit chance", "predicted", "then worth", "played"
        before = (
            "The laser covers the missile's most valuable moves first, pressing them down until "
            f"they are all worth the same. Here that level is {self.game.amount(level)}."
        )
        after = (
            "A move worth less than the level even if missed needs no cover, and is never played. "
            "The missile mixes the rest so that every prediction among them does equal harm."
        )
        columns = [
            LessonColumn(heading, payoff=at in (1, 4)) for at, heading in enumerate(headings)
        ]
        return Lesson([before], columns, rows, [after], {"level": level})

    def working(self, display: Display, layer: Layer, strategy: Strategy) -> list[Block]:
        return []

    def follower(self, player: int) -> Follower[Any]:
        return ManeuversFollower(self.game, player)
