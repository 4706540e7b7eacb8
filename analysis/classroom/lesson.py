"""The method at work in one layer of an equilibrium, for a student."""

from collections.abc import Mapping
from typing import NamedTuple

from analysis.replies import weigh_all
from model.layer import Decision, Layer
from model.numbers import ZERO, Q
from model.strategy import Strategy
from verify import values_of

MOST_ROWS = 400  # of a table; nobody reads more


class LessonColumn(NamedTuple):
    heading: str
    payoff: bool = False  # numbers in any other column are probabilities


class Lesson(NamedTuple):
    before: list[str]
    columns: list[LessonColumn]
    rows: list[list[str | Q]]
    after: list[str]
    facts: Mapping[str, object] = {}


def lesson(layer: Layer, strategy: Strategy, at_once: bool) -> Lesson:
    game, plan = strategy.game, strategy.plans[layer.key]
    rows: list[list[str | Q]] = []
    for slot, (weight, payoffs, own) in enumerate(
        weigh_all(strategy, values_of(strategy), layer.key)
    ):
        at = Decision(layer.key, slot)
        who = game.decider(at) if at_once else game.address(at)
        for option, payoff in payoffs.items() if weight and own else ():
            rows.append([who, game.spoken(at, option), plan[slot].get(option, ZERO), payoff])
    before = (
        "Every combination of moves has a payoff, once any later layers are solved. "
        "Each player gets a mix that uses only their best moves against the others' mixes."
        if at_once
        else "A way of playing gives a chance to each sequence of a player's own moves, and "
        "payoffs are linear in those chances. So one system of inequalities makes every move in "
        "use a best one, given all that its player has seen. These are the decisions that arise."
    )
    after = ["No move pays more than those in use."]
    if len(rows) > MOST_ROWS and not at_once:
        after.insert(0, f"{len(rows) - MOST_ROWS:,} more rows are left out.")
        del rows[MOST_ROWS:]
    first = LessonColumn("player" if at_once else "decision")
    columns = [
        first,
        LessonColumn("move"),
        LessonColumn("played"),
        LessonColumn("pays", payoff=True),
    ]
    return Lesson([before], columns, rows, after)
