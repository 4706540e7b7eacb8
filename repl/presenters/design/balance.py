"""How often each move is used and whether it matters, and how long a game lasts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from analysis.balance import Balance, balance
from analysis.design.optimal_moves import DEAD, NEEDED, USED, Verdicts, optimal_moves
from analysis.design.rivals import NEAR, STARTS, rivals
from analysis.design.roles import Role, fates
from analysis.trials import Estimate, Trials
from formats.figures import Bars
from model.errors import Illegal, listing
from model.game import Game
from model.limits import BARS_DRAWN, Need
from model.numbers import Q, digits, nearest
from model.numerals import decimal, percent
from repl.display import SHORT, Display
from repl.presenters.design.roles import range_in_words, roles_blocks, roles_data, roles_figure
from repl.presenters.searched import ends_of, played_values
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Cell, Table, dim
from verify import start_values

K = TypeVar("K")
MOST_ROWS = 60
ENDLESS = "Play may go on for ever, so it has no expected length, and moves cannot be counted."
BY_LAYER = (
    "The game is too large for one tree, so dead means that no strategy uses the move which is "
    "optimal from every layer."
)


def solved_balance(session: Session, display: Display, by: int) -> Result:
    game, strategy = session.game, session.strategy
    many_hands = not game.affords(Need.OPTIONS) and session.presenter.many_hands
    found = many_hands.balance(strategy) if many_hands else balance(strategy)
    solved = session.equilibrium
    verdicts = optimal_moves(solved)
    data = balance_data(found) | verdicts_data(game, verdicts)
    blocks = [*balance_blocks(display, found, strategy.rounded, verdicts)]
    if many_hands:
        data["never_worth_using"] = None
    roles = fates(strategy, by) if by else {}
    others = None if solved.sole or verdicts else rivals(solved)
    ranges: dict[Role, tuple[Q, Q]] = {}
    if others is not None:
        is_one = strategy is not solved and session.report.verdict != "exploitable"
        equilibria = [solved, *[strategy] * is_one, *others]
        values = ranges_of([start_values(each) for each in equilibria])
        data["range"] = values
        blocks += ranges_blocks(display, values)
        by_role = [
            {role: x.value for role, x in fates(each, by).items()} for each in equilibria if by
        ]
        ranges = ranges_of(by_role)
    if by:
        data["by"] = roles_data(roles, ranges)
        blocks += roles_blocks(display, roles, ranges)
        return Result(data, blocks, lambda: roles_figure(game, roles))
    return Result(data, blocks, lambda: balance_figure(game.title, found))


def ranges_of(figures: Sequence[Mapping[K, Q]]) -> dict[K, tuple[Q, Q]]:
    keys = dict.fromkeys(key for each in figures for key in each)
    found = {key: [each[key] for each in figures if key in each] for key in keys}
    return {key: (nearest(min(x), 1000), nearest(max(x), 1000)) for key, x in found.items()}


def ranges_blocks(display: Display, values: Mapping[str, tuple[Q, Q]]) -> Iterator[Block]:
    how = f"A search from {STARTS} random starts, to within {NEAR:.2%} of the range of payoffs,"
    if all(most - least < Q(1, 500) for least, most in values.values()):
        yield f"{how} found no equilibrium with other values. There may still be one."
        return
    yield from ("", f"{how} found equilibria with other values. It may have missed more.")
    rows = [[player, range_in_words(display, ends)] for player, ends in values.items()]
    yield Table(("player", "range found"), rows)


def balance_data(found: Balance) -> dict[str, object]:
    uses: dict[str, dict[str, Q]] = {}
    for (player, move), use in found.uses.items():
        uses.setdefault(player, {})[move] = use.used
    never = {
        player: [move for move in moves if found.uses[player, move].is_never_worth_it]
        for player, moves in uses.items()
    }
    return {"length": found.length, "uses": uses, "never_worth_using": never}


def verdicts_data(game: Game, verdicts: Verdicts | None) -> dict[str, object]:
    if not verdicts:
        return {"dead": None, "needed": None}
    players = dict.fromkeys(
        [*(() if game.seats_move else game.players), *(x for x, _ in verdicts.moves)]
    )

    def moves(wanted: str) -> dict[str, list[str]]:
        found = [name for name, verdict in verdicts.moves.items() if verdict == wanted]
        return {player: [move for who, move in found if who == player] for player in players}

    needed = None if USED in verdicts.moves.values() else moves(NEEDED)
    return {
        "dead": moves(DEAD),
        "needed": needed,
        "scope": "game" if verdicts.is_whole else "layer",
    }


def balance_blocks(
    display: Display, found: Balance, rounded: bool, verdicts: Verdicts | None
) -> Iterator[Block]:
    if (length := found.length) is None:
        yield ENDLESS
        return
    number = display.fraction if display.exact else decimal
    is_short = length.denominator > 1 and digits(length) <= SHORT and not (display.exact or rounded)
    turns = f"{number(length)} {'turn' if length == 1 else 'turns'}"
    yield f"A game lasts {turns} on average{f' (exactly {length})' * is_short}."
    rows: list[list[Cell]] = []
    players = list(dict.fromkeys(player for player, _ in found.uses))
    for (player, move), use in sorted(found.uses.items(), key=lambda x: players.index(x[0][0])):
        remark = "" if use.used or use.cost is None else "as good as the best, but not used"
        if not use.offered:
            remark = "play never comes to it"
        elif use.cost is not None and use.is_never_worth_it:
            remark = f"costs {display.payoff(use.cost)} or more"
        if verdicts and (verdict := verdicts.moves.get((player, move), USED)) != USED:
            remark = f"{verdict}; {remark}" if use.is_never_worth_it else verdict
        share = display.chance(use.used / use.offered) if use.offered else ""
        rows.append([player, move, number(use.used), share, remark])
    shown = rows if display.exact else some_of_each(rows)
    yield Table(("player", "move", "per game", "if offered", ""), shown, "<<>><")
    if rows[len(shown) :]:
        yield dim(f"and {len(rows) - len(shown):,} more; add 'exact' to see them all")
    yield from about_verdicts(verdicts) if verdicts else about_this_strategy(found)


def some_of_each(rows: Sequence[Sequence[Cell]]) -> list[Sequence[Cell]]:
    """At most `MOST_ROWS`, shared out among the players, who stand in the first column."""
    counts = Counter[Cell]()
    ranks = []  # each row's place among its player's
    for player, *_ in rows:
        counts[player] += 1
        ranks.append(counts[player])
    kept = sorted(range(len(rows)), key=ranks.__getitem__)[:MOST_ROWS]
    return [rows[at] for at in sorted(kept)]


def about_verdicts(verdicts: Verdicts) -> Iterator[Block]:
    dead = [f"{who}'s {move}" for (who, move), x in verdicts.moves.items() if x == DEAD]
    if dead:
        them = "them" if dead[1:] else "it"
        yield f"Dead, as no optimal strategy uses {them}: {listing(dead, 'and')}."
        if len(verdicts.moves) > MOST_ROWS:
            yield f"That is {len(dead):,} of the {len(verdicts.moves):,} moves."
    else:
        yield "No move is dead: some optimal strategy uses each."
    if NEEDED in verdicts.moves.values():
        yield dim("A move is needed if its player's value falls when it is banned.")
    if not verdicts.is_whole:
        yield dim(
            BY_LAYER + " 'compare without MOVE' tries a ban." * (USED in verdicts.moves.values())
        )


def about_this_strategy(found: Balance) -> Iterator[Block]:
    never = [f"{who}'s {move}" for (who, move), use in found.uses.items() if use.is_never_worth_it]
    if never:
        yield (
            f"Against this strategy, never worth using where play comes: {listing(never, 'and')}."
            " Another equilibrium may differ."
        )
    elif any(use.cost is not None for use in found.uses.values()):
        yield "Against this strategy, every move that is offered is among the best somewhere."
    yield dim("This rests on one strategy alone. 'compare without MOVE' shows what a ban changes.")


def played_balance(game: Game, trial: Trials, by: int) -> Result:
    balance, length, values = trial.balance(), trial.length(), played_values(game, trial)
    players = [*dict.fromkeys([*game.players, *(player for player, _ in balance.uses)])]
    moves = sorted(balance.uses, key=lambda move: (players.index(move[0]), move[1]))
    rows = [
        [
            *move,
            give_or_take(trial.use(move)) if use.used else "not seen",
            percent(use.used / use.offered, 0),
        ]
        for move, use in zip(moves, map(balance.uses.__getitem__, moves))
    ]
    blocks: list[Block] = [
        *values.blocks,
        f"A game lasts {give_or_take(length)} turns on average.",
        Table(("player", "move", "per game", "if offered"), some_of_each(rows), "<<>"),
        *([dim(f"and {len(rows) - MOST_ROWS:,} more, in --json")] if rows[MOST_ROWS:] else []),
        "A move that the search never made may still be a good one.",
    ]
    uses = {who: {m: ends_of(trial.use((p, m))) for p, m in moves if p == who} for who in players}
    data = balance_data(balance) | values.data | {"never_worth_using": None, "dead": None}
    data |= {"length_interval": ends_of(length), "use_intervals": uses}
    if by:
        data["by"] = roles_data(found := trial.fates(), {})
        blocks += roles_blocks(Display(game), found, {}, trial.games)
        return Result(data, blocks, lambda: roles_figure(game, found))
    return Result(data, blocks, lambda: balance_figure(game.title, balance))


def give_or_take(found: Estimate) -> str:
    margin = f" ± {float(found.margin):.2f}" if found.margin else ""
    return f"{float(found.mean):.2f}{margin}"


def balance_figure(title: str, found: Balance) -> Bars:
    bars = {
        f"{player} {move}": {"": float(100 * use.used / use.offered)}
        for (player, move), use in sorted(found.uses.items(), key=lambda pair: pair[0][0])
        if use.offered
    }
    if not bars:
        raise Illegal("there are no moves to count; write it to .md, .tex or .csv")
    BARS_DRAWN.check("a figure", len(bars))
    return Bars(title, "how often it is made, if offered (%)", "move", bars)
