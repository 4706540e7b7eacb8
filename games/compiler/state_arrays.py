"""A game's states in numpy's arrays, grouped into those that lead to each other."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from games.compiler.facts import UNKNOWN
from games.compiler.states import StateSpace

Places = NDArray[np.int32]


class StateArrays:
    """A *component* is a largest set of states that all lead to each other, or one lone state.

    They are numbered from the last to the first. Final states belong to none.
    """

    def __init__(self, space: StateSpace) -> None:
        facts = space.facts
        self.actors, self.kinds = np.asarray(facts.actors), np.asarray(facts.kind_of)
        self._links, self._starts = np.asarray(facts.links), np.asarray(facts.starts)
        self.ways = np.array([kind.ways for kind in facts.kinds], np.int32)[self.kinds]
        self.ways[self.actors == UNKNOWN] = 0

        size, postorder = len(self.actors), np.asarray(space.graph.last_to_first)
        targets = self.links(np.arange(size, dtype=np.int32))[2]
        groups = groups_of(targets, self.ways)
        # A search leaves a component only after all those that it leads to.
        left_at = np.full(size, -1, np.int32)
        np.maximum.at(left_at, groups[postorder], np.arange(len(postorder), dtype=np.int32))
        times = np.sort(left_at[left_at >= 0])
        numbers = np.full(size + 1, -1, np.int32)  # by that time; the last is for a final state
        numbers[times] = np.arange(len(times))
        self.component = numbers[left_at[groups]]
        self.count = len(times)
        self._sorted = postorder[np.argsort(self.component[postorder], kind="stable")]
        self._ends = np.bincount(self.component[postorder] + 1).cumsum()

        origins = np.repeat(self.component, self.ways)
        leaving = np.flatnonzero(origins != self.component[targets])
        self.is_entry = np.zeros(size, bool)  # whether a state of another component leads there
        self.is_entry[targets[leaving]] = True
        self._between = origins[leaving], self.component[targets[leaving]]

    def links(self, states: Places) -> tuple[Places, Places, Places]:
        """For each way on from these states: its state's place among them, its branch, its end."""
        ways = self.ways[states]
        sources = np.repeat(np.arange(len(states), dtype=np.int32), ways)
        branches = np.arange(len(sources), dtype=np.int32)
        branches -= (ways.cumsum(dtype=np.int32) - ways)[sources]
        return sources, branches, self._links[self._starts[states][sources] + branches]

    def members(self, component: int) -> list[int]:
        """In postorder: most come after those that they lead to."""
        states: list[int] = self._sorted[self._ends[component] : self._ends[component + 1]].tolist()
        return states

    def levels(self) -> list[Places]:
        """The components' states in batches. Each leads only to itself and to earlier ones."""
        earlier, later = self._between
        shape = self.count, self.count + 1  # shifted by one, to make room for the final states
        onward = csr_array((np.ones(len(earlier), bool), (earlier, later + 1)), shape)
        depths = np.zeros(self.count + 1, np.int32)
        for component, (start, end) in enumerate(zip(onward.indptr, onward.indptr[1:])):
            depths[component + 1] = depths[onward.indices[start:end]].max(initial=0) + 1
        by_state = depths[self.component[self._sorted] + 1]
        in_order = self._sorted[np.argsort(by_state, kind="stable")]
        return np.split(in_order, np.bincount(by_state).cumsum()[1:-1])


def groups_of(targets: Places, ways: Places) -> Places:
    """By state, a number that it shares with those that it leads to and back from."""
    rows = np.append(np.int32(0), ways.cumsum(dtype=np.int32))
    graph = csr_array((np.ones(len(targets)), targets.copy(), rows), (len(ways), len(ways)))
    graph.sum_duplicates()
    groups: Places = connected_components(graph, connection="strong")[1]
    return groups
