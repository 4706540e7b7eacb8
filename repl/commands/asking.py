"""Questions about one decision, or one layer."""

from analysis.explain import Odds, explain
from analysis.method import lesson
from model.layer import Decision, Draw
from model.numbers import ZERO, digits
from model.strategy import named
from model.words import Words
from repl.layout import Block, Cell, Styled, Table, bold, dim
from repl.registry import Result, command
from repl.session import Session
from repl.views import SHORT, View
from verify import TOLERANCE


@command(
    "action",
    "[reply] DECISION [exact]",
    "what to do at a decision",
    "action n x0 43",
    "action c x0 61",
    "action reply c 31 65",
)
def action(session: Session, words: Words) -> Result:
    """Shows the strategy's probabilities, and draws one move from them. With 'reply' it asks the
    best reply to the strategy instead.

    In Mia a DECISION is 'n PREVIOUS ROLL' (what do I claim?) or 'c PREVIOUS CLAIM' (do I call?),
    with x0 for no previous claim; add 'blind' after their re-roll, and lives=MINE:THEIRS in a
    match. In Terminal Maneuvers it is 'missile ROUND FUEL' or 'laser ROUND FUEL', in the standoff
    'target PLAYER [alive=A,B]', and in other games 'PLAYER [LAYER]'.
    """
    game, view = session.game, View.read(session.game, words)
    replying = words.accept("reply", "ask the best reply to the strategy")
    decision = game.read_decision(words)
    words.end()
    mix = (session.reply if replying else session.strategy)[decision]
    choice = Draw.of(mix).pick(session.random)
    verb = "Drawn" if len(mix) > 1 else "Always"
    return Result(
        {
            "decision": game.address(decision),
            "choice": game.name(choice),
            "distribution": named(game, mix),
        },
        [
            game.question(decision),
            *view.bars(decision, mix) * (len(mix) > 1),
            Styled(f"{verb}: {game.spoken(decision, choice)}", "bold green"),
        ],
    )


@command(
    "explain",
    "DECISION [exact] | layer [LAYER] [exact]",
    "why the strategy plays as it does",
    "explain c x0 61",
    "explain n 62 41",
    "explain layer x0",
)
def explain_decision(session: Session, words: Words) -> Result:
    """Shows each option's expected payoff and what choosing it costs. 'explain layer' shows how
    the solver finds the equilibrium of a whole layer.
    """
    game, view = session.game, View.read(session.game, words)
    if words.accept("layer", "the method at work in a layer"):
        return explain_layer(session, words, view)
    decision = game.read_decision(words)
    words.end()
    game.afford("explaining")
    strategy = session.strategy
    payoffs, odds, reasons = explain(strategy, decision)
    mix, best = strategy[decision], max(payoffs.values(), default=ZERO)
    short = all(digits(payoff) <= SHORT for payoff in payoffs.values())
    fractions = short and not (view.exact or strategy.rounded)
    rows: list[list[Cell]] = [
        [
            bold(game.spoken(decision, option)) if option in mix else game.spoken(decision, option),
            view.chance(mix.get(option, ZERO)),
            view.payoff(payoff),
            view.payoff(best - payoff) if best - payoff > TOLERANCE * strategy.rounded else "",
            *[dim(str(payoff))] * fractions,
        ]
        for option, payoff in payoffs.items()
    ]
    headings = ("option", "played", "payoff", "costs", "payoff exactly")[: 4 + fractions]
    blocks: list[Block] = [Table(headings, rows, "<>>><")] if rows else []
    data = {
        "decision": game.address(decision),
        "distribution": named(game, mix),
        "payoffs": {game.name(option): payoff for option, payoff in payoffs.items()} or None,
        "why": reasons,
    }
    if odds:
        data |= odds._asdict()
        blocks = blocks or [stakes_table(view, decision, odds, session)]
    return Result(data, [game.question(decision), *blocks, " ".join(reasons)])


def stakes_table(view: View, decision: Decision, odds: Odds, session: Session) -> Table:
    rows = [
        [
            view.game.spoken(decision, option),
            view.chance(session.strategy[decision].get(option, ZERO)),
            view.payoff(odds.if_true[option]),
            view.payoff(odds.if_lie[option]),
        ]
        for option in odds.if_true
    ]
    return Table(("option", "played", "if true", "if a lie"), rows)


def explain_layer(session: Session, words: Words, view: View) -> Result:
    game = session.game
    key = game.read_layer(words)
    words.end()
    game.afford("explaining")
    session.used_rounded = session.equilibrium.rounded
    session.ignore_changes()
    before, columns, rows, after, facts = lesson(game.layer(key), session.equilibrium)
    cells = [
        [
            cell if isinstance(cell, str) else (view.payoff if column.payoff else view.chance)(cell)
            for cell, column in zip(row, columns)
        ]
        for row in rows
    ]
    headings = [column.heading for column in columns]
    data = {"layer": game.label(key), **facts, "rows": [dict(zip(headings, row)) for row in rows]}
    return Result(data, [*before, Table(headings, cells), *after])
