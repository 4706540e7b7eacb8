"""A curve drawn in braille dots."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import plotille

from model.numbers import Q
from repl.terminal.layout import Picture, Styled, dim

WIDTH, HEIGHT, MARGIN = 60, 10, 9


class Scale(NamedTuple):
    title: str
    values: Sequence[Q]  # not all the same
    spell: Callable[[Q], str]

    def ends(self) -> tuple[str, str]:
        return self.spell(min(self.values)), self.spell(max(self.values))

    def scaled(self) -> list[float]:
        least, most = min(self.values), max(self.values)
        return [float((value - least) / (most - least)) for value in self.values]


def curve(across: Scale, up: Scale) -> Picture:
    canvas = plotille.Canvas(WIDTH, HEIGHT, 0, 0, 1.001, 1.001)  # its upper limits are exclusive
    for start, end in pairwise(zip(across.scaled(), up.scaled())):
        canvas.line(*start, *end)
    (left, right), (bottom, top), margin = across.ends(), up.ends(), " " * MARGIN
    ticks = (dim(f"{tick} │".rjust(MARGIN + 1)) for tick in (top, *[""] * (HEIGHT - 2), bottom))
    lines = (Styled(line, "cyan") for line in canvas.plot(linesep="\n").split("\n"))
    return Picture(
        [
            [dim(margin + up.title)],
            *zip(ticks, lines),
            [dim(f"{margin}└{'─' * WIDTH}")],
            [dim(f"{margin} {left:10}{across.title:^{WIDTH - 20}}{right:>10}")],
        ]
    )
