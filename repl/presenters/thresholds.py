"""`get thresholds`: when to switch from one move to the other, by score."""

from collections.abc import Sequence

from analysis.loops.thresholds import Threshold, Thresholds, is_whole
from formats.figures import Heat
from model.game import Game
from model.tree import Seen
from repl.result import Result
from repl.terminal.layout import Block, Cell, Table, bold, dim

MOST_SHOWN = 12  # rows, and columns


def threshold_table(game: Game, player: str, found: Thresholds, step: int | None) -> Result:
    """Thresholds by what else the player sees: the last thing that varies across, the rest down."""
    (first, second), counter, by_rest = found
    places = [at for at, words in enumerate(zip(*by_rest)) if len(set(words)) > 1]
    down, across = places[:-1], places[-1:]

    def part(rest: Seen, places: Sequence[int]) -> str:
        return " ".join(rest[at] for at in places)

    def in_order(places: Sequence[int]) -> list[str]:
        names = {part(rest, places) for rest in by_rest}
        return sorted(
            names, key=lambda name: [(int(w), "") if is_whole(w) else (0, w) for w in name.split()]
        )

    cells = {(part(rest, down), part(rest, across)): each for rest, each in by_rest.items()}
    rows, columns = in_order(down), in_order(across)
    step = step or next(
        n
        for n in (1, 2, 5, 10, 20, 50, 100, 10**9)
        if max(len(rows), len(columns)) <= n * MOST_SHOWN
    )
    pattern = [*next(iter(by_rest))]
    for letter, side in ("R", down), ("C", across):
        for at in side:
            pattern[at] = letter
    address = " ".join([player, *pattern[:counter], "N", *pattern[counter:]])
    title = f"At '{address}': {game.name(first)} until N is this high, and then {game.name(second)}"
    shown_rows, shown_columns = sampled(rows, step), sampled(columns, step)
    table: list[list[Cell]] = [
        [bold(row), *(text(cells.get((row, column))) for column in shown_columns)]
        for row in shown_rows
    ]
    blocks: list[Block] = [
        f"{title}.",
        Table(["R \\ C", *shown_columns], table, ">"),
        dim(f"A · means never. After a *, it is not {game.name(second)} at every higher N."),
    ]
    if step > 1:
        blocks.append(dim("step=1 shows every row and column."))
    entries = [
        {"seen": rest, "at": at, "sharp": is_sharp} for rest, (at, is_sharp) in by_rest.items()
    ]
    data = {"player": player, "moves": [*map(game.name, found.moves)], "thresholds": entries}

    def figure() -> Heat:
        found = [[cells.get((row, column)) for column in columns] for row in rows]
        shades = [[(each.at if each else None, text(each)) for each in row] for row in found]
        return Heat(f"{game.title}\n{title}", "C", "R", "N", columns, rows, shades)

    return Result(data, blocks, figure)


def sampled(names: Sequence[str], step: int) -> Sequence[str]:
    """Every `step`th label; if the labels are numbers, the multiples of `step`."""
    if all(map(is_whole, names)):
        return [name for name in names if int(name) % step == 0] or names[::step]
    return names[::step]


def text(threshold: Threshold | None) -> str:
    if threshold is None:
        return ""
    return "·" if threshold.at is None else f"{threshold.at}{'' if threshold.is_sharp else '*'}"
