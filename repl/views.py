"""Numbers, mixes and values as the commands show them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from model.game import Game
from model.layer import Decision, Mix
from model.numbers import ZERO, Q, digits, percent
from model.strategy import Strategy
from model.words import Words
from repl.layout import Block, Cell, Styled, Table, dim
from verify import values_of

BAR = 30  # columns for a probability of 1
SHORT = 24  # digits in a denominator that is shown without being asked for
MOST_OPTIONS = 40  # of one mix, on screen


class View(NamedTuple):
    game: Game
    exact: bool = False

    @classmethod
    def read(cls, game: Game, words: Words) -> "View":
        return cls(game, words.flag("exact", "show fractions"))

    def chance(self, value: Q) -> str:
        return str(value) if self.exact else percent(value)

    def payoff(self, value: Q) -> str:
        return str(value) if self.exact else self.game.amount(value)

    def cells(self, row: Iterable[str | Q]) -> list[Cell]:
        return [cell if isinstance(cell, str) else self.chance(cell) for cell in row]

    def mix(self, decision: Decision, mix: Mix) -> str:
        """A mix in one line."""
        if len(mix) == 1:
            return self.game.spoken(decision, *mix)
        return ", ".join(
            f"{self.game.spoken(decision, o)} ({self.chance(p)})" for o, p in mix.items()
        )

    def bars(self, decision: Decision, mix: Mix) -> list[Block]:
        shown = list(mix.items())[: None if self.exact else MOST_OPTIONS]
        rows: list[list[Cell]] = [
            [f"  {self.game.spoken(decision, option)}", self.chance(p)]
            + [Styled("█" * round(BAR * p), "cyan")] * (not self.exact)
            for option, p in shown
        ]
        more = len(mix) - len(shown)
        return [
            Table((), rows, "<<" if self.exact else "<><"),
            *[dim(f"  and {more:,} more; add 'exact' to see them all")] * bool(more),
        ]

    def figures(self, headings: Sequence[str], figures: Mapping[str, Q], rounded: bool) -> Table:
        """Payoffs in decimals, and beside them as fractions if those are short or asked for."""
        short = not rounded and all(digits(value) <= SHORT for value in figures.values())
        rows = [[name, self.game.amount(value)] for name, value in figures.items()]
        if not (self.exact or short):
            return Table(headings, rows)
        rows = [[*row, str(value)] for row, value in zip(rows, figures.values())]
        return Table([*headings, "as a fraction" if rounded else "exactly"], rows, "<><")

    def values(self, strategy: Strategy) -> list[Block]:
        figures = start_values(strategy)
        if self.game.chances and (rest := 1 - sum(figures.values(), ZERO)):
            figures["nobody"] = rest
        heading = "chance to win" if self.game.chances else "value"
        return [self.figures(("player", heading), figures, strategy.rounded)]


def start_values(strategy: Strategy) -> dict[str, Q]:
    return dict(zip(strategy.game.players, values_of(strategy)[strategy.game.start]))
