"""A small layer as a tree."""

from contextlib import suppress
from itertools import count, islice

from formats.figures import Branch, Diagram
from model.errors import TooLarge
from model.game import Game
from model.layer import Decision, Layer, Outcome
from model.limits import NODES_SHOWN
from model.numbers import ONE, Q, real
from model.tree import Fork, History, Node, histories, tree_of
from model.words import Words
from repl.commands.modifiers import Question
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Cell, Table, dim


@command(
    "get tree",
    "[reply|practical] [LAYER] [exact]",
    "a small layer's tree",
    "get tree 66",
    draws=True,
    lists=True,
)
def get_tree(session: Session, words: Words) -> Result:
    """Each move with its chance, who moves next, and at the ends what each player gets. Nodes that
    their player cannot tell apart have the same address, and in a figure a dashed line.
    """
    game, question = session.game, Question.read(session, words)
    layer, display = game.layer(game.read_layer(words)), question.display
    words.end()
    found = histories_in(layer)
    plan, numbers = question.strategy(layer.key).plans[layer.key], dict(zip(found, count()))
    nodes, rows, data = [], list[list[Cell]](), []
    for history in found:
        steps, move, chance = history.steps(), "start", ONE
        for fork, branch in steps[-1:]:
            event, chance = fork.events[branch], fork.chances_under(plan)[branch]
            if fork.slot is None:
                move = game.event(layer.key, event)
            else:
                move = game.spoken(Decision(layer.key, fork.slot), event)
        text, node = what_follows(game, layer, history.node), history.node
        parent = None if history.parent is None else numbers[history.parent]
        slot = node.slot if isinstance(node, Fork) else None
        nodes.append(
            Branch(parent, f"{move} {display.chance(chance)}", unquoted(text), slot, float(chance))
        )
        data.append({"parent": parent, "move": move, "chance": chance, "then": text})
        cells = ["  " * len(steps) + move, display.chance(chance), text]
        rows.append([*cells] if chance else [*map(dim, cells)])
    title = game.title if game.count == 1 else f"{game.title}, at {game.label(layer.key)}"
    table = Table(("move", "chance", "then"), rows, "<><")
    return Result(
        {"layer": game.label(layer.key), "nodes": data}, [table], lambda: Diagram(title, nodes)
    )


def histories_in(layer: Layer) -> list[History]:
    with suppress(TooLarge):
        found = list(islice(histories(tree_of(layer, NODES_SHOWN.most)), NODES_SHOWN.most + 1))
        if len(found) <= NODES_SHOWN.most:
            return found
    raise NODES_SHOWN.refusal("showing a tree")


def what_follows(game: Game, layer: Layer, node: Node) -> str:
    if isinstance(node, Outcome):
        paid = [", ".join(map(short, node.payoffs))] if node.payoffs else []
        return "; ".join(paid if node.over else [*paid, f"on to {game.label(node.layer)}"])
    return "chance" if node.slot is None else game.address(Decision(layer.key, node.slot))


def short(payoff: Q) -> str:
    return str(payoff) if len(str(payoff)) < 12 else f"{real(payoff):.4g}"


def unquoted(address: str) -> str:
    """Nobody types from a figure, so `"Ann Lee" "round 1"` is drawn as `Ann Lee, round 1`."""
    return address.replace('" ', ", ").replace(' "', ", ").replace('"', "").replace(",,", ",")
