"""The history file: one command to a line, as readline keeps it."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from prompt_toolkit.history import History

REMEMBERED = 5_000  # of the file's last lines


class PlainHistory(History):
    """Each line is appended at once and in one write, so no crash or second shell loses any."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        super().__init__()
        self.path, self.warn, self.warned = path, warn, False

    def load_history_strings(self) -> Iterable[str]:
        try:
            lines = self.path.read_text("utf-8-sig", errors="replace").splitlines()
        except OSError:
            return []
        if lines and lines[0].startswith("_HiStOrY_"):  # libedit's, which escapes every space
            lines = [line if " " in line else line.replace("\\040", " ") for line in lines]
        # Timestamps and prompt_toolkit's own format start with # and +.
        commands = [line.removeprefix("+") for line in lines[-REMEMBERED:]]
        return [c for c in reversed(commands) if c.strip() and not c.startswith(("#", "_HiStOrY_"))]

    def store_string(self, string: str) -> None:
        try:
            with open(
                self.path, "a+b", 0, opener=lambda path, how: os.open(path, how, 0o600)
            ) as file:
                file.seek(max(0, file.tell() - 1))
                unfinished = file.read(1) not in (b"", b"\n")
                line = f"\n{string}\n" if unfinished else f"{string}\n"
                file.write(line.encode(errors="replace"))
        except OSError as error:
            if not self.warned:
                self.warn(f"History is not being saved: {self.path}: {error.strerror}.")
            self.warned = True
