"""A tree rolled back, in words and as a figure."""

from collections.abc import Iterator

from analysis.classroom.rollback import rollback
from analysis.classroom.scope import Scope
from formats.figures import Branch, Diagram
from model.errors import listing
from model.layer import Mix, Payoffs, Plan
from model.tree import Fork, histories
from proofs.credibility import Inspection
from repl.display import Display
from repl.presenters.classroom.tables import short_number
from repl.terminal.layout import Block, bold


def steps_back(display: Display, scope: Scope, plan: Plan) -> Iterator[Block]:
    game = scope.stage.game

    def in_words(mix: Mix) -> str:
        return listing(
            (
                game.name(m) + (f" ({short_number(display, p)})" if p < 1 else "")
                for m, p in mix.items()
            ),
            "and",
        )

    yield bold(f"Roll the tree back from its ends. Payoffs are for {listing(game.players, 'and')}.")
    for number, (slots, options, values) in enumerate(rollback(scope, plan), 1):
        if options:
            pays = ", ".join(
                f"{game.name(o)} pays {short_number(display, x)}" for o, x in options.items()
            )
            what = f"At '{scope.address(slots[0])}', {pays}: so {in_words(plan[slots[0]])}"
        elif slots:
            plays = "; ".join(
                f"'{scope.address(slot)}' plays {in_words(plan[slot])}" for slot in slots
            )
            what = f"Something is hidden here, so these are solved together: {plays}"
        else:
            what = "Chance moves, so take the average"
        yield f"{number}. {what}. That is worth ({pair(display, values)})."
    yield ""


def pair(display: Display, values: Payoffs) -> str:
    return ", ".join(short_number(display, value) for value in values)


def rolled_back_tree(display: Display, scope: Scope, plan: Plan) -> Diagram:
    """Every node with what it is worth."""
    game, (layer,), values, *_ = scope.stage
    inspection = Inspection(layer, plan, lambda to: to.worths(values))
    numbers = {history: at for at, history in enumerate(histories(inspection.root))}
    nodes = []
    for history in numbers:
        move, chance, node = "", 1.0, history.node
        for fork, branch in history.steps()[-1:]:
            event, chance = fork.events[branch], float(fork.chances_under(plan)[branch])
            move = game.event(layer.key, event) if fork.slot is None else game.name(event)
        text, slot = pair(display, inspection.value(node)), None
        if isinstance(node, Fork):
            slot = node.slot
            text = f"{'chance' if slot is None else game.players[layer.seat(slot)]}\n{text}"
        parent = numbers[history.parent] if history.parent else None
        nodes.append(Branch(parent, move, text, slot, chance))
    return Diagram(f"{game.title}, rolled back", nodes)
