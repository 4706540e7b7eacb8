"""Writing files for people, spreadsheets and other solvers."""

from collections.abc import Iterable
from pathlib import Path

from formats.files import write_text
from model.errors import Illegal
from model.layer import Key
from model.limits import Need
from model.numbers import Q
from model.words import Words, one_of
from repl.commands.modifiers import REPLIES, Question, read_for, read_reply
from repl.display import Display, winnings_in_words
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import dim
from verify import values_of

FORMATS = {
    "csv": "the strategy, for a spreadsheet",
    "json": "the strategy, for another program",
    "html": "a crib sheet to print",
    "app": "the adviser for Mia or Perudo, as one page for a phone",
    "efg": "the game tree, for Gambit and OpenSpiel",
    "nfg": "one layer's table, for Gambit and OpenSpiel",
}
NEEDS = {"csv": Need.DECISIONS, "json": Need.LAYERS, "efg": Need.OPTIONS, "nfg": Need.OPTIONS}
OFFICE_SUFFIXES = "xls", "xlsx", "ods", "doc", "docx"
KNOWN_SUFFIXES = *FORMATS, *OFFICE_SUFFIXES, "pdf", "png", "jpg", "svg", "md", "tex"


@command(
    "export",
    "[reply|practical] FORMAT PATH [LAYER] [for=PLAYER] [by=die]",
    "write a crib sheet, a phone app or other files",
    "export app pub.html",
    "export html crib.html",
    "export csv strategy.csv",
    "export efg layer.efg 55",
    lists=True,
)
def export(session: Session, words: Words) -> Result:
    """csv has a row for each decision and option, and json has the same for a program.

    html is a page to follow with a clock, or with
    a die if by=die; both can hold the best reply, or one player's strategy. app is a page that
    advises at a table of Mia or Perudo, without a network; for=PLAYER says who you are. efg is the
    whole game as a tree, or one LAYER that ends in the values of what follows; nfg is one layer as
    a table.
    """
    from analysis.crib import RANDOMISERS

    game, player = session.game, read_for(session.game, words)
    replying = read_reply(session, words)
    format = words.choose("format", FORMATS)
    replying = replying or next((x for x, about in REPLIES.items() if words.accept(x, about)), "")
    path = words.path()
    by = {"by": one_of("by", "what supplies the chances (clock)", {r: r for r in RANDOMISERS})}
    randomiser = words.settings(by if format == "html" else {}).get("by", "clock")
    question = Question(session, Display(game), player, replying or read_reply(session, words))
    whole_game, key = not words.rest, game.read_layer(words)
    words.end()
    if need := NEEDS.get(format):
        game.afford("exporting", need)
    only, path = None if whole_game else key, session.target(path)
    if format == "csv":
        result = write_spreadsheet(question, path, only)
    elif format == "json":
        result = write_json(question, path, only)
    elif format == "html":
        result = write_crib(question, path, only, randomiser)
    elif format == "app":
        result = write_adviser(question, path, only)
    elif question.replying:
        raise Illegal(
            f"{format} holds the game and no strategy; drop '{question.replying}', or export csv"
        )
    else:
        result = (write_table if format == "nfg" else write_tree)(session, path, only)
    holds, suffix = "html" if format == "app" else format, Path(path).suffix[1:].lower()
    if suffix != holds and suffix in KNOWN_SUFFIXES:
        how = "; a browser can print that as PDF" if (format, suffix) == ("html", "pdf") else ""
        session.note(f"Despite its name, {path} holds {holds.upper()}{how}.")
    return Result(
        {"format": format, "path": path, **result.data}, [f"Wrote {path}.", *result.blocks]
    )


def write_spreadsheet(question: Question, path: str, only: Key) -> Result:
    from analysis.exports import check_rows, strategy_rows
    from formats.cells import write_rows

    game = question.session.game
    check_rows(game, keys := game.layers() if only is None else [only])
    everyone = question.player is None and not question.replying
    strategy = question.source if everyone else question.strategy()
    write_text(path, write_rows(strategy_rows(strategy, keys)))
    return Result({})


def write_json(question: Question, path: str, only: Key) -> Result:
    from analysis.exports import check_rows, for_an_engine

    game = question.session.game
    check_rows(game, keys := game.layers() if only is None else [only], "a strategy in JSON")
    write_text(path, for_an_engine(question.strategy(), keys))
    return Result({})


def write_crib(question: Question, path: str, only: Key, randomiser: str) -> Result:
    from analysis.crib import RANDOMISERS

    session, presenter = question.session, question.session.presenter
    presenter.afford_crib()
    strategy = question.strategy()
    remarks = session.coach.about_practical() if question.is_practical else []
    remarks += [strategy.caveat] * strategy.is_searched
    page, result = presenter.crib_sheet(
        strategy, RANDOMISERS[randomiser], session.coach, only, remarks
    )
    write_text(path, page)
    return result


def write_adviser(question: Question, path: str, only: Key) -> Result:
    from formats.app import write_app

    session, game, coach = question.session, question.session.game, question.session.coach
    if only is not None or question.replying == "reply":
        raise Illegal("the app has its own play for the whole evening; give only its path")
    app, wins = coach.app()
    session.footing.people = True
    ours, rule = (winnings_in_words(game, wins[way]) for way in ("app", "rule"))
    said = (
        f"As exported, the app wins {ours} against ordinary friends, and the rule {rule}. How they "
        "play is our assumption. Someone who knows the app's play can exploit it."
    )
    title, me = game.title.replace(",", ", "), question.player or 0
    about = coach.order(), said
    write_text(path, write_app(app, title, game.players, me, coach.rule_in_words(), about))
    data = {"wins": {"ordinary": wins["app"].mean}, "rule_wins": {"ordinary": wins["rule"].mean}}
    return Result(
        data, [said, dim("If a phone runs no scripts in a file, put it on any web host.")]
    )


def write_table(session: Session, path: str, only: Key) -> Result:
    from analysis.normal_form import count_cells, normal_form
    from formats.nfg import write_nfg

    game = session.game
    count_cells(layer := game.layer(game.start if only is None else only))
    table = normal_form(game, layer.key, session.values_after(layer))
    write_text(path, write_nfg(table))
    return about_openspiel(table.payoffs)


def write_tree(session: Session, path: str, only: Key) -> Result:
    from analysis.extensive_form import WholeTree
    from formats.efg import write_efg

    game = session.game
    if only is None:
        tree = WholeTree(game, game.start)
    else:
        WholeTree(game, only, {}).check_size()
        tree = WholeTree(game, only, values_of(session.strategy))
    nodes = tree.nodes()
    write_text(path, write_efg(game.title, game.players, nodes))
    return about_openspiel(node.chances or node.payoffs for node in nodes)


def about_openspiel(numbers: Iterable[Iterable[Q]]) -> Result:
    from formats.gambit import defeats_openspiel

    if any(defeats_openspiel(number) for row in numbers for number in row):
        return Result(
            {}, ["Gambit reads it exactly; OpenSpiel would misread its longer fractions."]
        )
    return Result({})
