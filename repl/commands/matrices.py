"""A game as a table, and what a first course asks of one."""

from typing import TYPE_CHECKING

from model.errors import Illegal, TooLarge
from model.layer import Layer, Simultaneous
from model.limits import CELLS_ELIMINATED, Need
from model.words import Words
from repl.commands.modifiers import WHOLE, Question, read_blank
from repl.display import Display
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Cell, Styled, Table, bold

if TYPE_CHECKING:
    from repl.presenters.classroom.tables import TableView

USAGE = "[LAYER | whole] [exact]"


def read_table(
    session: Session, words: Words, display: Display, at_once_at_any_size: bool = False
) -> "TableView":
    """Read `[LAYER | whole]`, and build its table.

    By default a game that starts with a simultaneous move shows that move. Any other is shown
    whole, or if that is too large, by its first layer in which two players choose.
    """
    from analysis.classroom.scope import one_layer, whole_game
    from analysis.classroom.table import table_of
    from repl.presenters.classroom.tables import TableView

    game, is_whole = session.game, words.accept("whole", WHOLE)
    is_named, key = bool(words.rest), game.start if is_whole else game.read_layer(words)
    words.end()
    if not (is_at_once := isinstance(game.layer(key), Simultaneous)):
        game.afford("a table", Need.OPTIONS)
    if is_whole or not (is_named or is_at_once):
        try:
            return TableView(display, scope := whole_game(game), table_of(scope))
        except TooLarge:
            if is_whole:
                raise
        key = next((each for each in game.layers() if has_two_sides(game.layer(each))), key)
    scope = one_layer(game, key, lambda: session.strategy)
    return TableView(display, scope, table_of(scope, at_once_at_any_size))


def has_two_sides(layer: Layer) -> bool:
    return len(set(map(layer.seat, range(layer.size)))) > 1


@command(
    "get dominance",
    f"[strict] {USAGE}",
    "remove dominated strategies, step by step",
    "get dominance",
    draws=True,
    lists=True,
)
def get_dominance(session: Session, words: Words) -> Result:
    """Each round drops every strategy that another, or a mix of others, always beats. If there is
    none, it drops the weakly dominated ones, and says which equilibria that loses; with 'strict'
    it stops there. A large table tries single strategies before mixes. A game of private types,
    such as an auction, is taken type by type.
    """
    from analysis.classroom.scope import one_layer
    from analysis.classroom.types import typed_game
    from repl.presenters.classroom.dominance import dominance, dominance_by_type

    about, display, game = "never weakly", session.read_display(words), session.game
    only_strictly = words.accept("strict", about) or words.flag("strict", about)
    if not (words.rest or words.probing) and game.count == 1 and game.affords(Need.OPTIONS):
        scope = one_layer(game, game.start, lambda: session.strategy)
        if typed := typed_game(scope.stage):
            return dominance_by_type(scope, typed, only_strictly)
    view = read_table(session, words, display, at_once_at_any_size=True)
    CELLS_ELIMINATED.check("elimination", len(view.table.payoffs))
    return dominance(view, only_strictly)


@command("get maximin", USAGE, "what each player can make sure of", "get maximin", lists=True)
def get_maximin(session: Session, words: Words) -> Result:
    """Each player's security level: the most that they can guarantee whatever the others do, with
    and without mixing.
    """
    from repl.presenters.classroom.maximin import security

    view = read_table(session, words, session.read_display(words), at_once_at_any_size=True)
    CELLS_ELIMINATED.check("'get maximin'", len(view.table.payoffs))
    return security(view)


@command(
    "get replies",
    USAGE,
    "mark the best replies in the table",
    "get replies",
    draws=True,
    lists=True,
)
def get_replies(session: Session, words: Words) -> Result:
    """A cell in which everyone plays a best reply is a pure equilibrium. With two moves each, it
    also draws each player's best replies to every mix; the equilibria are where those meet.
    """
    from repl.presenters.classroom.replies import replies

    return replies(read_table(session, words, session.read_display(words)))


@command(
    "get correlated",
    USAGE,
    "the correlated equilibrium with the highest sum",
    "get correlated",
    draws=True,
    lists=True,
)
def get_correlated(session: Session, words: Words) -> Result:
    """A referee draws a cell, and tells each player only their own move. Shows the chances with the
    highest sum of payoffs under which nobody gains by disobeying, and checks each such condition.
    """
    from repl.presenters.classroom.correlated import correlated

    return correlated(read_table(session, words, session.read_display(words)))


@command(
    "get matrix",
    "[LAYER | whole] [blank] [for=PLAYER] [exact]",
    "the payoffs as a table",
    "get matrix",
    draws=True,
    lists=True,
)
def get_matrix(session: Session, words: Words) -> Result:
    """What the first player gets for each pair of moves, if the strategy is followed from then on,
    with both mixes at the edges. If the payoffs have no constant sum, both are shown. A small game
    in turns is shown in normal form, where a strategy gives a move for each decision.
    'blank' leaves out the solution, for an exercise.
    """
    from analysis.classroom.table import grid_of

    is_blank = read_blank(words)
    question = Question.read(session, words, may_reply=False)
    view = read_table(session, words, question.display, at_once_at_any_size=True)
    table, display, game = view.table, view.display, session.game
    if len(table.players) != 2:
        raise Illegal(f"{len(table.players)} players do not fit a matrix; try 'get replies'")
    (first, second), (rows, columns) = table.players, table.names
    players = table.players if question.player is None else [game.players[question.player]]
    matrices = {who: grid_of(view.scope, table, game.players.index(who)) for who in players}
    sums = {sum(cell) for lines in zip(*matrices.values()) for cell in zip(*lines)}
    shown = players if len(sums) > 1 and not game.chances else players[:1]
    mixes = [[], []] if is_blank else table.mixes(view.scope.plan_in(session.strategy))
    row_mix, column_mix = ([Styled(display.chance(p), "cyan") for p in mix] for mix in mixes)

    number = display.payoff if isinstance(view.scope.stage.layer, Simultaneous) else view.number

    def text(cell: tuple[int, ...]) -> str:
        return ", ".join(number(matrices[player][cell[0]][cell[1]]) for player in shown)

    cells: list[list[Cell]] = [
        [bold(row), *(text((r, c)) for c in range(len(columns))), *row_mix[r : r + 1]]
        for r, row in enumerate(rows)
    ]
    cells += [] if is_blank else [[bold("played"), *column_mix, ""]]
    data = {
        "layer": game.label(game.start),
        **view.facts(),
        "rows": rows,
        "columns": columns,
        "matrix": matrices[players[0]],
        "matrices": matrices,
        "mixes": {
            player: {name: chance for name, chance in zip(names, mix) if chance}
            for player, names, mix in zip(table.players, table.names, mixes)
        },
    }
    title = f"What {first} (down) gets against {second} (across)"
    if shown[1:]:
        title = f"What {first} (down) and {second} (across) get"
    elif shown[0] != first:
        title = f"What {shown[0]} gets, with {first} down and {second} across"
    played = {(r, c) for r, p in enumerate(mixes[0]) if p for c, q in enumerate(mixes[1]) if q}
    blocks = [title, Table(["", *columns, *["played"] * (not is_blank)], cells), *view.remarks()]
    if is_blank:
        del data["mixes"]
    title += "; grey is played" * (not is_blank)
    return Result(data, blocks, lambda: view.drawn(title, text, played))
