"""Files to text and back, with every failure put in words."""

import errno
import os
import signal
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path

from model.errors import Invalid, TooLarge

MEGABYTE = 1_000_000
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32", "cp1252": "Windows-1252"}
READER_LEFT = errno.EPIPE, errno.EINVAL  # what a closed pipe raises; the second on Windows
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how .xlsx and .ods files begin, and .xls files


@contextmanager
def failing(verb: str, path: str | Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(getattr(error, "strerror", None) or error).lower()
        raise Invalid(f"cannot {verb} '{path}': {cause}; check the path or try another") from None


def read_text(path: str | Path, megabytes: int) -> str:
    return read_with_encoding(path, megabytes)[0]


def read_with_encoding(path: str | Path, megabytes: int) -> tuple[str, str]:
    with failing("read", path), Path(path).expanduser().open("rb") as file:
        data = file.read(megabytes * MEGABYTE + 1)
    if data.startswith(WORKBOOKS):
        raise Invalid(f"'{path}' is a workbook or an archive; save the sheet as CSV and load that")
    if len(data) > megabytes * MEGABYTE:
        raise TooLarge(f"'{path}' is over the limit of {megabytes} MB; use a smaller file")
    return decode_with_encoding(data, f"'{path}'")


def decode(data: bytes, what: str) -> str:
    return decode_with_encoding(data, what)[0]


def decode_with_encoding(data: bytes, what: str) -> tuple[str, str]:
    """The text, and the first of `ENCODINGS` that can decode it.

    The library's guessing by language is turned off, since a table of names is not prose.
    """
    from charset_normalizer import from_bytes

    text = from_bytes(
        data,
        cp_isolation=list(ENCODINGS),
        steps=1,
        chunk_size=1,
        threshold=inf,
        preemptive_behaviour=False,
    ).best()
    if text is None:
        raise Invalid(f"{what} is not text; save it again as UTF-8")
    return str(text), ENCODINGS[text.encoding]


def same_file(path: str | Path, other: Path | int) -> bool:
    """Whether a path leads to another, or to an open descriptor, by whatever links."""
    with suppress(OSError, ValueError, RuntimeError):
        return os.path.samestat(Path(path).expanduser().stat(), os.stat(other))  # noqa: PTH116
    return False


def check_writable(path: str | Path) -> None:
    with failing("write", path):
        target = Path(path).expanduser()
        if target.is_dir() or str(path).endswith(("/", os.sep, "/.")):
            raise Invalid(f"'{path}' names a folder; add a name for the file")
        target.resolve().parent.stat()
        if target.is_file() and not (
            target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)
        ):
            raise Invalid(f"'{path}' is read-only; write to another file")


def write_text(path: str | Path, pieces: Iterable[str]) -> None:
    write_bytes(path, map(str.encode, pieces))


def write_bytes(path: str | Path, pieces: Iterable[bytes]) -> None:
    """Write beside the file, then swap: a kill or a full disk leaves the old file whole."""
    check_writable(path)
    with failing("write", path):
        target = Path(path).expanduser()
        if (stream := _stream(target)) is not None:
            try:
                with open(stream, "ab") as file:  # noqa: PTH123
                    file.writelines(pieces)
            except OSError as error:
                if error.errno not in READER_LEFT:
                    raise
            return
        target = target.resolve()
        with _draft(target) as draft:
            with draft.open("xb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)


def _stream(target: Path) -> int | Path | None:
    """What to add to, if the target is one of our outputs, a device or a pipe."""
    for descriptor in 1, 2:
        if same_file(target, descriptor):
            return os.dup(descriptor)
    special = same_file("/dev/fd", target.parent) or (target.exists() and not target.is_file())
    return target if special else None


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """A name beside the target that is gone afterwards, even if the process is told to end."""
    draft = target.with_name(f".mia-{os.urandom(6).hex()}.tmp")

    def end(number: int, _: object) -> None:
        draft.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    caught = []
    with suppress(ValueError):  # only the main thread gets signals
        for number in signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, end)
                caught.append(number)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
