"""One round of Hervé Marly's Skull, for three."""

from typing import NamedTuple

from games.form import Pay, Rules, Turn

DISCS = "rose", "skull"


class Round(NamedTuple):
    stacks: tuple = ((), (), ())
    said: tuple = ()  # who, and what
    mover: int = 0
    bid: int = 0
    bidding: tuple = (0, 1, 2)  # those who have not passed
    turned: tuple = ()

    def after(self, word, **changes):
        later = changes.get("bidding", self.bidding)
        mover = min(later, key=lambda player: (player - self.mover - 1) % 3)
        return self._replace(said=(*self.said, (self.mover, word)), mover=mover, **changes)

    def stacked(self, player, stack):
        return (*self.stacks[:player], stack, *self.stacks[player + 1 :])


class Skull(Rules):
    """Each has {roses} roses and a skull. A challenge wins or loses 1 from each other player."""

    players = 3
    roses = 3

    def start(self):
        return Round()

    def view(self, round, player):
        return tuple(
            "disc" if word in DISCS and who != player else word for who, word in round.said
        )

    def step(self, round):
        me, own = round.mover, round.stacks[round.mover]
        if "skull" in round.turned or len(round.turned) == round.bid > 0:
            won = -1 if "skull" in round.turned else 1
            return Pay(*(2 * won if player == me else -won for player in range(3)))
        if len(round.bidding) == 1:
            stacks = {me: own} if own else {who: x for who, x in enumerate(round.stacks) if x}
            return Turn(me, {f"turn{who + 1}": self.turning(round, who) for who in stacks})
        if round.bid:
            moves = {
                "pass": round.after("pass", bidding=tuple(x for x in round.bidding if x != me))
            }
        else:
            left = (x for x, most in zip(DISCS, (self.roses, 1)) if own.count(x) < most)
            moves = {x: round.after(x, stacks=round.stacked(me, (*own, x))) for x in left}
        laid = sum(map(len, round.stacks))
        for bid in range(round.bid + 1, laid + 1) if laid >= 3 else ():
            bidding = (me,) if bid == laid else round.bidding
            moves[f"bid{bid}"] = round.after(f"bid{bid}", bid=bid, bidding=bidding)
        return Turn(me, moves)

    def turning(self, round, who):
        *rest, top = round.stacks[who]
        stacks = round.stacked(who, tuple(rest))
        return round.after(f"turn{who + 1}", stacks=stacks, turned=(*round.turned, top))
