"""Long loops say how far they are. Nothing is shown unless someone installs a watcher."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
Watcher = Callable[[Iterable[Any], str, int, Callable[[Any], int]], Iterable[Any]]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


latest_remark: list[str] = []


def track(
    items: Iterable[T], doing: str, count: int, weigh: Callable[[T], int] = lambda _: 1
) -> Iterable[T]:
    """The items, with their progress reported. `count` is their total weight, or 0 if unknown."""
    watch = watcher.get()
    return watch(items, doing, count, weigh) if watch else items


def remark(text: str) -> None:
    """Say how the loop under way is doing, as in `gap 0.004`."""
    latest_remark[:] = [text]
