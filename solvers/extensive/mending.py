"""Rid an equilibrium of its empty threats by changing only what play never reaches.

Say no belief makes my move at some unreached decision a best one. There are two remedies.

*Excuse it.* The others only get there by a mistake of their own, so how they go on from there costs
them nothing. If some reasonable way of going on makes my move best, they adopt it, and my strategy
stays as it is. That matters because it was chosen for doing well against random play.

*Improve it.* Otherwise I take a mix that pays more at every node. That may tempt the others to lead
there, and then the mending has failed.
"""

from collections import defaultdict

from algebra.mixtures import maximin
from model.layer import Layer, Mix, Option, Outcome, Plan
from model.numbers import ONE, ZERO, Q, total
from model.tree import Fork, Node, tree_of
from proofs.credibility import Inspection, Situation, Worths
from solvers.extensive.sequence_form import sequence_form

MOST_ROUNDS = 20
Changes = dict[int, Mix]  # by slot


def mended(layer: Layer, plan: Plan, worths: Worths, noise: Q, is_nash: bool) -> Plan | None:
    """For a tree that has no subgame but itself. `is_nash` spares one check of the given plan."""
    inspection = Inspection(layer, plan, worths, noise)
    if not (unsupported := list(inspection.unsupported())):
        return plan if is_nash or not [*inspection.mistakes()] else None
    own_paths, excuses, parents = on_own_paths(layer, plan), set[int](), parent_decisions(layer)
    for _ in range(MOST_ROUNDS):
        plan, changed = list(plan), list(unsupported)
        for slot in unsupported:
            fixed = own_paths | excuses
            found = excuse(inspection, plan, slot, fixed) if slot in own_paths else None
            if found is None:
                plan[slot] = improved(inspection.situation(slot), inspection.plan[slot])
            for later, mix in (found or {}).items():
                plan[later] = mix
                excuses.add(later)
                changed.append(later)
        inspection.change_off_the_path(plan)
        suspects = set(changed)
        while changed:  # a change matters to all the decisions that lead to it
            changed += (above := parents[changed.pop()] - suspects)
            suspects |= above
        if not (unsupported := list(inspection.unsupported(suspects))):
            return None if [*inspection.mistakes()] else plan
    return None


def parent_decisions(layer: Layer) -> dict[int, set[int]]:
    """By slot, the decisions that can come right before it."""
    parents: dict[int, set[int]] = defaultdict(set)
    waiting: list[tuple[Node, tuple[int, ...]]] = [(tree_of(layer), ())]
    for node, last in waiting:
        if isinstance(node, Fork):
            if node.slot is not None:
                parents[node.slot].update(last)
                last = (node.slot,)
            waiting += [(child, last) for child in node.nodes if isinstance(child, Fork)]
    return parents


def on_own_paths(layer: Layer, plan: Plan) -> set[int]:
    """The decisions that their player's own moves do not rule out."""
    form, slots = sequence_form(layer), set()
    for side in form.sides:
        weights = form.weights(side, plan)
        slots |= {slot for slot, parent, _ in side.branchings.values() if weights[parent]}
    return slots


def excuse(inspection: Inspection, plan: Plan, slot: int, fixed: set[int]) -> Changes | None:
    """Later moves of the others, none of them `fixed`, under which a belief supports the mix."""
    layer, situation = inspection.tree, inspection.situation(slot)
    seat = layer.seat(slot)

    def kindest(node: Node) -> tuple[Q, Changes]:
        """The most that the others can let the seat have from here, and their moves on the way."""
        if isinstance(node, Outcome):
            return inspection.worths(node)[seat], {}
        if node.slot is None or node.slot in fixed or layer.seat(node.slot) == seat:
            chances = zip(node.nodes, node.chances_under(plan))
            branches = [(chance, *kindest(child)) for child, chance in chances if chance]
            moves = {at: mix for _, _, later in branches for at, mix in later.items()}
            return total(chance * value for chance, value, _ in branches), moves
        theirs, ways = inspection.situation(node.slot).payoffs, []
        for option in dict.fromkeys([*plan[node.slot], *node.events]):
            if any(payoffs[option] == max(payoffs.values()) for payoffs in theirs):
                value, moves = kindest(after(node, option))
                ways.append((value, {node.slot: {option: ONE}, **moves}))
        return max(ways, key=lambda way: way[0])

    changes: list[Changes] = [{} for _ in situation.payoffs]  # by node
    for (node, _), payoffs, moves in zip(inspection.nodes[slot], situation.payoffs, changes):
        for option in plan[slot]:
            payoffs[option], later = kindest(after(node, option))
            moves |= later
    if (belief := situation.support(plan[slot], inspection.noise)) is None:
        return None
    return {at: mix for moves, p in zip(changes, belief) if p for at, mix in moves.items()}


def after(fork: Fork, option: Option) -> Node:
    return fork.nodes[fork.events.index(option)]


def improved(situation: Situation, mix: Mix) -> Mix:
    """A mix that pays more at every node, read off the proof that no belief supports this one."""
    margins, flows = situation.margins(mix), defaultdict[Option, Q](Q)
    for (worse, better), weight in zip(margins, maximin(list(margins.values())).y):
        flows[worse] -= weight
        flows[better] += weight
    step = min(mix[move] / -flow for move, flow in flows.items() if flow < 0)
    chances = {move: mix.get(move, ZERO) + step * flows[move] for move in situation.payoffs[0]}
    return {move: chance for move, chance in chances.items() if chance}
