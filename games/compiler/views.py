"""What the players of a user's game see, numbered and put in words.

A view's words are its address, so different views need different words. Usually each thing seen is
spelled plainly, as `1,2,3`. Where that would make two decisions of one player look alike, the
things at fault are spelled as Python writes them: `((1,),(2,3))` and `((1,2),(3,))`.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from numbers import Number
from typing import Any

from games.compiler.state_graph import Numbering, is_same, same_types
from games.form import View
from model.tree import Seen
from model.words import check_names, is_name, name_of, plain


class Views:
    def __init__(self) -> None:
        self._number = Numbering(same_view)
        self._last: View = (object(),)
        self._last_number = 0
        self._spellings: dict[str, str] = {}
        self._word = lru_cache(None, typed=True)(self._checked_word)

    def number(self, view: View) -> int:
        if not is_same(view, self._last):  # players often see the same
            known = len(self._number.things)
            self._last, self._last_number = view, self._number(view)
            if self._last_number == known:
                _ = [*map(self._word, view)]  # now, while a bad name can be blamed on its call
        return self._last_number

    def _checked_word(self, thing: Hashable) -> str:
        check_names("thing seen", [word := name_of(thing)])
        if self._spellings.setdefault(plain(word), word) != word:
            check_names("thing seen", [self._spellings[plain(word)], word])
        return word

    def __getitem__(self, number: int) -> View:
        view: View = self._number.things[number]
        return view

    def in_words(self, turns: Sequence[Iterable[int]]) -> list[Seen]:
        """Each view's words. Those at a player's `turns` all differ. No view may be added after."""
        views = self._number.things
        self._number.first.clear()
        words = [tuple(map(self._word, view)) for view in views]
        if len(set(words)) == len(words):
            return words
        decisions = [sorted(set(each)) for each in turns]
        unclear = {
            word
            for first, *others in lookalikes(decisions, words)
            for other in others
            for word, a, b in zip(words[first], views[first], views[other])
            if a != b or not same_view((a,), (b,))
        }
        words = [
            tuple(in_python(thing, word) if word in unclear else word for thing, word in zip(*pair))
            for pair in zip(views, words)
        ]
        for alike in lookalikes(decisions, words):  # these differ only in their own class
            classes = [type(views[view]).__name__ for view in alike]
            for at, (view, name) in enumerate(zip(alike, classes), 1):
                words[view] += (name if len(set(classes)) == len(alike) else str(at),)
        return words


def lookalikes(decisions: Sequence[Sequence[int]], words: Sequence[Seen]) -> list[list[int]]:
    """The groups of one player's views that have the same words."""
    groups: dict[tuple[int, Seen], list[int]] = defaultdict(list)
    for player, views in enumerate(decisions):
        for view in views:
            groups[player, words[view]].append(view)
    return [views for views in groups.values() if views[1:]]


def same_view(a: View, b: View) -> bool:
    """Whether two equal views look the same. Nobody sees whether 1 is an int or a Fraction."""
    return same_types(a, b, kind_seen)


def kind_seen(thing: Any) -> type:
    is_number = isinstance(thing, Number) and not hasattr(thing, "name")  # an enum has one
    return Number if is_number and not isinstance(thing, bool) else type(thing)


def in_python(thing: object, otherwise: str) -> str:
    text = repr(thing).replace(", ", ",")
    return text if is_name(text) else otherwise


def part_names(turns: Sequence[tuple[Any, Any]]) -> Sequence[str]:
    """Names for the parts of a player's view, given some of their states with the view of each.

    A NamedTuple has its own. Otherwise each part may be a copy of one named part of the state.
    """
    kinds = {(type(view), len(view)) for _, view in turns}
    if len(kinds) != 1:
        return ()
    (kind, length), first = kinds.pop(), turns[0][0]
    if hasattr(kind, "_fields"):
        return tuple(kind._fields)
    named = getattr(first, "_fields", None) or getattr(first, "__dataclass_fields__", ())
    names: list[str] = []
    for at in range(length):
        copied = (x for x in named if all(getattr(s, x, turns) == view[at] for s, view in turns))
        names += next(([name] for name in copied if name not in names), [])
    return tuple(names) if len(names) == length > 1 else ()
