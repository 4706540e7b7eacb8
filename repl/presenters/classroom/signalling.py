"""The kind of each equilibrium of a signalling game, and the beliefs that support it."""

from collections.abc import Sequence
from typing import Any

from analysis.classroom.scope import Scope
from analysis.classroom.signalling import signalling_in
from analysis.support import Supposition, supposition
from model.layer import Decision
from model.numbers import ZERO
from model.strategy import Strategy
from repl.display import Display
from solvers.equilibria import Equilibrium

MOST_EXPLAINED = 100  # equilibria


def signals(scope: Scope, found: Sequence[Equilibrium]) -> list[dict[str, Any]]:
    """For each equilibrium its `signal` and its `beliefs` by decision; nothing in other games."""
    game, layer = scope.stage.game, scope.stage.layer
    is_one_tree = scope.is_whole and any(each.refinement for each in found)
    if not (is_one_tree and (signalling := signalling_in(layer))):
        return [{} for _ in found]
    entries = []
    for number, plan in enumerate(each.solution().plan for each in found):
        strategy = Strategy(game, {layer.key: plan}, rounded=not found[number].exact)
        answers = signalling.answers if number < MOST_EXPLAINED else ()
        supposed = {
            at: supposition(strategy, Decision(layer.key, at), game.opening) for at in answers
        }
        beliefs = {scope.address(at): ranges_in(each) for at, each in supposed.items() if each}
        entries.append({"signal": signalling.kind(plan), "belief_ranges": beliefs})
    return entries


def ranges_in(supposed: Supposition) -> dict[str, Any] | None:
    """The least and the most chance of each type. None if no belief supports the answer."""
    if not supposed.supports:
        return None
    return supposed.ranges or {name: (p, p) for name, p in supposed.belief.items()}


def belief_in_words(display: Display, ranges: dict[str, Any] | None) -> str:
    if ranges is None:
        return "no belief supports that"
    if ranges and all(ends == (ZERO, 1) for ends in ranges.values()):
        return "any belief"
    spans = (
        f"{x} {' to '.join(dict.fromkeys(map(display.chance, ends)))}" for x, ends in ranges.items()
    )
    return f"believing {', '.join([*spans][: 1 if len(ranges) == 2 else None])}"
