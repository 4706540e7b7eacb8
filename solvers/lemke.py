"""A claim and its answer under any stakes at all, by Lemke's complementary pivoting.

Each roll and each answer is an agent. An option's cost is linear in the other agents'
probabilities, so the equilibria solve a linear complementarity problem: an option is played
only if its cost is down at its agent's level. Positive costs make sure that the pivots end
in a solution. This is far slower than the search for λ, and only runs where that cannot.
"""

from collections import defaultdict
from collections.abc import Sequence

from mia import Claiming, Endings, u_unnc, u_unt
from model.layer import Mix
from model.numbers import ONE, ZERO, Q

Row = dict[int, Q]  # sparse, by column


def solve_by_pivoting(
    layer: Claiming, stakes: Sequence[tuple[Endings[Q], Endings[Q]]]
) -> tuple[dict[int, Mix], list[Q]]:
    """What each possible roll bids, and how often each bid is called."""
    round = layer.round
    rolls = [roll for roll in layer.rolls if round.domain.weights[roll]]
    agents = [[("bid", roll, bid) for bid in layer.bids] for roll in rolls]
    agents += [[("trust", 0, bid), ("call", 0, bid)] for bid in layer.bids]
    index = {option: at for at, option in enumerate(option for agent in agents for option in agent)}
    most = max(payoff for pair in stakes for endings in pair for payoff in endings)

    matrix: list[Row] = [{} for _ in range(len(index) + len(agents))]
    for level, agent in enumerate(agents, len(index)):
        matrix[level] = {index[option]: ONE for option in agent}
        for option in agent:
            matrix[index[option]] = matrix[level] | {level: -ONE}
    for bid, (mine, theirs) in zip(layer.bids, stakes):
        for roll in rolls:
            made, honesty = index["bid", roll, bid], round.honesty(bid, roll)
            for answer, paid, answered in (
                (index["trust", 0, bid], u_unt(mine), u_unt(theirs)),
                (index["call", 0, bid], u_unnc(mine, honesty), u_unnc(theirs, honesty)),
            ):
                matrix[made][answer] = most - paid
                matrix[answer][made] = (most - answered) * round.domain.P_d[roll]

    z = lemke(matrix, [ZERO] * len(index) + [-ONE] * len(agents))
    rows: dict[int, Mix] = {
        roll: {bid: p for bid in layer.bids if (p := z[index["bid", roll, bid]])} for roll in rolls
    }
    return rows, [z[index["call", 0, bid]] for bid in layer.bids]


def lemke(matrix: Sequence[Row], constants: Sequence[Q]) -> dict[int, Q]:
    """A z ≥ 0 with w = constants + matrix·z ≥ 0 and w·z = 0."""
    n = len(matrix)
    extra, right = 2 * n, -1  # the columns are w, z, the extra variable, and the right-hand side
    rows = [
        {at: ONE, extra: -ONE, right: constants[at]} | {n + j: -x for j, x in row.items() if x}
        for at, row in enumerate(matrix)
    ]
    basis, entering = list(range(n)), extra
    while True:
        sign = -1 if entering == extra else 1
        blocking = [at for at, row in enumerate(rows) if sign * row.get(entering, ZERO) > 0]
        for column in right, *range(n):  # ties are broken as if the constants were perturbed
            ratios = [rows[at].get(column, ZERO) / abs(rows[at][entering]) for at in blocking]
            least = min(ratios)
            blocking = [at for at, ratio in zip(blocking, ratios) if ratio == least]
            if len(blocking) == 1:
                break
        pivot(rows, blocking[0], entering)
        leaving, basis[blocking[0]] = basis[blocking[0]], entering
        if leaving == extra:
            return defaultdict(Q, {v - n: row.get(right, ZERO) for v, row in zip(basis, rows)})
        entering = (leaving + n) % (2 * n)


def pivot(rows: list[Row], at: int, column: int) -> None:
    lead = rows[at] = {j: x / rows[at][column] for j, x in rows[at].items() if x}
    for row in rows:
        if row is not lead and (factor := row.get(column)):
            for j, x in lead.items():
                row[j] = row.get(j, ZERO) - factor * x
                if not row[j]:
                    del row[j]
