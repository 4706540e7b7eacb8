"""Every state that a user's rules can reach, and an order in which to solve them.

Python's == is too generous to tell states apart: `Folded(1) == Called(1)` if both are NamedTuples,
and `1 == True`. So equal states of different types are explored separately. If play from both then
turns out the same, as it usually does for `1` and `Fraction(1)`, they become one state again.
"""

from array import array
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence, Set
from marshal import dumps
from math import inf
from operator import is_
from typing import Any

from games.compiler.facts import Facts, FactTable
from model.errors import Endless
from model.limits import STATES
from model.progress import track

DIVE = 20_000  # states that are searched depth first in any case
LONGEST_PLAY = 200_000  # steps from the start
LONG_PLAY = 1_000  # steps; a game that gets too large in so long a play probably never ends
MOST_HELD = 200_000_000  # machine words of states and views, as estimated from the latest state
MANY = 10  # things, from which it pays to compare their types all at once
NEW, ON_THE_PATH, DONE = range(3)


class Numbering:
    """Numbers things from 0 as they come. Equal things share a number if they are also `alike`."""

    def __init__(self, alike: Callable[[Any, Any], bool]) -> None:
        self.alike = alike
        self.things: list[Any] = []
        self.first: dict[Hashable, int] = {}  # of the things that are equal
        self.equals: dict[int, list[int]] = {}  # for each thing that has unlike equals, all of them

    def __call__(self, thing: Hashable) -> int:
        things = self.things
        first = self.first.setdefault(thing, new := len(things))
        if first != new:
            if is_same(things[first], thing):
                return first
            for number in self.equals.get(first) or (first,):
                if self.alike(things[number], thing):
                    return number
            self.equals[new] = self.equals.setdefault(first, [first])
            self.equals[new].append(new)
        things.append(thing)
        return new

    def of_each(self, things: Sequence[Hashable]) -> list[int]:
        """The same as one call for each, but quicker where many have been met before."""
        if len(things) < MANY:
            return [*map(self, things)]
        firsts = [*map(self.first.get, things)]
        met = [thing for thing, first in zip(things, firsts) if first is not None]
        if met and not plainly_alike(met, [self.things[n] for n in firsts if n is not None]):
            return [*map(self, things)]
        return [self(thing) if first is None else first for thing, first in zip(things, firsts)]


class StateGraph:
    """The states that can be reached, numbered from 0 for the start, each with its facts."""

    def __init__(self, facts: FactTable) -> None:
        self.facts, self.onward = facts, facts.onward
        self.number = Numbering(same_types)
        self.states = self.number.things
        self.last_to_first: Sequence[int] = []  # the start, and the others that lead anywhere
        self.loops = False  # whether play can come back to a state
        self._waiting, self._deepest = self._search(0), 0

    def explore(
        self, describe: Callable[[Any], Facts], most: float = inf, expected: int = 0
    ) -> bool:
        """Describe the states that can be reached from number 0, and say whether that is done.

        It pauses once there are over `most`. `describe` numbers those that its argument leads to.
        """
        states, facts, distinct = self.states, self.facts, self.number.first
        deepest, next_check, most = self._deepest, 1, min(most, STATES.most)
        for state, depth in track(self._waiting, "Building", expected):
            facts[state] = describe(states[state])
            deepest = depth if depth > deepest else deepest
            if depth >= next_check or len(distinct) > most:
                self._check_size(states[state], depth, still_diving=depth == deepest)
                next_check = depth + depth // 20 + 1
                if len(distinct) > most:
                    self._deepest = deepest
                    return False
        self.number.first.clear()
        if self.number.equals:
            self._merge_twins()
        self.put_in_order()
        return True

    def put_in_order(self) -> None:
        self.last_to_first = array("i", self._depth_first())

    def _search(self, start: int) -> Iterator[tuple[int, int]]:
        """Yields each new state with its depth, and reads its facts on resuming.

        Depth first soon finds a play that never ends. Failing that the search goes on breadth
        first, so that a game which is merely too large is refused while its states are short.
        """
        seen, count, depth = bytearray(1), 0, 0  # by state, whether it has been yielded; how many
        waiting: deque[tuple[Sequence[int], int]] = deque([([start], 0)])  # siblings, their depth
        while waiting:
            if count < DIVE or depth > LONG_PLAY:
                (*earlier, last), depth = waiting.pop()
                waiting += [([state], depth) for state in earlier]
                states: Sequence[int] = [last]
            else:
                states, depth = waiting.popleft()
            for state in states:
                if not seen[state]:
                    yield state, depth
                    seen[state], count = True, count + 1
                    if len(seen) < len(self.states):
                        seen += bytes(len(self.states))
                    if onward := self.onward(state):
                        waiting.append((onward, depth + 1))

    def _depth_first(self, everything: bool = False) -> Iterator[int]:
        """The states in postorder, noting any loop. Final states only come with `everything`."""
        progress = bytearray(max(self.facts) + 1)  # by state: NEW, ON_THE_PATH or DONE
        path, progress[0] = [(0, iter(self.onward(0)))], ON_THE_PATH
        while path:
            for state in path[-1][1]:
                if progress[state] == ON_THE_PATH:
                    self.loops = True
                elif progress[state] == NEW and ((onward := self.onward(state)) or everything):
                    path.append((state, iter(onward)))
                    progress[state] = ON_THE_PATH
                    break
            else:
                progress[state := path.pop()[0]] = DONE
                yield state

    def _merge_twins(self) -> None:
        """Merge equal states whose play is the same, by partition refinement.

        All equal states begin as one group. Groups are split until all their members play alike.
        """
        facts, equals = self.facts, self.number.equals
        twin = {state: group[0] for state, group in equals.items()}

        def play(state: int) -> Facts:
            onward = [twin.get(later, later) for later in facts[state].onward]
            return facts[state]._replace(onward=onward)

        order = [state for state in self._depth_first(everything=True) if state in equals]
        has_parted = True
        while has_parted:
            has_parted = False
            for state in order:
                group = [other for other in equals[state] if twin[other] == twin[state]]
                if unlike := [other for other in group if play(other) != play(group[0])]:
                    twin |= dict.fromkeys(unlike, unlike[0])
                    has_parted = True
        self.facts.update({state: play(state) for state in facts})
        for state in (state for state, first in twin.items() if state != first):
            del facts[state]

    def _check_size(self, state: Hashable, depth: int, still_diving: bool) -> None:
        size, too_many = size_of(state), len(self.number.first) > STATES.most
        held = size * (len(self.states) if depth > LONG_PLAY else 4 * depth) // 2  # states grow
        too_heavy = 3 * held > MOST_HELD  # the views may well hold twice as much again
        if still_diving and (depth > LONGEST_PLAY or too_heavy or (too_many and depth > LONG_PLAY)):
            cause = "a history or a count in the state" if size > depth else "a count in the state"
            raise Endless(
                f"play is still going on after {depth:,} steps, so it may never end; "
                f"if {cause} grows without limit, end the game at some point"
            )
        if too_many:
            raise STATES.refusal("listing a game")

    def state(self, number: int) -> object:
        """A game from a save has only the numbers."""
        return self.states[number] if self.states else number


