"""The tables of `explain`: what each option pays, and what is hidden."""

from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from model.errors import listing
from model.layer import Decision, Mix, Option
from model.numbers import ZERO, Q, digits
from model.strategy import Strategy
from repl.display import SHORT, Display
from repl.result import Result
from repl.terminal.layout import Block, Cell, Table, bold, dim
from verify import TOLERANCE

if TYPE_CHECKING:
    from analysis.support import Supposition

MOST_BELIEFS = 8  # on screen


def payoff_table(
    display: Display, decision: Decision, mix: Mix, payoffs: Mapping[Option, Q], rounded: bool
) -> Table:
    best, noise = max(payoffs.values()), TOLERANCE if rounded else ZERO
    name = partial(display.game.spoken, decision)
    columns: dict[str, list[Cell]] = {
        "option": [bold(name(option)) if option in mix else name(option) for option in payoffs],
        "played": [display.chance(mix.get(option, ZERO)) for option in payoffs],
        "payoff": list(map(display.payoff, payoffs.values())),
    }
    costs = [best - payoff for payoff in payoffs.values()]
    if max(costs) > noise:
        columns["costs"] = [display.payoff(cost) if cost > noise else "" for cost in costs]
    if not (display.exact or display.is_rounded()) and max(map(digits, payoffs.values())) <= SHORT:
        columns["payoff exactly"] = [dim(str(payoff)) for payoff in payoffs.values()]
    return Table(
        list(columns), list(zip(*columns.values())), "<>>><" if "costs" in columns else "<>><"
    )


def belief_table(display: Display, beliefs: Mapping[str, Q]) -> list[Block]:
    rows = [
        [text, display.chance(chance)] for text, chance in islice(beliefs.items(), MOST_BELIEFS)
    ]
    more = [dim(f"and {len(beliefs) - len(rows):,} more")] if len(beliefs) > len(rows) else []
    return [Table(("what is hidden", "chance"), rows), *more]


def off_the_path(
    display: Display, strategy: Strategy, decision: Decision, mix: Mix, support: "Supposition"
) -> Result:
    moves = listing((display.game.spoken(decision, option) for option in mix), "and")
    are = "are" if len(mix) > 1 else "is"
    blocks: list[Block] = [payoff_table(display, decision, mix, support.payoffs, strategy.rounded)]
    why = f"The others never lead here. If they did, {moves} would be best."
    if not support.supports:
        blocks += belief_table(display, support.belief) if support.belief else []
        why = unsupported(display, decision, support, is_threat=strategy.opposed is strategy)
    elif support.ranges:
        rows = [
            [name, display.chance(support.belief.get(name, ZERO)), span(display, *ends)]
            for name, ends in islice(support.ranges.items(), MOST_BELIEFS)
        ]
        blocks.append(Table(("what is hidden", "supposed", "may be"), rows, "<><"))
        more = len(support.ranges) - len(rows)
        blocks += [dim(f"and {more:,} more")] if more else []
        why = (
            "The others never lead here, so any belief may be held. Under the one supposed, "
            f"{moves} {are} best; for that to hold, each chance must lie in its range."
        )
    elif support.belief:
        blocks += belief_table(display, support.belief)
        why = f"The others never lead here. If they did, {moves} would be best under this belief."
    data = {"why": [why], "supporting": support.ranges}
    return Result(data | ({"beliefs": support.belief} if support.belief else {}), [*blocks, why])


def unsupported(
    display: Display, decision: Decision, support: "Supposition", is_threat: bool
) -> str:
    most = max(support.payoffs.values())
    best = (option for option, payoff in support.payoffs.items() if payoff == most)
    moves = listing((display.game.spoken(decision, option) for option in best), "or")
    belief = " under the belief shown" if support.belief else ""
    threat = " No belief makes this play best, so it is an empty threat." if is_threat else ""
    return f"The others never lead here. If they did, {moves} would be best{belief}.{threat}"


def span(display: Display, least: Q, most: Q) -> str:
    low, high = display.chance(least), display.chance(most)
    if least == most:
        return f"only {low}"
    if most == 1:
        return f"{low} or more" if least else "anything"
    return f"{low} to {high}" if least else f"{high} or less"
