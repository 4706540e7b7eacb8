"""Every extreme equilibrium of two players (after Avis, Rosenberg, Savani and von Stengel, 2010).

Make all payoffs positive, and scale a mix so that the opponent's best reply to it gets exactly 1.
The scaled mixes then bound a polytope, whose faces say "I do not use this move" or "that move is a
best reply". If the opponent's payoffs are [[2, 1], [1, 2]], it is where 2x + y ≤ 1, x + 2y ≤ 1 and
neither is negative. Its vertices (1/2, 0), (0, 1/2) and (1/3, 1/3) stand for the two pure mixes
and the even one.

An extreme equilibrium is a vertex for each player, such that each uses only best replies to the
other. We visit the vertices of the smaller polytope, and solve for their partners.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count
from math import comb, lcm
from operator import lt

from algebra.polytope import Vertex, WholeMatrix, bits, vertices
from model.layer import Mix
from model.limits import VERTICES
from model.numbers import Q
from model.progress import track


def most_vertices(rows: int, columns: int) -> int:
    """The most vertices that the smaller polytope can have, by McMullen's upper bound theorem."""
    low, high, facets = min(rows, columns) // 2, (min(rows, columns) + 1) // 2, rows + columns
    return comb(facets - high, low) + comb(facets - low - 1, high - 1)


def extreme_equilibria(
    first: Sequence[Sequence[Q]], second: Sequence[Sequence[Q]], most: int = VERTICES.most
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

    @cache
    def beaten(columns: tuple[int, ...]) -> set[int]:
        """The rows that do worse than some other against each of these columns."""
        wanted = bits(columns)
        return {row for row, rivals in enumerate(losses) if wanted in map(wanted.__and__, rivals)}

    # For each row and each rival: the columns against which the rival does better
    losses = [[bits(compress(count(), map(lt, row, rival))) for rival in mine] for row in mine]
    for vertex in track(vertices(theirs, budget), "Listing equilibria", 0):
        rows, columns = sorted(vertex.amounts), vertex.tight
        if not beaten(columns).isdisjoint(rows):
            continue
        partners = only_partner(mine, rows, columns) if len(rows) == len(columns) else None
        for partner in among(columns) if partners is None else partners:
            if set(rows) <= set(partner.tight):
                yield as_mix(vertex, range(len(mine))), as_mix(partner, columns)


def as_mix(vertex: Vertex, moves: Sequence[int]) -> Mix:
    whole = sum(vertex.amounts.values())
    return {moves[at]: Q(amount, whole) for at, amount in sorted(vertex.amounts.items())}


def positive(matrix: Sequence[Sequence[Q]]) -> WholeMatrix:
    scale, least = lcm(*(x.denominator for row in matrix for x in row)), min(map(min, matrix))
    return [[int((x - least) * scale) + 1 for x in row] for row in matrix]


def only_partner(
    payoffs: WholeMatrix, rows: Sequence[int], columns: Sequence[int]
) -> list[Vertex] | None:
    """The vertex, if any, that uses only these columns and makes these rows best replies.

    This is the usual case, with as many equations as unknowns. None if the system is singular.
    """
    from flint import fmpz_mat

    size = len(rows)
    system = fmpz_mat(size, size, [payoffs[row][at] for row in rows for at in columns])
    try:
        solution, divisor = system.solve(fmpz_mat(size, 1, [1] * size)).numer_denom()
    except ZeroDivisionError:
        return None
    amounts = list(map(int, solution.entries()))
    if min(amounts) < 0:
        return []
    sums = [sum(row[at] * amount for at, amount in zip(columns, amounts)) for row in payoffs]
    if max(sums) > divisor:
        return []
    return [Vertex({at: amount for at, amount in enumerate(amounts) if amount}, tuple(rows))]
