"""The tables of `explain`: what each option pays, and what is hidden."""

from collections.abc import Mapping
from itertools import islice

from model.layer import Decision, Mix, Option
from model.numbers import ZERO, Q, digits
from repl.display import SHORT, Display
from repl.terminal.layout import Block, Cell, Table, bold, dim
from verify import TOLERANCE

MOST_BELIEFS = 8  # on screen


def payoff_table(
    display: Display, decision: Decision, mix: Mix, payoffs: Mapping[Option, Q], rounded: bool
) -> Table:
    best, noise = max(payoffs.values()), TOLERANCE if rounded else ZERO
    headings, rows = ["option", "played", "payoff", "costs"], list[list[Cell]]()
    for option, payoff in payoffs.items():
        name, played = display.game.spoken(decision, option), display.chance(mix.get(option, ZERO))
        cost = display.payoff(best - payoff) if best - payoff > noise else ""
        rows.append([bold(name) if option in mix else name, played, display.payoff(payoff), cost])
    if not (display.exact or rounded) and all(
        digits(payoff) <= SHORT for payoff in payoffs.values()
    ):
        headings.append("payoff exactly")
        rows = [[*row, dim(str(payoff))] for row, payoff in zip(rows, payoffs.values())]
    return Table(headings, rows, "<>>><")


def belief_table(display: Display, beliefs: Mapping[str, Q]) -> list[Block]:
    rows = [
        [text, display.chance(chance)] for text, chance in islice(beliefs.items(), MOST_BELIEFS)
    ]
    more = [dim(f"and {len(beliefs) - len(rows):,} more")] if len(beliefs) > len(rows) else []
    return [Table(("what is hidden", "chance"), rows), *more]
