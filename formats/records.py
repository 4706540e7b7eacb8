"""A record of play in JSON Lines. It is only ever added to, a whole line at a time."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from formats.files import failing, read_text
from model.errors import Invalid

FORMAT, VERSION = "mia-shell-record", 1
HEADER = {"format": FORMAT, "version": VERSION}
LARGEST_RECORD = 200  # megabytes


class Contents(NamedTuple):
    rounds: list[dict[str, Any]]  # that were not taken back
    broken: list[int]  # the numbers of such lines
    evening: Any = None  # where the last one had got to


def read_record(path: Path) -> Contents:
    lines = read_text(path, LARGEST_RECORD).split("\n") if path.exists() else []
    entries = {number: _entry(line) for number, line in enumerate(lines, 1) if line.strip()}
    if not entries:
        append(path)
        return Contents([], [])
    first, *others = entries.values()
    if first and (first.keys() >= {"id", "game", "layers"} or first.keys() == {"undo"}):
        first, others = HEADER, [first, *others]  # it was begun while another log was moved away
    if not first or first.get("format") != FORMAT:
        raise Invalid(
            f"'{path.name}' is no record of play; name a new file, or one that 'log' wrote"
        )
    if first.get("version") != VERSION:
        raise Invalid(f"'{path.name}' is a record in a newer format; upgrade mia-shell to open it")
    whole = [entry for entry in others if entry]
    undone = {str(entry["undo"]) for entry in whole if "undo" in entry}
    rounds = [entry for entry in whole if "id" in entry and str(entry["id"]) not in undone]
    evening = next((entry["evening"] for entry in reversed(whole) if "evening" in entry), None)
    return Contents(rounds, [number for number, x in entries.items() if x is None], evening)


def _entry(line: str) -> dict[str, Any] | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) else None


def append(path: Path, *entries: dict[str, Any]) -> bool:
    """Add all the entries or none, and say whether that began a new file.

    They are written in ASCII, so that a file which is cut short never ends within a character.
    """
    with failing("write", path), path.open("a+b", 0) as file:
        size = file.tell()
        file.seek(max(0, size - 1))
        data = b"" if file.read(1) in (b"", b"\n") else b"\n"
        lines = map(json.dumps, entries if size else (HEADER, *entries))
        data += "".join(f"{line}\n" for line in lines).encode()
        try:
            while data:  # on a full disk a write falls short, and only the next one fails
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)
            raise
    return not size
