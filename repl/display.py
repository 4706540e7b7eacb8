"""Numbers, mixes and values as the commands show them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from formats.figures import Bars
from model.errors import Illegal
from model.game import Game
from model.layer import Decision, Mix
from model.limits import BARS_DRAWN
from model.numbers import ZERO, Q, digits
from model.numerals import in_full, percent
from model.strategy import Strategy
from repl.terminal.layout import Block, Cell, Styled, Table, dim, measure
from verify import TOLERANCE, start_values

if TYPE_CHECKING:
    from analysis.coach import Winnings

BAR = 30  # columns for a probability of 1
LABEL_AND_BAR = 68  # columns; after a long label the bar is shorter
SHORT = 24  # digits in a denominator that is shown without being asked for
MOST_OPTIONS = 40  # of one mix, on screen


class Display(NamedTuple):
    game: Game
    exact: bool = False  # whether the user asked for fractions
    # Whether the figures are rounded or estimated. That is only known once the game is solved.
    is_rounded: Callable[[], bool] = bool

    def knowing(self, is_rounded: bool) -> "Display":
        return self._replace(is_rounded=lambda: is_rounded)

    def fraction(self, value: Q) -> str:
        return in_full(value, self.is_rounded())

    def chance(self, value: Q) -> str:
        return self.fraction(value) if self.exact else percent(value)

    def payoff(self, value: Q) -> str:
        return self.fraction(value) if self.exact else self.game.amount(value)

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
            [f"  {self.game.spoken(decision, o)}", self.chance(p)] for o, p in shown
        ]
        if self.exact:
            return [Table((), rows, "<<")]
        length = min(
            BAR, LABEL_AND_BAR - max(measure(self.game.spoken(decision, o)) for o, _ in shown)
        )
        bars = [[*row, Styled("█" * round(length * p), "cyan")] for row, (_, p) in zip(rows, shown)]
        more = [dim(f"  and {len(mix) - len(shown):,} more; add 'exact' to see them all")]
        return [Table((), bars, "<><"), *(more if len(shown) < len(mix) else [])]

    def figure(self, mixes: Mapping[Decision, Mix]) -> Bars:
        if not mixes:
            raise Illegal("there is no decision to draw; pick some")
        BARS_DRAWN.check("a figure", len(mixes))
        bars = {
            self.game.address(at): {self.game.spoken(at, o): float(100 * p) for o, p in mix.items()}
            for at, mix in mixes.items()
        }
        return Bars(self.game.title, "how often each move is made (%)", "decision", bars)

    def amount_table(
        self, headings: Sequence[str], amounts: Mapping[str, Q], rounded: bool
    ) -> Table:
        """Payoffs in decimals, and beside them as fractions if those are short or asked for."""
        short = not rounded and all(digits(value) <= SHORT for value in amounts.values())
        rows = [[name, self.game.amount(value)] for name, value in amounts.items()]
        if not (self.exact or short):
            return Table(headings, rows)
        rows = [[*row, in_full(value, rounded)] for row, value in zip(rows, amounts.values())]
        return Table([*headings, "more digits" if rounded else "exactly"], rows, "<><")

    def values(self, strategy: Strategy) -> list[Block]:
        amounts = start_values(strategy)
        if rest := nobody(strategy):
            amounts["nobody"] = rest
        heading = self.game.prize if self.game.chances else "value"
        return [self.amount_table(("player", heading), amounts, strategy.rounded)]


def nobody(strategy: Strategy) -> Q | None:
    """The chance that nobody wins, in a game that one player at most can win."""
    if not strategy.game.chances or strategy.game.prize != Game.prize:
        return None
    rest = 1 - sum(start_values(strategy).values(), ZERO)
    return ZERO if strategy.rounded and abs(rest) < TOLERANCE else rest


def winnings_in_words(game: Game, winnings: "Winnings") -> str:
    if not game.chances:
        return f"{round(winnings.mean, 3) + 0:.3f}"  # adding 0 turns -0.0 into 0.0
    margin = f" ±{100 * winnings.margin:.1f}" if winnings.margin else ""
    return f"{winnings.mean:.1%}{margin}"
