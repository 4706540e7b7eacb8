"""Fewer garbage collections while a large game is built, since each may walk the whole heap."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_rarely() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and 200_000)  # 0 means that collecting is off, and it stays so
    try:
        yield
    finally:
        gc.set_threshold(*usual)
