"""Sharing out the bluffs: each roll in turn fills up the claims that have room for lies.

Two rolls of weight 2, and claims with room for 3 and for 5: the first roll puts 2 on the first
claim, and the second roll puts 1 on each.
"""

from collections.abc import Iterable, Iterator

from model.numbers import ZERO, Q


def allot(
    amounts: Iterable[Q | int], rooms: Iterable[tuple[int, Q]], overflow: int
) -> Iterator[dict[int, Q]]:
    """For each amount, how much of it goes to each bid. What fits nowhere goes to `overflow`.

    Every entry uses up an amount or a room, so there are no more entries than both together.
    """
    rooms = (pair for pair in rooms if pair[1])
    bid, room = next(rooms, (overflow, ZERO))
    for amount in amounts:
        shares, left = {}, Q(amount)
        while room and left >= room:
            shares[bid], left = room, left - room
            bid, room = next(rooms, (overflow, ZERO))
        if left:
            shares[bid] = shares.get(bid, ZERO) + left
            room = room and room - left
        yield shares
