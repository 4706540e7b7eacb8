"""Draw the README's picture from a real run of the shell: `make picture`."""

import os
import sys
import tempfile
from html import escape
from itertools import groupby
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.terminal import Terminal

WIDTH, HEIGHT, MARGIN = 8.4, 17, 12
NAMED = {"default": "d8dce4", "green": "7ec27e", "cyan": "5fc4d4", "brown": "d8b860"}


def colour(name):
    return f"#{NAMED.get(name, name)}"


def shapes(screen):
    for row in range(screen.lines):
        cells = (screen.buffer[row][at] for at in range(screen.columns))
        x = MARGIN
        y = MARGIN + row * HEIGHT
        for (ink, paper, bold), run in groupby(cells, lambda cell: (cell.fg, cell.bg, cell.bold)):
            text = "".join(cell.data for cell in run)
            width = len(text) * WIDTH
            if paper != "default":
                box = f'x="{x:.1f}" y="{y}" width="{width + 0.5:.1f}" height="{HEIGHT + 0.5}"'
                yield f'<rect {box} fill="{colour(paper)}"/>'
            if text := text.rstrip():
                place = f'x="{x:.1f}" y="{y + 13}" textLength="{len(text) * WIDTH:.1f}"'
                weight = ' font-weight="bold"' if bold else ""
                text = escape(text).replace(" ", "&#160;")
                yield f'<text {place} fill="{colour(ink)}"{weight}>{text}</text>'
            x += width


with tempfile.TemporaryDirectory() as home:
    os.environ["HOME"] = home
    terminal = Terminal("--seed", "1", rows=46)
    terminal.enter("load game mia; solve; verify", "verified: exact")
    terminal.enter("get calls", "is always")
    terminal.enter("action c x0 61", "Drawn")
    size = f"0 0 {80 * WIDTH + 2 * MARGIN} {terminal.screen.lines * HEIGHT + 2 * MARGIN}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{size}" width="696" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14">',
        '<rect width="100%" height="100%" rx="8" fill="#14181f"/>',
        *shapes(terminal.screen),
        "</svg>\n",
    ]
    Path(__file__).with_name("shell.svg").write_text("\n".join(lines), "utf-8")
    terminal.leave()
