"""A layer of Mia with the unseen pass, for two players, exactly.

A passed cup goes straight back to the roller, who knows the roll and takes what is best for it.
With that settled, the roller picks a bid and the responder an answer: a small linear
program. Of the optimal strategies each takes the best against random play, so no threat is empty.
"""

from functools import cache

from games.mia.passing import Passing
from mia import CALL, CALLS, TRUST, TRUSTS, Asked, u_unnc
from model.layer import Mix, Option, expectation
from model.numbers import ZERO, Q
from model.value_table import worth_to
from solvers.extensive.minimax import optimal_weights
from solvers.extensive.sequence_form import Side
from solvers.solution import Solution, Stage


def accepts(stage: Stage[Passing]) -> bool:
    return stage.layer.round.circle == 2


def solve(stage: Stage[Passing]) -> list[Solution]:
    layer, round, worth = stage.layer, stage.layer.round, cache(worth_to(0, stage.values))

    @cache
    def worths(bid: int, honesty: Q, passes: int) -> dict[Option, Q]:
        """What a call and a trust are worth to the roller."""
        stakes = layer.stakes(bid, worth, passes)
        return {CALL: u_unnc(stakes, honesty), TRUST: stakes.trusted}

    def payoff(roll: int, bid: int, answer: Option) -> Q:
        if answer not in round.passings:
            return worths(bid, round.honesty(bid, roll), 0)[answer]
        bid = layer.passed(Asked(bid), answer).bid
        return max(worths(bid, round.honesty(bid, roll), 1).values())

    sides, payoffs = (Side(0), Side(1)), dict[tuple[int, int], Q]()
    sequences = [
        dict(zip(options, sides[layer.seat(slot)].branching(slot, 0, len(options)).children))
        for slot, options in enumerate(map(layer.options, range(layer.starts[1])))
    ]
    against_random = [[ZERO] * side.size for side in sides]
    for roll, chance in enumerate(round.domain.P_d):
        for bid in layer.bids:
            mine, answers = sequences[roll][bid], sequences[round.slot(bid)]
            for answer, theirs in answers.items():
                won = payoffs[mine, theirs] = chance * payoff(roll, bid, answer)
                against_random[0][mine] += won / len(answers)
                against_random[1][theirs] -= won

    weights = optimal_weights(sides, payoffs, against_random)
    plan: list[Mix] = [
        {option: p for option, at in each.items() if (p := weights[layer.seat(slot)][at])}
        for slot, each in enumerate(sequences)
    ]
    for bid, _, shown in map(layer.asked, range(len(plan), layer.size)):
        back = worths(bid, round.honesty(bid, shown or 0), 1)
        plan.append(CALLS if back[CALL] > back[TRUST] else TRUSTS)
    flow, seats = layer.flow(plan), range(len(stage.game.players))
    values = tuple(expectation(flow, worth_to(seat, stage.values)) for seat in seats)
    return [Solution(plan, values, sole=True)]
