"""The commands that only Mia answers."""

from functools import partial
from itertools import product

from games.mia.game import Mia
from mia import CALL, PASS, PASS_UP, X0, Claiming, State, rotated
from model.errors import Illegal
from model.layer import Decision
from model.limits import CALLS_SHOWN, ROLLS_SHOWN, UNWRITTEN_ROLLS_SHOWN
from model.mixes import named
from model.numbers import ZERO
from model.progress import track
from model.words import Setting, Words
from repl.commands.modifiers import Question
from repl.presenters.mia.tables import call_figure, call_table, claim_table, fractions, heat_map
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Table, bold, dim


def mia_in(session: Session) -> Mia:
    if not isinstance(session.game, Mia):
        raise Illegal("that table is Mia's; in this game try 'get strategy'")
    return session.game


def read_claiming(game: Mia, words: Words) -> tuple[Claiming, range]:
    """A layer, and the range of values to show."""
    start = game.layer(game.start)

    def value(word: str) -> int:
        return start.round.claim(game.read_bid(start, word))

    layer = game.layer(game.read_layer(words))
    ends = words.settings(
        {"from": Setting("the lowest value to show", value), "to": Setting("the highest", value)}
    )
    words.end()
    values = range(ends.get("from", 0), ends.get("to", layer.rolls[-1]) + 1)
    if not values:
        raise Illegal("that range is empty; put the lower value after from=")
    return layer, values


DONE = {CALL: "called", PASS: "passed", PASS_UP: "passed up"}
CALLS = "[reply|practical] [from=VALUE] [to=VALUE] [for=PLAYER] [exact]"
CLAIMS = "[reply|practical] [PREVIOUS] [from=ROLL] [to=ROLL] [for=PLAYER] [exact]"


@command("get pc_nn", CALLS, "the same as get calls", "get pc_nn", draws=True)
@command("get calls", CALLS, "Mia: how often to call each claim", "get calls", draws=True)
def get_calls(session: Session, words: Words) -> Result:
    """A heat map of the chance to call, with the previous claim down the side and the new claim
    along the top. In a match add lives=MINE:THEIRS, as the one who answers. Where the cup may be
    passed, a second map shows that.
    """
    game, question = mia_in(session), Question.read(session, words)
    layer, values = read_claiming(game, words)
    CALLS_SHOWN.check("this table", len(values))
    round, exact = layer.round, question.display.exact
    state = State(game, question.strategy(), rotated(round.lives, -1))
    sides = [X0, *(v for v in values if v < round.domain.top)]
    sides = sides if layer.previous == X0 else [layer.previous]
    names = {v: "x0" if v == X0 else game.name(round.bid(v)) for v in (*sides, *values)}
    data, blocks, document, claims = {}, list[Block](), list[Block](), [names[v] for v in values]
    answers = dict(zip((CALL, *round.passings), ("pc_nn", "pp_nn", "pu_nn")))
    for answer, blind in product(answers, (False, True)[: round.ways]):
        table = {
            names[ni]: {
                names[nj]: state.answers(ni, nj, blind).get(answer, ZERO)
                for nj in values
                if nj > ni or (nj == ni and round.rules.repeat)
            }
            for ni in sides
        }
        table = {ni: row for ni, row in table.items() if row}
        data[answers[answer] + "_blind" * blind] = table
        what = f"{answer.replace('-', ' ')} a {'blind ' * blind}claim"
        blocks.append(f"The chance to {what} (across) after the one before (down)")
        document += blocks[-1], call_table(question.display, table, claims)
        in_full = partial(fractions, question.display, table, DONE[answer])
        blocks.append(in_full() if exact else heat_map(table, claims))
    if not exact:
        blocks.append(dim("In percent, rounded; · is never and ## is always."))
    return Result(data, blocks, lambda: call_figure(game.title, data["pc_nn"], claims), document)


@command("get pn_nd", CLAIMS, "the same as get claims", "get pn_nd x0", draws=True)
@command(
    "get claims",
    CLAIMS,
    "Mia: what to claim with each roll",
    "get claims",
    "get claims 62 exact",
    draws=True,
)
def get_claims(session: Session, words: Words) -> Result:
    """The claims that each roll makes after a previous claim (x0: none)."""
    game, question = mia_in(session), Question.read(session, words)
    layer, rolls = read_claiming(game, words)
    limit = ROLLS_SHOWN if len(layer.rolls) <= ROLLS_SHOWN.most else UNWRITTEN_ROLLS_SHOWN
    limit.check("this table", len(rolls))
    plan = question.strategy(layer.key).plans[layer.key]
    mixes = {roll: plan[roll] for roll in track(rolls, "Looking up", len(rolls))}
    table = {game.name(layer.round.bid(roll)): named(game, mix) for roll, mix in mixes.items()}
    data = {"layer": game.label(layer.key), "pn_nd": table}
    decisions = {Decision(layer.key, roll): mix for roll, mix in mixes.items()}
    blocks = [claim_table(question.display, layer, mixes)]
    return Result(data, blocks, lambda: question.display.figure(decisions))


def rule_of_thumb(session: Session) -> Result:
    from analysis.mia.coach import MiaCoach
    from analysis.mia.evenings import Player
    from repl.presenters.mia.winnings import winnings_table

    coach = session.coach
    assert isinstance(coach, MiaCoach)
    lines, players = coach.rule.lines(), dict[str, Player]({"this rule": coach.rule.player})
    if coach.game.is_quick:
        players |= {"practical play": coach.practical.player}
    players |= {"the equilibrium": coach.people.perfect}
    wins = {name: coach.winnings(player) for name, player in players.items()}
    session.footing.people = True
    session.footing.looks_ahead |= coach.equilibrium.estimated
    means = {name: {kind: x.mean for kind, x in each.items()} for name, each in wins.items()}
    data = {"rule": lines, "wins": means.pop("this rule"), "beside": means}
    numbered = Table((), [[f"{at}.", bold(line)] for at, line in enumerate(lines, 1)], "<", gap=1)
    return Result(data, [numbered, "", *winnings_table(coach.game, wins)])
