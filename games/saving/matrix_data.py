"""A game of functions as plain data for a save, and back."""

from collections.abc import Mapping
from typing import Any

from formats.saves import checked, field, rows_of, texts
from games.matrix.game import MatrixGame, check_lottery, two_player_layer
from games.matrix.layer import MatrixLayer
from games.saving.loop_data import loop_data, restore_loops, targets
from model.errors import Invalid, cite, located
from model.game import Recipe
from model.layer import Lottery, Outcome, Payoffs, final
from model.numbers import Q
from model.numerals import number, probability


def to_data(game: MatrixGame) -> dict[str, Any]:
    def paid(payoffs: Payoffs) -> Any:
        return payoffs[0] if sum(payoffs) == game.constant else payoffs

    def branches(lottery: Lottery) -> tuple[dict[str, Any], ...]:
        return tuple(
            ({"pays": paid(end.payoffs)} if end.over else {"to": str(end.layer)})
            | ({"pays": end.payoffs} if end.payoffs and not end.over else {})
            | {"chance": str(chance)}
            for end, chance in lottery.items()
        )

    def written(layer: MatrixLayer) -> dict[str, Any]:
        rows, columns = layer.moves
        cells = [tuple(branches(layer.lottery((r, c))) for c in columns) for r in rows]
        return {"label": layer.key, "moves": tuple(layer.moves), "cells": cells}

    return {
        "title": game.title,
        "players": tuple(game.players),
        "sum": str(game.constant),
        "layers": list(map(written, game.by_key.values())),
        **loop_data(game),
    }


def from_data(data: Mapping[str, Any], recipe: Recipe) -> MatrixGame:
    constant = number(field(data, "sum", str))
    tables: dict[str, MatrixLayer] = {}
    entries = field(data, "layers", list)
    later = targets(data, entries, tables)

    def lottery(cell: Any) -> Lottery:
        chances: dict[Outcome, Q] = {}
        for branch in checked(cell, list, "a cell"):
            chance = probability(field(branch, "chance", str))
            if type(branch.get("pays")) is list:
                outcome = final(*map(number, rows_of([branch["pays"]], width=2)[0]))
            elif "to" not in branch:
                pays = number(field(branch, "pays", str))
                outcome = final(pays, constant - pays)
            else:
                outcome = final()
            if "to" in branch:
                if (to := field(branch, "to", str)) not in later:
                    raise Invalid(f"the layer {cite(to)} must be listed before this one")
                outcome = outcome._replace(layer=to)
            chances[outcome] = chances.get(outcome, 0) + chance
        return check_lottery(chances)

    for entry in entries:
        label = field(entry, "label", str)
        with located(f"layer {cite(label)}"):
            if label in tables:
                raise Invalid("it comes twice; keep one")
            moves = [texts(side, '"moves"') for side in field(entry, "moves", list)]
            rows = field(entry, "cells", list)
            cells = [list(map(lottery, checked(row, list, "a row"))) for row in rows]
            tables[label] = two_player_layer(label, moves, cells)
    if not tables:
        raise Invalid("the game has no layers; store the file again")
    players = texts(data.get("players"), '"players"')
    game = MatrixGame(field(data, "title", str), players, [*tables.values()], recipe, constant)
    restore_loops(game, data)
    return game
