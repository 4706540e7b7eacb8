"""A progress bar that appears only if the work takes a while, even within its first step."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import TYPE_CHECKING, TextIO

from model.progress import latest_remark

if TYPE_CHECKING:
    from rich.console import Console

PATIENCE = 0.4  # seconds before it appears
FRAME = 0.1  # seconds


class Bar:
    def __init__(self, console: Callable[[], "Console"], doing: str, count: int) -> None:
        self.done = 0
        latest_remark.clear()
        self._over = Event()
        self._painter = Thread(target=self._paint, args=(console, doing, count), daemon=True)
        self._painter.start()

    def _paint(self, console: Callable[[], "Console"], doing: str, count: int) -> None:
        if self._over.wait(PATIENCE):
            return
        from rich import progress as bars

        clock = bars.TimeRemainingColumn() if count else bars.TimeElapsedColumn()
        advice = "left of this step; Ctrl-C stops" if count else "Ctrl-C stops"
        columns = "{task.description}", bars.BarColumn(20), bars.TaskProgressColumn(), clock, advice
        with (
            without_echo(),
            bars.Progress(
                *columns,
                console=console(),
                transient=True,
                auto_refresh=False,
                redirect_stdout=False,
            ) as progress,
        ):
            task = progress.add_task(doing, total=count or None)
            while not self._over.wait(FRAME):
                description = ", ".join([doing, *latest_remark])
                progress.update(task, description=description, completed=self.done, refresh=True)

    def stop(self) -> None:
        self._over.set()
        self._painter.join()


@contextmanager
def without_echo() -> Iterator[None]:
    """Typed text would push the bar out of its line. It appears at the next prompt instead."""
    if sys.platform == "win32" or not is_in_foreground(sys.stdin):
        yield
        return
    import termios

    usual, quiet = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    quiet[3] &= ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, quiet)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)


def is_in_foreground(terminal: TextIO) -> bool:
    """A job in the background is stopped if it changes the terminal's settings."""
    try:
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except (OSError, ValueError, AttributeError):
        return False
