"""Mia's two tables: what to claim, and when to call."""

from collections.abc import Mapping
from itertools import groupby

from mia import X0, Claiming, State
from model.errors import Illegal, TooLarge
from model.game import Game
from model.layer import Decision, Mix, Plan
from model.numbers import Q
from model.progress import track
from model.strategy import named
from model.words import Setting, Words
from repl.layout import Block, Cell, Styled, Table, bold, dim
from repl.registry import Result, command
from repl.session import Session
from repl.views import View

WIDEST_MAP = 200  # values along one side of the call table
MOST_ROLLS = 2_000  # in the claim table
MOST_UNWRITTEN_ROLLS = 100  # in a larger game, where each is worked out afresh
HEAT = ("#1b2a41", "#24476b", "#2f6f8f", "#8a7a3a", "#b0602c", "#a83232")


def read_claiming(game: Game, words: Words, most: int) -> tuple[Claiming, range]:
    """A layer of Mia, and the range of values to show."""
    start = game.layer(game.start)
    if not isinstance(start, Claiming):
        raise Illegal("that table is Mia's; in this game try 'get strategy'")

    def value(word: str) -> int:
        return start.round.claim(game.read_option(Decision(game.start, 0), word))

    layer = game.layer(game.read_layer(words))
    assert isinstance(layer, Claiming)
    ends = words.settings(
        {"from": Setting("the lowest value to show", value), "to": Setting("the highest", value)}
    )
    words.end()
    values = range(ends.get("from", 0), ends.get("to", layer.rolls[-1]) + 1)
    if not values:
        raise Illegal("that range is empty; put the lower value after from=")
    if len(values) > most:
        raise TooLarge(f"{len(values):,} values are too many; pick {most:,} with from= and to=")
    return layer, values


@command(
    "get pc_nn", "[from=VALUE] [to=VALUE] [exact]", "Mia: how often to call each claim", "get pc_nn"
)
def get_pc_nn(session: Session, words: Words) -> Result:
    """A heat map of the chance to call, with the previous claim down the side and the new claim
    along the top. In a match add lives=MINE:THEIRS, as the one who answers.
    """
    game, view = session.game, View.read(session.game, words)
    layer, values = read_claiming(game, words, WIDEST_MAP)
    round, lives = layer.round, layer.key.lives
    state = State(game, session.strategy, lives and (lives[1], lives[0]))
    names = {X0: "x0"} | {value: game.name(round.bid(value)) for value in values}
    if layer.previous != X0:
        names[layer.previous] = game.name(round.bid(layer.previous))
    sides = (
        [X0, *(v for v in values if v < round.domain.top)]
        if layer.previous == X0
        else [layer.previous]
    )
    data, blocks = {}, list[Block]()
    for blind in (False, True)[: round.ways]:
        table = {
            names[ni]: {
                names[nj]: state.pc_nn(ni, nj, blind)
                for nj in values
                if nj > ni or (nj == ni and round.rules.repeat)
            }
            for ni in sides
        }
        table = {previous: row for previous, row in table.items() if row}
        data["pc_nn_blind" if blind else "pc_nn"] = table
        blocks.append(
            f"The chance to call a{' blind' * blind} claim (across) after the one before (down)"
        )
        blocks.append(
            fractions(table) if view.exact else heat_map(table, [names[v] for v in values])
        )
    key = [dim("In percent, rounded; · is never and ## is always.")] * (not view.exact)
    return Result(data, [*blocks, *key])


def heat_map(table: Mapping[str, Mapping[str, Q]], claims: list[str]) -> Table:
    def cell(chance: Q | None) -> Cell:
        if chance is None:
            return ""
        text = (
            "·"
            if chance == 0
            else "##"
            if chance == 1
            else str(min(99, max(1, round(100 * chance))))
        )
        return Styled(text, f"#f0f0f0 on {HEAT[-(-chance * (len(HEAT) - 1) // 1)]}")

    rows = [
        [bold(previous), *(cell(row.get(claim)) for claim in claims)]
        for previous, row in table.items()
    ]
    return Table(["", *(claim.rjust(2) for claim in claims)], rows, ">", gap=1)


def fractions(table: Mapping[str, Mapping[str, Q]]) -> Table:
    """The same table as a list, in which neighbours that agree share a line."""
    rows = []
    for previous, row in table.items():
        for chance, run in groupby(row, row.__getitem__):
            rows.append([previous, span(list(run)), str(chance)])
    return Table(("after", "claim", "called"), rows, "<")


def span(names: list[str]) -> str:
    return f"{names[0]} to {names[-1]}" if names[1:] else names[0]


@command(
    "get pn_nd",
    "[PREVIOUS] [from=ROLL] [to=ROLL] [exact]",
    "Mia: what to claim with each roll",
    "get pn_nd x0",
    "get pn_nd 62 exact",
)
def get_pn_nd(session: Session, words: Words) -> Result:
    """The claims that each roll makes after a previous claim (x0: none)."""
    game, view = session.game, View.read(session.game, words)
    most = MOST_ROLLS if game.layer(game.start).twins <= MOST_ROLLS else MOST_UNWRITTEN_ROLLS
    layer, rolls = read_claiming(game, words, most)
    state = State(game, session.strategy, layer.key.lives)
    mixes = {
        roll: state.pn_nd(layer.previous, roll) for roll in track(rolls, "Looking up", len(rolls))
    }
    table = {game.name(layer.round.bid(roll)): named(game, mix) for roll, mix in mixes.items()}
    return Result(
        {"layer": game.label(layer.key), "pn_nd": table}, [claim_table(view, layer, mixes)]
    )


def claim_table(view: View, layer: Claiming, mixes: Mapping[int, Mix]) -> Table:
    def claims(roll: int) -> str:
        truthful = set(mixes[roll]) == {layer.round.bid(roll)}
        return "the truth" if truthful else view.mix(Decision(layer.key, roll), mixes[roll])

    rows = [
        [span([view.game.name(layer.round.bid(roll)) for roll in run]), text]
        for text, run in groupby(mixes, claims)
    ]
    return Table(("roll", f"claim after {view.game.label(layer.key)}"), rows, "<")


def answer_table(view: View, layer: Claiming, plan: Plan) -> Table:
    rows = [
        [span(list(map(view.game.name, run))), view.chance(call)]
        for way in range(layer.round.ways)
        for call, run in groupby(
            layer.bids[way :: layer.round.ways], lambda bid: layer.call(plan, bid)
        )
    ]
    return Table(("claim", "called"), rows)
