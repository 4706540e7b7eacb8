"""Where an evening has got to, kept so that `resume` finds it after the shell has gone."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from formats.files import read_text, write_text
from model.errors import Invalid, MiaError
from model.game import Game

Bookmark = dict[str, Any]  # its keys are listed in docs/saves.md
# A log may come from anyone, so it must never make us run a game in Python.
RESUMABLE = "mia", "equal", "dice", "perudo"


def home_file() -> Path:
    return Path(os.path.expanduser("~/.mia_shell_evening"))  # noqa: PTH111  (never raises)


def keep(bookmark: Bookmark) -> None:
    write_text(home_file(), [json.dumps(bookmark), "\n"])


def last() -> Bookmark | None:
    if not (path := home_file()).is_file():
        return None
    try:
        found = json.loads(read_text(path, 1))
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise Invalid(f"{path} is damaged; try 'resume' with a log, or start anew with 'advise'")
    return found


def is_about(game: Game) -> bool:
    """Whether the last evening was one of this game."""
    with suppress(MiaError):
        return (last() or {}).get("game") == game.recipe.typed
    return False
