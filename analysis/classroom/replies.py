"""The best-reply picture of a game with two moves each.

A point of the unit square gives the chance of each player's first move. Each player's best replies
form a path through it, and the equilibria are where the two paths meet.
"""

from analysis.classroom.table import GameTable
from model.numbers import ONE, ZERO, Q

Point = tuple[Q, Q]  # the other's chance of their first move, and then one's own


def reply_path(table: GameTable, side: int) -> list[Point]:
    """The corners of the path. Empty if both moves always pay the same, as then all is a reply."""
    # What the first move gains over the second, if the other makes their second, or their first
    at_0, at_1 = (table.payoff(side, 0, (c,)) - table.payoff(side, 1, (c,)) for c in (1, 0))
    if at_0 == at_1 == 0:
        return []
    if at_0 * at_1 > 0:
        return [(ZERO, Q(at_0 > 0)), (ONE, Q(at_0 > 0))]
    tie, before = at_0 / (at_0 - at_1), Q(at_0 > at_1)
    corners = (ZERO, before), (tie, before), (tie, 1 - before), (ONE, 1 - before)
    return list(dict.fromkeys(corners))
