"""The loop that reads commands and reports their results, at the prompt or in a batch."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import repl.commands  # noqa: F401  (declares the commands)
from formats.files import MEGABYTE, decode, read_text
from model.errors import MiaError
from model.progress import watcher
from model.words import Words, split
from repl.registry import Leave, dispatch
from repl.session import Reader, Session
from repl.terminal.screen import Screen

LARGEST_SCRIPT = 50  # megabytes


class Lines:
    """A batch's input, line by line. `place` has the line number for error messages."""

    def __init__(self, commands: str | None, script: str | None) -> None:
        self.place = ""
        self.lines = self._numbered(commands, script)

    def _numbered(self, commands: str | None, script: str | None) -> Iterator[str]:
        if commands is not None:
            yield from commands.split("\n")
            return
        texts = piped() if script in (None, "-") else [read_text(str(script), LARGEST_SCRIPT)]
        lines = (line for text in texts for line in io.StringIO(text, newline=None))
        for number, line in enumerate(lines, 1):
            self.place = f"line {number}: "
            yield line

    def __call__(self, prompt: str, reader: Reader) -> str | None:
        return next(self.lines, None)


def piped() -> Iterator[str]:
    """Standard input in whole lines, as they come: a program may be waiting for our answer."""
    data = b""
    while sys.stdin and (more := os.read(sys.stdin.fileno(), LARGEST_SCRIPT * MEGABYTE)):
        data += more
        if data.rstrip(b"\0").endswith(b"\n"):
            yield decode(data, "the input")
            data = b""
    yield decode(data, "the input")


def run(commands: str | None, script: str | None, *, as_json: bool, seed: int | None) -> int:
    """Run the shell to its end, and return the exit status."""
    terminals = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    interactive = terminals and commands is None and script is None
    lines, errors = Lines(commands, script), Screen(sys.stderr)
    session = Session(Screen(sys.stdout, paging=interactive), lines, as_json, seed)
    session.script = None if script is None else Path(script)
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
        except (Exception, KeyboardInterrupt) as error:
            message = lines.place + in_words(error)
            asked_for = interactive and isinstance(error, KeyboardInterrupt)
        with suppress(KeyboardInterrupt):  # a second one
            errors.stop_progress()
        session.pending.clear()
        with suppress(OSError):  # then there is nobody left to tell
            if session.as_json:
                errors.write(json.dumps({"error": message}) + "\n")
            elif asked_for:
                errors.line(message, "yellow")
            else:
                errors.line(f"error: {message}", "red")
        if not interactive:
            return 2


def step(session: Session) -> None:
    words = session.next_words("mia> ", partial(dispatch, session))
    name = "exit" if words is None else run_command(session, words)
    if name == "exit" and may_leave(session):
        raise Leave


def run_command(session: Session, words: list[str]) -> str:
    session.begin_command()
    name, result = dispatch(session, Words(words))
    if session.as_json:
        notes = {"notes": session.notes} if session.notes else {}
        data = {"command": name, **result.data, **session.footing.data(), **notes}
        session.screen.write(json.dumps(data, default=str) + "\n")
    session.show(
        *result.blocks,
        *session.caveats(repeating="exact" in words or name in ("solve", "get value")),
    )
    if session.interrupted:  # it has shown what it had, but the commands after it must not run
        session.pending.clear()
        if not session.interactive:
            raise KeyboardInterrupt
    return name


def may_leave(session: Session) -> bool:
    """At the prompt, ask before work is lost. A command typed instead means no, and is run."""
    if not session.interactive or not (warning := session.at_risk()):
        return True
    session.pending.clear()
    session.screen.line(warning, "yellow")
    try:
        line = session.input("leave anyway? (yes/no)> ", partial(dispatch, session))
    except KeyboardInterrupt:
        return False
    answer = "yes" if line is None else line.strip().casefold()
    if answer not in ("yes", "y", "exit", "quit", "no", "n"):
        session.pending.extend(split(line or ""))
    return answer in ("yes", "y", "exit", "quit")


def in_words(error: BaseException) -> str:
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
