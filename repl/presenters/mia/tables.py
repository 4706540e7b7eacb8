"""Mia's two tables: what to claim, and when to call."""

from collections.abc import Mapping
from itertools import groupby

from analysis.mia.odds import Odds
from formats.figures import Heat
from games.mia.words import leg_in_words
from mia import CALL, Claiming, Leg
from model.errors import Illegal
from model.layer import Decision, Mix, Plan
from model.numbers import ZERO, Q
from repl.display import Display
from repl.terminal.layout import Cell, Table, bold, heat


def heat_map(table: Mapping[str, Mapping[str, Q]], claims: list[str]) -> Table:
    def cell(chance: Q | None) -> Cell:
        if chance is None:
            return ""
        return heat("·" if chance == 0 else "##" if chance == 1 else in_percent(chance), chance)

    rows = [
        [bold(previous), *(cell(row.get(claim)) for claim in claims)]
        for previous, row in table.items()
    ]
    return Table(["", *(claim.rjust(2) for claim in claims)], rows, ">", gap=1)


def in_percent(chance: Q) -> str:
    return str(100 * chance if chance in (0, 1) else min(99, max(1, round(100 * chance))))


def call_table(display: Display, table: Mapping[str, Mapping[str, Q]], claims: list[str]) -> Table:
    """The heat map in plain numbers."""
    rows = [
        [ni, *(display.chance(row[nj]) if nj in row else "" for nj in claims)]
        for ni, row in table.items()
    ]
    return Table(["after", *claims], rows)


def call_figure(title: str, table: Mapping[str, Mapping[str, Q]], claims: list[str]) -> Heat:
    if not table:
        raise Illegal("no claim in that range can be made; widen it")
    cells = [
        [(float(100 * row[nj]), in_percent(row[nj])) if nj in row else (None, "") for nj in claims]
        for row in table.values()
    ]
    axes = "the claim", "the claim before (x0: none)", "chance to call (%)"
    return Heat(f"{title}: when to call", *axes, claims, list(table), cells)


def fractions(display: Display, table: Mapping[str, Mapping[str, Q]], done: str) -> Table:
    """The heat map as a list of exact chances. Neighbouring claims that agree share a line."""
    rows = []
    for previous, row in table.items():
        for chance, run in groupby(row, row.__getitem__):
            rows.append([previous, span(list(run)), display.chance(chance)])
    return Table(("after", "claim", done), rows, "<")


def span(names: list[str]) -> str:
    return f"{names[0]} to {names[-1]}" if names[1:] else names[0]


def claim_table(display: Display, layer: Claiming, mixes: Mapping[int, Mix]) -> Table:
    def claims(roll: int) -> str:
        truthful = set(mixes[roll]) == {layer.round.bid(roll)}
        return "the truth" if truthful else display.mix(Decision(layer.key, roll), mixes[roll])

    rows = [
        [span([display.game.name(layer.round.bid(roll)) for roll in run]), text]
        for text, run in groupby(mixes, claims)
    ]
    return Table(("roll", f"claim after {display.game.label(layer.key)}"), rows, "<")


def answer_table(display: Display, layer: Claiming, plan: Plan, leg: Leg) -> Table:
    answers = dict(zip((CALL, *layer.round.passings), ("called", "passed", "passed up")))

    def chances(bid: int) -> list[Q]:
        return [plan[layer.answering(bid, leg).slot].get(each, ZERO) for each in answers]

    rows = [
        [span(list(map(display.game.name, run))), *map(display.chance, same)]
        for way in range(layer.round.ways)
        for same, run in groupby(layer.standing(leg)[way :: layer.round.ways], chances)
    ]
    claim = f"claim after {leg_in_words(leg)}" if leg.passes else "claim"
    return Table((claim, *answers.values()), rows)


def stakes_table(display: Display, decision: Decision, mix: Mix, odds: Odds) -> Table:
    rows = [
        [
            display.game.spoken(decision, option),
            display.chance(mix.get(option, ZERO)),
            display.payoff(odds.if_true[option]),
            display.payoff(odds.if_lie[option]),
        ]
        for option in odds.if_true
    ]
    return Table(("option", "played", "if true", "if a lie"), rows)
