"""Figures drawn by matplotlib.

Lines differ by their markers and shades by their lightness, so that they can be told apart in grey.
"""

import io
import logging
import os
import warnings
from collections import defaultdict
from collections.abc import Sequence
from contextlib import chdir, suppress
from functools import singledispatch
from itertools import cycle, pairwise
from math import nan
from pathlib import Path
from textwrap import fill
from typing import Any
from unittest.mock import patch

from formats.figures import Bars, Curves, Diagram, Figure, Grid, Heat, Square
from formats.tree_layout import LETTER, TreeLayout

logging.getLogger("matplotlib").setLevel(logging.ERROR)  # or it remarks on fonts and caches

# matplotlib reads the user's settings as it is imported, from the environment and the folder.
with (
    patch.dict(os.environ, MPLBACKEND="agg", MATPLOTLIBRC=os.devnull),
    chdir(Path(__file__).parent),
):
    import matplotlib

from matplotlib import colors, font_manager  # noqa: E402
from matplotlib.figure import Figure as Canvas  # noqa: E402

STYLE: Any = {
    **matplotlib.rcParamsDefault,
    "backend": "agg",
    "text.parse_math": False,
    "svg.fonttype": "none",
    "font.size": 9,
    "axes.titlesize": 11,
}
SHADES = matplotlib.colormaps["cividis"]
MOST_TICKS = 25
LARGEST = 80  # inches
ARC = {"arrowstyle": "-", "ls": "--", "color": SHADES(0.3)}
TITLE_LETTERS = 9  # to an inch


def drawn(figure: Figure, format: str) -> tuple[bytes, str]:
    """The file, and the characters that no installed font can draw."""
    families, lacking = fonts_for(repr(figure))
    style = STYLE | {"font.family": families}
    with matplotlib.rc_context(style), warnings.catch_warnings(action="ignore"):
        canvas, file = Canvas(layout="constrained"), io.BytesIO()
        axes = canvas.subplots()
        canvas.set_size_inches(size := [min(side, LARGEST) for side in draw(figure, axes)])
        # matplotlib's own wrapping takes text between two $ for mathematics, whatever the style.
        lines = (fill(line, int(size[0] * TITLE_LETTERS)) for line in figure.title.split("\n"))
        axes.set_title("\n".join(lines))
        canvas.savefig(file, format=format, dpi=150, bbox_inches="tight")
    return file.getvalue(), lacking


def fonts_for(text: str) -> tuple[list[str], str]:
    """The usual font and any others that the text needs, and the characters that are still left."""
    fonts = sorted(font_manager.fontManager.ttflist, key=lambda f: ("Sans" not in f.name, f.name))
    skipped = "DejaVu", "Last Resort"  # the latter draws every character as an empty box
    others = {font.name: font.fname for font in fonts if not font.name.startswith(skipped)}
    paths = {"DejaVu Sans": font_manager.findfont("DejaVu Sans")} | others
    families, lacking = [], "".join(dict.fromkeys(text))
    for family, path in paths.items():
        with suppress(OSError, RuntimeError):  # a font of bitmaps, or one that was removed
            known = font_manager.get_font(path).get_charmap() if lacking else {}
            families += [family] if any(ord(c) in known for c in lacking) else []
            lacking = "".join(c for c in lacking if ord(c) not in known)
    return families, lacking


@singledispatch
def draw(figure: Any, axes: Any) -> tuple[float, float]:
    """Draw a figure on the axes, and return the width and height that it needs, in inches."""
    raise TypeError(figure)


def ink_on(shade: float) -> str:
    return "white" if shade < 0.55 else "black"


