"""Every extreme equilibrium of two players (after Avis, Rosenberg, Savani and von Stengel, 2010).

Make all payoffs positive, and scale a mix so that the opponent's best reply to it gets exactly 1.
The scaled mixes then bound a polytope, whose faces say "I do not use this move" or "that move is a
best reply". If the opponent's payoffs are [[2, 1], [1, 2]], it is 2x + y ≤ 1 and x + 2y ≤ 1 with x,
y ≥
0. Its vertices (1/2, 0), (0, 1/2) and (1/3, 1/3) stand for the two pure mixes and the even one.

An extreme equilibrium is a vertex for each player, such that each uses only best replies to the
other. We visit the vertices of the smaller polytope by pivoting in whole numbers, and solve for
their partners.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import comb, lcm
from typing import NamedTuple

from model.errors import TooLarge
from model.layer import Mix
from model.numbers import Q
from model.progress import track

MOST_VERTICES = 400_000

WholeMatrix = Sequence[Sequence[int]]


class Vertex(NamedTuple):
    amounts: dict[int, int]  # of the moves in use, to scale
    tight: tuple[int, ...]  # the other side's best replies

    def mix(self, moves: Sequence[int]) -> Mix:
        whole = sum(self.amounts.values())
        return {moves[at]: Q(amount, whole) for at, amount in sorted(self.amounts.items())}


def most_vertices(rows: int, columns: int) -> int:
    """That the smaller polytope can have, by McMullen's upper bound theorem."""
    low, high, facets = min(rows, columns) // 2, (min(rows, columns) + 1) // 2, rows + columns
    return comb(facets - high, low) + comb(facets - low - 1, high - 1)


def extreme_equilibria(
    first: Sequence[Sequence[Q]], second: Sequence[Sequence[Q]], most: int = MOST_VERTICES
) -> Iterator[tuple[Mix, Mix]]:
    """Both matrices have the first player's moves as rows."""
    if len(first) > len(first[0]):
        yield from ((x, y) for y, x in extreme_equilibria([*zip(*second)], [*zip(*first)], most))
        return
    mine, theirs = positive(first), positive([*zip(*second)])

    budget = iter(range(2 * most, 0, -1))  # ties can make more bases than there are vertices

    @cache
    def among(columns: tuple[int, ...]) -> list[Vertex]:
        return list(vertices([[row[at] for at in columns] for row in mine], budget))

    for vertex in track(vertices(theirs, budget), "Listing equilibria", 0):
        rows, columns = sorted(vertex.amounts), vertex.tight
        partners = only_partner(mine, rows, columns) if len(rows) == len(columns) else None
        for partner in among(columns) if partners is None else partners:
            if set(rows) <= set(partner.tight):
                yield vertex.mix(range(len(mine))), partner.mix(columns)


def positive(matrix: Sequence[Sequence[Q]]) -> WholeMatrix:
    scale, least = lcm(*(x.denominator for row in matrix for x in row)), min(map(min, matrix))
    return [[int((x - least) * scale) + 1 for x in row] for row in matrix]


def only_partner(
    payoffs: WholeMatrix, rows: Sequence[int], columns: Sequence[int]
) -> list[Vertex] | None:
    """The usual case: as many equations as unknowns. None if they leave some freedom."""
    table = [[payoffs[row][at] for at in columns] + [1] for row in rows]
    divisor, size = 1, len(rows)
    for at in range(size):
        if (lead := next((row for row in range(at, size) if table[row][0]), None)) is None:
            return None
        table[at], table[lead] = table[lead], table[at]
        table, divisor = [row[1:] for row in pivoted(table, at, 0, divisor)], table[at][0]
    amounts = [row[0] if divisor > 0 else -row[0] for row in table]
    if min(amounts) < 0:
        return []
    sums = [sum(row[at] * amount for at, amount in zip(columns, amounts)) for row in payoffs]
    if max(sums) > abs(divisor):
        return []
    return [Vertex({at: amount for at, amount in enumerate(amounts) if amount}, tuple(rows))]


def vertices(limits: WholeMatrix, budget: Iterator[int]) -> Iterator[Vertex]:
    """Those of {x ≥ 0 : limits · x ≤ 1}, but for 0. Variables past the x are the rows' slacks."""
    width, height = len(limits[0]), len(limits)
    start = list(range(width, width + height))
    origin = sum(1 << variable for variable in start)  # a basis, as bits
    bases, points = {origin}, {0}
    waiting = [([[*row, 1] for row in limits], 1, start, list(range(width)), origin)]
    while waiting:
        table, divisor, basic, free, basis = waiting.pop()
        amounts = {variable: row[-1] for variable, row in zip(basic, table) if row[-1]}
        if (point := sum(1 << variable for variable in amounts)) not in points:
            points.add(point)
            if moves := {
                variable: amount for variable, amount in amounts.items() if variable < width
            }:
                yield Vertex(moves, tuple(at for at in range(height) if width + at not in amounts))
        for column, entering in enumerate(free):
            row = leaving(table, column, basic, free, width)
            if (onward := basis ^ 1 << entering ^ 1 << basic[row]) not in bases:
                bases.add(onward)
                new_basic, new_free = basic.copy(), free.copy()
                new_basic[row], new_free[column] = entering, basic[row]
                waiting.append(
                    (
                        pivoted(table, row, column, divisor),
                        table[row][column],
                        new_basic,
                        new_free,
                        onward,
                    )
                )
        if not next(budget, 0):
            raise TooLarge(
                "this game has so many ties that the list would take too long; break some"
            )


def leaving(
    table: WholeMatrix, column: int, basic: Sequence[int], free: Sequence[int], width: int
) -> int:
    """The row that first runs out. Ties are broken as if the limits were perturbed."""
    tied, top, bottom = list[int](), 1, 0
    for at, row in enumerate(table):
        if (entry := row[column]) > 0 and (order := row[-1] * bottom - top * entry) <= 0:
            tied, top, bottom = [*tied, at] if order == 0 else [at], row[-1], entry
    slack = width
    while tied[1:]:
        if slack in free:
            ratios = [Q(table[at][free.index(slack)], table[at][column]) for at in tied]
            tied = [at for at, ratio in zip(tied, ratios) if ratio == min(ratios)]
        else:
            tied = [at for at in tied if basic[at] != slack]
        slack += 1
    return tied[0]


def pivoted(table: WholeMatrix, row: int, column: int, divisor: int) -> list[list[int]]:
    """Each pivot divides by the one before, which always comes out even."""
    lead, element, new = table[row], table[row][column], []
    for other in table:
        factor = other[column]
        new.append([(x * element - y * factor) // divisor for x, y in zip(other, lead)])
        new[-1][column] = -factor
    new[row] = [*lead[:column], divisor, *lead[column + 1 :]]
    return new
