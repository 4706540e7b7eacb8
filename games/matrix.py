"""One payoff matrix, from CSV or from Gambit's `.nfg`."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from formats.gambit import is_nfg, read_nfg
from formats.sheets import Sheet, check_width, is_number
from games.tabular import Table, Tabular, check_moves
from model.errors import Illegal, Invalid, cite, located
from model.game import Game, Recipe, Source
from model.layer import Decision, Option, final
from model.numbers import ONE, ZERO, Q
from model.words import Words

Parts = tuple[Sequence[Sequence[str]], list[list[Q]], Q]  # labels, the row's payoffs, the sum


def load_matrix(words: Words, read: Callable[[str], Source]) -> Game:
    path = words.path()
    words.end()
    source = read(path)
    with located(source.name):
        labels, payoffs, constant = (from_nfg if is_nfg(source.text) else from_csv)(source.text)
        cells = [[{final(pays, constant - pays): ONE} for pays in row] for row in payoffs]
        table = Table("start", labels, cells)
    recipe = Recipe(("matrix", source.name), source)
    title = f"Matrix game {source.name}, {len(payoffs)} by {len(payoffs[0])}"
    return Matrix(title, ("row", "column"), constant, [table], recipe)


class Matrix(Tabular):
    def read_option(self, decision: Decision, word: str) -> Option:
        """A line by its label, else by its number."""
        lines = self.layer(decision.layer).moves[decision.slot]
        if word not in lines and word in numbered(len(lines)):
            return lines[int(word) - 1]
        return super().read_option(decision, word)

    def data(self) -> Any:
        return None  # the embedded file is plain data already, and easier to read


def numbered(count: int) -> list[str]:
    return [str(index + 1) for index in range(count)]


def from_csv(text: str) -> Parts:
    """The row player's payoffs. Either side may have labels; an empty corner says both have."""
    sheet = Sheet(text)
    top, *rest = sheet.rows
    corner = top.cells[0]
    named_rows = not corner or not any(is_number(row.cells[0]) for row in sheet.rows)
    named_columns = not corner or not any(map(is_number, top.cells))
    rows = rest if named_columns else sheet.rows
    if not rows or len(rows[0].cells) <= named_rows:
        raise Invalid("there are no payoffs; write one row of numbers for each of row's moves")
    if not (named_rows or named_columns or is_number(corner)):
        raise Invalid(
            f"line {top.line}: {cite(corner)} is no number; mend it, or empty that corner "
            "if the first row and column are labels"
        )
    cells = [cell for row in rows for cell in row.cells[named_rows:]]
    if any(re.fullmatch(r"(\(.*,)?[^(]*\)", cell) for cell in cells) or (
        sheet.delimiter == "," and all("," in cell for cell in cells)
    ):
        raise Invalid("these look like pairs; give only row's payoffs, with points for decimals")
    width = len(rows[0].cells)
    check_width(rows, width)
    if named_columns and len(top.cells) != width - named_rows:  # a heading may lack its corner
        check_width([top], width)
    labels = (
        [row.cells[0] for row in rows] if named_rows else numbered(len(rows)),
        top.cells[named_rows - width :] if named_columns else numbered(width - named_rows),
    )
    check_moves(labels)
    return (
        labels,
        [[sheet.number(row, at) for at in range(named_rows, width)] for row in rows],
        ZERO,
    )


def from_nfg(text: str) -> Parts:
    game = read_nfg(text)
    if len(game.players) != 2:
        raise Illegal(f"this game has {len(game.players)} players; only two-player games load")
    labels = [
        side if all(side) and len({*map(str.casefold, side)}) == len(side) else numbered(len(side))
        for side in game.strategies
    ]
    height, constant = len(labels[0]), sum(game.payoffs[0], ZERO)
    for index, payoffs in enumerate(game.payoffs):
        if sum(payoffs) != constant:
            column, row = divmod(index, height)
            raise Illegal(
                f"the payoffs sum to {cite(constant)} in the first cell but to "
                f"{cite(sum(payoffs))} in row {row + 1}, column {column + 1}; "
                "only constant-sum games load"
            )
    return (
        labels,
        [[cell[0] for cell in game.payoffs[row::height]] for row in range(height)],
        constant,
    )
