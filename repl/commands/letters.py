"""For which x? The range in which a strategy holds, and the answer as a formula."""

from typing import TYPE_CHECKING

from model.errors import Illegal
from model.numerals import number
from model.words import Words
from repl.registry import command
from repl.result import Result
from repl.session import Session

if TYPE_CHECKING:
    from analysis.letters.family import GameFamily

USAGE = "OPTION FROM TO"


def read_family(session: Session, words: Words) -> "GameFamily":
    from analysis.letters.family import GameFamily

    option = words.take("the option", ((name, "follow this") for name in session.game.dials))
    first, last = number(words.take("FROM")), number(words.take("TO"))
    words.end()
    if not session.game.dials:
        raise Illegal("this game has no numeric option; in a table, write a letter and add x=1")
    return GameFamily(session.game, option, first, last)


@command(
    "get range", USAGE, "where the strategy is an equilibrium", "get range caught 1 3", lists=True
)
def get_range(session: Session, words: Words) -> Result:
    """Keeps the strategy in hand, and finds the settings of a numeric option at which it is an
    equilibrium, as 'verify' means that. At each end it names the deviation that spoils it. For a
    table with letters that is proved; for other games it is checked at many settings.
    """
    from algebra.ratios import Ratio
    from analysis.letters.family import chances_in, play_of
    from analysis.letters.ranges import equilibrium_range
    from repl.presenters.classroom.letters import range_shown

    family = read_family(session, words)
    session.game.afford("'get range'")
    if (strategy := session.strategy).rounded or strategy.estimated:
        raise Illegal("the strategy in hand is not exact, so it holds nowhere; 'set' exact chances")
    play = play_of({key: Ratio.line(chance) for key, chance in chances_in(strategy).items()})
    return range_shown(family, equilibrium_range(family, play))


@command(
    "get formula",
    USAGE,
    "values and mixes as formulas",
    "get formula caught 1 2",
    draws=True,
    lists=True,
)
def get_formula(session: Session, words: Words) -> Result:
    """Gives the values and the mixes as rational functions of a numeric option, piece by piece, in
    any game that solves exactly and quickly. For a table with letters that is proved; for other
    games it is checked at many settings. to=PATH writes LaTeX, or a plot.
    """
    from analysis.letters.formulas import pieces
    from repl.presenters.classroom.letters import formulas_shown
    from solve import solve

    found = pieces(family := read_family(session, words))
    session.ignore_changes()
    middles = (x.low.at if family.is_whole else (x.low.at + x.high.at) / 2 for x in found)
    return formulas_shown(family, found, all(solve(family.at(x)).sole for x in middles))
