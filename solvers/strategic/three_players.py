"""Every equilibrium of three players with two moves each.

A profile is a point (x, y, z) in a cube: each player's chance of their first move. A player who
mixes must gain nothing by one move over the other, and that gain is bilinear in the other two
chances. If the first player's gain is 4yz - 1 and the game is symmetric, all three mix at
(1/2, 1/2, 1/2).

We try the corners, edges, faces and the inside of the cube. With one or two mixers the equations
are linear, and with three they come down to a quadratic.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, permutations, product
from math import isqrt

from model.numbers import HALF, ONE, ZERO, Q

PLACES = 70  # of a root that is irrational

Chances = tuple[Q, ...]


class Cube:
    def __init__(self, payoffs: Mapping[tuple[int, ...], Sequence[Q]]) -> None:
        # By player, what their first move gains over their second where the other two's chances are
        # (0, 0), (0, 1), (1, 0) and (1, 1). A chance of 0 is the move numbered 1.
        self.corners = [
            [
                payoffs[*others[:at], 0, *others[at:]][at]
                - payoffs[*others[:at], 1, *others[at:]][at]
                for others in product((1, 0), repeat=2)
            ]
            for at in range(3)
        ]
        self.complete = True  # until a tie leaves a whole line or curve of candidates
        self.irrational: set[Chances] = set()

    def gain(self, player: int, point: Sequence[Q]) -> Q:
        neither, second, first, both = self.corners[player]
        x, y = *point[:player], *point[player + 1 :]
        return between(between(neither, second, y), between(first, both, y), x)

    def line(self, player: int, point: Sequence[Q], along: int) -> tuple[Q, Q]:
        """A player's gain as another's chance goes from 0 to 1: where it starts, and its slope."""
        low = self.gain(player, moved(point, along, ZERO))
        return low, self.gain(player, moved(point, along, ONE)) - low

    def holds(self, point: Chances) -> bool:
        gains = (self.gain(player, point) for player in range(3))
        return all(
            0 <= p <= 1 and (g <= 0 or p == 1) and (g >= 0 or p == 0) for p, g in zip(point, gains)
        )

    def equilibria(self) -> list[Chances]:
        corners = list(product((ONE, ZERO), repeat=3))
        points = [*corners, *self.on_edges(corners), *self.on_faces(), *self.inside()]
        return [p for p in dict.fromkeys(points) if p in self.irrational or self.holds(p)]

    def roots(self, player: int, point: Sequence[Q], along: int) -> list[Q]:
        """Where on that line a player's gain is 0, ends excluded. 1/2 stands for everywhere."""
        start, slope = self.line(player, point, along)
        if not slope:
            return [] if start else [HALF]
        root = -start / slope
        return [root] if 0 < root < 1 else []

    def is_flat(self, player: int, point: Sequence[Q], along: int) -> bool:
        return not any(self.line(player, point, along))

    def on_edges(self, corners: Sequence[Chances]) -> Iterator[Chances]:
        """One who is indifferent can mix for as long as the others hold still."""
        for corner, mixer in product(corners, range(3)):
            if corner[mixer] and not self.gain(mixer, corner):
                turns = [
                    r
                    for other in {0, 1, 2} - {mixer}
                    if not self.is_flat(other, corner, mixer)
                    for r in self.roots(other, corner, mixer)
                ]
                stops = sorted({ZERO, ONE, *turns})
                if any(self.holds(moved(corner, mixer, (a + b) / 2)) for a, b in pairwise(stops)):
                    self.complete = False
                yield from (moved(corner, mixer, stop) for stop in stops)

    def on_faces(self) -> Iterator[Chances]:
        for (a, b, fixed), end in product(((0, 1, 2), (0, 2, 1), (1, 2, 0)), (ONE, ZERO)):
            point = moved((HALF,) * 3, fixed, end)
            for x, y in product(self.roots(b, point, a), self.roots(a, point, b)):
                self.complete &= not (self.is_flat(b, point, a) or self.is_flat(a, point, b))
                yield moved(moved(point, a, x), b, y)

    def inside(self) -> Iterator[Chances]:
        """At a given z, the first two players' gains fix y and x, and the third's must be 0."""

        if any(map(self.keeps_its_sign, range(3))):
            return

        def excess(z: Q) -> Q:
            (b, a), (d, c) = self.line(0, (ZERO, ZERO, z), 1), self.line(1, (ZERO, ZERO, z), 0)
            corners = [self.gain(2, (x, y, z)) for x, y in product((ZERO, ONE), repeat=2)]
            weights = [p * q for p, q in product((c + d, -d), (a + b, -b))]  # cleared of a and c
            return sum((corner * weight for corner, weight in zip(corners, weights)), ZERO)

        below, constant, above = map(excess, (-ONE, ZERO, ONE))
        square, linear = (above + below) / 2 - constant, (above - below) / 2
        self.complete &= bool(constant or linear or square)
        roots, exact = quadratic_roots(square, linear, constant)
        for z in roots if constant or linear or square else [HALF]:
            for point in self.at_height(z) if 0 < z < 1 else ():
                if not exact:
                    self.irrational.add(point)
                yield point

    def keeps_its_sign(self, player: int) -> bool:
        """Whether a player's gain is never 0 inside the cube."""
        gains = self.corners[player]
        return any(gains) and (min(gains) >= 0 or max(gains) <= 0)

    def at_height(self, z: Q) -> Iterator[Chances]:
        middle = HALF, HALF, z
        for fixing, free in permutations((0, 1)):
            if self.is_flat(fixing, middle, free):  # then the third player's gain fixes that chance
                self.complete &= not self.is_flat(free, middle, fixing)
                for root in self.roots(free, middle, fixing):
                    point = moved(middle, fixing, root)
                    self.complete &= not self.is_flat(2, point, free)
                    yield from (moved(point, free, other) for other in self.roots(2, point, free))
                return
        yield from product(self.roots(1, middle, 0), self.roots(0, middle, 1), [z])


def between(start: Q, end: Q, share: Q) -> Q:
    """Most points that we try lie on the cube's edges, where this needs no arithmetic."""
    return start if not share else end if share == ONE else start + share * (end - start)


def moved(point: Sequence[Q], along: int, to: Q) -> Chances:
    return *point[:along], to, *point[along + 1 :]


def quadratic_roots(a: Q, b: Q, c: Q) -> tuple[list[Q], bool]:
    """The real roots of ax² + bx + c, and whether they are exact."""
    if not a:
        return [-c / b] if b else [], True
    if (discriminant := b * b - 4 * a * c) < 0:
        return [], True
    top, bottom = discriminant.numerator, discriminant.denominator * 10**PLACES
    root = Q(isqrt(top * bottom * 10**PLACES), bottom)
    return [(-b - root) / (2 * a), (-b + root) / (2 * a)], root * root == discriminant
