"""A small layer as a tree."""

from contextlib import suppress
from itertools import count, islice

from formats.figures import Branch, Diagram
from model.errors import TooLarge
from model.game import Game
from model.layer import Decision, Layer, Outcome, Plan
from model.limits import NODES_SHOWN
from model.numbers import ONE, Q, real
from model.tree import Fork, History, Node, histories, tree_of
from model.words import Words
from repl.commands.modifiers import WHOLE, Question, read_blank
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Cell, Table, dim


@command(
    "get tree",
    "[reply|practical] [LAYER | whole] [blank] [exact]",
    "the tree of a small layer, or of a whole game",
    "get tree 66",
    draws=True,
    lists=True,
)
def get_tree(session: Session, words: Words) -> Result:
    """Each move with its chance, who moves next, and at the ends what each player gets. Nodes that
    their player cannot tell apart have the same address, and in a figure a dashed line. 'whole'
    takes a small game as one tree, and 'blank' leaves out the solution, for an exercise.
    """
    from analysis.classroom.scope import whole_game

    is_blank, game, question = read_blank(words), session.game, Question.read(session, words)
    is_whole = words.accept("whole", WHOLE) and (game.count > 1 or game.loop_of(game.start))
    is_named, layer = bool(words.rest), game.layer(game.read_layer(words))
    words.end()
    label, display, plan = game.label(layer.key), question.display, None
    title = game.title if game.count == 1 or is_whole else f"{game.title}, at {label}"
    scope = whole_game(game) if is_whole else None
    found = histories_in(scope.stage.layer if scope else layer)
    if not is_blank:
        plan = (
            scope.plan_in(question.source)
            if scope
            else question.strategy(layer.key).plans[layer.key]
        )
    if scope:
        game, layer = scope.stage.game, scope.stage.layer
    nodes, rows, data, numbers = [], list[list[Cell]](), [], dict(zip(found, count()))
    for history in found:
        (move, chance), node = last_step(game, layer, history, plan), history.node
        text = name = what_follows(game, layer, node)
        if (slot := node.slot if isinstance(node, Fork) else None) is not None:
            text, name = scope.address(slot) if scope else text, game.players[layer.seat(slot)]
            name = unquoted(text) if game.seats_move else name
        parent = None if history.parent is None else numbers[history.parent]
        odds, weight = ("", None) if chance is None else (display.chance(chance), float(chance))
        nodes.append(
            Branch(parent, f"{move} {odds}".strip(), name, slot, None if is_blank else weight)
        )
        data.append({"parent": parent, "move": move, "chance": chance, "then": text})
        cells = ["  " * len(history.steps()) + move, odds, text]
        rows.append([*cells] if chance != 0 else [*map(dim, cells)])
    blocks: list[Block] = [Table(("move", "chance", "then"), rows, "<><")]
    if game.count > 1 and not is_named:
        blocks.append(dim("That is the first layer; 'get tree whole' shows a whole small game."))
    players = ", ".join(game.players)
    return Result({"layer": label, "nodes": data}, blocks, lambda: Diagram(title, nodes, players))


def last_step(
    game: Game, layer: Layer, history: History, plan: Plan | None
) -> tuple[str, Q | None]:
    """The move that leads to a node, and its chance. Without a plan only a draw has one."""
    for fork, branch in history.steps()[-1:]:
        event = fork.events[branch]
        if fork.slot is None:
            return game.event(layer.key, event), fork.chances[branch]
        move = game.spoken(Decision(layer.key, fork.slot), event)
        return move, None if plan is None else fork.chances_under(plan)[branch]
    return "start", ONE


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
