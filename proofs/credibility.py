"""Whether a plan rests on an empty threat.

In a Nash equilibrium a player may threaten anything at a decision that play never reaches. Two
tests rule that out. The plan is *subgame perfect* if nobody gains by deviating from the start of
any subgame. It is *perfect Bayesian* if, besides, the moves in use at each decision are best under
some belief about which of its nodes play is at.

Where the plan leads to a decision from the start of its subgame, Bayes' rule fixes the belief, and
the first test covers it. Elsewhere any belief will do. Say a duel pays 1 more than peace against
the weak and 1 less against the strong. Then a duel is supported by "weak with chance 1/2 or more".
A linear program proposes such a belief, or weights that rule out every belief, and we check either
by plain arithmetic.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import repeat
from operator import mul
from typing import NamedTuple

from algebra.mixtures import maximin
from model.layer import Key, Layer, Mix, Option, Outcome, Payoffs, Plan, Simultaneous, Values
from model.numbers import ONE, ZERO, Q, total
from model.tree import Fork, Node, tree_of
from model.value_table import ValueTable
from proofs.evaluator import average
from proofs.subgames import Subgame, subgames
from proofs.tree import TreeEvaluator

Worths = Callable[[Outcome], Payoffs]
NONE, NASH, SUBGAME_PERFECT, PERFECT_BAYESIAN = REFINEMENTS = (
    "none",
    "nash",
    "subgame perfect",
    "perfect bayesian",
)


class Situation(NamedTuple):
    """A decision, with an entry for each node of its information set."""

    reach: list[Q]  # from the start of its subgame
    payoffs: list[dict[Option, Q]]  # of each option, if all follow the plan afterwards

    def margins(self, mix: Mix) -> dict[tuple[Option, Option], list[Q]]:
        """For each move in use and each other move: by node, how much more the first one pays."""
        used = [option for option, chance in mix.items() if chance]
        pairs = ((a, b) for a in used for b in self.payoffs[0] if a != b)
        return {(a, b): [node[a] - node[b] for node in self.payoffs] for a, b in pairs}

    def support(self, mix: Mix, noise: Q = ZERO) -> list[Q] | None:
        """A belief under which the moves in use are best, if there is one."""
        for at, node in enumerate(self.payoffs):
            enough = max(node.values()) - noise
            if all(node[option] >= enough for option, chance in mix.items() if chance):
                return [Q(other == at) for other in range(len(self.payoffs))]
        margins = list(self.margins(mix).values())
        _, belief, weights = maximin(margins)
        if is_distribution(belief) and all(dot(row, belief) >= -noise for row in margins):
            return belief
        assert is_distribution(weights) and all(dot(x, weights) < -noise for x in zip(*margins))
        return None


def dot(a: Sequence[Q], b: Sequence[Q]) -> Q:
    return total(map(mul, a, b))


def is_distribution(chances: Sequence[Q]) -> bool:
    return min(chances) >= 0 and total(chances) == 1


class Inspection:
    """One subgame under a plan."""

    def __init__(self, tree: Layer, plan: Plan, worths: Worths, noise: Q = ZERO) -> None:
        self.tree, self.plan, self.worths, self.noise = tree, plan, worths, noise
        self.root, self._values = tree_of(tree), dict[int, Payoffs]()
        self.nodes: dict[int, list[tuple[Fork, Q]]] = defaultdict(list)  # by slot, with their reach
        waiting = [(self.root, ONE)]
        while waiting:
            node, reach = waiting.pop()
            if isinstance(node, Fork):
                if node.slot is not None:
                    self.nodes[node.slot].append((node, reach))
                chances = node.chances_under(plan) if reach else repeat(ZERO)
                branches = zip(node.nodes, chances)
                waiting += [(x, p and reach * p) for x, p in branches if isinstance(x, Fork)][::-1]

    def change_plan(self, plan: Plan) -> None:
        """Go on with a plan under which every decision is reached as often as before."""
        self.plan = plan
        self._values.clear()

    def value(self, top: Node) -> Payoffs:
        """What a node is worth to each seat."""
        if isinstance(top, Outcome):
            return self.worths(top)
        known, waiting = self._values, [top]
        while waiting and id(top) not in known:
            fork = waiting[-1]
            branches = [each for each in zip(fork.nodes, fork.chances_under(self.plan)) if each[1]]
            if unknown := [x for x, _ in branches if isinstance(x, Fork) and id(x) not in known]:
                waiting += unknown
                continue
            nodes, chances = zip(*branches)
            values = list(map(self.value, nodes))
            known[id(waiting.pop())] = (
                tuple([dot(chances, each) for each in zip(*values)]) if values[1:] else values[0]
            )
        return known[id(top)]

    def situation(self, slot: int) -> Situation:
        seat, options = self.tree.seat(slot), self.tree.options(slot)
        payoffs = [
            {option: self.value(child)[seat] for option, child in zip(options, node.nodes)}
            for node, _ in self.nodes[slot]
        ]
        return Situation([reach for _, reach in self.nodes[slot]], payoffs)

    def mistakes(self) -> Iterator[int]:
        """The decisions at which a player gains by deviating from the start of this subgame."""
        for seat in sorted(set(map(self.tree.seat, self.nodes))):
            found = TreeEvaluator(self.tree, self.plan, seat, partial(self._worth, seat))
            value, best = found.appraise()
            if best - value <= self.noise:
                continue
            for slot in self.tree.slots(seat):
                _, payoffs, own = found.choice(slot, best=True)
                if payoffs and own and average(self.plan[slot], payoffs) < max(payoffs.values()):
                    yield slot

    def _worth(self, seat: int, outcome: Outcome) -> Q:
        return self.worths(outcome)[seat]

    def unsupported(self, among: Container[int] | None = None) -> Iterator[int]:
        """The decisions that play never reaches, and whose moves no belief makes best."""
        for slot, nodes in self.nodes.items():
            if among is not None and slot not in among:
                continue
            if len(self.tree.options(slot)) < 2 or any(reach for _, reach in nodes):
                continue
            if self.situation(slot).support(self.plan[slot], self.noise) is None:
                yield slot


def inspections(
    layer: Layer, plan: Plan, values: Values, noise: Q = ZERO
) -> Iterator[tuple[Subgame, Inspection]]:
    """Each subgame of a layer, last to first."""
    inner: dict[Key, Payoffs] = {}

    def worths(outcome: Outcome) -> Payoffs:
        if outcome.over:
            return outcome.payoffs
        later = values.after(outcome) if isinstance(values, ValueTable) else values
        return inner.get(outcome.layer) or outcome.worths(later)

    for subgame in subgames(layer):
        inspection = Inspection(subgame.tree, subgame.part_of(plan), worths, noise)
        yield subgame, inspection
        if subgame.tree.key != layer.key:
            inner[subgame.tree.key] = inspection.value(inspection.root)


class Threats(NamedTuple):
    """The slots that keep a plan from being subgame perfect, and from being perfect Bayesian."""

    mistaken: list[int]
    unsupported: list[int]

    @property
    def refinement(self) -> str:
        """The strongest that holds, given that the plan is a Nash equilibrium."""
        return NASH if self.mistaken else SUBGAME_PERFECT if self.unsupported else PERFECT_BAYESIAN


def threats_in(
    layer: Layer, plan: Plan, values: Values, noise: Q = ZERO, is_nash: bool = False
) -> Threats:
    """`is_nash` spares the check from the layer's own start."""
    found = Threats([], [])
    if is_nash and isinstance(layer, Simultaneous):
        return found
    for subgame, inspection in inspections(layer, plan, values, noise):
        if not is_nash or subgame.tree.key != layer.key:
            found.mistaken.extend(subgame.slots[slot] for slot in inspection.mistakes())
        found.unsupported.extend(subgame.slots[slot] for slot in inspection.unsupported())
    return found
