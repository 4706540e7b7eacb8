"""Where output goes: a terminal, with colour, a pager and progress bars, or a plain stream.

rich is imported only for a terminal, which keeps scripts quick to start.
"""

import errno
import io
import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, TextIO

from formats.files import READER_LEFT
from repl.terminal.layout import Block, Line, Picture, Styled, as_text, lay_out

if TYPE_CHECKING:
    from rich.console import Console

    from repl.terminal.progress_bar import Bar

LONG = 100  # lines that call for the pager
ASCII = str.maketrans(
    {"█": "#", "●": "o", "·": ".", "─": "-", "│": "|", "×": "x", "λ": "L", "–": "-", "±": "+-"}
    | dict.fromkeys("┌┐└┘", "+")
    | dict.fromkeys(map(chr, range(0x2801, 0x2900)), "*")
    | {"\u2800": " "}
)


class Screen:
    def __init__(self, stream: TextIO | None, paging: bool = False) -> None:
        stream = stream or io.StringIO()  # it was closed before we started
        self.stream, self.paging = stream, paging
        self.unicode = (stream.encoding or "utf").lower().startswith("utf")
        self._bar: Bar | None = None
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")

    @cached_property
    def console(self) -> "Console":
        from rich.console import Console

        console = Console(file=self.stream, highlight=False, soft_wrap=True)
        if console.width < 1 or console.height < 1:  # as COLUMNS=0 makes it
            console.size = console.width or 80, console.height or 24
        return console

    def show(self, *blocks: Block) -> None:
        terminal = self.stream.isatty()
        width = self.console.width if terminal else 80
        lines = [line for block in blocks for line in lay_out(block, width)]
        if not self.unicode:
            lines = [
                [Styled(text.translate(ASCII), style) for text, style in line] for line in lines
            ]
        if terminal:
            self._paint(lines)
        else:
            self.write("".join(map(as_text, lines)))

    def write(self, text: str) -> None:
        """Write plain text. If the pipe is closed, output is dropped and the commands still run."""
        try:
            self.stream.write(text)
            self.stream.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.stream.fileno())
            if error.errno not in (*READER_LEFT, errno.EBADF):
                raise

    def line(self, text: str, style: str = "") -> None:
        """One line, however long; a terminal gets it broken between words, not within them."""
        line = Styled(text, style)
        self.show(line if self.stream.isatty() else Picture([[line]]))

    def _paint(self, lines: list[Line]) -> None:
        from rich.segment import Segment, Segments
        from rich.style import Style

        segments = Segments(
            [
                Segment(text, Style.parse(style) if style else None)
                for line in lines
                for text, style in (*line, Styled("\n"))
            ]
        )
        if self.paging and len(lines) > max(LONG, self.console.height):
            from repl.terminal.pager import page

            with self.console.capture() as coloured:
                self.console.print(segments, end="")
            if page("".join(map(as_text, lines)), coloured.get(), self.stream.encoding):
                return
        self.console.print(segments, end="")

    def watch(
        self, items: Iterable[Any], doing: str, count: int, weigh: Callable[[Any], int]
    ) -> Iterable[Any]:
        """A progress bar for the outermost long loop."""
        if self._bar or not self.stream.isatty():
            return items
        return self._watched(items, doing, count, weigh)

    def _watched(
        self, items: Iterable[Any], doing: str, count: int, weigh: Callable[[Any], int]
    ) -> Iterator[Any]:
        from repl.terminal.progress_bar import Bar

        bar = self._bar = Bar(lambda: self.console, doing, count)
        try:
            for item in items:
                yield item
                bar.done += weigh(item)
        finally:
            if self._bar is bar:
                self.stop_progress()

    def stop_progress(self) -> None:
        """Take down any progress bar, also one whose loop was left by an error."""
        if self._bar:
            self._bar.stop()
        self._bar = None
