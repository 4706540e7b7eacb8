"""Listing a layer's equilibria."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from operator import ge
from typing import TYPE_CHECKING

from model.layer import Payoffs
from model.mixes import named
from model.numbers import Q
from model.numerals import counted
from model.words import Words, quote
from repl.commands.modifiers import WHOLE, Question
from repl.display import Display
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Cell, Table, dim
from solve import equilibria
from solvers.equilibria import Equilibrium

if TYPE_CHECKING:
    from analysis.classroom.scope import Scope


@command(
    "get equilibria",
    "[LAYER | whole] [exact]",
    "list the equilibria of a layer, or of the whole game",
    "get equilibria 66",
)
def get_equilibria(session: Session, words: Words) -> Result:
    """Lists those of one layer, with later play held as solved; 'whole' takes a small game as one
    tree. For two players, every extreme equilibrium; those in one set are joined by other
    equilibria. Three players with two moves each are solved completely too. Beyond that, all pure
    equilibria and the mixed ones that a search finds. In a tree, each is marked as Nash, subgame
    perfect or perfect Bayesian. 'solve pick=N' plays the Nth of the first layer's.
    """
    from analysis.classroom.scope import one_layer, whole_game

    game, display = session.game, Question.read(session, words, may_reply=False).display
    key = None if words.accept("whole", WHOLE) else game.read_layer(words)
    words.end()
    game.afford("listing equilibria", every_option=True)
    session.ignore_changes()
    scope = whole_game(game) if key is None else one_layer(game, key, lambda: session.equilibrium)
    found, complete = equilibria(scope.stage)
    session.used_rounded |= not all(each.exact for each in found)
    beats = beaten_by_each(found)
    entries = [
        {
            "strategies": {game.players[seat]: mix for seat, mix in each.strategies.items()},
            "values": {
                game.players[seat]: value for seat, value in zip(each.strategies, each.values)
            },
            "component": each.component,
            "exact": each.exact,
            "better_than": beats[each.values],
        }
        | (
            {"refinement": each.refinement, "moves": moves_of(scope, each)}
            if each.refinement
            else {}
        )
        for each in found
    ]
    count = counted(len(found), "equilibrium", "equilibria")
    sets = max((each.component for each in found), default=0)
    summary = f"{count}, in {counted(sets, 'connected set')}" if sets < len(found) else count
    summary += "; the list is complete." if complete else "; there may be more."
    blocks: list[Block] = [table(display, scope, found, beats), summary] if found else [summary]
    label = game.label(game.start if key is None else key)
    if not scope.is_whole:
        blocks.append(
            f"That is for the layer {label} alone, with later play held as solved; "
            "'get equilibria whole' takes the whole game."
        )
    if any(entry["better_than"] for entry in entries):
        blocks.append(
            dim("A + marks one that beats another for all players, and is not itself beaten.")
        )
    data = {"layer": label, "scope": "game" if scope.is_whole else "layer", "complete": complete}
    return Result({**data, "equilibria": entries}, blocks)


def beaten_by_each(found: Sequence[Equilibrium]) -> dict[Payoffs, list[int]]:
    """For each equilibrium's payoffs, the numbers of the equilibria that they Pareto-dominate."""
    numbers = defaultdict[Payoffs, list[int]](list)
    for number, each in enumerate(found, 1):
        numbers[each.values].append(number)
    return {
        own: sorted(
            number
            for other, those in numbers.items()
            if all(map(ge, own, other)) and own != other
            for number in those
        )
        for own in numbers
    }


def moves_of(scope: "Scope", each: Equilibrium) -> dict[str, dict[str, Q]]:
    plan = each.solution().plan
    return {scope.address(slot): named(scope.stage.game, mix) for slot, mix in enumerate(plan)}


def table(
    display: Display,
    scope: "Scope",
    found: Sequence[Equilibrium],
    beats: Mapping[Payoffs, list[int]],
) -> Table:
    """A row for each player; in a tree, for each decision."""
    rows: list[list[Cell]] = []
    grouped = len({each.component for each in found}) < len(found)
    beaten = set[int]().union(*beats.values())
    is_tree = any(each.refinement for each in found)

    def in_words(mix: Mapping[str, Q]) -> str:
        return ", ".join(f"{m} ({display.chance(p)})" if p < 1 else m for m, p in mix.items())

    for number, each in enumerate(found, 1):
        best = beats[each.values] and number not in beaten
        head = [f"{number}{'+' if best else ''}", *([str(each.component)] if grouped else [])]
        if each.refinement:
            head.append(each.refinement.replace("nash", "Nash").replace("bayesian", "Bayesian"))
        moves = list(moves_of(scope, each).items()) if is_tree else []
        for (seat, mix), value in zip(each.strategies.items(), each.values):
            player = display.game.players[seat]
            own = (moves[slot] for slot in scope.stage.layer.slots(seat) if is_tree)
            plays = by_decision({without(player, at): in_words(mix) for at, mix in own})
            cells = [*head, player, display.payoff(value)]
            for play in plays or [in_words(mix)]:
                rows.append([*cells, play])
                head, cells = [""] * len(head), [""] * len(cells)
    headings = ["", *["set"] * grouped, *["refinement"] * is_tree, "player", "value", "plays"]
    return Table(headings, rows, "<" * (len(headings) - 2) + "><")


def without(player: str, address: str) -> str:
    return address.removeprefix(quote(player)).strip()


def by_decision(plays: Mapping[str, str]) -> list[str]:
    """A line for each decision, but a move made at over three gets one line for "elsewhere"."""
    usual = [play for play, uses in Counter(plays.values()).most_common(1) if uses > 3]
    lines = [
        f"{at}: {play}" if at else play for at, play in plays.items() if not at or play not in usual
    ]
    return lines + [f"{'elsewhere' if lines else 'everywhere'}: {play}" for play in usual]
