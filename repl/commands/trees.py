"""A small layer as a tree."""

from typing import cast

from formats.figures import Branch, Diagram
from model.errors import TooLarge
from model.layer import Decision, Draw, Layer, Option, Outcome, Past
from model.numbers import ONE, ZERO, Q
from model.words import Words
from repl.layout import Cell, Table, dim
from repl.question import Question
from repl.registry import Result, command
from repl.session import Session

MOST_NODES = 200


@command("get tree", "[reply] [LAYER] [exact]", "a small layer's tree", "get tree 66", draws=True)
def get_tree(session: Session, words: Words) -> Result:
    """Each move with its chance, who moves next, and at the ends what each player gets. Nodes that
    their player cannot tell apart have the same address, and in a figure a dashed line.
    """
    game, question = session.game, Question.read(session, words)
    layer, view = game.layer(game.read_layer(words)), question.view
    words.end()
    pasts = pasts_in(layer)
    plan = question.strategy(layer.key).plans[layer.key]
    nodes, rows, data = [], list[list[Cell]](), []
    for past, parent in pasts:
        step, move, chance = layer.step(past), "start", ONE
        if past and isinstance(before := layer.step(past[:-1]), Decision):
            option = cast(Option, past[-1])
            move, chance = game.spoken(before, option), plan[before.slot].get(option, ZERO)
        elif past and isinstance(before, Draw):
            move, chance = game.event(layer.key, past[-1]), before.chances()[past[-1]]
        text = what_follows(session, step)
        slot = step.slot if isinstance(step, Decision) else None
        nodes.append(Branch(parent, f"{move} {view.chance(chance)}", text, slot, float(chance)))
        data.append({"parent": parent, "move": move, "chance": chance, "then": text})
        cells = ["  " * len(past) + move, view.chance(chance), text]
        rows.append([*cells] if chance else [*map(dim, cells)])
    title = game.title if game.count == 1 else f"{game.title}, at {game.label(layer.key)}"
    table = Table(("move", "chance", "then"), rows, "<><")
    return Result(
        {"layer": game.label(layer.key), "nodes": data}, [table], lambda: Diagram(title, nodes)
    )


def pasts_in(layer: Layer) -> list[tuple[Past, int | None]]:
    """The way to each node, and the place of its parent in this list."""
    pasts: list[tuple[Past, int | None]] = []
    waiting: list[tuple[Past, int | None]] = [((), None)]
    while waiting:
        pasts.append(waiting.pop())
        if not isinstance(step := layer.step(past := pasts[-1][0]), Outcome):
            events = step.events if isinstance(step, Draw) else layer.options(step.slot)
            if len(pasts) + len(waiting) + len(events) > MOST_NODES:
                raise TooLarge(f"that tree has over {MOST_NODES} nodes; try 'get strategy'")
            events = [*step.chances()] if isinstance(step, Draw) else events
            waiting += [((*past, event), len(pasts) - 1) for event in reversed(events)]
    return pasts


def what_follows(session: Session, step: Draw | Decision | Outcome) -> str:
    game = session.game
    if isinstance(step, Outcome):
        paid = [", ".join(map(short, step.payoffs))] if step.payoffs else []
        return "; ".join(paid if step.over else [*paid, f"on to {game.label(step.layer)}"])
    return "chance" if isinstance(step, Draw) else game.address(step)


def short(payoff: Q) -> str:
    return str(payoff) if len(str(payoff)) < 12 else f"{float(payoff):.4g}"
