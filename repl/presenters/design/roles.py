"""Results by the first things that a player saw."""

from collections.abc import Iterator, Mapping

from analysis.balance import ANYONE
from analysis.design.roles import Fate, Role
from model.numbers import Q
from repl.display import Display
from repl.terminal.layout import Block, Table, dim

MOST_ROWS = 40
Ranges = Mapping[Role, tuple[Q, Q]]  # over the equilibria that were found


def range_in_words(display: Display, ends: tuple[Q, Q]) -> str:
    return " to ".join(dict.fromkeys(map(display.game.amount, ends)))


def roles_data(found: Mapping[Role, Fate], ranges: Ranges) -> dict[str, dict[str, object]]:
    data: dict[str, dict[str, object]] = {}
    for role, (chance, value, margin) in found.items():
        entry: dict[str, object] = {"chance": chance, "value": value}
        if margin is not None:
            entry["interval"] = [float(value - margin), float(value + margin)]
        data.setdefault(role[0], {})[role[1]] = entry | (
            {"range": ranges[role]} if role in ranges else {}
        )
    return data


def roles_blocks(display: Display, found: Mapping[Role, Fate], ranges: Ranges) -> Iterator[Block]:
    """The best first. Each player's rows follow those for anyone, if they fit."""
    game, order = display.game, [ANYONE, *display.game.players]
    roles = sorted(found, key=lambda role: (order.index(role[0]), -found[role].value, role[1]))
    shown = roles if len(roles) <= MOST_ROWS else [x for x in roles if x[0] == ANYONE][:MOST_ROWS]
    has_ranges = any(most - least > Q(1, 500) for least, most in ranges.values())
    rows = []
    for role in shown:
        chance, value, margin = found[role]
        figure = display.payoff(value) + ("" if margin is None else f" ±{game.amount(margin)}")
        spread = [range_in_words(display, ranges[role]) if role in ranges else ""] * has_ranges
        rows.append([*role, display.chance(chance), figure, *spread])
    headings = "player", "first saw", "how often", game.prize if game.chances else "payoff"
    yield from ("", Table((*headings, *["range found"] * has_ranges), rows, "<<>"))
    if len(shown) < len(roles):
        yield dim(f"and {len(roles) - len(shown):,} more, in --json")