def is_same(a: Any, b: Any) -> bool:
    """Whether two things are one, or tuples of the very same parts. That is quick to tell."""
    if type(a) is type(b) and isinstance(a, tuple):
        return len(a) == len(b) and all(map(is_, a, b))
    return a is b


def plainly_alike(these: Sequence[Any], those: Sequence[Any]) -> bool:
    """Whether equal tuples are of one class and hold the same built-in types; False if in doubt."""
    kinds = {*map(type, these), *map(type, those)}
    if len(kinds) > 1 or not issubclass(kinds.pop(), tuple):
        return False
    try:  # marshal writes out each part's type, and in version 2 nothing about its identity
        return dumps([*map(tuple, these)], 2) == dumps([*map(tuple, those)], 2)
    except ValueError:
        return False


def same_types(a: Any, b: Any, kind: Callable[[Any], type] = type) -> bool:
    """Whether two equal things are of the same kind, and all their parts too."""
    if type(a) is not type(b):
        return kind(a) is kind(b)
    if isinstance(a, tuple):
        for x, y in zip(a, b):  # noqa: SIM110 (a generator takes twice as long)
            if x is not y and not same_types(x, y, kind):
                return False
        return True
    if isinstance(a, (int, str)):
        return True
    if isinstance(a, list):
        return same_types(tuple(a), tuple(b), kind)
    if isinstance(a, Set):
        partners = {part: part for part in b}
        pairs = [(part, partners.get(part)) for part in a]
    else:
        theirs = fields_of(b)
        pairs = [(part, theirs.get(name)) for name, part in fields_of(a).items()]
    return all(x != y or same_types(x, y, kind) for x, y in pairs)


def fields_of(thing: Any) -> Mapping[Any, Any]:
    if isinstance(thing, Mapping):
        return thing
    slots = {name: getattr(thing, name, None) for name in getattr(thing, "__slots__", ())}
    return slots or getattr(thing, "__dict__", {})


def size_of(state: object) -> int:
    """About how many machine words a state takes."""
    size, waiting, met = 0, [state], set[int]()
    while waiting:
        size += 1
        if isinstance(part := waiting.pop(), str | bytes | int):
            size += part.bit_length() // 64 if isinstance(part, int) else len(part) // 8
        elif id(part) not in met:
            met.add(id(part))
            waiting += part if isinstance(part, tuple | list | Set) else fields_of(part).values()
    return size
