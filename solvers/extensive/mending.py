"""Rid an equilibrium of its empty threats by changing only what play never reaches.

Say no belief makes my move at some unreached decision a best one. There are two remedies.

*Excuse it.* The others only get there by a mistake of their own, so how they go on from there costs
them nothing. If some reasonable way of going on makes my move best, they adopt it, and my strategy
stays as it is. That matters because it was chosen for doing well against random play.

*Improve it.* Otherwise I take a mix that pays more at every node. That may tempt the others to lead
there, and then the mending has failed.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import cycle

from algebra.mixtures import maximin
from model.layer import Layer, Mix, Option, Outcome, Plan
from model.numbers import ONE, ZERO, Q, total
from model.tree import Fork, Node, tree_of
from proofs.credibility import Inspection, Situation, Worths

MOST_ROUNDS = 20  # one mended move can spoil another, so mending may circle
Changes = dict[int, Mix]  # by slot


def mended(
    layer: Layer,
    plan: Plan,
    worths: Worths,
    noise: Q,
    is_nash: bool,
    among: Container[int] | None = None,
) -> Plan | None:
    """The plan without its empty threats, or None. The tree has no subgame but itself.

    Two arguments only save work: `is_nash` says that the plan is known to be an equilibrium, and
    `among` holds the only slots at which it may make a threat.
    """
    inspection = Inspection(layer, plan, worths, noise)
    if not (unsupported := list(inspection.unsupported(among))):
        return plan if is_nash or not [*inspection.mistakes()] else None
    (parents, own_paths), excuses = survey(layer, plan), set[int]()
    for _ in range(MOST_ROUNDS):
        plan, changed = list(plan), list(unsupported)
        for slot in unsupported:
            fixed = own_paths | excuses
            found = excuse(inspection, plan, slot, fixed) if slot in own_paths else None
            if found is None:
                is_nash &= slot not in own_paths  # a change elsewhere tempts nobody
                plan[slot] = improved(inspection.situation(slot), inspection.plan[slot])
            for later, mix in (found or {}).items():
                plan[later] = mix
                excuses.add(later)
                changed.append(later)
        inspection.change_plan(plan)
        suspects = set(changed)
        while changed:  # a change matters to all the decisions that lead to it
            changed += (above := parents[changed.pop()] - suspects)
            suspects |= above
        if not (unsupported := list(inspection.unsupported(suspects))):
            return plan if is_nash or not [*inspection.mistakes()] else None
    return None


def survey(layer: Layer, plan: Plan) -> tuple[dict[int, set[int]], set[int]]:
    """Two things about a tree's decisions, from one walk.

    The first is, by slot, the decisions that can come right before it. The second is the decisions
    that their player's own moves do not rule out.
    """
    parents, own_paths = defaultdict[int, set[int]](set), set[int]()
    waiting: list[tuple[Node, tuple[int, ...], frozenset[int]]] = [
        (tree_of(layer), (), frozenset())
    ]
    for node, last, strayed in waiting:
        if isinstance(node, Outcome):
            continue
        if node.slot is None:
            waiting += [(child, last, strayed) for child in node.nodes]
            continue
        parents[node.slot].update(last)
        seat, mix = layer.seat(node.slot), plan[node.slot]
        if seat not in strayed:
            own_paths.add(node.slot)
        for move, child in zip(node.events, node.nodes):
            if isinstance(child, Fork):
                waiting.append(
                    (child, (node.slot,), strayed if mix.get(move) else strayed | {seat})
                )
    return parents, own_paths


def excuse(inspection: Inspection, plan: Plan, slot: int, fixed: set[int]) -> Changes | None:
    """Later moves of the others, none of them `fixed`, under which a belief supports the mix."""
    layer, situation = inspection.tree, inspection.situation(slot)
    seat = layer.seat(slot)

    def steered(node: Node, helpful: bool) -> tuple[Q, Changes]:
        """The most or the least that the others can let the seat have, and their moves for it."""
        if isinstance(node, Outcome):
            return inspection.worths(node)[seat], {}
        if node.slot is None or node.slot in fixed or layer.seat(node.slot) == seat:
            chances = zip(node.nodes, node.chances_under(plan))
            branches = [(chance, *steered(child, helpful)) for child, chance in chances if chance]
            moves = {at: mix for _, _, later in branches for at, mix in later.items()}
            return total(chance * value for chance, value, _ in branches), moves
        theirs, ways = inspection.situation(node.slot).payoffs, []
        for option in dict.fromkeys([*plan[node.slot], *node.events]):
            if any(payoffs[option] == max(payoffs.values()) for payoffs in theirs):
                value, moves = steered(after(node, option), helpful)
                ways.append((value, {node.slot: {option: ONE}, **moves}))
        return (max if helpful else min)(ways, key=lambda way: way[0])

    for attitudes in ways_to_steer([*plan[slot]], layer.options(slot)):
        changes: list[Changes] = [{} for _ in situation.payoffs]  # by node
        nodes = zip(inspection.nodes[slot], situation.payoffs, changes, cycle(attitudes))
        for (node, _), payoffs, moves, attitude in nodes:
            for option, helpful in attitude.items():
                payoffs[option], later = steered(after(node, option), helpful)
                moves |= later
        if (belief := situation.support(plan[slot], inspection.noise)) is not None:
            return {at: mix for moves, p in zip(changes, belief) if p for at, mix in moves.items()}
    return None


def ways_to_steer(
    used: Sequence[Option], options: Sequence[Option]
) -> Iterator[list[dict[Option, bool]]]:
    """Ways for the others to go on after each of my moves: True to help me, False to harm me.

    Each way is a list, whose entries go to the decision's nodes in turn. First the others help the
    moves in use; then they also harm the rest. At last each node favours another of the moves in
    use, so that a belief between the nodes can make those tie.
    """
    yield [dict.fromkeys(used, True)]
    yield [{option: option in used for option in options}]
    for at in range(len(used)) if used[1:] else ():
        yield [{option: option == x for option in options} for x in (*used[at:], *used[:at])]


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
