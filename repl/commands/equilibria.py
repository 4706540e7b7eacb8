"""Listing a layer's equilibria."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import ge
from typing import TYPE_CHECKING, Any

from model.errors import listing
from model.layer import Payoffs
from model.limits import Need
from model.mixes import named
from model.numbers import Q
from model.numerals import counted
from model.words import Words, plain, quote
from proofs.credibility import NASH
from repl.commands.modifiers import WHOLE, Question
from repl.display import Display
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Cell, Table, dim
from solve import equilibria
from solvers.equilibria import Enumeration, Equilibrium, comparable_values

if TYPE_CHECKING:
    from analysis.classroom.scope import Scope


@command(
    "get equilibria",
    "[LAYER | whole] [KIND...] [exact]",
    "list the equilibria of a layer, or of the whole game",
    "get equilibria 66",
    "get equilibria 66 pure",
    lists=True,
)
def get_equilibria(session: Session, words: Words) -> Result:
    """Lists those of one layer, with later play held as solved; 'whole' takes a small game as one
    tree. For two players it lists every corner of every connected set of equilibria. Three players
    with two moves each are solved completely too. Beyond that, all pure equilibria and the mixed
    ones that a search finds. In a tree the credible ones come first, with the subgame perfect ones
    that lie inside a set, and each is marked as Nash, subgame perfect or perfect Bayesian. 'solve
    pick=N' plays the Nth of the first layer's.

    A KIND lists only those, and reaches larger games: pure, symmetric, subgame-perfect,
    perfect-bayesian, or stable (evolutionarily). In a signalling game each is marked as pooling,
    separating or hybrid, with the beliefs that support it.
    """
    from analysis.classroom.kinds import BAYESIAN, KINDS, PERFECT, equilibria_of_kinds
    from analysis.classroom.scope import one_layer, whole_game
    from repl.presenters.classroom.signalling import signals

    game, display = session.game, Question.read(session, words, may_reply=False).display
    kinds = read_kinds(words, KINDS)
    is_whole = words.accept("whole", WHOLE) or (not words.rest and {PERFECT, BAYESIAN} & {*kinds})
    key = None if is_whole else game.read_layer(words)
    words.end()
    game.afford("listing equilibria", Need.OPTIONS)
    session.ignore_changes()
    scope = whole_game(game) if key is None else one_layer(game, key, lambda: session.equilibrium)
    found, complete = listed = (
        equilibria_of_kinds(scope.stage, {*kinds}) if kinds else equilibria(scope.stage)
    )
    extras = signals(scope, found)
    session.footing.rounded |= not all(each.exact for each in found)
    beats = beaten_by_each(found)
    entries = [
        {
            "strategies": {game.players[seat]: mix for seat, mix in each.strategies.items()},
            "values": {game.players[seat]: each.values[seat] for seat in seats_in(scope)},
            "component": each.component,
            "corner": each.is_corner,
            "exact": each.exact,
            "better_than": beaten,
        }
        | (
            {"refinement": each.refinement, "moves": moves_of(scope, each)}
            if each.refinement
            else {}
        )
        | extra
        for each, beaten, extra in zip(found, beats, extras)
    ]
    blocks: list[Block] = [table(display, scope, found, beats, extras)] if found else []
    blocks.append(" ".join(summary(listed, kinds)))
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


def read_kinds(words: Words, known: Mapping[str, str]) -> list[str]:
    """They may stand anywhere."""
    words.offer(known.items())
    typed = {*map(plain, words.rest)}
    words.rest = [word for word in words.rest if plain(word) not in known]
    return [kind for kind in known if kind in typed]


def summary(listed: Enumeration, kinds: Sequence[str]) -> Iterator[str]:
    found, complete = listed
    kind = "".join(f"{each.replace('-', ' ').replace('bayes', 'Bayes')} " for each in kinds)
    count = counted(len(found), f"{kind}equilibrium", f"{kind}equilibria")
    sets = len({each.component for each in found})
    if not complete or sets == len(found):
        yield f"{count}; {'the list is complete' if complete else 'there may be more'}."
    else:
        yield f"{count}, in {counted(sets, 'connected set')}. Every corner of a set is listed;"
        yield "more equilibria lie between them."
    if inside := [str(number) for number, each in enumerate(found, 1) if not each.is_corner]:
        rows = f"rows {listing(inside, 'and')}" if inside[1:] else f"row {inside[0]}"
        yield f"Of those, the list has {rows}, for being subgame perfect."
    if not kinds and any(each.with_all_perfect and each.refinement == NASH for each in found):
        yield "No subgame perfect one is left out."


def seats_in(scope: "Scope") -> list[int]:
    """All who are still in the game, whether they move or not."""
    seats = range(len(scope.stage.game.players))
    return [seat for seat in seats if not scope.stage.layer.is_out(seat)]


def beaten_by_each(found: Sequence[Equilibrium]) -> list[list[int]]:
    """For each equilibrium, the numbers of those that it Pareto-dominates."""
    values, numbers = comparable_values(found), defaultdict[Payoffs, list[int]](list)
    for number, own in enumerate(values, 1):
        numbers[own].append(number)
    beaten = {
        own: sorted(
            number
            for other, those in numbers.items()
            if all(map(ge, own, other)) and own != other
            for number in those
        )
        for own in numbers
    }
    return [beaten[own] for own in values]


def moves_of(scope: "Scope", each: Equilibrium) -> dict[str, dict[str, Q]]:
    plan = each.solution().plan
    return {scope.address(slot): named(scope.stage.game, mix) for slot, mix in enumerate(plan)}


def table(
    display: Display,
    scope: "Scope",
    found: Sequence[Equilibrium],
    beats: Sequence[list[int]],
    extras: Sequence[Mapping[str, Any]],
) -> Table:
    """A row for each player; in a tree, for each decision."""
    from repl.presenters.classroom.signalling import belief_in_words

    rows: list[list[Cell]] = []
    grouped = len({each.component for each in found}) < len(found)
    beaten = set[int]().union(*{*map(tuple, beats)})
    is_tree = any(each.refinement for each in found)

    for number, each in enumerate(found, 1):
        shown = display.knowing(is_rounded=not (each.exact and scope.stage.exact))
        best = beats[number - 1] and number not in beaten
        head = [f"{number}{'+' if best else ''}", *([str(each.component)] if grouped else [])]
        if each.refinement:
            head.append(each.refinement.replace("nash", "Nash").replace("bayesian", "Bayesian"))
        moves = list(moves_of(scope, each).items()) if is_tree else []
        beliefs, start = extras[number - 1].get("belief_ranges", {}), len(rows)
        for seat in seats_in(scope):
            player = display.game.players[seat]
            own = (moves[slot] for slot in scope.stage.layer.slots(seat) if is_tree)
            plays = by_decision(
                {
                    without(player, at): in_words(shown, mix)
                    + (f", {belief_in_words(shown, beliefs[at])}" if at in beliefs else "")
                    for at, mix in own
                }
            )
            cells = [*head, player, shown.payoff(each.values[seat])]
            for play in plays or [in_words(shown, each.strategies.get(seat, {}))]:
                rows.append([*cells, play])
                head, cells = [""] * len(head), [""] * len(cells)
        if "signal" in extras[number - 1]:
            rows[start + 1][len(head) - 1] = extras[number - 1]["signal"]
    headings = ["", *["set"] * grouped, *["refinement"] * is_tree, "player", "value", "plays"]
    return Table(headings, rows, "<" * (len(headings) - 2) + "><")


def in_words(display: Display, mix: Mapping[str, Q]) -> str:
    return ", ".join(f"{m} ({display.chance(p)})" if p < 1 else m for m, p in mix.items())


def without(player: str, address: str) -> str:
    return address.removeprefix(quote(player)).strip()


def by_decision(plays: Mapping[str, str]) -> list[str]:
    """A line for each decision, but a move made at over three gets one line for "elsewhere"."""
    usual = [play for play, uses in Counter(plays.values()).most_common(1) if uses > 3]
    lines = [
        f"{at}: {play}" if at else play for at, play in plays.items() if not at or play not in usual
    ]
    return lines + [f"{'elsewhere' if lines else 'everywhere'}: {play}" for play in usual]
