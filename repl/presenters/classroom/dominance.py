"""`get dominance`: the elimination step by step, and what it loses."""

from collections.abc import Sequence
from itertools import product

from analysis.classroom.elimination import Domination, eliminations, left_after
from analysis.classroom.table import Profile
from model.errors import listing
from model.numbers import Q
from repl.presenters.classroom.tables import TableView
from repl.result import Result
from repl.terminal.layout import Block, Styled, Table

MOST_LOST = 5  # on screen


def dominance(view: TableView) -> Result:
    table = view.table
    steps = list(eliminations(table))
    left = left_after(table, steps)
    names = {
        who: [own[at] for at in kept] for who, own, kept in zip(table.players, table.names, left)
    }
    entries = [
        {
            "round": round,
            "player": table.players[side],
            "move": table.names[side][strategy],
            "by": {table.names[side][at]: chance for at, chance in by.items()},
            "strict": is_strict,
        }
        for round, side, strategy, by, is_strict in steps
    ]
    rows = [
        [
            str(step.round),
            table.players[step.side],
            table.names[step.side][step.strategy],
            "strictly" if step.is_strict else "weakly",
            in_words(view, {table.names[step.side][at]: p for at, p in step.by.items()}),
        ]
        for step in steps
    ]
    blocks: list[Block] = ["No strategy is dominated, not even weakly or by a mix."]
    if steps:
        rest = listing((f"{', '.join(own)} for {who}" for who, own in names.items()), "and")
        blocks = [
            Table(("round", "player", "drops", "beaten", "by"), rows, "<"),
            f"That leaves {rest}.",
        ]
    lost, is_known = lost_equilibria(view, steps)
    if lost:
        shown = [f"({', '.join(in_words(view, mix) for mix in each)})" for each in lost[:MOST_LOST]]
        shown += [f"{len(lost) - MOST_LOST:,} more"] if lost[MOST_LOST:] else []
        what = "equilibria" if lost[1:] else "equilibrium"
        blocks.append(
            Styled(f"Weak elimination loses the {what} {listing(shown, 'and')}.", "yellow")
        )
    elif not is_known:
        blocks.append(Styled("Weak elimination may have lost a mixed equilibrium.", "yellow"))
    elif steps:
        blocks.append("No equilibrium is lost.")

    def text(profile: Profile) -> str:
        rounds = [each.round for each in steps if profile[each.side] == each.strategy]
        return view.pair(profile) + (f"\nout in round {rounds[0]}" if rounds else "")

    data = {
        "steps": entries,
        "left": names,
        "lost": [dict(zip(table.players, each)) for each in lost],
    }
    return Result(
        view.facts() | data,
        [*blocks, *view.remarks()],
        lambda: view.drawn("What survives elimination", text, set(product(*left))),
    )


def lost_equilibria(
    view: TableView, steps: Sequence[Domination]
) -> tuple[list[list[dict[str, Q]]], bool]:
    """The equilibria that use an eliminated strategy, and whether that list is complete."""
    table = view.table
    if all(each.is_strict for each in steps):
        return [], True
    found, is_complete = table.equilibria()
    left = left_after(table, steps)
    lost = [each for each in found if any(set(mix) - set(kept) for mix, kept in zip(each, left))]
    return [
        [{names[at]: p for at, p in mix.items()} for names, mix in zip(table.names, each)]
        for each in lost
    ], is_complete


def in_words(view: TableView, mix: dict[str, Q]) -> str:
    return " + ".join(name if p == 1 else f"{view.number(p)} {name}" for name, p in mix.items())
