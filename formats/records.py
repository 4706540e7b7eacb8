"""A record of play in JSON Lines. It is only ever added to, a whole line at a time."""

import json
import os
from pathlib import Path
from typing import Any

from formats.files import failing, read_text
from model.errors import Invalid

FORMAT, VERSION = "mia-shell-record", 1
LARGEST_RECORD = 200  # megabytes


def read_record(path: Path) -> tuple[list[dict[str, Any]], list[int]]:
    """The rounds that were not taken back, and the numbers of the lines that are broken."""
    lines = read_text(path, LARGEST_RECORD).split("\n") if path.exists() else []
    entries = {number: _entry(line) for number, line in enumerate(lines, 1) if line.strip()}
    if not entries:
        append(path, {"format": FORMAT, "version": VERSION})
        return [], []
    first, *others = entries.values()
    if not first or first.get("format") != FORMAT:
        raise Invalid(
            f"'{path.name}' is no record of play; name a new file, or one that 'log' wrote"
        )
    if first.get("version") != VERSION:
        raise Invalid(f"'{path.name}' is a record in a newer format; upgrade mia-shell to open it")
    whole = [entry for entry in others if entry]
    undone = {str(entry["undo"]) for entry in whole if "undo" in entry}
    rounds = [entry for entry in whole if "id" in entry and str(entry["id"]) not in undone]
    return rounds, [number for number, entry in entries.items() if entry is None]


def _entry(line: str) -> dict[str, Any] | None:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return entry if isinstance(entry, dict) else None


def append(path: Path, entry: dict[str, Any]) -> None:
    """In ASCII, so that a cut can never split a letter."""
    line = json.dumps(entry).encode() + b"\n"
    with failing("write", path), path.open("a+b", 0) as file:
        file.seek(max(0, file.tell() - 1))
        file.write(line if file.read(1) in (b"", b"\n") else b"\n" + line)
        os.fsync(file.fileno())
