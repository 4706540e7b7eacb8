"""Tables that say which code serves which kind of layer or game.

Kinds and code are given by their dotted names, so that a module is only imported when a game needs
it. That keeps numpy and the like out of the way when the shell starts.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

T = TypeVar("T")
resolve = cache(resolve_name)


class Registry(Generic[T]):
    """`T` is the type of what it lists. A test has mypy check each entry against that."""

    def __init__(self, entries: dict[str, Sequence[str]]) -> None:
        self.entries = entries
        self._known: dict[type, list[str]] = {}

    def all_for(self, thing: object) -> Iterator[T]:
        """What is listed for a thing's class, and then for each class that it derives from."""
        return map(resolve, self._names(type(thing)))

    def first_for(self, thing: object) -> T | None:
        """The most particular entry."""
        return next(self.all_for(thing), None)

    def __getitem__(self, thing: object) -> T:
        """The same, for a registry that has an entry for everything."""
        return next(self.all_for(thing))

    def _names(self, kind: type) -> list[str]:
        if kind not in self._known:
            kinds = (f"{each.__module__}.{each.__name__}" for each in kind.__mro__)
            self._known[kind] = [name for each in kinds for name in self.entries.get(each, ())]
        return self._known[kind]


def released_names(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module, which finds its former names in `released.py`."""

    def find(name: str) -> Any:
        names = {} if name.startswith("_") else resolve("released").NAMES.get(module, {})
        if name not in names:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return names[name]

    return find
