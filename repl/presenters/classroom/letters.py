"""Ranges and formulas, on the screen, in LaTeX and in JSON."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from algebra.ratios import Ratio, Root
from analysis.letters.family import GameFamily
from analysis.letters.formulas import Piece
from analysis.letters.ranges import Deviation, Span
from formats.documents import Mathematics
from formats.figures import Curves
from formats.latex import escaped
from model.errors import Illegal, listing
from model.numbers import Q
from repl.result import Result
from repl.terminal.layout import Block, Cell, Table, bold, dim

MOST_MIXES, MOST_DRAWN, POINTS = 24, 4, 200
CHECKED = "Checked at many settings, but not proved: the rules may do anything with an option."
FOLLOWED = (
    "There may be other equilibria. This follows the one that 'solve' finds just after the start "
    "of each piece, for as long as it lasts."
)


def in_words(root: Root) -> str:
    return str(root.at) if root.is_exact else f"about {float(root.at):.6g}"


def span(option: str, low: Root, high: Root) -> str:
    return (
        f"{option} = {in_words(low)}"
        if low == high
        else f"{in_words(low)} ≤ {option} ≤ {in_words(high)}"
    )


def footnote(family: GameFamily, is_proved: bool) -> Block:
    if family.is_whole:
        return dim(f"{family.option} takes whole numbers, and each of them was worked out exactly.")
    return dim("Proved for every setting in the range." if is_proved else CHECKED)


def range_shown(family: GameFamily, found: Sequence[Span]) -> Result:
    option, is_proved = family.option, family.base.is_linear or family.is_whole
    spans = listing((span(option, x.low.root, x.high.root) for x in found), "and for")
    whole = span(option, Root(family.first), Root(family.last))
    headline = f"an equilibrium for {spans}" if found else f"no equilibrium anywhere in {whole}"
    blocks: list[Block] = [bold(f"The strategy is {headline}.")]
    ends = [
        (side, edge) for x in found for side, edge in zip(("below", "above"), x) if edge.spoiler
    ]
    rows = [[f"{side} {in_words(root)}", *(spoiler or ())] for side, (root, spoiler) in ends]
    blocks += [Table((option, "who gains", "at", "by"), rows, "<")] if rows else []

    def spoiled(deviation: Deviation | None) -> object:
        return deviation and dict(zip(("player", "decision", "move"), deviation))

    data = {
        "option": option,
        "intervals": [[*stretch.ends] for stretch in found],
        "spoiled_by": [[spoiled(edge.spoiler) for edge in stretch] for stretch in found],
        "rounded_ends": not all(edge.root.is_exact for stretch in found for edge in stretch),
        "proved": is_proved,
    }
    return Result(data, [*blocks, footnote(family, is_proved)])


def on_one_line(top: str, bottom: str) -> str:
    if bottom == "1":
        return top
    is_simple = re.fullmatch(r"[0-9]+|[^0-9*^ ]+", bottom)
    return (f"({top})" if " " in top else top) + (f"/{bottom}" if is_simple else f"/({bottom})")


def in_python(function: Ratio, option: str) -> str:
    name = option.replace("-", "_")
    return on_one_line(*function.spelled(lambda n: f"{name}**{n}" if n > 1 else name, "*"))


def as_mathematics(function: Ratio, option: str) -> Mathematics:
    is_letter = len(option) == 1
    plain = function.spelled(
        lambda n: f"{option}^{n}" if n > 1 else option, "" if is_letter else "·"
    )
    name = option if is_letter and option.isascii() else rf"\mbox{{\textit{{{escaped(option)}}}}}"
    top, bottom = function.spelled(lambda n: f"{name}^{{{n}}}" if n > 1 else name, r"\,")
    found = Mathematics(on_one_line(*plain))
    found.tex = top if bottom == "1" else rf"\displaystyle\frac{{\strut {top}}}{{\strut {bottom}}}"
    return found


def by_values(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    return ([*group] for _, group in groupby(pieces, lambda piece: piece.values))


def formulas_shown(family: GameFamily, pieces: Sequence[Piece], is_unique: bool) -> Result:
    option, is_proved = family.option, all(piece.is_proved for piece in pieces)
    blocks: list[Block] = []
    for run in by_values(pieces):
        blocks += "", bold(f"For {span(option, run[0].low, run[-1].high)}")
        if (values := run[0].values) is None:
            blocks.append("The answer is no rational function there, or has too high a degree.")
            continue
        rows: list[list[Cell]] = [[x, as_mathematics(each, option)] for x, each in values.items()]
        blocks.append(Table(("player", "value"), rows, "<"))
        for piece in run:
            blocks += [f"Play for {span(option, piece.low, piece.high)}:"] * bool(run[1:])
            blocks += mixes_shown(piece, option)
    blocks += ["", footnote(family, is_proved)] if any(x.values for x in pieces) else []
    blocks += [] if is_unique or family.is_whole else [dim(FOLLOWED)]
    entries = [
        {
            "from": run[0].low.at,
            "to": run[-1].high.at,
            "values": {x: in_python(f, option) for x, f in (run[0].values or {}).items()} or None,
            "rounded_ends": not (run[0].low.is_exact and run[-1].high.is_exact),
            "play": [play_data(piece, option) for piece in run if piece.play],
        }
        for run in by_values(pieces)
    ]
    data = {"option": option, "pieces": entries, "proved": is_proved}
    return Result(data, blocks[1:], lambda: formulas_drawn(family, pieces))


def play_data(piece: Piece, option: str) -> dict[str, object]:
    decisions = {
        address: {move: in_python(chance, option) for move, chance in mix.items()}
        for (_, address), mix in piece.play.items()
    }
    return {"from": piece.low.at, "to": piece.high.at, "decisions": decisions}


def mixes_shown(piece: Piece, option: str) -> Iterator[Block]:
    rows: list[list[Cell]] = [
        ["" if at else address, move, as_mathematics(chance, option)]
        for (_, address), mix in sorted(piece.play.items(), key=lambda x: x[0][1].count(" "))
        for at, (move, chance) in enumerate(mix.items())
    ]
    if not rows:
        yield dim("The mixes follow no formula there.")
        return
    yield Table(("decision", "move", "chance"), rows[:MOST_MIXES], "<")
    if rows[MOST_MIXES:]:
        yield dim(f"and {len(rows) - MOST_MIXES:,} more, in --json")


def formulas_drawn(family: GameFamily, pieces: Sequence[Piece]) -> Curves:
    """The values, and the chances that change if those are few."""
    functions = [
        {f"value of {player}": value for player, value in (piece.values or {}).items()}
        | {
            f"chance of {move} at {at}": p
            for (_, at), mix in piece.play.items()
            for move, p in mix.items()
        }
        for piece in pieces
    ]
    mixed = {
        f"chance of {next(iter(mix))} at {at}"
        for x in pieces
        for (_, at), mix in x.play.items()
        if len(mix) > 1
    }
    every = dict.fromkeys(name for each in functions for name in each)
    names = [x for x in every if x.startswith("value") or (x in mixed and len(mixed) <= MOST_DRAWN)]
    if not names:
        raise Illegal("there is no formula to draw; try 'sweep'")
    points, curves = list[float](), {name: list[float | None]() for name in names}
    for piece, known in zip(pieces, functions):
        low, width = piece.low.at, piece.high.at - piece.low.at
        steps = (
            int(width)
            if family.is_whole
            else 2 + int(POINTS * width / (family.last - family.first))
        )
        for x in (low + width * Q(at, steps or 1) for at in range(steps + 1)):
            points.append(float(x))
            for name, curve in curves.items():
                function = known.get(name, Ratio(0))
                curve.append(float(function(x)) if known and not function.has_pole(x) else None)
    up = "value, or chance" if mixed & {*names} else "value"
    swept = f"{family.option}="
    title = " ".join(x for x in family.base.title.split(" ") if not x.startswith(swept))
    return Curves(title, family.option, up, points, curves, None)
