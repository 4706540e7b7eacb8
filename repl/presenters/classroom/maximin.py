"""`get maximin`: what each player can make sure of, whatever the others do."""

from algebra.mixtures import maximin
from model.errors import listing
from model.numbers import ONE
from repl.presenters.classroom.dominance import in_words
from repl.presenters.classroom.tables import TableView
from repl.result import Result
from repl.terminal.layout import Block, Table, dim


def security(view: TableView) -> Result:
    table, rows, entries = view.table, [], {}
    for side, (player, names) in enumerate(zip(table.players, table.names)):
        cases = [
            [table.payoff(side, at, x) for at in range(len(names))] for x in table.others(side)
        ]
        worst = [*map(min, zip(*cases))]
        safest = [name for name, least in zip(names, worst) if least == max(worst)]
        value, chances, _ = maximin(cases)
        mix = (
            {name: p for name, p in zip(names, chances) if p}
            if value > max(worst)
            else {safest[0]: ONE}
        )
        entries[player] = {"value": value, "mix": mix, "pure_value": max(worst), "pure": safest}
        rows.append([player, "without mixing", view.number(max(worst)), listing(safest)])
        rows.append(["", "with mixing", view.number(value), in_words(view, mix)])
    blocks: list[Block] = [Table(("player", "", "is sure of", "by playing"), rows, "<<><")]
    blocks += [dim("That holds even if all the others act together.")] * (len(table.players) > 2)
    return Result(view.facts() | {"maximin": entries}, [*blocks, *view.remarks()])
