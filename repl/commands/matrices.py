"""The table of a simultaneous layer."""

from model.book import worth_to
from model.errors import Illegal
from model.layer import Mix, Option, Simultaneous, expectation
from model.mixes import named
from model.numbers import ZERO
from model.words import Words
from repl.layout import Cell, Styled, Table, bold
from repl.question import Question
from repl.registry import Result, command
from repl.session import Session
from verify import values_of


@command(
    "get matrix", "[LAYER] [for=PLAYER] [exact]", "a simultaneous layer's payoffs", "get matrix"
)
def get_matrix(session: Session, words: Words) -> Result:
    """What the first player gets for each pair of moves, if the strategy is followed from then on,
    with both mixes at the edges.
    """
    game, question = session.game, Question.read(session, words, may_reply=False)
    view = question.view
    layer = game.layer(game.read_layer(words))
    words.end()
    if not isinstance(layer, Simultaneous):
        raise Illegal("this game is played in turns and has no matrix; try 'get strategy'")
    if layer.size != 2:
        raise Illegal(f"{layer.size} players do not fit a matrix; try 'get outcomes'")
    paid = layer.seat(0) if question.player is None else question.player
    worth = worth_to(paid, values_of(session.strategy))
    (rows, columns), (row_mix, column_mix) = layer.moves, session.strategy.plans[layer.key]
    matrix = [
        [expectation(layer.lottery((row, column)), worth) for column in columns] for row in rows
    ]
    first, second = (game.players[seat] for seat in layer.actors)

    def share(mix: Mix, move: Option) -> Cell:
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
    if paid != layer.seat(0):
        title = f"What {game.players[paid]} gets, with {first} down and {second} across"
    return Result(data, [title, Table(["", *map(game.name, columns), "played"], cells)])
