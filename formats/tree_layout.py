"""Where the nodes of a drawn tree go, in inches."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean

from formats.figures import Branch

LETTER = 0.07  # about the width of one
LEVEL, ROW = 0.95, 0.3  # between two levels if it is upright, and two leaves if it is not
WIDEST = 11  # of an upright tree
Point = tuple[float, float]


class TreeLayout:
    """The leaves lie side by side, and each other node in the middle of its children."""

    def __init__(self, nodes: Sequence[Branch]) -> None:
        self.nodes, children, depths = nodes, defaultdict[int | None, list[int]](list), list[int]()
        for at, node in enumerate(nodes):
            children[node.parent].append(at)
            depths.append(0 if node.parent is None else depths[node.parent] + 1)
        self.leaves = [at for at in range(len(nodes)) if not children[at]]
        texts = [len(nodes[at].text) + 2 for at in self.leaves]
        gap = 0.2 + LETTER * max(*texts, *(1.4 * len(nodes[at].move) for at in self.leaves))
        self.is_upright, self.margin = gap * len(self.leaves) <= WIDEST, LETTER * max(texts) + 0.2

        places = {at: n * (gap if self.is_upright else ROW) for n, at in enumerate(self.leaves)}
        for at in reversed(range(len(nodes))):
            if children[at]:
                places[at] = fmean(places[children[at][end]] for end in (0, -1))
        longest = [0] * (max(depths) + 1)
        for node, depth in zip(nodes, depths):
            longest[depth] = max(longest[depth], len(node.move))
        lefts = [*accumulate((1 + 1.6 * LETTER * count for count in longest[1:]), initial=0.0)]
        self.points: list[Point] = [
            (places[at], -LEVEL * depth) if self.is_upright else (lefts[depth], -places[at])
            for at, depth in enumerate(depths)
        ]

    def label_of(self, at: int) -> Point:
        """Nearer the child, where the branches have parted."""
        (x0, y0), (x1, y1) = self.points[self.nodes[at].parent or 0], self.points[at]
        share = 0.55 if self.is_upright else 0.7
        return x0 + share * (x1 - x0), y0 + share * (y1 - y0)

    def swing(self, start: Point, end: Point) -> float:
        """How far the line between two nodes must bend, to miss those between them."""
        along, across = (0, 1) if self.is_upright else (1, 0)
        low, high = sorted((start[along], end[along]))
        is_blocked = any(x[across] == start[across] and low < x[along] < high for x in self.points)
        return 0.7 / (high - low) if is_blocked else 0

    def bounds(self) -> tuple[Point, Point]:
        xs, ys = zip(*self.points)
        right = self.margin / 2 if self.is_upright else self.margin
        return (min(xs) - 0.5, max(xs) + max(0.5, right)), (min(ys) - 0.3, max(ys) + 0.35)
