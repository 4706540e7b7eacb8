"""One layer of Mia under stakes so odd that no single λ describes it.

That happens at a table where losing a life is welcome, say because the loser opens the next round.
Such a layer has few claims worth making. We allow only one at first, solve that game, and add a
claim for as long as there is one that tempts some roll whatever the responder sensibly does.

With few claims there are few kinds of roll: if only 61 and 66 are allowed, a roll is below both,
between them or above both. Each kind of roll, and each answer, is an agent whose payoffs are linear
in the others' probabilities. That makes a small complementarity problem, for `algebra.lemke`.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

from algebra.lemke import lemke
from mia import Claiming, u_unnc, u_unt
from model.layer import Mix
from model.numbers import ONE, ZERO, Q
from solvers.mia.bids import Bid, Deterrence


def solve_by_pivoting(layer: Claiming, bids: Sequence[Bid]) -> tuple[dict[int, Mix], list[Q]]:
    """What each possible roll bids, and how often each bid is called."""
    allowed = [max(reversed(bids), key=lambda bid: bid.floor)]
    while True:
        rows, calls = solve_among(layer, allowed)
        deterrence = Deterrence(layer, rows, calls)
        others = {bid: deterrence.answer(bid) for bid in bids if bid not in calls}
        temptations = {bid: deterrence.temptation(bid, call) for bid, call in others.items()}
        if max(temptations.values(), default=ZERO) <= 0:
            return rows, [(calls | others)[bid] for bid in bids]
        allowed.append(max(temptations, key=temptations.__getitem__))


def solve_among(layer: Claiming, bids: Sequence[Bid]) -> tuple[dict[int, Mix], dict[Bid, Q]]:
    round, kinds = layer.round, defaultdict[tuple[Q, ...], list[int]](list)  # by each bid's honesty
    for roll in layer.rolls:
        if round.domain.weights[roll]:
            kinds[tuple(round.honesty(bid.bid, roll) for bid in bids)].append(roll)
    sizes = [len(bids)] * len(kinds) + [len(bid.sensible_calls) for bid in bids]
    starts = [0, *accumulate(sizes)]
    agents = [range(start, start + size) for start, size in zip(starts, sizes)]

    # The variables are each option's chance, then each agent's least cost: its level. An option's
    # row says that it costs no less than that, and an agent's row that its chances sum to 1.
    columns: list[dict[int, Q]] = [{} for _ in range(starts[-1] + len(agents))]
    for level, options in enumerate(agents, starts[-1]):
        columns[level] = dict.fromkeys(options, -ONE)
        for option in options:
            columns[option] = {level: ONE, **dict.fromkeys(options, ONE)}
    most = max(payoff for bid in bids for payoff in (*bid.mine, *bid.theirs))
    for (honesties, rolls), claims in zip(kinds.items(), agents):
        weight = sum(round.domain.weights[roll] for roll in rolls)
        for bid, honesty, made, answers in zip(bids, honesties, claims, agents[len(kinds) :]):
            for call, answer in zip(bid.sensible_calls, answers):
                mine, theirs = (
                    u_unnc(x, honesty) if call else u_unt(x) for x in (bid.mine, bid.theirs)
                )
                if mine != most:
                    columns[answer][made] = most - mine
                if theirs != most:
                    columns[made][answer] = (most - theirs) * weight

    z = lemke(columns, dict.fromkeys(range(starts[-1], len(columns)), -ONE))
    rows: dict[int, Mix] = {}
    for rolls, claims in zip(kinds.values(), agents):
        mix: Mix = {bid.bid: z[at] for bid, at in zip(bids, claims) if z[at]}
        rows |= dict.fromkeys(rolls, mix)
    return rows, {
        bid: sum((call * z[at] for call, at in zip(bid.sensible_calls, answers)), ZERO)
        for bid, answers in zip(bids, agents[len(kinds) :])
    }
