"""Sweeping an option."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from formats.files import write_text
from games.catalogue import read_dial, tuned
from model.numbers import Q, number, percent
from model.words import Setting, Words
from repl.layout import Block, Cell, Picture, Styled, Table, bold, dim
from repl.registry import Result, command
from repl.session import Session

if TYPE_CHECKING:
    from analysis.sweep import Point

Format = Callable[[Q], str]


@command(
    "sweep",
    "OPTION FROM TO [STEP] [csv=PATH]",
    "solve across a range of one option",
    "sweep wrong-call 1 5",
)
def sweep_option(session: Session, words: Words) -> Result:
    """Sweeps any numeric option, such as fuel, n or a player's rate (by name), and names the
    setting at which the players' values lie closest. The loaded game stays as it is.
    """
    from analysis.exports import in_decimals
    from analysis.sweep import fairest, sweep
    from formats.sheets import write_rows

    game = session.game
    dial = read_dial(game, words.take("the option", ((name, "sweep this") for name in game.dials)))
    first, last = number(words.take("FROM")), number(words.take("TO"))
    step = words.maybe()
    path = words.settings({"csv": Setting("also write the table here", None)}).get("csv")
    words.end()
    points = sweep(game, dial, first, last, None if step is None else number(step))
    fair, players = fairest(points), list(max(points, key=lambda p: len(p.values)).values)
    session.used_rounded = any(point.rounded for point in points)
    spell = str if game.dials[dial] == 1 else percent
    amount = tuned(game, dial, last).amount  # sweeping lives turns stakes into chances
    rows: list[list[Cell]] = [
        [
            Styled(text, "bold green" * (point is fair))
            for text in (
                spell(point.setting),
                *(amount(point.values[name]) if name in point.values else "" for name in players),
            )
        ]
        for point in points
    ]
    if path:
        headings = [dial, *players, *(f"{name} decimal" for name in players), "rounded"]
        lines: list[Sequence[str | Q]] = [
            [
                point.setting,
                *(point.values.get(name, "") for name in players),
                *(
                    in_decimals(point.values[name]) if name in point.values else ""
                    for name in players
                ),
                "yes" if point.rounded else "no",
            ]
            for point in points
        ]
        write_text(path, write_rows([headings, *lines]))
    blocks: list[Block] = [Table(["rate" if dial in players else dial, *players], rows, ">")]
    blocks += curve(points, dial, dial if dial in players else players[0], spell, amount)
    blocks += [bold(f"Fairest: {dial} {spell(fair.setting)}"), *[f"Wrote {path}."] * bool(path)]
    data = {"option": dial, "rows": [point._asdict() for point in points], "fairest": fair.setting}
    return Result(data, blocks)


def curve(
    points: Sequence["Point"], dial: str, player: str, across: Format, up: Format
) -> list[Block]:
    import plotille

    xs, ys = [point.setting for point in points], [point.values[player] for point in points]
    if len(set(ys)) < 2:
        return []
    canvas = plotille.Canvas(60, 10, 0, 0, 1.001, 1.001)
    spots = list(zip(scaled(xs), scaled(ys)))
    for start, end in pairwise(spots):
        canvas.line(*start, *end)
    lines = canvas.plot(linesep="\n").split("\n")
    ticks = [up(max(ys)), *[""] * (len(lines) - 2), up(min(ys))]
    return [
        "",
        Picture(
            [
                [dim(f"{'':9}{player}")],
                *([dim(f"{tick:>8} │"), Styled(line, "cyan")] for tick, line in zip(ticks, lines)),
                [dim(f"{'':9}└{'─' * 60}")],
                [dim(f"{'':10}{across(min(xs)):10}{dial:^40}{across(max(xs)):>10}")],
            ]
        ),
    ]


def scaled(values: Sequence[Q]) -> list[float]:
    least, most = min(values), max(values)
    return [float((value - least) / (most - least)) for value in values]
