"""From an equilibrium of a public tree to a plan with a reasonable move at every decision.

Where a player's own moves rule a decision out, they take a best reply. Their belief comes from the
other's moves, or from the deal alone if the other never leads there either. The remaining decisions
that play never reaches keep their mix, and we check that some belief makes it best.

One walk does both. On the way down it carries the chance that each hand makes its player's moves.
On the way up it carries what the first player wins with each pair of hands.
"""

from collections.abc import Sequence
from operator import mul

from games.hands.graph import CHANCE, END, Matrix, PublicNode, facing
from games.hands.layer import HandRound, Reach
from model.layer import Mix, Option
from model.numbers import ONE, ZERO, Q, total
from proofs.credibility import Situation


class Completion:
    def __init__(self, round: HandRound, given: dict[int, Mix]) -> None:
        self.round, self.plan = round, round.plan(given)
        self.threats: set[int] = set()  # the slots whose mix no belief supports
        everyone = [dict.fromkeys(range(len(hands)), ONE) for hands in round.hands]
        won = self.walk(round.root, 0, everyone)
        self.value = total(total(map(mul, *rows)) for rows in zip(round.root.chances, won))

    def walk(self, node: PublicNode, slot: int, reaches: Sequence[Reach]) -> Matrix:
        if node.actor == END:
            return node.payoffs
        places = [(to, slot + offset) for to, offset in zip(node.onward, node.offsets)]
        if node.actor == CHANCE:
            cards = [(to.chances, self.walk(to, first, reaches)) for to, first in places]
            return [
                [
                    p and total(ps[a][b] * xs[a][b] for ps, xs in cards) / p
                    for b, p in enumerate(row)
                ]
                for a, row in enumerate(node.chances)
            ]
        me, theirs = node.actor, reaches[1 - node.actor]
        moves = self.round.split(self.plan, node, slot, reaches[me])
        onward = [
            facing(self.walk(*place, (theirs, moves[m]) if me else (moves[m], theirs)), me)
            for m, place in enumerate(places)
        ]
        rows = []
        for hand, (chances, *won) in enumerate(zip(facing(node.chances, me), *onward)):
            belief = {other: x * chances[other] for other, x in theirs.items() if chances[other]}
            default = self.round.defaults.moves[node][hand]
            if hand not in reaches[me] and won[1:]:
                belief = belief or dict(enumerate(chances))
                worths = [sum([p * row[other] for other, p in belief.items()]) for row in won]
                default = (min if me else max)(default, *range(len(won)), key=worths.__getitem__)
            mix = self.plan.given.setdefault(slot + hand, {node.labels[default]: ONE})
            needs_support = not belief and len(won) > 1 and any(chances)
            if needs_support and not is_supported(node, mix, chances, won):
                self.threats.add(slot + hand)
            used = [(won[node.labels.index(move)], chance) for move, chance in mix.items()]
            rows.append(blended(used) if used[1:] else used[0][0])
        return facing(rows, me)


def blended(rows: Sequence[tuple[Sequence[Q], Q]]) -> list[Q]:
    return [total(each) for each in zip(*([chance * x for x in row] for row, chance in rows))]


def is_supported(node: PublicNode, mix: Mix, chances: Sequence[Q], won: Matrix) -> bool:
    """Whether some belief makes the mix best. `won` is by move, and then by the other's hand."""
    sign = -1 if node.actor else 1
    payoffs: list[dict[Option, Q]] = [
        {move: sign * x for move, x in zip(node.labels, by_move)}
        for chance, *by_move in zip(chances, *won)
        if chance
    ]
    return Situation([ZERO] * len(payoffs), payoffs).support(mix) is not None
