"""`get replies`: best replies marked in the table, and for two moves each, the picture."""

from collections.abc import Sequence
from itertools import pairwise

from analysis.classroom.replies import reply_path
from analysis.classroom.table import Profile
from formats.figures import Square
from model.errors import listing
from repl.presenters.classroom.tables import TableView
from repl.result import Result
from repl.terminal.layout import Cell, Picture, Styled, dim

WIDTH, HEIGHT = 40, 10  # of the picture, in steps
MOST_NAMED = 20  # pure equilibria
Path = Sequence[tuple[float, float]]


def replies(view: TableView) -> Result:
    table = view.table
    best, pure = table.best_replies(), table.pure_equilibria()

    def text(profile: Profile) -> str:
        pairs = zip(table.payoffs[profile], best)
        return ", ".join(view.number(x) + ("*" if profile in own else "") for x, own in pairs)

    named = [*map(view.profile, pure[:MOST_NAMED])]
    named += [f"{len(pure) - MOST_NAMED:,} more"] if pure[MOST_NAMED:] else []
    verdict = "No cell has a * for every player, so there is no pure equilibrium."
    if pure:
        verdict = f"A * for every player makes a pure equilibrium: {listing(named, 'and')}."
    blocks = [*view.marked(text, pure), f"A * marks a best reply. {verdict}", *view.remarks()]
    data = view.facts() | {
        "replies": {who: [*map(table.named, sorted(own))] for who, own in zip(table.players, best)},
        "pure": [*map(table.named, pure)],
    }
    if [*map(len, table.names)] != [2, 2]:
        return Result(data, blocks, lambda: view.drawn("* marks a best reply", text, pure))
    data["paths"] = {who: reply_path(table, side) for side, who in enumerate(table.players)}
    figure = square_of(view)
    rules = [in_words(view, side) for side in (0, 1)]
    return Result(data, [*blocks, "", *rules, picture(figure)], lambda: figure)


def in_words(view: TableView, side: int) -> str:
    path, names = reply_path(view.table, side), view.table.names
    me, other = view.table.players[side], view.table.players[1 - side]
    if not path:
        return f"For {me}, both moves always pay the same."
    ties = [a for (a, _), (b, _) in pairwise(path) if a == b]
    if not ties:
        return f"For {me}, {names[side][path[0][1] == 0]} is always best."
    (tie,), first, last = ties, names[side][path[0][1] == 0], names[side][path[-1][1] == 0]
    cases = [f"{first} if it is lower"] * (tie > 0) + [f"{last} if it is higher"] * (tie < 1)
    return (
        f"For {me}, any mix is best if {other}'s chance of {names[1 - side][0]} is "
        f"{view.number(tie)}, {listing(cases, 'and') if cases[1:] else 'and ' + cases[0]}."
    )


def square_of(view: TableView) -> Square:
    table = view.table
    (first, second), (rows, columns) = table.players, table.names
    paths = {
        f"{first}'s best replies": [(float(own), float(x)) for x, own in reply_path(table, 0)],
        f"{second}'s best replies": [(float(x), float(own)) for x, own in reply_path(table, 1)],
    }
    points = [(float(a.get(0, 0)), float(b.get(0, 0))) for a, b in table.equilibria()[0]]
    across, up = f"{first}'s chance of {rows[0]}", f"{second}'s chance of {columns[0]}"
    return Square(view.display.game.title, across, up, paths, points)


def picture(square: Square) -> Picture:
    marks = [Styled("#", "cyan"), Styled("+", "magenta"), Styled("O", "bold green")]
    cells: list[list[Cell]] = [[" "] * (WIDTH + 1) for _ in range(HEIGHT + 1)]
    for path, mark in zip(square.paths.values(), marks):
        for x, y in covered(path):
            cells[y][x] = mark if cells[y][x] == " " else Styled("*", "green")
    for x, y in map(snapped, square.points):
        cells[y][x] = marks[2]
    ticks = {0: "0 │", HEIGHT: "1 │"}
    legend = [
        cell
        for name, mark in zip([*square.paths, "equilibrium"], marks)
        for cell in (mark, dim(f" {name}  "))
    ]
    return Picture(
        [
            [dim(square.up)],
            *([dim(ticks.get(y, "  │")), *cells[y]] for y in reversed(range(HEIGHT + 1))),
            [dim("  └" + "─" * (WIDTH + 1))],
            [dim(f"   0{square.across:^{WIDTH - 1}}1")],
            legend,
        ]
    )


def snapped(point: tuple[float, float]) -> tuple[int, int]:
    return round(point[0] * WIDTH), round(point[1] * HEIGHT)


def covered(path: Path) -> set[tuple[int, int]]:
    """The cells on a path, whose stretches all run across or up. An empty path covers all."""
    stretches = pairwise(map(snapped, path or [(0, 0), (1, 1)]))
    return {
        (x, y)
        for (x0, y0), (x1, y1) in stretches
        for x in range(min(x0, x1), max(x0, x1) + 1)
        for y in range(min(y0, y1), max(y0, y1) + 1)
    }
