"""Which decisions in a loop a best reply's gain comes from.

Say I pay 1 to end the game, where waiting for ever would cost nothing. Waiting once and then paying
gains nothing, so no single deviation shows the mistake. It shows when the deviation is kept up.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from model.layer import Option, Plan, Values
from model.numbers import Q
from proofs.loop import BestReply, Loop

MOST_WEIGHED = 12  # places of one loop; each takes two linear systems


def lasting_gains(
    loop: Loop, player: int, later: Values, noise: Q
) -> Iterator[tuple[int, int, Option, Q]]:
    """Where a player's best reply leaves the loop's plans: the place, slot, move and gain.

    The gain is that of keeping up the change there alone, or if that is more, what the reply would
    lose without it. Stalling round several places takes a change at each.
    """
    values = loop.values(later)
    reply = BestReply(loop, player, later, values, noise)

    def value_with(plans: Sequence[Plan], at: int, plan: Plan) -> Q:
        played = (plan if place == at else each for place, each in enumerate(plans))
        steps = [loop.step(place, each, later) for place, each in enumerate(played)]
        value: Q = loop.solved(steps, loop.endless)[at][player]
        return value

    changed = (at for at, plan in enumerate(reply.plans) if plan != loop.plans[at])
    for at in nlargest(MOST_WEIGHED, changed, lambda at: reply.values[at] - values[at][player]):
        old, new = loop.plans[at], reply.plans[at]
        alone = value_with(loop.plans, at, new) - values[at][player]
        gain = max(alone, reply.values[at] - value_with(reply.plans, at, old))
        for slot in range(len(new)) if gain > noise else ():
            if new[slot] != old[slot]:
                yield at, slot, max(new[slot], key=new[slot].__getitem__), gain
