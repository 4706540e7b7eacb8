"""The tables of a simultaneous layer: its matrix, and the standoff's outcomes."""

from typing import TYPE_CHECKING

from model.errors import Illegal, listing
from model.layer import Mix, Simultaneous, expectation, worth_to
from model.numbers import ZERO
from model.strategy import named
from model.words import Words
from repl.layout import Block, Cell, Styled, Table, bold, dim
from repl.registry import Result, command
from repl.session import Session
from repl.views import View
from verify import values_of

if TYPE_CHECKING:
    from analysis.outcomes import Combination

MARKS = {"equilibrium": "green", "pact": "yellow", "": ""}


@command("get matrix", "[LAYER] [exact]", "a simultaneous layer's payoffs", "get matrix")
def get_matrix(session: Session, words: Words) -> Result:
    """What the first player gets for each pair of moves, if the strategy is followed from then on,
    with both mixes at the edges.
    """
    game, view = session.game, View.read(session.game, words)
    layer = game.layer(game.read_layer(words))
    words.end()
    if not isinstance(layer, Simultaneous):
        raise Illegal("this game is played in turns and has no matrix; try 'get strategy'")
    if layer.size > 2:
        raise Illegal(f"{layer.size} players do not fit a matrix; try 'get outcomes'")
    worth = worth_to(layer.seat(0), values_of(session.strategy))
    (rows, columns), (row_mix, column_mix) = layer.moves, session.strategy.plans[layer.key]
    matrix = [
        [expectation(layer.lottery((row, column)), worth) for column in columns] for row in rows
    ]
    first, second = (game.players[seat] for seat in layer.actors)

    def share(mix: Mix, move: object) -> Cell:
        return Styled(view.chance(mix.get(move, ZERO)), "cyan")

    cells: list[list[Cell]] = [
        [bold(game.name(row)), *map(view.payoff, line), share(row_mix, row)]
        for row, line in zip(rows, matrix)
    ]
    cells.append([bold("played"), *(share(column_mix, column) for column in columns), ""])
    data = {
        "layer": game.label(layer.key),
        "rows": list(map(game.name, rows)),
        "columns": list(map(game.name, columns)),
        "matrix": matrix,
        "mixes": {first: named(game, row_mix), second: named(game, column_mix)},
    }
    title = f"What {first} (down) gets against {second} (across)"
    return Result(data, [title, Table(["", *map(game.name, columns), "played"], cells)])


@command(
    "get outcomes", "[LAYER] [exact]", "the standoff's combinations of targets", "get outcomes"
)
def get_outcomes(session: Session, words: Words) -> Result:
    """For each combination: who is destroyed this round, and who wins if it is kept up until
    someone falls. A pact is one where all who leave the strategy, two or more, do better.
    """
    from analysis.outcomes import MOST_EQUILIBRIA, combinations
    from games.standoff import Volley

    game, view = session.game, View.read(session.game, words)
    layer = game.layer(game.read_layer(words))
    words.end()
    if not isinstance(layer, Volley):
        raise Illegal("only the standoff has combinations of targets; try 'get strategy'")
    found, count = combinations(session.strategy, layer)
    blocks: list[Block] = []
    if found:
        blocks.append(
            "Under each player: their target, the chance to be destroyed this round, and to win. "
            "A * marks what the strategy plays."
        )
        blocks.append(outcome_table(view, found))
    for row, each in enumerate(found, 1):
        if each.pact:
            gains = (
                f"{name} gains {view.payoff(gain)}"
                for name, gain in each.tempted.items()
                if name in each.pact
            )
            blocks.append(
                f"Pact {row}: {listing(each.pact, 'and')} do better than by the strategy. "
                f"By breaking it, {listing([*gains] or ['none of them gains'], 'and')}."
            )
    if all(each.tempted for each in found):
        blocks.append("No combination is an equilibrium here; 'get strategy' shows the mix.")
    if len(found) < count:
        which = f"the first {MOST_EQUILIBRIA}" if len(found) == MOST_EQUILIBRIA else "the"
        left = f"{count - len(found):,} combinations"
        blocks.append(dim(f"Only {which} equilibria are listed; {left} are left out, pacts too."))
    rows = [{**each._asdict(), "equilibrium": not each.tempted} for each in found]
    return Result(
        {"layer": game.label(layer.key), "outcomes": rows, "left_out": count - len(found)}, blocks
    )


def outcome_table(view: View, found: list["Combination"]) -> Table:
    names = list(found[0].targets)
    width = max(len(target) for each in found for target in each.targets.values())
    rows = []
    for row, each in enumerate(found, 1):
        mark = "pact" * bool(each.pact) if each.tempted else "equilibrium"
        cells = [f"{row}{'*' * each.played} {mark}"]
        for name in names:
            destroyed, wins = view.chance(each.destroyed[name]), view.payoff(each.wins[name])
            cells.append(f"{each.targets[name]:{width}} {destroyed:>4} {wins:>6}")
        rows.append([Styled(text, MARKS[mark]) for text in cells])
    return Table(["", *names], rows, "<")
