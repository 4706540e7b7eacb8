"""Python's collector walks the whole heap again and again while a large game is being built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_rarely() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and 200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
