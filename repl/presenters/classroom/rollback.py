"""A tree rolled back, in words and as a figure."""

from collections.abc import Iterator, Sequence

from analysis.classroom.rollback import RolledBack, rollback, with_tie_broken
from analysis.classroom.scope import Scope
from formats.figures import Branch, Diagram
from model.errors import listing
from model.layer import Mix, Payoffs, Plan
from model.tree import Fork, histories
from proofs.credibility import Inspection
from repl.display import Display
from repl.presenters.classroom.tables import short_number
from repl.terminal.layout import Block, bold

MOST_TIES = 3  # whose other equilibrium is named


def steps_back(display: Display, scope: Scope, plan: Plan) -> Iterator[Block]:
    game, steps = scope.stage.game, list(rollback(scope, plan))
    yield bold(f"Roll the tree back from its ends. Payoffs are for {listing(game.players, 'and')}.")
    for number, step in enumerate(steps, 1):
        what = reasoning(display, scope, plan, step)
        yield f"{number}. {what}. That is worth ({pair(display, step.values)})."
    in_loop = game.loop_of(scope.stage.layer.key)  # there, another move changes what follows too
    others = [] if in_loop else [*other_equilibria(display, scope, plan, steps)]
    yield from others[:MOST_TIES]
    if others[MOST_TIES:]:
        yield f"The other ties give {len(others) - MOST_TIES:,} more; see 'get equilibria whole'."
    yield ""


def reasoning(display: Display, scope: Scope, plan: Plan, step: RolledBack) -> str:
    name = scope.stage.game.name
    if not step.slots:
        return "Chance moves, so take the average"
    if not step.options:
        together = plays(display, scope, plan, step.slots)
        return f"Something is hidden here, so these are solved together: {together}"
    pays = ", ".join(f"{name(o)} pays {short_number(display, x)}" for o, x in step.options.items())
    choice = f"so {in_words(display, scope, plan[step.slots[0]])}"
    if step.best[1:]:
        tied = listing(map(name, step.best), "and")
        choice = f"{tied} tie, and this equilibrium takes {choice.removeprefix('so ')}"
    return f"At '{scope.address(step.slots[0])}', {pays}: {choice}"


def other_equilibria(
    display: Display, scope: Scope, plan: Plan, steps: Sequence[RolledBack]
) -> Iterator[str]:
    """A sentence for each other way to break one of the ties."""
    for number, step in enumerate(steps, 1):
        for move in step.best if step.best[1:] else ():
            if [*plan[slot := step.slots[0]]] == [move]:
                continue
            opening = f"With {scope.stage.game.name(move)} at the tie in step {number},"
            if (other := with_tie_broken(scope, plan, slot, move)) is None:
                yield f"{opening} earlier play must change; see 'get equilibria whole'."
                continue
            changed = [at for at, mix in enumerate(other) if at != slot and mix != plan[at]]
            change = plays(display, scope, other, changed) or "all else stays"
            *_, whole = rollback(scope, other)
            yield (
                f"{opening} {change}: another subgame perfect equilibrium, "
                f"worth ({pair(display, whole.values)})."
            )


def plays(display: Display, scope: Scope, plan: Plan, slots: Sequence[int]) -> str:
    return "; ".join(
        f"'{scope.address(slot)}' plays {in_words(display, scope, plan[slot])}" for slot in slots
    )


def in_words(display: Display, scope: Scope, mix: Mix) -> str:
    name = scope.stage.game.name
    moves = (name(m) + (f" ({short_number(display, p)})" if p < 1 else "") for m, p in mix.items())
    return listing(moves, "and")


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
    return Diagram(f"{game.title}, rolled back", nodes, ", ".join(game.players))
