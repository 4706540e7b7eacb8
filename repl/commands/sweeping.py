"""Sweeping one option, or two."""

from contextlib import suppress
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from formats.files import write_text
from model.errors import Illegal, MiaError
from model.game import Game
from model.limits import Need
from model.numbers import ZERO
from model.numerals import number
from model.words import Setting, Words, plain
from repl.commands.modifiers import read_games
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Styled

if TYPE_CHECKING:
    from analysis.sweep import Axis

MOST_ERRORS = 3  # that are spelled out


@command(
    "sweep",
    "OPTION FROM TO [STEP] | OPTION=A,B,C [by ...] [games=N] [balance] [exact]",
    "solve across the settings of one option or two",
    "sweep wrong-call 1 5",
    "sweep caught 1 3 by reroll=no,yes",
    draws=True,
)
def sweep_option(session: Session, words: Words) -> Result:
    """Sweeps a range of any numeric option, such as fuel, n or a player's rate (by name), or a list
    of settings of any option. It names the setting at which the players' values lie closest. One
    that fails leaves a gap, and Ctrl-C keeps what is done. The loaded game stays as it is.
    'balance' adds the length of a game and the use of each move. A row is contested if other
    equilibria may have other values. Where play is by search, N games are played at each setting.
    """
    from analysis.sweep import Point, survey, survey_by_playing, sweep_rows
    from formats.cells import write_rows
    from repl.presenters.design.balance import balance_data
    from repl.presenters.design.sweeps import Sweep, contest_data
    from repl.presenters.searched import intervals_of
    from solvers.search.strategy import Searching

    path = words.settings({"csv": Setting("also write the table here", None)}).get("csv")
    games = None if "games" in session.game.dials else read_games(words)
    game, exact = session.game, words.flag("exact", "show fractions")
    with_balance = words.flag("balance", "also the length of a game, and the use of each move")
    exact = exact or words.flag("exact", "show fractions")
    axes = [read_axis(game, words)]
    if words.accept("by", "a second option, for a grid"):
        axes.append(read_axis(game, words))
    words.end()
    if axes[1:] and plain(axes[0].option) == plain(axes[1].option):
        raise Illegal(f"{axes[0].option} is swept twice; name another option after 'by'")
    path, done = path and session.target(path), dict[object, Point]()
    if session.plays_by_search and (session.work.strategy or not game.affords(Need.UNASKED)):
        strategy = session.strategy
        assert isinstance(strategy, Searching)
        found = survey_by_playing(
            strategy, axes, games, session.random.getrandbits(32), with_balance
        )
    else:
        found = survey(game, axes, with_balance=with_balance)
    try:
        done.update((point.settings, point) for point in found)
    except KeyboardInterrupt:
        if not any(point.values for point in done.values()):
            raise
        session.interrupted = True
        session.note(
            f"Stopped after {len(done):,} of {prod(len(a.settings) for a in axes):,} settings."
        )
    points = [done[at] for at in product(*(axis.settings for axis in axes)) if at in done]
    errors = [point.error for point in points if point.error]
    if len(errors) == len(points):
        raise errors[0]
    session.ignore_changes()
    if session.work.origin == "changed" and not session.plays_by_search:
        session.note("'get range' says for which settings your strategy is an equilibrium.")
    session.footing.rounded = any(point.rounded for point in points)
    session.footing.within = max(point.within or ZERO for point in points)
    shown, options = Sweep(game, axes, points, exact), [axis.option for axis in axes]
    blocks = [
        *shown.blocks(),
        *(Styled(f"Failed {error}", "yellow") for error in errors[:MOST_ERRORS]),
    ]
    if errors[MOST_ERRORS:]:
        blocks.append(Styled(f"And {len(errors) - MOST_ERRORS:,} more failed.", "yellow"))
    if path:
        write_text(path, write_rows(sweep_rows(options, points)))
    rows = [
        {"setting": point.setting, "values": point.values or None, "rounded": point.rounded}
        | ({"within": point.within} if point.within else {})
        | (
            {"intervals": intervals_of(point.estimates), "games": point.games}
            if point.games
            else {}
        )
        | contest_data(point.contest)
        | (balance_data(point.balance) if point.balance else {})
        | ({"error": str(point.error)} if point.error else {})
        for point in points
    ]
    data: dict[str, object] = {
        "option": options if axes[1:] else options[0],
        "rows": rows,
        "fairest": None if shown.rivals else shown.fairest.setting,
    }
    if shown.fairest.games:
        data["may_be_fairest"] = [point.setting for point in (shown.fairest, *shown.rivals)]
    return Result(data, [*blocks, f"Wrote {path}."] if path else blocks, shown.figure, blocks)


def read_axis(game: Game, words: Words) -> "Axis":
    from analysis.sweep import Axis, span
    from games.variants import options_in, read_dial

    others = (
        (f"{name}=", "a list of settings")
        for name in options_in(game.recipe)
        if name not in game.dials
    )
    word = words.take("the option", [*((name, "sweep this") for name in game.dials), *others])
    option, listed, texts = word.partition("=")
    if listed:
        with suppress(MiaError):
            return Axis(read_dial(game, option), list(dict.fromkeys(map(number, texts.split(",")))))
        return Axis(option, list(dict.fromkeys(texts.split(","))))
    dial, first, last = read_dial(game, word), number(words.take("FROM")), number(words.take("TO"))
    step = None if words.rest and words.rest[0].casefold() == "by" else words.maybe()
    return span(game, dial, first, last, None if step is None else number(step))
