"""Two-player games given as data: a table of lotteries for each layer."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from formats.saves import checked, field, rows_of, texts
from model.errors import Invalid, TooLarge, cite, located
from model.game import Game, Recipe
from model.layer import Decision, Key, Lottery, Option, Outcome, Payoffs, Simultaneous, final
from model.numbers import Q, total
from model.numerals import number, probability
from model.tree import Seen
from model.words import Words, check_names

MOST_MOVES = 200  # for one player in one layer


class MatrixLayer(Simultaneous):
    def __init__(
        self, label: str, moves: Sequence[Sequence[str]], cells: Sequence[Sequence[Lottery]]
    ) -> None:
        check_moves(moves)
        if [len(row) for row in cells] != [len(moves[1])] * len(moves[0]):
            raise Invalid("the cells do not match the moves; give one for each pair of moves")
        self.key, self.moves, self.cells = label, moves, cells
        self._rows, self._columns = (dict[Option, int](zip(side, count())) for side in moves)

    def lottery(self, profile: Sequence[Option]) -> Lottery:
        return self.cells[self._rows[profile[0]]][self._columns[profile[1]]]


def check_moves(moves: Sequence[Sequence[str]]) -> None:
    if len(moves) != 2 or not all(moves):
        raise Invalid("each of the two players needs at least one move")
    for side in moves:
        if len(side) > MOST_MOVES:
            raise TooLarge(f"{len(side):,} moves are too many; a player may have {MOST_MOVES}")
        check_names("move", side)


def check_lottery(lottery: Lottery) -> Lottery:
    if (found := total(lottery.values())) != 1:
        raise Invalid(f"the probabilities sum to {cite(found)}; make them sum to 1")
    return {outcome: chance for outcome, chance in lottery.items() if chance}


class Tabular(Game):
    """A layer's key is its label. The tables come last to first."""

    def __init__(
        self,
        title: str,
        players: Sequence[str],
        constant: Q,
        tables: Sequence[MatrixLayer],
        recipe: Recipe,
    ) -> None:
        if len(players) != 2:
            raise Invalid(f"there must be two players, not {len(players)}")
        check_names("player", players)
        check_names("layer", (str(table.key) for table in tables))
        self.title, self.players, self.constant, self.recipe = title, players, constant, recipe
        self.tables = {table.key: table for table in tables}
        self.start, self.count = tables[-1].key, len(tables)

    def stages(self) -> Iterator[Sequence[Key]]:
        return ([key] for key in self.tables)

    def layer(self, key: Key) -> MatrixLayer:
        return self.tables[key]

    def rules(self) -> list[str]:
        first, second = self.players
        layers = f" in each of up to {self.count:,} layers" if self.count > 1 else ""
        cells = (cell for table in self.tables.values() for row in table.cells for cell in row)
        payoffs = f"Their payoffs sum to {self.constant}; 'get matrix' shows those of {first}."
        if any(sum(end.payoffs) != self.constant for cell in cells for end in cell if end.over):
            payoffs = "Their payoffs have no constant sum; 'get matrix' shows them."
        return [
            f"The players {first} and {second} choose a move at the same time{layers}. {payoffs}"
        ]

    def seen(self, decision: Decision) -> Seen:
        return (str(decision.layer),) if self.count > 1 else ()

    def read_decision(self, words: Words) -> Decision:
        player = words.choose("player", dict.fromkeys(self.players, "which move?"))
        return Decision(self.read_layer(words), self.players.index(player))

    def question(self, decision: Decision) -> str:
        place = f" at {decision.layer}" if self.count > 1 else ""
        return f"Which move does {self.players[decision.slot]} make{place}?"

    def data(self) -> Any:
        def paid(payoffs: Payoffs) -> Any:
            return payoffs[0] if sum(payoffs) == self.constant else payoffs

        def written(lottery: Lottery) -> tuple[dict[str, Any], ...]:
            return tuple(
                ({"pays": paid(end.payoffs)} if end.over else {"to": str(end.layer)})
                | {"chance": str(chance)}
                for end, chance in lottery.items()
            )

        layers = [
            {
                "label": table.key,
                "moves": tuple(table.moves),
                "cells": [tuple(map(written, row)) for row in table.cells],
            }
            for table in self.tables.values()
        ]
        players = tuple(self.players)
        return {
            "title": self.title,
            "players": players,
            "sum": str(self.constant),
            "layers": layers,
        }


def from_data(data: Mapping[str, Any], recipe: Recipe) -> Tabular:
    constant = number(field(data, "sum", str))
    tables: dict[str, MatrixLayer] = {}

    def lottery(cell: Any) -> Lottery:
        chances: dict[Outcome, Q] = {}
        for branch in checked(cell, list, "a cell"):
            chance = probability(field(branch, "chance", str))
            if type(branch.get("pays")) is list:
                outcome = final(*map(number, rows_of([branch["pays"]], width=2)[0]))
            elif "to" not in branch:
                pays = number(field(branch, "pays", str))
                outcome = final(pays, constant - pays)
            elif (outcome := Outcome(field(branch, "to", str))).layer not in tables:
                raise Invalid(f"the layer {cite(outcome.layer)} must be listed before this one")
            chances[outcome] = chances.get(outcome, 0) + chance
        return check_lottery(chances)

    for entry in field(data, "layers", list):
        label = field(entry, "label", str)
        with located(f"layer {cite(label)}"):
            if label in tables:
                raise Invalid("it comes twice; keep one")
            moves = [texts(side, '"moves"') for side in field(entry, "moves", list)]
            rows = field(entry, "cells", list)
            cells = [list(map(lottery, checked(row, list, "a row"))) for row in rows]
            tables[label] = MatrixLayer(label, moves, cells)
    if not tables:
        raise Invalid("the game has no layers; store the file again")
    players = texts(data.get("players"), '"players"')
    return Tabular(field(data, "title", str), players, constant, [*tables.values()], recipe)
