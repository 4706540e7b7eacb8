"""Questions about one decision, or one layer."""

from collections.abc import Mapping
from itertools import islice

from analysis.explain import against_random, explain, facing_random
from model.layer import Decision, Draw, Mix, Option
from model.mixes import named
from model.numbers import ZERO, Q, digits
from model.words import Words
from proofs.evaluator import Odds
from repl.commands.modifiers import Question
from repl.registry import Result, command
from repl.session import Session
from repl.terminal.layout import Block, Cell, Styled, Table, bold, dim, unwrapped
from repl.views import SHORT, View
from verify import TOLERANCE

MOST_BELIEFS = 8  # on screen


@command(
    "action",
    "[reply] DECISION [for=PLAYER] [exact]",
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
    game, question = session.game, Question.read(session, words)
    decision = game.read_decision(words)
    words.end()
    place = question.place(decision)
    mix = question.source.plan(place)[decision.slot]
    choice = Draw.of(mix).pick(session.random)
    remark = session.presenter.off_path(session.strategy, decision, place)
    data = {
        "decision": game.address(decision),
        "choice": game.name(choice),
        "distribution": named(game, mix),
        "off_path": remark is not None,
    }
    verb, bars = ("Drawn", question.view.bars(decision, mix)) if len(mix) > 1 else ("Always", [])
    blocks = [
        game.question(decision),
        *bars,
        Styled(f"{verb}: {game.spoken(decision, choice)}", "bold green"),
    ]
    return Result(data, [*blocks, Styled(remark, "yellow")] if remark else blocks)


@command(
    "explain",
    "[reply] DECISION [for=PLAYER] [exact] | layer [LAYER] [exact]",
    "why the strategy plays as it does",
    "explain c x0 61",
    "explain n 62 41",
    "explain layer x0",
    draws=True,
)
def explain_decision(session: Session, words: Words) -> Result:
    """Shows each option's expected payoff, what choosing it costs, and what the others probably
    hold. 'explain layer' shows how the solver finds the equilibrium of a whole layer.
    """
    game, question = session.game, Question.read(session, words)
    if not question.replying and words.accept("layer", "the method at work in a layer"):
        return explain_layer(session, words, question.view)
    decision = game.read_decision(words)
    words.end()
    game.afford("explaining")
    place, strategy, view = question.place(decision), question.source, question.view
    found, mix = explain(strategy, decision, place), strategy.plan(place)[decision.slot]
    reasons = session.presenter.reasons(strategy, decision, place, found)
    data: dict[str, object] = {
        "decision": game.address(decision),
        "distribution": named(game, mix),
        "payoffs": {game.name(option): payoff for option, payoff in found.payoffs.items()} or None,
        "why": reasons,
        **(found.odds._asdict() if found.odds else {}),
    }
    blocks: list[Block] = [game.question(decision)]
    if found.odds and not found.payoffs:
        return Result(
            data, [*blocks, stakes_table(view, decision, mix, found.odds), " ".join(reasons)]
        )
    plan, payoffs = (session.strategy.plan(place), found.payoffs)
    if not payoffs:
        plan = against_random(strategy, decision, place)
        payoffs = facing_random(strategy, decision, place).choice(decision.slot, best=True).payoffs
    if payoffs:
        blocks.append(payoff_table(view, decision, mix, payoffs, strategy.rounded))
    if not found.payoffs:
        reasons.append(
            "The others never lead here, so these figures suppose that they play at random."
            if payoffs
            else "Chance never leads here."
        )
    if payoffs and (hidden := session.presenter.beliefs(decision, place, plan)):
        data["beliefs"] = hidden
        rows = [[text, view.chance(p)] for text, p in islice(hidden.items(), MOST_BELIEFS)]
        blocks.append(Table(("what is hidden", "chance"), rows))
        blocks += [dim(f"and {len(hidden) - len(rows):,} more")] if len(hidden) > len(rows) else []
    return Result(data, [*blocks, " ".join(reasons)], lambda: view.figure({decision: mix}))


def payoff_table(
    view: View, decision: Decision, mix: Mix, payoffs: Mapping[Option, Q], rounded: bool
) -> Table:
    best, noise = max(payoffs.values()), TOLERANCE if rounded else ZERO
    headings, rows = ["option", "played", "payoff", "costs"], list[list[Cell]]()
    for option, payoff in payoffs.items():
        name, played = view.game.spoken(decision, option), view.chance(mix.get(option, ZERO))
        cost = view.payoff(best - payoff) if best - payoff > noise else ""
        rows.append([bold(name) if option in mix else name, played, view.payoff(payoff), cost])
    if not (view.exact or rounded) and all(digits(payoff) <= SHORT for payoff in payoffs.values()):
        headings.append("payoff exactly")
        rows = [[*row, dim(str(payoff))] for row, payoff in zip(rows, payoffs.values())]
    return Table(headings, rows, "<>>><")


def stakes_table(view: View, decision: Decision, mix: Mix, odds: Odds) -> Table:
    rows = [
        [
            view.game.spoken(decision, option),
            view.chance(mix.get(option, ZERO)),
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
    session.used_rounded = session.perfect.rounded
    session.ignore_changes()
    before, columns, rows, after, facts = session.presenter.lesson(game.layer(key), session.perfect)
    cells = [
        [
            cell if isinstance(cell, str) else (view.payoff if column.payoff else view.chance)(cell)
            for cell, column in zip(row, columns)
        ]
        for row in rows
    ]
    headings = [column.heading for column in columns]
    data = {"layer": game.label(key), **facts, "rows": [dict(zip(headings, row)) for row in rows]}
    working = session.presenter.working(view, game.layer(key), session.perfect)
    if working:
        data["working"] = [line for block in working for line in unwrapped(block)]
    return Result(data, [*working, *before, Table(headings, cells), *after])
