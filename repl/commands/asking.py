"""Questions about one decision, or one layer."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from analysis.explain import explain
from model.errors import TooLarge
from model.layer import Key, Simultaneous, drawn
from model.limits import NODES_SHOWN, Need
from model.mixes import named
from model.words import Words
from repl.commands.modifiers import Question
from repl.commands.trees import histories_in
from repl.display import Display
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Styled, Table, unwrapped

if TYPE_CHECKING:
    from analysis.classroom.scope import Scope
    from formats.figures import Figure


@command(
    "action",
    "[reply|practical] DECISION [for=PLAYER] [exact]",
    "what to do at a decision",
    "action n x0 43",
    "action c x0 61",
    "action reply c 31 65",
)
def action(session: Session, words: Words) -> Result:
    """Shows the strategy's probabilities, and draws one move from them. With 'reply' it asks the
    best reply to the others instead.

    In Mia a DECISION is 'n PREVIOUS ROLL' (what do I claim?) or 'c PREVIOUS CLAIM' (do I call?),
    with x0 for no previous claim; add 'blind' after their re-roll, and lives=MINE:THEIRS in a
    match. In Terminal Maneuvers it is 'missile ROUND FUEL' or 'laser ROUND FUEL', and in the
    standoff 'target PLAYER [alive=A,B]'. In other games it is the player and then all that they
    have seen, as in 'second Q bet'.
    """
    session.list_if_fair(words)
    game, question = session.game, Question.read(session, words)
    decision = game.read_decision(words)
    words.end()
    place = question.place(decision)
    mix = question.source.mix(place, decision)
    choice = drawn(mix, session.random)
    remark = None  # ordinary people may do anything
    if session.plays_by_search:
        from analysis.searched import finding_at

        session.note_blind_moves(finding_at(session.strategy, place, decision).is_blind)
    elif not question.is_practical:
        remark = session.presenter.off_path(session.strategy, decision, place)
    data = {
        "decision": game.address(decision),
        "choice": game.name(choice),
        "distribution": named(game, mix),
        "off_path": remark is not None,
    }
    verb, bars = ("Drawn", question.display.bars(decision, mix)) if len(mix) > 1 else ("Always", [])
    blocks = [
        game.question(decision),
        *bars,
        Styled(f"{verb}: {game.spoken(decision, choice)}", "bold green"),
    ]
    return Result(data, [*blocks, Styled(remark, "yellow")] if remark else blocks)


@command(
    "explain",
    "[reply|practical] DECISION [for=PLAYER] [exact] | layer [LAYER] [exact]",
    "why the strategy plays as it does",
    "explain c x0 61",
    "explain n 62 41",
    "explain layer x0",
    draws=True,
)
def explain_decision(session: Session, words: Words) -> Result:
    """Shows each option's expected payoff, what choosing it costs, and what the others probably
    hold. Where play never comes, it shows the beliefs that support the move. 'explain layer'
    shows how the solver finds the equilibrium of a whole layer, and rolls a small tree back.
    """
    session.list_if_fair(words)
    game, question = session.game, Question.read(session, words)
    if not question.replying and words.accept("layer", "the method at work in a layer"):
        return explain_layer(session, words, question.display)
    decision = game.read_decision(words)
    words.end()
    if not session.plays_by_search:
        game.afford("explaining")
    place, strategy, display = question.place(decision), question.source, question.display
    found, mix = explain(strategy, decision, place), strategy.mix(place, decision)
    if strategy.is_searched:
        from repl.presenters.searched import search_explained

        details, blocks, *_ = search_explained(strategy, place, decision)
    else:
        details, blocks, *_ = session.presenter.explanation(
            display, strategy, decision, place, found
        )
    data = {
        "decision": game.address(decision),
        "distribution": named(game, mix),
        "payoffs": {game.name(option): payoff for option, payoff in found.payoffs.items()} or None,
        **details,
    }
    return Result(data, [game.question(decision), *blocks], lambda: display.figure({decision: mix}))


def explain_layer(session: Session, words: Words, display: Display) -> Result:
    from repl.presenters.classroom.rollback import rolled_back_tree, steps_back

    game = session.game
    if not game.is_listed:  # then its layers have no names to read
        game.afford("explaining a whole layer", Need.DECISIONS)
    is_named, key = bool(words.rest), game.read_layer(words)
    words.end()
    game.afford("explaining a whole layer", Need.DECISIONS)
    session.using(session.equilibrium)
    session.ignore_changes()
    layer = game.layer(key)
    before, columns, rows, after, facts = session.presenter.lesson(layer, session.equilibrium)
    cells = [
        [
            cell
            if isinstance(cell, str)
            else (display.payoff if column.payoff else display.chance)(cell)
            for cell, column in zip(row, columns)
        ]
        for row in rows
    ]
    headings = [column.heading for column in columns]
    data = {"layer": game.label(key), **facts, "rows": [dict(zip(headings, row)) for row in rows]}
    working = session.presenter.working(display, layer, session.equilibrium)
    figure: Callable[[], Figure] | None = None
    if [len(layer.options(slot)) for slot in range(layer.size)] == [2, 2] and working:
        figure = partial(best_replies_drawn, session, key, display)
    if not working and (scope := small_tree(session, key, is_named)):
        plan = scope.plan_in(session.equilibrium)
        working = list(steps_back(display, scope, plan))
        figure = partial(rolled_back_tree, display, scope, plan)
    if working:
        data["working"] = [line for block in working for line in unwrapped(block)]
    return Result(data, [*working, *before, Table(headings, cells), *after], figure)


def best_replies_drawn(session: Session, key: Key, display: Display) -> "Figure":
    from analysis.classroom.scope import one_layer
    from analysis.classroom.table import table_of
    from repl.presenters.classroom.replies import square_of
    from repl.presenters.classroom.tables import TableView

    scope = one_layer(session.game, key, lambda: session.equilibrium)
    return square_of(TableView(display, scope, table_of(scope)))


def small_tree(session: Session, key: Key, is_named: bool) -> "Scope | None":
    """The tree to roll back: that of the whole game unless a layer is named, if it is small."""
    from analysis.classroom.scope import one_layer, whole_game

    game = session.game
    with suppress(TooLarge):
        if not is_named and game.count > 1:
            return whole_game(game, NODES_SHOWN.most)
    with suppress(TooLarge):
        if not isinstance(layer := game.layer(key), Simultaneous):
            histories_in(layer)
            return one_layer(game, key, lambda: session.equilibrium)
    return None
