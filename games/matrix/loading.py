"""One simultaneous move with a table of payoffs, from CSV or from Gambit's `.nfg`."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any, cast

from formats.saves import checked, field, texts
from games.catalogue import Opener
from games.matrix.reading import LAYOUT, read_matrix
from games.tree.game import by_number
from model.errors import Invalid, TooLarge, listing
from model.game import Game, Recipe
from model.layer import Decision, Event, Key, Option, Outcome
from model.matrix import PayoffTable
from model.numbers import Q
from model.numerals import exact
from model.tree import Seen
from model.words import Words, check_names, spelled

MOST_MOVES = 1_000  # for one player


def load_matrix(words: Words, open: Opener) -> Game:
    path, layout = words.path(), words.settings(LAYOUT)
    words.end()
    with open(path).read_by(lambda text: read_matrix(text, **layout)) as source:
        players = texts(field(source.table, "players", list), '"players"')
        layer = PayoffTable(*parts_of(source.table, len(players)))
        return Matrix(
            source.name, players, layer, Recipe(("matrix", source.name, *spelled(layout)), source)
        )


def parts_of(table: Any, players: int) -> tuple[list[list[str]], list[list[Q]]]:
    """The moves and the payoffs, by player. With a `sum`, the last player gets what is left."""
    moves = [texts(side, '"moves"') for side in field(table, "moves", list)]
    for side in moves:
        if len(side) > MOST_MOVES:
            raise TooLarge(f"{len(side):,} moves are too many; a player may have {MOST_MOVES:,}")
        check_names("move", side)
    payoffs = [
        [
            cell if type(cell) is Q else exact(cell)
            for row in checked(rows, list, "a matrix")
            for cell in checked(row, list, "a row")
        ]
        for rows in field(table, "payoffs", list)
    ]
    if "sum" in table and len(payoffs) == 1:
        constant = exact(table["sum"])
        payoffs.append([constant - payoff for payoff in payoffs[0]])
    cells = prod(map(len, moves))
    if not cells or not moves or len(moves) != players or [*map(len, payoffs)] != [cells] * players:
        raise Invalid("the payoffs do not match the players' moves; store the file again")
    return moves, payoffs


class Matrix(Game):
    start, count = PayoffTable.key, 1

    def __init__(
        self, name: str, players: Sequence[str], table: PayoffTable, recipe: Recipe
    ) -> None:
        check_names("player", players)
        self.players, self.table, self.recipe = players, table, recipe
        self.title = f"Matrix game {name}, {' by '.join(str(len(side)) for side in table.moves)}"

    def stages(self) -> Iterator[Sequence[Key]]:
        yield [self.start]

    def layer(self, key: Key) -> PayoffTable:
        return self.table

    def rules(self) -> list[str]:
        sums = set(map(sum, zip(*self.table.payoffs)))
        payoffs = "Their payoffs have no constant sum; 'get matrix' shows them."
        if len(sums) == 1:
            payoffs = (
                f"Their payoffs sum to {sums.pop()}; 'get matrix' shows those of {self.players[0]}."
            )
        return [
            f"The players {listing(self.players, 'and')} choose a move at the same time. {payoffs}"
        ]

    def event(self, key: Key, event: Event) -> str:
        payoffs = zip(self.players, cast(Outcome, event).payoffs)
        return listing((f"{name} gets {payoff}" for name, payoff in payoffs), "and")

    def seen(self, decision: Decision) -> Seen:
        return ()

    def read_decision(self, words: Words) -> Decision:
        player = words.choose("player", dict.fromkeys(self.players, "which move?"))
        return Decision(self.read_layer(words), self.players.index(player))

    def question(self, decision: Decision) -> str:
        return f"Which move does {self.decider(decision)} make?"

    def read_option(self, decision: Decision, word: str) -> Option:
        return super().read_option(decision, by_number(self.table.moves[decision.slot], word))
