"""How often each move is used, and how long a game lasts."""

from collections.abc import Iterator

from analysis.balance import Balance
from formats.figures import Bars
from model.errors import Illegal, listing
from model.numbers import Q, digits, total
from model.numerals import decimal
from repl.display import SHORT, Display
from repl.terminal.layout import Block, Cell, Table, dim

MOST_ROWS = 60
ENDLESS = "Play may go on for ever, so it has no expected length, and moves cannot be counted."


def balance_data(found: Balance) -> dict[str, object]:
    uses: dict[str, dict[str, Q]] = {}
    for (player, move), use in found.uses.items():
        uses.setdefault(player, {})[move] = use.used
    never = {
        player: [move for move in moves if found.uses[player, move].is_never_worth_it]
        for player, moves in uses.items()
    }
    return {"length": found.length, "uses": uses, "never_worth_using": never}


def balance_blocks(display: Display, found: Balance, rounded: bool) -> Iterator[Block]:
    if (length := found.length) is None:
        yield ENDLESS
        return
    number = display.fraction if display.exact else decimal
    is_short = length.denominator > 1 and digits(length) <= SHORT and not (display.exact or rounded)
    turns = f"{number(length)} {'turn' if length == 1 else 'turns'}"
    yield f"A game lasts {turns} on average{f' (exactly {length})' * is_short}."
    rows: list[list[Cell]] = []
    players = list(dict.fromkeys(player for player, _ in found.uses))
    for (player, move), use in sorted(found.uses.items(), key=lambda x: players.index(x[0][0])):
        remark = "" if use.used else "as good as the best, but not used"
        if use.cost is None:
            remark = "play never comes to it"
        elif use.is_never_worth_it:
            remark = f"costs {display.payoff(use.cost)} or more"
        share = display.chance(use.used / use.offered) if use.offered else ""
        rows.append([player, move, number(use.used), share, remark])
    shown = rows if display.exact else rows[:MOST_ROWS]
    yield Table(("player", "move", "per game", "if offered", ""), shown, "<<>><")
    if rows[len(shown) :]:
        yield dim(f"and {len(rows) - len(shown):,} more; add 'exact' to see them all")
    never = [f"{who}'s {move}" for (who, move), use in found.uses.items() if use.is_never_worth_it]
    if never:
        yield (
            f"Against this strategy, never worth using where play comes: {listing(never, 'and')}."
            " Another equilibrium may differ."
        )
    else:
        yield "Against this strategy, every move that is offered is among the best somewhere."


def balance_figure(title: str, found: Balance) -> Bars:
    uses: dict[str, dict[str, Q]] = {}
    for (player, move), use in found.uses.items():
        if use.used:
            uses.setdefault(player, {})[move] = use.used
    if not uses:
        raise Illegal("there are no moves to count; write it to .md, .tex or .csv")
    bars = {
        player: {move: float(100 * times / total(moves.values())) for move, times in moves.items()}
        for player, moves in uses.items()
    }
    return Bars(title, "share of the player's moves (%)", "player", bars)
