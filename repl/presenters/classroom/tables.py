"""A game's table with marks in its cells, on screen and as a figure."""

from collections.abc import Callable, Container
from typing import NamedTuple

from analysis.classroom.scope import Scope
from analysis.classroom.table import GameTable, Profile
from formats.figures import Grid
from model.errors import Illegal
from model.numbers import Q, digits
from repl.display import Display
from repl.terminal.layout import Block, Cell, Table, bold, dim

LARGEST_FIGURE = 30  # strategies a side


class TableView(NamedTuple):
    display: Display
    scope: Scope
    table: GameTable

    def number(self, value: Q) -> str:
        return short_number(self.display, value)

    def pair(self, profile: Profile) -> str:
        return ", ".join(map(self.number, self.table.payoffs[profile]))

    def profile(self, profile: Profile) -> str:
        return f"({', '.join(self.table.named(profile))})"

    def facts(self) -> dict[str, object]:
        game, (layer,), *_ = self.scope.stage
        where = (
            {"scope": "game"}
            if self.scope.is_whole
            else {"scope": "layer", "layer": game.label(layer.key)}
        )
        return {**where, "players": self.table.players}

    def remarks(self) -> list[Block]:
        """What the table covers, and how to read the names of a tree's strategies."""
        game, (layer,), *_ = self.scope.stage
        lines = [
            f"A strategy of {player} gives a move for each of: "
            f"{'; '.join(map(self.scope.address, slots))}."
            for player, slots in zip(self.table.players, self.table.slots)
            if slots[1:]
        ]
        if any(
            len(each) < len(slots)
            for side, slots in zip(self.table.moves, self.table.slots)
            for each in side
        ):
            lines.append("In a strategy, * stands for a decision that its own moves rule out.")
        if not self.scope.is_whole:
            lines.append(f"This is the layer {game.label(layer.key)}, with later play held fixed.")
        return list(map(dim, lines))

    def marked(
        self, text: Callable[[Profile], str], standing_out: Container[Profile]
    ) -> list[Block]:
        """With more than two players there is a row for each cell."""
        players, names = self.table.players, self.table.names

        def cell(profile: Profile) -> Cell:
            return bold(text(profile)) if profile in standing_out else text(profile)

        if len(players) > 2:
            rows = [[*self.table.named(profile), cell(profile)] for profile in self.table.payoffs]
            return [Table([*players, ""], rows, "<" * len(players) + ">")]
        rows = [
            [bold(name), *(cell((r, c)) for c in range(len(names[1])))]
            for r, name in enumerate(names[0])
        ]
        return [f"With {players[0]} down and {players[1]} across:", Table(["", *names[1]], rows)]

    def drawn(
        self, title: str, text: Callable[[Profile], str], standing_out: Container[Profile]
    ) -> Grid:
        if len(self.table.players) > 2 or max(map(len, self.table.names)) > LARGEST_FIGURE:
            raise Illegal(
                f"a figure shows two players with up to {LARGEST_FIGURE} strategies each; "
                "write it to .md, .tex or .csv"
            )
        (down, across), (rows, columns) = self.table.players, self.table.names
        cells = [
            [(text((r, c)), (r, c) in standing_out) for c in range(len(columns))]
            for r in range(len(rows))
        ]
        return Grid(f"{self.display.game.title}\n{title}", across, down, columns, rows, cells)


def short_number(display: Display, value: Q) -> str:
    """As a fraction, if that is short."""
    is_short = digits(value) < (4 if display.is_rounded() else 8)
    return display.fraction(value) if display.exact or is_short else display.game.amount(value)
