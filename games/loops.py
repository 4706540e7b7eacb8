"""Which layers lead to each other, and whether play can stay among them for ever."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import count
from typing import TypeVar

T = TypeVar("T", bound=Hashable)
DONE = -1


def components(starts: Iterable[T], onward: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    """The strongly connected components, by Tarjan's algorithm: later ones first.

    The nodes within a component are in postorder. For a → b, b → a and b → c, that is [c] and then
    [b, a].
    """
    lowest: dict[T, int] = {}  # the earliest open node that each is known to lead to
    numbers, left = count(), list[tuple[int, T]]()  # left: explored, but in no component yet
    for start in starts:
        if start in lowest:
            continue
        lowest[start] = next(numbers)
        path = [(start, lowest[start], iter(onward(start)))]
        while path:
            node, number, ahead = path[-1]
            for later in ahead:
                if (low := lowest.get(later)) is None:
                    lowest[later] = next(numbers)
                    path.append((later, lowest[later], iter(onward(later))))
                    break
                if DONE < low < lowest[node]:
                    lowest[node] = low
            else:
                path.pop()
                left.append((number, node))
                if lowest[node] < number:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
                    continue
                members = []
                while left and left[-1][0] >= number:
                    members.append(left.pop()[1])
                lowest.update(dict.fromkeys(members, DONE))
                yield members[::-1]


def end_components(
    nodes: Iterable[T], ways: Callable[[T], Iterable[Collection[T]]]
) -> list[set[T]]:
    """The sets of nodes within which play can stay for ever, and return to each.

    A node's `ways` are what the players can choose there, each as the nodes that it may lead to.
    """
    found, waiting = [], [set(nodes)]
    while waiting:
        inside = waiting.pop()
        staying = {node: [w for w in ways(node) if inside.issuperset(w)] for node in inside}
        onward = {node: set[T]().union(*staying[node]) for node in inside}
        parts = [{*part} for part in components(inside, onward.__getitem__) if staying[part[0]]]
        if parts == [inside]:
            found.append(inside)
        else:
            waiting += parts
    return found
