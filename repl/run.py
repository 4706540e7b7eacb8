"""The loop that reads commands and reports their results, at the prompt or in a batch."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import repl.commands  # noqa: F401  (declares the commands)
from formats.files import read_text
from model.errors import MiaError
from model.progress import watcher
from model.words import Words
from repl.layout import dim
from repl.registry import Leave, dispatch
from repl.screen import Screen
from repl.session import Reader, Session

LARGEST_SCRIPT = 50  # megabytes
ROUNDED = dim("Rounded: the exact strategy has too many digits; 'verify' bounds the cost.")


class Lines:
    """A batch's input, which knows where it is."""

    def __init__(self, commands: str | None, script: str | None) -> None:
        self.place = ""
        self.lines = self._numbered(commands, script)

    def _numbered(self, commands: str | None, script: str | None) -> Iterator[str]:
        lines: Iterable[str] = sys.stdin or ()
        if commands is not None:
            yield from commands.split("\n")
            return
        if script not in (None, "-"):
            lines = io.StringIO(read_text(str(script), LARGEST_SCRIPT), newline=None)
        elif isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        for number, line in enumerate(lines, 1):
            self.place = f"line {number}: "
            yield line

    def __call__(self, prompt: str, reader: Reader) -> str | None:
        return next(self.lines, None)


def run(commands: str | None, script: str | None, *, as_json: bool, seed: int | None) -> int:
    """Run the shell to its end, and return the exit status."""
    terminals = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    interactive = terminals and commands is None and script is None
    lines, errors = Lines(commands, script), Screen(sys.stderr)
    session = Session(Screen(sys.stdout, paging=interactive), lines, as_json, seed)
    if interactive:
        from repl.prompt import attach

        attach(session)
    token = watcher.set(errors.watch)
    try:
        return loop(session, lines, errors)
    finally:
        watcher.reset(token)


def loop(session: Session, lines: Lines, errors: Screen) -> int:
    interactive = session.interactive
    while True:
        try:
            step(session)
            continue
        except Leave:
            return int(session.exploitable and not interactive)
        except BrokenPipeError:  # whoever read our output has seen enough
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return int(session.exploitable)
        except (Exception, KeyboardInterrupt) as error:
            message = lines.place + in_words(error)
        errors.rest()
        session.pending.clear()
        if session.as_json:
            print(json.dumps({"error": message}), file=sys.stderr)
        else:
            errors.line(f"error: {message}", "red")
        if not interactive:
            return 2


def step(session: Session) -> None:
    words = session.next_words("mia> ", partial(dispatch, session))
    if words is None:
        raise Leave
    session.notes, session.used_rounded = [], False
    name, result = dispatch(session, Words(words))
    if session.as_json:
        extras = {"rounded": session.used_rounded, "notes": session.notes}
        data = {"command": name, **result.data, **{key: x for key, x in extras.items() if x}}
        print(json.dumps(data, default=str), flush=True)
    session.show(*result.blocks, *[ROUNDED] * session.used_rounded)
    if name == "exit":
        raise Leave


def in_words(error: Any) -> str:
    if isinstance(error, MiaError):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "stopped; nothing is lost"
    if isinstance(error, MemoryError):
        return "out of memory; try a smaller game"
    if isinstance(error, OSError):
        return f"cannot write the output: {error.strerror}; send it elsewhere"
    if os.environ.get("MIA_DEBUG"):
        raise error
    return f"a bug in mia-shell ({type(error).__name__}: {error}); MIA_DEBUG=1 shows where"
