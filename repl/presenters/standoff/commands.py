"""The command that only the standoff answers."""

from typing import TYPE_CHECKING

from model.errors import Illegal, listing
from model.words import Words
from repl.commands.modifiers import Question
from repl.display import Display
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Styled, Table, dim

if TYPE_CHECKING:
    from analysis.standoff.outcomes import Combination

MARKS = {"equilibrium": "green", "pact": "yellow", "": ""}


@command(
    "get outcomes", "[LAYER] [exact]", "the standoff's combinations of targets", "get outcomes"
)
def get_outcomes(session: Session, words: Words) -> Result:
    """For each combination: who is destroyed this round, and who wins if it is kept up until
    someone falls. A pact is one where all who leave the strategy, two or more, do better.
    """
    from analysis.standoff.outcomes import MOST_EQUILIBRIA, combinations
    from games.standoff.volley import Volley

    game, display = session.game, Question.read(session, words, may_reply=False).display
    layer = game.layer(game.read_layer(words))
    words.end()
    if not isinstance(layer, Volley):
        raise Illegal("only the standoff has combinations of targets; try 'get strategy'")
    found, count = combinations(session.strategy, layer)
    blocks: list[Block] = []
    if found:
        blocks.append(
            "Under each player: their target, the chance to be destroyed this round, and to win. "
            "A * marks what the strategy plays."
        )
        blocks.append(outcome_table(display, found))
    for row, each in enumerate(found, 1):
        if each.pact:
            gains = (
                f"{name} gains {display.payoff(gain)}"
                for name, gain in each.tempted.items()
                if name in each.pact
            )
            blocks.append(
                f"Pact {row}: {listing(each.pact, 'and')} do better than by the strategy. "
                f"By breaking it, {listing([*gains] or ['none of them gains'], 'and')}."
            )
    if all(each.tempted for each in found):
        blocks.append("No combination is an equilibrium here; 'get strategy' shows the mix.")
    if len(found) < count:
        which = f"the first {MOST_EQUILIBRIA}" if len(found) == MOST_EQUILIBRIA else "the"
        left = f"{count - len(found):,} combinations"
        blocks.append(dim(f"Only {which} equilibria are listed; {left} are left out, pacts too."))
    rows = [{**each._asdict(), "equilibrium": not each.tempted} for each in found]
    return Result(
        {"layer": game.label(layer.key), "outcomes": rows, "left_out": count - len(found)}, blocks
    )


def outcome_table(display: Display, found: list["Combination"]) -> Table:
    names = list(found[0].targets)
    width = max(len(str(target)) for each in found for target in each.targets.values())
    rows = []
    for row, each in enumerate(found, 1):
        mark = "equilibrium" if not each.tempted else "pact" if each.pact else ""
        cells = [f"{row}{'*' if each.played else ''} {mark}"]
        for name in names:
            destroyed, wins = display.chance(each.destroyed[name]), display.payoff(each.wins[name])
            cells.append(f"{each.targets[name]:{width}} {destroyed:>4} {wins:>6}")
        rows.append([Styled(text, MARKS[mark]) for text in cells])
    return Table(["", *names], rows, "<")
