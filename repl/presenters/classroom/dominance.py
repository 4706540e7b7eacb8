"""`get dominance`: the elimination step by step, and what it loses."""

from collections.abc import Sequence
from itertools import groupby, product
from operator import attrgetter

from analysis.classroom.elimination import Domination, eliminations, left_after
from analysis.classroom.scope import Scope
from analysis.classroom.table import Profile
from analysis.classroom.types import TypedGame
from model.errors import listing
from model.numbers import ONE, Q
from repl.presenters.classroom.tables import TableView
from repl.result import Result
from repl.terminal.layout import Block, Styled, Table, dim

MOST_LOST, MOST_MIXED = 5, 8  # equilibria, and moves of a mix, on screen; JSON has them all
BY_TYPE = (
    "This goes type by type, and tries no mixes. Weak elimination may lose equilibria. "
    "'get dominance whole' takes whole strategies."
)
NONE = "No strategy is dominated, not even weakly or by a mix."
NONE_STRICTLY = "No strategy is strictly dominated, not even by a mix."


def dominance(view: TableView, only_strictly: bool) -> Result:
    table = view.table
    steps = list(eliminations(table, only_strictly))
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
    blocks: list[Block] = [NONE_STRICTLY if only_strictly else NONE]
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


def dominance_by_type(scope: Scope, typed: TypedGame, only_strictly: bool) -> Result:
    game, steps = scope.stage.game, [*typed.eliminations(only_strictly)]
    players = {slot: game.players[typed.layer.seat(slot)] for slot in typed.kept}
    entries = [
        {
            "round": round,
            "player": players[slot],
            "type": scope.address(slot),
            "move": game.name(move),
        }
        | {"by": {game.name(by): ONE}, "strict": is_strict}
        for round, slot, move, by, is_strict in steps
    ]
    reason = attrgetter("round", "slot", "by", "is_strict")
    rows = [
        [
            str(round),
            scope.address(slot),
            ", ".join(game.name(x.move) for x in run),
            "strictly" if is_strict else "weakly",
            game.name(by),
        ]
        for (round, slot, by, is_strict), run in groupby(steps, reason)
    ]
    left = {scope.address(slot): [*map(game.name, moves)] for slot, moves in typed.kept.items()}
    dominant = {
        scope.address(slot): game.name(moves[0])
        for slot, moves in typed.kept.items()
        if not moves[1:] and all(x.round == 1 and x.by == moves[0] for x in steps if x.slot == slot)
    }
    blocks: list[Block] = (
        [Table(("round", "type", "drops", "beaten", "by"), rows, "<"), ""] if rows else []
    )
    kept = [[at, ", ".join(moves), "dominant" * (at in dominant)] for at, moves in left.items()]
    blocks += Table(("type", "is left with", ""), kept, "<"), dim(BY_TYPE)
    by_player = {
        player: [
            f"{scope.address(slot)}: {game.name(move)}"
            for slot, moves in typed.kept.items()
            if players[slot] == player
            for move in moves
        ]
        for player in dict.fromkeys(players.values())
    }
    data = {"scope": "game", "players": [*by_player], "steps": entries, "left": by_player}
    return Result(data | {"lost": None, "types": left, "dominant": dominant}, blocks)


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
    if len(mix) > MOST_MIXED:
        return f"a mix of {len(mix)}, led by {max(mix, key=mix.__getitem__)}"
    return " + ".join(name if p == 1 else f"{view.number(p)} {name}" for name, p in mix.items())
