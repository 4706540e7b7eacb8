"""Sweeping an option."""

from formats.files import write_text
from games.catalogue import read_dial, tuned
from model.numerals import number, percent
from model.words import Setting, Words
from repl.layout import Block, Styled, Table, bold
from repl.registry import Result, command
from repl.session import Session


@command(
    "sweep",
    "OPTION FROM TO [STEP] [csv=PATH]",
    "solve across a range of one option",
    "sweep wrong-call 1 5",
)
def sweep_option(session: Session, words: Words) -> Result:
    """Sweeps any numeric option, such as fuel, n or a player's rate (by name), and names the
    setting at which the players' values lie closest. The loaded game stays as it is.
    """
    from analysis.sweep import Point, all_players, fairest, sweep, sweep_rows
    from formats.cells import write_rows
    from repl.curve import Axis, curve

    game = session.game
    dial = read_dial(game, words.take("the option", ((name, "sweep this") for name in game.dials)))
    first, last = number(words.take("FROM")), number(words.take("TO"))
    step = words.maybe()
    path = words.settings({"csv": Setting("also write the table here", None)}).get("csv")
    words.end()
    path = path and session.target(path)
    points = sweep(game, dial, first, last, None if step is None else number(step))
    session.ignore_changes()
    if path:
        write_text(path, write_rows(sweep_rows(dial, points)))
    fair, players = fairest(points), all_players(points)
    session.used_rounded = any(point.rounded for point in points)
    spell = str if game.dials[dial] == 1 else percent
    amount = tuned(game, dial, last).amount  # sweeping lives turns stakes into chances

    def row(point: Point) -> list[Styled]:
        cells = [spell(point.setting), *map(amount, point.values.values())]
        cells += [""] * (1 + len(players) - len(cells))
        return [Styled(text, "bold green" if point is fair else "") for text in cells]

    equals = sum(point.spread == fair.spread for point in points)
    tie = f", the lowest of {equals} that are equally so" if equals > 1 else ""
    heading, player = ("rate", dial) if dial in players else (dial, players[0])
    across = Axis(heading, [point.setting for point in points], spell)
    up = Axis(player, [point.values[player] for point in points], amount)
    blocks: list[Block] = [Table([heading, *players], list(map(row, points)), ">")]
    blocks += ["", curve(across, up)] if len(set(up.values)) > 1 else []
    blocks.append(bold(f"Fairest: {dial} {spell(fair.setting)}{tie}"))
    blocks += [f"Wrote {path}."] if path else []
    data = {"option": dial, "rows": [point._asdict() for point in points], "fairest": fair.setting}
    return Result(data, blocks)
