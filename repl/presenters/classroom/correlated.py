"""`get correlated`: the referee's lottery, what it pays, and why nobody disobeys."""

from analysis.classroom.correlated import Obedience, best_correlated
from analysis.classroom.table import Profile
from model.numbers import Q, total
from model.numerals import counted
from repl.presenters.classroom.tables import TableView
from repl.result import Result
from repl.terminal.layout import Table


def correlated(view: TableView) -> Result:
    table, display = view.table, view.display
    chances, values, conditions = best_correlated(table)
    closest: dict[tuple[int, int], Obedience] = {}
    for each in sorted(conditions, key=lambda each: (each.side, each.told, each.margin)):
        closest.setdefault((each.side, each.told), each)

    def text(profile: Profile) -> str:
        return view.number(chances[profile]) if profile in chances else "·"

    def loss(each: Obedience) -> Q:
        return each.margin / total(p for cell, p in chances.items() if cell[each.side] == each.told)

    def in_words(each: Obedience) -> list[str]:
        names = table.names[each.side]
        return [table.players[each.side], names[each.told], names[each.instead]]

    rows = [[*in_words(each), view.number(loss(each))] for each in closest.values()]
    by_player = dict(zip(table.players, values))
    blocks = [
        "A referee draws a cell with these chances, and tells each player their own move.",
        *view.marked(text, chances),
        display.amount_table(("player", "value"), by_player, not view.scope.stage.exact),
        Table(("player", "if told", "next best", "loses"), rows, "<<<>"),
        f"Nobody gains by disobeying ({counted(len(conditions), 'condition')} checked), and no "
        "correlated equilibrium has a higher sum.",
        *view.remarks(),
    ]
    data = {
        "cells": [{"moves": table.named(cell), "chance": p} for cell, p in chances.items()],
        "values": by_player,
        "constraints": [
            {**dict(zip(("player", "told", "instead"), in_words(each))), "loses": loss(each)}
            for each in conditions
        ],
    }
    title = "The correlated equilibrium with the highest sum"
    return Result(view.facts() | data, blocks, lambda: view.drawn(title, text, chances))
