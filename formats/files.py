"""Files to text and back, with every failure put in words."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from model.errors import Invalid, TooLarge

MEGABYTE = 1_000_000


@contextmanager
def _failing(verb: str, path: str | Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(getattr(error, "strerror", None) or error).lower()
        raise Invalid(f"cannot {verb} '{path}': {cause}; check the path or try another") from None


def read_text(path: str | Path, megabytes: int) -> str:
    with _failing("read", path), Path(path).expanduser().open("rb") as file:
        data = file.read(megabytes * MEGABYTE + 1)
    if len(data) > megabytes * MEGABYTE:
        raise TooLarge(f"'{path}' is over the limit of {megabytes} MB; use a smaller file")
    try:
        return data.decode(json.detect_encoding(data))  # UTF-8, -16 or -32, less any BOM
    except UnicodeDecodeError:
        raise Invalid(f"'{path}' is not UTF-8 text; save it again as UTF-8") from None


def write_text(path: str | Path, pieces: Iterable[str]) -> None:
    """Write beside the file, then swap: a kill or a full disk leaves the old file whole."""
    with _failing("write", path):
        target = Path(path).expanduser()
        if target.exists() and not target.is_file():  # a device or a pipe cannot be swapped
            with target.open("w", encoding="utf-8", newline="") as file:
                return file.writelines(pieces)
        target = target.resolve()
        draft = target.with_name(f".mia-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("x", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
