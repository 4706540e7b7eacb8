"""Tables that say which code serves which kind of layer or game.

Kinds and code are given by their dotted names, so that a module is only imported when a game needs
it. That keeps numpy and the like out of the way when the shell starts.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import Any

resolve = cache(resolve_name)


class Registry:
    def __init__(self, entries: dict[str, Sequence[str]]) -> None:
        self.entries = entries

    def all_for(self, thing: object) -> Iterator[Any]:
        """What is listed for a thing's class, and then for each class that it derives from."""
        for kind in names_of(type(thing).__mro__):
            yield from map(resolve, self.entries.get(kind, ()))

    def first_for(self, thing: object) -> Any:
        """The most particular entry, or None."""
        return next(self.all_for(thing), None)


@cache
def names_of(classes: Sequence[type]) -> list[str]:
    return [f"{each.__module__}.{each.__name__}" for each in classes]
