"""The real shell in a pseudo-terminal, seen through a terminal emulator."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pyte

SHELL = Path(__file__).resolve().parent.parent / "shell.py"


class Terminal:
    def __init__(self, *arguments, rows=40, prompted=True, **variables):
        self.screen = pyte.Screen(80, rows)
        self.stream = pyte.Stream(self.screen)
        env = {name: os.environ[name] for name in ("HOME", "PATH")}
        env |= {
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
            "PAGER": "tail -n 2",
            **variables,
        }
        self.child = pexpect.spawn(
            sys.executable,
            [str(SHELL), *arguments],
            env=env,
            encoding="utf-8",
            dimensions=(rows, 80),
        )
        self.screen.write_process_input = self.child.send  # answers "where is the cursor?"
        if prompted:
            self.prompted()

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.text
            with suppress(pexpect.TIMEOUT):
                self.stream.feed(self.child.read_nonblocking(100_000, 0.05))

    def shows(self, text):
        self.until(lambda: text in self.text)

    def prompted(self):
        def waiting():
            line = self.screen.display[self.screen.cursor.y]
            return line[: self.screen.cursor.x].endswith("> ") and " | " in self.screen.display[-1]

        self.until(waiting)

    def enter(self, line, expect):
        self.child.send(line + "\r")
        self.shows(expect)
        self.prompted()

    def leave(self):
        self.child.sendeof()
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus
