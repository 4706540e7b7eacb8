"""Results by the first things that a player saw."""

from collections.abc import Iterator, Mapping

from analysis.balance import ANYONE
from analysis.design.roles import Fate, Role
from analysis.trials import Estimate
from formats.figures import Heat
from model.game import Game
from model.numbers import Q
from repl.display import Display
from repl.presenters.searched import ends_of
from repl.terminal.layout import Block, Table, dim

MOST_ROWS, FEWEST_GAMES = 40, 5
Ranges = Mapping[Role, tuple[Q, Q]]  # over the equilibria that were found


def range_in_words(display: Display, ends: tuple[Q, Q]) -> str:
    return " to ".join(dict.fromkeys(map(display.game.amount, ends)))


def roles_data(found: Mapping[Role, Fate], ranges: Ranges) -> dict[str, dict[str, object]]:
    data: dict[str, dict[str, object]] = {}
    for role, (chance, value, margin) in found.items():
        entry: dict[str, object] = {"chance": chance, "value": value}
        if margin is not None:
            entry["interval"] = ends_of(Estimate(value, margin))
        data.setdefault(role[0], {})[role[1]] = entry | (
            {"range": ranges[role]} if role in ranges else {}
        )
    return data


def roles_blocks(
    display: Display, found: Mapping[Role, Fate], ranges: Ranges, games: int = 0
) -> Iterator[Block]:
    """The best first. Each player's rows follow those for anyone, if they fit.

    `games` is how many were played, if the figures come from playing.
    """
    game, order = display.game, [ANYONE, *display.game.players]
    roles = sorted(found, key=lambda role: (order.index(role[0]), -found[role].value, role[1]))
    shown = roles if len(roles) <= MOST_ROWS else [x for x in roles if x[0] == ANYONE][:MOST_ROWS]
    has_ranges = any(most - least > Q(1, 500) for least, most in ranges.values())
    rows = []
    for role in shown:
        chance, value, margin = found[role]
        figure = display.payoff(value) + ("" if margin is None else f" ±{game.amount(margin)}")
        if games and chance * games < FEWEST_GAMES:
            figure = "too few games"
        spread = [range_in_words(display, ranges[role]) if role in ranges else ""] * has_ranges
        rows.append([*role, display.chance(chance), figure, *spread])
    headings = "player", "first saw", "how often", game.prize if game.chances else "payoff"
    yield from ("", Table((*headings, *["range found"] * has_ranges), rows, "<<>"))
    chances = [
        {seen: x.chance for (who, seen), x in found.items() if who == p} for p in game.players
    ]
    if (
        len({found[role].value for role in roles if role[0] == ANYONE}) == 1
        and chances[0] == chances[-1]
    ):
        yield dim("All players may have seen the same so far; a higher by= looks further.")
    if len(shown) < len(roles):
        yield dim(f"and {len(roles) - len(shown):,} more, in --json")


def roles_figure(game: Game, found: Mapping[Role, Fate]) -> Heat:
    players = [ANYONE, *game.players]
    seen = sorted((x for who, x in found if who == ANYONE), key=lambda x: -found[ANYONE, x].value)
    values = [[(fate := found.get((who, x))) and fate.value for who in players] for x in seen]
    cells = [
        [(None, "") if x is None else (float(x), game.amount(x)) for x in row] for row in values
    ]
    scale = game.prize if game.chances else "payoff"
    return Heat(game.title, "player", "first saw", scale, players, seen, cells)
