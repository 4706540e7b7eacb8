"""What is hidden from a player at a decision, and how likely each possibility is (Bayes' rule)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod

from model.game import Game
from model.layer import Decision, Layer, Place, Plan
from model.numbers import ONE, Q, total
from model.tree import History, Steps, information_sets, sight_of
from model.words import name_of

NOTHING_MORE = "nothing more"  # describes a node that has only the facts common to all


def beliefs(game: Game, decision: Decision, place: Place, plan: Plan) -> dict[str, Q]:
    """The possibilities in words, the likeliest first. Empty if nothing is hidden."""
    layer = game.layer(decision.layer)
    seat, nodes = layer.seat(decision.slot), information_sets(layer)[decision.slot]
    weights = {node: weight for node in nodes if (weight := reach(layer, node, seat, plan))}
    return summed(described(game, decision, place, [*weights]), [*weights.values()])


def described(game: Game, decision: Decision, place: Place, nodes: Sequence[History]) -> list[str]:
    """Describe each of a decision's nodes by the hidden facts that not all of them share."""
    layer = game.layer(decision.layer)
    seat = layer.seat(decision.slot)
    if len(information_sets(layer)[decision.slot]) == 1:
        return [NOTHING_MORE] * len(nodes)
    hidden = [list(secrets(game, layer, place, node.steps(), seat)) for node in nodes]
    known = set.intersection(*map(set, hidden)) if hidden[1:] else set()
    return [
        ", ".join(words for at, words in found if (at, words) not in known) or NOTHING_MORE
        for found in hidden
    ]


def summed(names: Sequence[str], weights: Sequence[Q]) -> dict[str, Q]:
    """Add up the weights of equal names as probabilities, the likeliest first."""
    chances: dict[str, Q] = defaultdict(Q)
    whole = total(weights)
    for name, weight in zip(names, weights):
        chances[name] += weight / whole
    ranked = sorted(chances.items(), key=lambda pair: -pair[1])
    return {} if [*chances] == [NOTHING_MORE] else dict(ranked)


def reach(layer: Layer, node: History, seat: int, plan: Plan) -> Q:
    """The chance that chance and the other seats lead to a node."""
    theirs = ((f, at) for f, at in node.steps() if f.slot is None or layer.seat(f.slot) != seat)
    return prod(
        (f.chances[at] if f.slot is None else f.chances_under(plan)[at] for f, at in theirs),
        start=ONE,
    )


def secrets(
    game: Game, layer: Layer, place: Place, steps: Steps, seat: int
) -> Iterator[tuple[int, str]]:
    """The facts hidden from a seat on the way to a node, each with the number of its step.

    These are what another seat saw and this one did not, and the draws that no seat sees.
    """
    for at, (fork, branch) in enumerate(steps):
        seen = [sight_of(layer, steps, at, each) for each in range(len(game.players))]
        by_chance = fork.slot is None
        if by_chance and not any(seen):
            yield at, game.event(layer.key, fork.events[branch])
        for other, sight in enumerate(seen):
            if other == seat or not sight:
                continue
            if sight != seen[seat] or is_coincidence(layer, steps, at, seat, other):
                name, things = game.players[place.seating[other]], " ".join(map(name_of, sight))
                yield at, f"{name} {'has' if by_chance else 'played'} {things}"


def is_coincidence(layer: Layer, steps: Steps, at: int, seat: int, other: int) -> bool:
    """Two seats saw the same at a step, as when both roll a 2. Could they have seen otherwise?"""
    mine, branches = sight_of(layer, steps, at, seat), range(len(steps[at][0].events))
    alike = (branch for branch in branches if sight_of(layer, steps, at, seat, branch) == mine)
    return any(sight_of(layer, steps, at, other, branch) != mine for branch in alike)
