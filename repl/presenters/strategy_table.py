"""A strategy as a table of decisions, or of those that begin in a certain way."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from analysis.replies import weigh_all, zero_values
from model.errors import Illegal
from model.game import Game
from model.layer import Decision, Key
from model.numbers import ZERO
from model.strategy import Strategy
from model.words import Words, counting, name_of, plain, quote
from repl.display import Display
from repl.terminal.layout import Block, Cell, Table, bold, dim

PAGE = 60  # decisions that are shown unless a range is given
MOST_COLUMNS = 6  # with more options than this, each mix is written out instead


class Selection(NamedTuple):
    key: Key
    decisions: Sequence[Decision]
    first: int = 1
    last: int | None = None
    whole_layer: bool = True
    beginning: tuple[str, ...] = ()  # an address prefix, if `Presenter.narrowed` finds the rows


def whole_layer(game: Game, key: Key) -> Selection:
    return Selection(key, [Decision(key, slot) for slot in range(game.layer(key).size)])


def read_selection(game: Game, words: Words) -> Selection:
    """A layer, or the beginning of an address; then perhaps a range of its rows."""
    first, last = read_range(words)
    words.offer((player, "their decisions") for player in game.players)
    typed = plain("".join(words.rest[:1]))
    if typed in map(plain, game.players) and typed != plain(name_of(game.start)):
        decisions = game.addresses.beginning_with(game.addresses.read_beginning(words))
        selection = Selection(decisions[0].layer, decisions, whole_layer=False)
    else:
        selection = whole_layer(game, game.read_layer(words))
    return selection._replace(decisions=in_order(game, selection.decisions), first=first, last=last)


def read_range(words: Words) -> tuple[int, int | None]:
    ends = words.settings(
        {
            name: counting(name, f"the {end} row to show", 1, 10**9)
            for name, end in (("from", "first"), ("to", "last"))
        }
    )
    if ends.get("from", 1) > ends.get("to", 10**9):
        raise Illegal("that range is empty; put the lower number after from=")
    return ends.get("from", 1), ends.get("to")


def in_order(game: Game, decisions: Sequence[Decision]) -> list[Decision]:
    """By player, and then by what they were dealt."""
    deals = {seen: at for at, seen in enumerate(dict.fromkeys(game.seen(d)[:1] for d in decisions))}
    return sorted(
        decisions, key=lambda d: (game.layer(d.layer).seat(d.slot), deals[game.seen(d)[:1]])
    )


def outline(display: Display, strategy: Strategy, selection: Selection) -> list[Block]:
    game, decisions = display.game, selection.decisions
    if not decisions:
        return ["Nobody decides in this layer; 'get strategy PLAYER' lists a player's decisions."]
    zeros = zero_values(game)
    choices = cache(lambda key: list(weigh_all(strategy, zeros, key)))

    def arises(at: Decision) -> bool:
        weight, _, own = choices(at.layer)[at.slot]
        return bool(weight and own)

    remarks, count = [], len(decisions)
    if (
        count > PAGE
        and len({at.layer for at in decisions}) == 1
        and (met := list(filter(arises, decisions)))
    ):
        if len(met) < count:
            remarks.append(
                f"Play reaches {len(met):,} of these {count:,} decisions; only those are listed."
            )
        decisions = met
    shown, more = paged(game, decisions, selection)
    remarks += more
    if not all(map(arises, shown)):
        remarks.append("Play never reaches a decision marked *.")
    labels = [game.address(at) if arises(at) else dim(f"{game.address(at)} *") for at in shown]
    return [table(display, strategy, shown, labels), *map(dim, remarks)]


def paged(
    game: Game, decisions: Sequence[Decision], selection: Selection
) -> tuple[Sequence[Decision], list[str]]:
    """The rows that are asked for, and a remark if there are others."""
    first, last, remarks = selection.first, selection.last, []
    shown = decisions[first - 1 : last or first - 1 + PAGE]
    if not shown:
        raise Illegal(f"there are only {len(decisions):,} rows; give a lower from=")
    if len(shown) < len(decisions):
        example = " ".join(map(quote, (game.decider(shown[-1]), *game.seen(shown[-1])[:1])))
        remarks.append(
            f"These are rows {first:,} to {first + len(shown) - 1:,} of {len(decisions):,}. "
            f"Pick others with from= and to=, or as in 'get strategy {example}'."
        )
    return shown, remarks


def table(
    display: Display, strategy: Strategy, decisions: Sequence[Decision], labels: Sequence[Cell]
) -> Table:
    game = display.game
    options = [game.layer(at.layer).options(at.slot) for at in decisions]
    columns = list(dict.fromkeys(option for each in options for option in each))
    if len(columns) > MOST_COLUMNS:
        rows = [[label, display.mix(at, strategy[at])] for label, at in zip(labels, decisions)]
        return Table(("decision", "move"), rows, "<")
    rows = []
    for label, at, legal in zip(labels, decisions, options):
        chances = {option: strategy[at].get(option, ZERO) for option in legal}
        cells = {
            option: bold(display.chance(p)) if p else dim("·") for option, p in chances.items()
        }
        rows.append([label, *(cells.get(option, "") for option in columns)])
    return Table(("decision", *map(game.name, columns)), rows)
