"""Writing files for people, spreadsheets and other solvers."""

from collections.abc import Iterable, Iterator

from formats.files import write_text
from model.numbers import Q
from model.words import Words, one_of
from repl.registry import Result, command
from repl.session import Session
from verify import values_of

OPENSPIEL_LIMIT = 2**31  # on the terms of a fraction
FORMATS = {
    "csv": "the strategy, for a spreadsheet",
    "html": "a crib sheet to print or keep on a phone",
    "efg": "the game tree, for Gambit and OpenSpiel",
    "nfg": "one layer's table, for Gambit and OpenSpiel",
}


@command(
    "export",
    "FORMAT PATH [LAYER] [by=die]",
    "write a crib sheet, a spreadsheet or a Gambit file",
    "export html crib.html",
    "export csv strategy.csv",
    "export efg layer.efg 55",
)
def export(session: Session, words: Words) -> Result:
    """csv has a row for each decision and option. html is a page to follow with a clock, or with
    a die if by=die. efg is the whole game as a tree, or one LAYER that ends in the values of what
    follows; nfg is one layer as a table.
    """
    from analysis.crib import RANDOMISERS, Crib
    from analysis.exports import Tree, normal_form, strategy_rows
    from formats.gambit import write_efg, write_nfg
    from formats.sheets import write_rows

    game, format, path = session.game, words.choose("format", FORMATS), words.path()
    by = one_of("by", "what supplies the chances (clock)", RANDOMISERS)
    randomiser = words.settings({"by": by} if format == "html" else {}).get(
        "by", RANDOMISERS["clock"]
    )
    whole_game, key = not words.rest, game.read_layer(words)
    words.end()
    game.afford("exporting", every_option=format != "csv")
    data: dict[str, object] = {"format": format, "path": path}
    remarks: Iterable[str] = ()
    if format == "csv":
        pieces = write_rows(strategy_rows(session.strategy, game.layers() if whole_game else [key]))
    elif format == "html":
        crib = Crib(session.strategy, randomiser)
        pieces, data["given_away"] = crib.page(None if whole_game else key), crib.given_away
        remarks = [f"Its rounding gives away at most {game.amount(max(crib.given_away.values()))}."]
    elif format == "nfg":
        table = normal_form(game, key, values_of(session.strategy))
        pieces, remarks = write_nfg(table), too_long(table.payoffs)
    else:
        nodes = Tree(game, key, None if whole_game else values_of(session.strategy)).nodes()
        pieces, remarks = (
            write_efg(game.title, game.players, nodes),
            too_long(n.numbers for n in nodes),
        )
    write_text(session.target(path), pieces)
    return Result(data, [f"Wrote {path}.", *remarks])


def too_long(numbers: Iterable[Iterable[Q]]) -> Iterator[str]:
    terms = (abs(term) for row in numbers for x in row for term in (x.numerator, x.denominator))
    if any(term >= OPENSPIEL_LIMIT for term in terms):
        yield "Gambit reads it exactly; OpenSpiel would misread its longer fractions."
