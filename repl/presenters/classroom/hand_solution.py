"""The working of a matrix, in words and tables."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from analysis.classroom.hand_solution import Working
from model.errors import listing
from model.layer import Option
from repl.display import Display
from repl.presenters.classroom.tables import short_number
from repl.terminal.layout import Block, Cell, Table, bold

LARGEST = 12  # moves a side, in a table or an equation


def shown(display: Display, names: Sequence[str], working: Working) -> Iterator[Block]:
    game = display.game
    number = partial(short_number, display)
    yield bold("1. Remove moves that another, or a mix, beats whatever the opponent does")
    for slot, move, better in working.removals[: 2 * LARGEST]:
        parts = (
            game.name(m) if p == 1 else f"{number(p)} {game.name(m)}" for m, p in better.items()
        )
        yield f"For {names[slot]}, {' + '.join(parts)} beats {game.name(move)}."
    if more := working.removals[2 * LARGEST :]:
        yield f"And {len(more):,} more."
    if not working.tries_mixes:
        yield "No single move beats any that is left, and they are too many to try mixes."
    elif not working.removals:
        yield "There are none."

    yield from ("", bold("2. Mark each player's best replies"))
    rows, columns = working.left
    if max(len(rows), len(columns)) > LARGEST:
        yield f"{len(rows):,} by {len(columns):,} moves are left, too many to show."
    else:

        def cell(row: Option, column: Option) -> Cell:
            cases = (0, row, column), (1, column, row)
            return ", ".join(
                number(working.payoff(*c)) + ("*" if working.is_best_reply(*c) else "")
                for c in cases
            )

        table = [[bold(game.name(row)), *(cell(row, column) for column in columns)] for row in rows]
        yield Table(["", *map(game.name, columns)], table)
        pure = [
            f"({game.name(r)}, {game.name(c)})"
            for r, c in product(rows, columns)
            if working.is_best_reply(0, r, c) and working.is_best_reply(1, c, r)
        ]
        found = f"Two marks make a pure equilibrium: {listing(pure, 'and')}."
        yield found if pure else "No cell has two marks, so there is no pure equilibrium."

    yield from ("", bold("3. Make the opponent indifferent"))
    for each in working.indifferences():
        mix = working.plan[each.slot]
        letters = {move: f"{'pq'[each.slot]}{at}" for at, move in enumerate(mix, 1)}
        if len(mix) > LARGEST:
            yield f"{names[each.slot]} mixes {len(mix):,} moves, too many to show."
            continue
        plays = listing(
            (f"{game.name(move)} with {letter}" for move, letter in letters.items()), "and"
        )
        yield f"Let {names[each.slot]} play {plays}. Then {names[1 - each.slot]} gets"
        sums = (
            (
                f"  by {game.name(move)}:",
                " + ".join(f"{number(x)}·{letters[m]}" for m, x in row.items()),
            )
            for move, row in each.payoffs.items()
        )
        yield Table((), [[head, text.replace("+ -", "- ")] for head, text in sums], "<")
        solution = listing((f"{letters[move]} = {number(p)}" for move, p in mix.items()), "and")
        these = "each" if len(each.payoffs) > 1 else "that"
        yield f"With {solution}, which sum to 1, {these} is {number(each.value)}."
    if not working.indifferences():
        yield "Nobody mixes in this equilibrium; 'get equilibria' lists any others."
    yield ""
