"""A layer in which everyone sees everything, by backward induction (Zermelo, Kuhn).

Starting from the leaves, each player takes the move that is best for them, given the later moves.
An entrant can stay out for (0, 2), or enter; then the incumbent can fight for (-1, -1) or share for
(1, 1). The incumbent would share, so the entrant enters. On a tie the first move wins.
"""

from collections import Counter
from operator import mul

from model.layer import Layer, Mix, Outcome, Payoffs
from model.numbers import ONE, total
from model.tree import Fork, nodes_of, tree_of
from solvers.solution import Solution, Stage


def accepts(stage: Stage[Layer]) -> bool:
    layer = stage.layer
    nodes = Counter(node.slot for node in nodes_of(tree_of(layer)) if isinstance(node, Fork))
    return all(nodes[slot] == 1 for slot in range(layer.size))


def solve(stage: Stage[Layer]) -> list[Solution]:
    layer, contested = stage.layer, False
    plan: list[Mix] = [{}] * layer.size
    done: list[Payoffs] = []  # the values of finished subtrees, with the next child on top
    for node in reversed(list(nodes_of(tree_of(layer)))):
        if isinstance(node, Outcome):
            done.append(node.worths(stage.values))
            continue
        children = [done.pop() for _ in node.nodes]
        if node.slot is None:
            done.append(tuple(total(map(mul, node.chances, xs)) for xs in zip(*children)))
            continue
        seat = layer.seat(node.slot)
        done.append(best := max(children, key=lambda values: values[seat]))
        plan[node.slot] = {layer.options(node.slot)[children.index(best)]: ONE}
        contested |= any(values[seat] == best[seat] and values != best for values in children)
    return [Solution(plan, done[0], contested=contested, sole=not contested)]