def ticks(names: Sequence[str]) -> tuple[range, Sequence[str]]:
    step = -(-len(names) // MOST_TICKS)
    return range(0, len(names), step), names[::step]


@draw.register
def curves(figure: Curves, axes: Any) -> tuple[float, float]:
    lines, count = [], len(figure.curves)
    styles = zip(figure.curves.items(), cycle("osD^v<>P"), cycle(["-", "--", ":", "-."]))
    for at, ((name, values), marker, dashes) in enumerate(styles):
        heights = [nan if value is None else value for value in values]
        colour, every = SHADES(0.75 * at / max(count - 1, 1)), -(-len(heights) // 40)
        lines += axes.plot(
            figure.points, heights, marker=marker, ls=dashes, color=colour, markevery=every
        )
        if figure.margins:
            axes.errorbar(
                figure.points, heights, figure.margins[name], ls="", color=colour, capsize=3
            )
    if figure.marked is not None:
        lines.append(axes.axvline(figure.points[figure.marked], color="grey", lw=0.8))
    names = [*figure.curves, "fairest"][: len(lines)]
    axes.legend(lines, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    if all(isinstance(each, float) and each.is_integer() for each in figure.points):
        axes.xaxis.get_major_locator().set_params(integer=True, min_n_ticks=1)
    axes.set(xlabel=figure.across, ylabel=figure.up)
    axes.spines[["top", "right"]].set_visible(False)
    return 6.4 + LETTER * max(map(len, names)), 4


@draw.register
def heat(figure: Heat, axes: Any) -> tuple[float, float]:
    shades = [[nan if shade is None else shade for shade, _ in row] for row in figure.cells]
    norm = None if figure.centre is None else colors.CenteredNorm(figure.centre)
    image = axes.imshow(shades, cmap=SHADES, norm=norm, aspect="auto")
    axes.figure.colorbar(image, label=figure.scale)
    axes.set_xticks(*ticks(figure.columns))
    axes.set_yticks(*ticks(figure.rows))
    axes.set(xlabel=figure.across, ylabel=figure.down)
    longest = max(len(text) for row in figure.cells for _, text in row)
    if max(len(figure.rows), len(figure.columns)) > MOST_TICKS:
        return 8, 6
    for y, row in enumerate(figure.cells):
        for x, (shade, text) in enumerate(row):
            ink = "black" if shade is None else ink_on(image.norm(shade))
            axes.text(x, y, text, ha="center", va="center", color=ink, size=8)
    width = 2 + len(figure.columns) * (0.1 + 0.08 * longest)
    return max(5.5, width), max(3.5, 1.3 + 0.27 * len(figure.rows))


@draw.register
def bars(figure: Bars, axes: Any) -> tuple[float, float]:
    names = list(dict.fromkeys(name for parts in figure.bars.values() for name in parts))
    unnamed = {}  # the parts that are too narrow for their names, for a legend
    for y, parts in enumerate(figure.bars.values()):
        left = 0.0
        for name, size in parts.items():
            shade = names.index(name) / max(len(names) - 1, 1)
            part = axes.barh(y, size, left=left, color=SHADES(shade), edgecolor="white")
            if not name:  # a plain bar
                axes.text(size + 1, y, f"{size:.1f}%", va="center", size=8, clip_on=False)
                continue
            texts = f"{name}: {size:.0f}%", name, f"{size:.0f}%", ""
            text = next(text for text in texts if size >= 1.4 * len(text))
            axes.text(
                left + size / 2, y, text, ha="center", va="center", color=ink_on(shade), size=8
            )
            if text not in texts[:2]:
                unnamed[name] = part
            left += size
    if 0 < len(unnamed) <= MOST_TICKS:
        axes.legend(
            unnamed.values(), list(unnamed), loc="upper left", bbox_to_anchor=(1, 1), frameon=False
        )
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_yticks(range(len(figure.bars)), list(figure.bars))
    axes.set(
        xlabel=figure.along, ylabel=figure.down, xlim=(0, 100), ylim=(len(figure.bars) - 0.5, -0.5)
    )
    legend = list(unnamed) if len(unnamed) <= MOST_TICKS else []
    width = 6.5 + LETTER * (max(map(len, figure.bars)) + max(map(len, legend), default=0))
    return width, 1.3 + max(0.27 * len(figure.bars), 0.2 * len(legend))


@draw.register
def diagram(figure: Diagram, axes: Any) -> tuple[float, float]:
    """As in a textbook: from the top down, or from left to right if it is too wide for that."""
    layout = TreeLayout(figure.nodes)
    sets: dict[int, list[tuple[float, float]]] = defaultdict(list)
    behind = {"boxstyle": "round,pad=0.12", "fc": "white", "ec": "none"}
    for at, (parent, move, text, information_set, weight) in enumerate(figure.nodes):
        x, y = layout.points[at]
        if parent is not None:
            ink, width = "0.65" if weight == 0 else "black", 0.8 + 1.6 * (weight or 0)
            axes.plot(*zip(layout.points[parent], (x, y)), color=ink, lw=width, zorder=1)
            axes.text(*layout.label_of(at), move, size=7.5, ha="center", va="center", bbox=behind)
        if at in layout.leaves:
            side = {"ha": "center", "va": "top"} if layout.is_upright else {"va": "center"}
            offset = (0, -3) if layout.is_upright else (3, 0)
            axes.annotate(f"({text})", (x, y), offset, textcoords="offset points", size=8, **side)
            continue
        axes.plot(x, y, "o", ms=6, mec="black", mfc="white" if information_set is None else "black")
        name = {"size": 8.5, "weight": "bold", "ha": "center", "va": "bottom", "bbox": behind}
        axes.annotate(text, (x, y), (0, 6), textcoords="offset points", **name)
        if information_set is not None:
            sets[information_set].append((x, y))
    for points in sets.values():
        for start, end in pairwise(points):
            arc = {**ARC, "connectionstyle": f"arc3,rad={layout.swing(start, end)}"}
            axes.annotate("", start, end, arrowprops=arc, zorder=0)
    notes = [f"Payoffs are ({figure.players})."]
    notes += ["Dashes join what a player cannot tell apart."] * any(x[1:] for x in sets.values())
    notes += ["Thick moves are likely."] * any(node.weight for node in figure.nodes)
    (left, right), (bottom, top) = across, up = layout.bounds()
    axes.set(xlim=across, ylim=up, xticks=[], yticks=[], xlabel=fill(" ".join(notes), 70))
    axes.spines[:].set_visible(False)
    return max(5, right - left + 0.2), top - bottom + 0.9


@draw.register
def grid(figure: Grid, axes: Any) -> tuple[float, float]:
    marks = [[float(stands_out) for _, stands_out in row] for row in figure.cells]
    axes.pcolormesh(marks, cmap="Greys", vmin=0, vmax=5, edgecolors="black", lw=0.5)
    for y, row in enumerate(figure.cells):
        for x, (text, stands_out) in enumerate(row):
            weight = "bold" if stands_out else "normal"
            axes.text(x + 0.5, y + 0.5, text, ha="center", va="center", weight=weight)
    axes.set_xticks([x + 0.5 for x in range(len(figure.columns))], figure.columns)
    axes.set_yticks([y + 0.5 for y in range(len(figure.rows))], figure.rows)
    axes.set(xlabel=figure.across, ylabel=figure.down, ylim=(len(figure.rows), 0))
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.xaxis.set_label_position("top")
    texts = [*figure.columns, *(text for row in figure.cells for text, _ in row)]
    cell = 0.3 + 0.085 * max(len(line) for text in texts for line in text.split("\n"))
    margin = 0.8 + 0.08 * max(map(len, figure.rows))
    return max(4.5, margin + cell * len(figure.columns)), 1.3 + 0.5 * len(figure.rows)


@draw.register
def square(figure: Square, axes: Any) -> tuple[float, float]:
    marks = []
    for path, shade, dashes in zip(figure.paths.values(), (0.1, 0.7), ("-", "--")):
        if path:
            marks += axes.plot(*zip(*path), color=SHADES(shade), ls=dashes, lw=2.5)
        else:
            marks += axes.fill([0, 1, 1, 0], [0, 0, 1, 1], color=SHADES(shade), alpha=0.25)
    marks += axes.plot(*zip(*figure.points), "o", color="black", ms=8, mfc="white")
    axes.figure.legend(marks, [*figure.paths, "equilibrium"], loc="outside lower center")
    axes.set(xlabel=figure.across, ylabel=figure.up, xlim=(-0.05, 1.05), ylim=(-0.05, 1.05))
    return 4.8, 5.4
