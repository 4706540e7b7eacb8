"""The `get` commands that every game answers."""

from collections.abc import Callable
from functools import partial

from analysis.course import reach
from model.errors import Illegal, listing
from model.layer import Key
from model.limits import Need
from model.mixes import named
from model.registry import Registry
from model.value_table import Lineup, for_lineup
from model.words import Words, counting
from repl.commands.modifiers import Question, read_games, run_trial
from repl.display import nobody
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Table, bold, dim
from verify import start_values, values_of

RULES_OF_THUMB = Registry[Callable[[Session], Result]](
    {
        "games.mia.game.Mia": ["repl.presenters.mia.commands.rule_of_thumb"],
        "games.liars_dice.table.DiceTable": ["repl.presenters.liars_dice.commands.rule_of_thumb"],
    }
)


@command("get game", "[exact]", "the rules in force", "get game")
def get_game(session: Session, words: Words) -> Result:
    """Says in plain words what is being played."""
    game, display = session.game, Question.read(session, words, may_reply=False).display
    words.end()
    rules, chart = game.rules(), game.chart()
    blocks: list[Block] = [bold(game.title), *rules]
    if game.recipe.words[:1] == ("python",) and (options := game.recipe.words[2:]):
        blocks.append(f"Its options are {listing(options, 'and')}.")
    if chart:
        blocks.append(Table(display.cells(chart[0]), list(map(display.cells, chart[1:]))))
    return Result(
        {"game": game.title, "players": game.players, "rules": rules, "table": chart}, blocks
    )


@command(
    "get value", "[games=N] [exact]", "what the game is worth to each player", "get value exact"
)
def get_value(session: Session, words: Words) -> Result:
    """Each player's expected payoff, or chance to win, when all follow their strategies. Where
    play is by search, it is the mean of N games, with an interval. Ctrl-C keeps the games so far.
    """
    session.list_if_fair(words)
    games, display = read_games(words), Question.read(session, words, may_reply=False).display
    words.end()
    if session.strategy.is_searched:
        from repl.presenters.searched import played_values

        return played_values(session.game, run_trial(session, session.strategy, games))
    data: dict[str, object] = {"values": start_values(session.strategy)}
    if (rest := nobody(session.strategy)) is not None:
        data["nobody"] = rest
    return Result(data, display.values(session.strategy))


@command(
    "get layers",
    "[exact]",
    "each layer's value, and how often it is reached",
    "get layers",
    lists=True,
)
def get_layers(session: Session, words: Words) -> Result:
    """A layer is a public situation: the previous claim in Mia, the round and the fuel in Terminal
    Maneuvers, who is alive in the standoff. A match is summed up by its scores. Where players have
    strategies of their own, for=PLAYER says who is to roll.
    """
    game, question = session.game, Question.read(session, words, may_reply=False)
    words.end()
    game.afford("listing the layers", Need.LAYERS)
    strategy, first = session.strategy, question.player if game.seats_move else None
    tables, reached = values_of(strategy), reach(strategy)

    def lineup(key: Key) -> Lineup:
        return strategy.lineup(game.place(key, 0, first).seating) if strategy.own else ()

    values = {key: for_lineup(tables, lineup(key))[key] for key in game.layers()}
    data = [
        {"layer": game.label(key), "values": dict(zip(game.players, each)), "reached": reached[key]}
        for key, each in values.items()
    ]
    return Result({"layers": data}, session.presenter.layers(question.display, values, reached))


@command(
    "get strategy",
    "[reply|practical] [LAYER] [for=PLAYER] [exact]",
    "how everyone plays in a layer",
    "get strategy",
    "get strategy 62",
    draws=True,
    lists=True,
)
def get_strategy(session: Session, words: Words) -> Result:
    """A LAYER is the previous claim in Mia, 'ROUND FUEL' in Terminal Maneuvers and 'alive=A,B:2'
    in the standoff. Left out, it is the start. In a game of cards or dice you may give the start
    of an address instead, such as 'first K', and pick rows with from= and to=.
    """
    game, question = session.game, Question.read(session, words)
    is_plain = not (words.rest or question.display.exact or question.player is not None)
    selection = session.presenter.read_selection(words)
    words.end()
    strategy = question.strategy(selection.key)
    selection = session.presenter.narrowed(selection, strategy)
    if question.player is not None and not game.seats_move:
        own = [
            at for at in selection.decisions if game.decider(at) == game.players[question.player]
        ]
        selection = selection._replace(decisions=own)
    blocks = session.presenter.strategy(question.display, strategy, selection)
    if selection.key in strategy.contested:
        blocks.append(dim(session.presenter.other_equilibria(game.label(selection.key))))
    mixes = {at: strategy[at] for at in selection.decisions}
    figure = partial(
        question.display.figure, dict([*mixes.items()][selection.first - 1 : selection.last])
    )
    if is_plain and not strategy.is_searched and (summary := session.presenter.many_hands):
        blocks, figure = [*summary.blocks(strategy)], partial(summary.figure, strategy)
    decisions = {game.address(at): named(game, strategy[at]) for at in selection.decisions}
    return Result({"layer": game.label(selection.key), "decisions": decisions}, blocks, figure)


@command(
    "get thresholds",
    "[reply] [for=PLAYER] [step=N]",
    "a strategy such as 'hold at 21', by score",
    "get thresholds",
    draws=True,
    lists=True,
)
def get_thresholds(session: Session, words: Words) -> Result:
    """For a game like Pig, in which a player chooses between the same two moves while one number
    goes up. Shows the number at which they switch, for each score.
    """
    from analysis.loops.thresholds import thresholds
    from repl.presenters.thresholds import threshold_table

    game, question = session.game, Question.read(session, words)
    setting = counting("step", "show every so many scores", 1, 10**6)
    step = words.settings({"step": setting}).get("step")
    words.end()
    found = thresholds(question.strategy(), player := question.player or 0)
    return threshold_table(game, game.players[player], found, step)


@command("get rule", "", "a rule of thumb for a table, and what it wins", "get rule")
def get_rule(session: Session, words: Words) -> Result:
    """For Mia and Perudo: at most five lines to remember, and what they win against made-up
    friends. In Mia they are fitted to the table's size and rules, and beside them stand the
    equilibrium and, at a small table, the practical strategy.
    """
    words.end()
    if not (rule := RULES_OF_THUMB.first_for(session.game)):
        raise Illegal("only Mia and a table of Perudo have a rule of thumb; try 'get strategy'")
    return rule(session)
