"""The table of a simultaneous layer."""

from model.errors import Illegal
from model.layer import Mix, Option, Simultaneous
from model.mixes import named
from model.numbers import ZERO
from model.words import Words
from repl.commands.modifiers import Question
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Cell, Styled, Table, bold


@command(
    "get matrix", "[LAYER] [for=PLAYER] [exact]", "a simultaneous layer's payoffs", "get matrix"
)
def get_matrix(session: Session, words: Words) -> Result:
    """What the first player gets for each pair of moves, if the strategy is followed from then on,
    with both mixes at the edges. If the payoffs have no constant sum, both are shown.
    """
    from analysis.classroom.hand_solution import grids

    game, question = session.game, Question.read(session, words, may_reply=False)
    display = question.display
    layer = game.layer(game.read_layer(words))
    words.end()
    if not isinstance(layer, Simultaneous):
        raise Illegal("this game is played in turns and has no matrix; try 'get strategy'")
    if layer.size != 2:
        raise Illegal(f"{layer.size} players do not fit a matrix; try 'get equilibria'")
    seats = layer.actors if question.player is None else [question.player]
    matrix, *others = grids(layer, session.values_after(layer), seats)
    sums = {sum(cell) for rows in zip(matrix, *others) for cell in zip(*rows)}
    in_pairs = bool(others) and len(sums) > 1 and not game.chances
    (rows, columns), (row_mix, column_mix) = layer.moves, session.strategy.plans[layer.key]
    first, second = (game.players[seat] for seat in layer.actors)

    def share(mix: Mix, move: Option) -> Cell:
        return Styled(display.chance(mix.get(move, ZERO)), "cyan")

    cells: list[list[Cell]] = [
        [
            bold(game.name(row)),
            *(", ".join(map(display.payoff, cell)) for cell in zip(*lines)),
            share(row_mix, row),
        ]
        for row, *lines in zip(rows, matrix, *(others if in_pairs else []))
    ]
    cells.append([bold("played"), *(share(column_mix, column) for column in columns), ""])
    data = {
        "layer": game.label(layer.key),
        "rows": list(map(game.name, rows)),
        "columns": list(map(game.name, columns)),
        "matrix": matrix,
        "matrices": {game.players[seat]: grid for seat, grid in zip(seats, (matrix, *others))},
        "mixes": {first: named(game, row_mix), second: named(game, column_mix)},
    }
    title = f"What {first} (down) gets against {second} (across)"
    if in_pairs:
        title = f"What {first} (down) and {second} (across) get"
    elif seats[0] != layer.seat(0):
        title = f"What {game.players[seats[0]]} gets, with {first} down and {second} across"
    return Result(data, [title, Table(["", *map(game.name, columns), "played"], cells)])
