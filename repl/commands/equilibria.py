"""Listing a layer's equilibria."""

from collections.abc import Sequence

from model.numerals import counted
from model.words import Words
from repl.commands.modifiers import Question
from repl.display import Display
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Cell, Table, dim
from solve import equilibria_of
from solvers.equilibria import Equilibrium


@command("get equilibria", "[LAYER] [exact]", "list a layer's equilibria", "get equilibria 66")
def get_equilibria(session: Session, words: Words) -> Result:
    """For two players, every extreme equilibrium; those in one set are joined by other equilibria.
    Three players with two moves each are solved completely too. Beyond that, all pure equilibria
    and the mixed ones that a search finds. 'solve pick=N' plays the Nth of the first layer's.
    """
    game, display = session.game, Question.read(session, words, may_reply=False).display
    key = game.read_layer(words)
    words.end()
    game.afford("listing equilibria", every_option=True)
    session.ignore_changes()
    found, complete = equilibria_of(game, key, lambda: session.equilibrium)
    session.used_rounded |= not all(each.exact for each in found)
    entries = [
        {
            "strategies": {game.players[seat]: mix for seat, mix in each.strategies.items()},
            "values": {
                game.players[seat]: value for seat, value in zip(each.strategies, each.values)
            },
            "component": each.component,
            "exact": each.exact,
            "better_than": [at for at, other in enumerate(found, 1) if is_better(each, other)],
        }
        for each in found
    ]
    count = counted(len(found), "equilibrium", "equilibria")
    sets = max((each.component for each in found), default=0)
    summary = f"{count}, in {counted(sets, 'connected set')}" if sets < len(found) else count
    summary += "; the list is complete." if complete else "; there may be more."
    blocks: list[Block] = [table(display, found), summary] if found else [summary]
    if any(entry["better_than"] for entry in entries):
        blocks.append(
            dim("A + marks one that beats another for all players, and is not itself beaten.")
        )
    return Result({"layer": game.label(key), "equilibria": entries, "complete": complete}, blocks)


def is_better(one: Equilibrium, other: Equilibrium) -> bool:
    """For somebody, and worse for nobody."""
    return one.values != other.values and all(a >= b for a, b in zip(one.values, other.values))


def table(display: Display, found: Sequence[Equilibrium]) -> Table:
    rows: list[list[Cell]] = []
    grouped = len({each.component for each in found}) < len(found)
    for number, each in enumerate(found, 1):
        best = any(is_better(each, o) for o in found) and not any(is_better(o, each) for o in found)
        head = [f"{number}{'+' if best else ''}", *([str(each.component)] if grouped else [])]
        for (seat, mix), value in zip(each.strategies.items(), each.values):
            moves = (
                [f"{move} ({display.chance(p)})" for move, p in mix.items()]
                if len(mix) > 1
                else mix
            )
            rows.append(
                [*head, display.game.players[seat], display.payoff(value), ", ".join(moves)]
            )
            head = [""] * len(head)
    headings = ["", *(["set"] if grouped else []), "player", "value", "plays"]
    return Table(headings, rows, "<<<><" if grouped else "<<><")
