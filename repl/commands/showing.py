"""The `get` commands that every game answers."""

from analysis.course import reach
from mia import Claiming
from model.game import Game
from model.layer import Decision, Values
from model.numbers import ZERO
from model.strategy import named
from model.words import Words
from repl.commands.tables import answer_table, claim_table
from repl.layout import Block, Cell, Table, bold, dim
from repl.registry import Result, command
from repl.session import Session
from repl.views import View, start_values
from verify import values_of


@command("get game", "[exact]", "the rules in force", "get game")
def get_game(session: Session, words: Words) -> Result:
    """Says in plain words what is being played."""
    game, view = session.game, View.read(session.game, words)
    words.end()
    rules, chart = game.rules(), game.chart()
    blocks: list[Block] = [bold(game.title), *rules]
    if chart:
        blocks.append(Table(view.cells(chart[0]), list(map(view.cells, chart[1:]))))
    return Result(
        {"game": game.title, "players": game.players, "rules": rules, "table": chart}, blocks
    )


@command("get value", "[exact]", "what the game is worth to each player", "get value exact")
def get_value(session: Session, words: Words) -> Result:
    """Each player's expected payoff, or chance to win, when all follow the strategy."""
    view = View.read(session.game, words)
    words.end()
    values = start_values(session.strategy)
    nobody = {"nobody": 1 - sum(values.values(), ZERO)} if session.game.chances else {}
    return Result({"values": values, **nobody}, view.values(session.strategy))


@command("get layers", "[exact]", "each layer's value, and how often it is reached", "get layers")
def get_layers(session: Session, words: Words) -> Result:
    """A layer is a public situation: the previous claim in Mia, where 'first' is whoever rolls
    now; the round and the fuel in Terminal Maneuvers; who is alive in the standoff.
    """
    game, view = session.game, View.read(session.game, words)
    words.end()
    game.afford("listing the layers")
    values, reached, keys = values_of(session.strategy), reach(session.strategy), game.layers()
    data = [
        {
            "layer": game.label(key),
            "values": dict(zip(game.players, values[key])),
            "reached": reached[key],
        }
        for key in keys
    ]
    if game.axes:
        shares = {key: (chance,) for key, chance in reached.items() if key in values}
        return Result(
            {"layers": data},
            [
                f"The {game.players[0]}'s chance to win",
                grid(game, values, view),
                "",
                "The chance of getting there",
                grid(game, shares, view),
            ],
        )
    rows = [
        [game.label(key), *map(view.payoff, values[key]), view.chance(reached[key])] for key in keys
    ]
    turns = [dim("Here 'first' is whoever rolls now.")] * isinstance(
        game.layer(game.start), Claiming
    )
    return Result({"layers": data}, [Table(("layer", *game.players, "reached"), rows), *turns])


def grid(game: Game, chances: Values, view: View) -> Table:
    assert game.axes
    across, down = (sorted({key[axis] for key in game.layers()}) for axis in (0, 1))

    def cell(key: tuple[int, int]) -> Cell:
        chance = chances[key][0] if key in chances else ZERO
        return view.chance(chance) if chance else dim("0%")

    rows = [[str(row), *(cell((column, row)) for column in across)] for row in reversed(down)]
    return Table([game.axes[1], *(f"{game.axes[0]} {column}" for column in across)], rows, ">")


@command(
    "get strategy",
    "[LAYER] [exact]",
    "how everyone plays in a layer",
    "get strategy",
    "get strategy 62",
)
def get_strategy(session: Session, words: Words) -> Result:
    """A LAYER is the previous claim in Mia, 'ROUND FUEL' in Terminal Maneuvers and 'alive=A,B:2'
    in the standoff. Left out, it is the start.
    """
    game, view = session.game, View.read(session.game, words)
    key = game.read_layer(words)
    words.end()
    game.afford("showing a whole layer")
    layer, plan = game.layer(key), session.strategy.plans[key]
    mixes = {Decision(key, slot): mix for slot, mix in enumerate(plan)}
    blocks: list[Block] = []
    if isinstance(layer, Claiming):
        blocks += [claim_table(view, layer, dict(zip(layer.rolls, plan))), ""]
        blocks.append(answer_table(view, layer, plan))
    else:
        for decision, mix in mixes.items():
            every = {option: mix.get(option, ZERO) for option in layer.options(decision.slot)}
            blocks += [
                game.question(decision),
                *view.bars(decision, every if len(every) < 9 else mix),
            ]
    if key in session.strategy.contested:
        blocks.append(dim("This layer has other pure equilibria; 'get outcomes' lists them."))
    decisions = {game.address(decision): named(game, mix) for decision, mix in mixes.items()}
    return Result({"layer": game.label(key), "decisions": decisions}, blocks)
