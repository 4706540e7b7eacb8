"""Three players bid known houses for cheques, as in the second half of For Sale."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from games.form import Deal, Pay, Rules, Turn


class State(NamedTuple):
    houses: tuple = ((3, 4, 9), (2, 5, 8), (1, 6, 7))
    cheques: tuple = (0, 0, 2, 2, 4, 4, 6, 6, 8)
    showing: tuple = ()
    bids: tuple = ()


def without(things, taken):
    return tuple((Counter(things) - Counter(taken)).elements())


class SealedBids(Rules):
    """Each round three cheques are turned up, and the best house takes the best of them."""

    players = ("first", "second", "third")

    def start(self):
        return State()

    def step(self, state):
        houses, cheques, showing, bids = state
        if not showing:
            ways = Counter(combinations(cheques, 3))
            return Deal({State(houses, without(cheques, up), up): n for up, n in ways.items()})
        if (player := len(bids)) < 3:
            moves = {bid: State(houses, cheques, showing, (*bids, bid)) for bid in houses[player]}
            return Turn(player, moves)
        left = tuple(tuple(x for x in own if x not in bids) for own in houses)
        won = (showing[sorted(bids).index(bid)] for bid in bids)
        return Pay(*won, then=State(left, cheques) if cheques else None)

    def view(self, state, player):
        return state.houses, state.cheques, state.showing, state.bids[player : player + 1]
