"""Changing a game's rules, and comparing the result."""

from model.errors import Illegal, Misworded, cite
from model.game import Game
from model.limits import Need
from model.mixes import named
from model.strategy import Strategy
from model.words import Words, lookup
from repl.commands.loading import announce
from repl.commands.modifiers import Question, read_games, run_trial
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Block, Styled, Table, dim
from verify import start_values

MOST_DIFFERENCES = 8  # on screen


def read_options(game: Game, words: Words) -> dict[str, str]:
    from games.variants import options_in

    pairs, words.rest = [word.partition("=") for word in words.rest], []
    known = dict.fromkeys(game.dials, "not set") | options_in(game.recipe)
    words.offer((f"{name}=", f"now {value}") for name, value in known.items())
    if not pairs and not words.probing:
        raise Misworded("NAME=VALUE is missing")
    words.end()
    for word, equals, _ in pairs:
        if not equals:
            raise Misworded(f"{cite(word)} is not a NAME=VALUE")
    return {name: value for name, _, value in pairs}


@command(
    "option", "NAME=VALUE...", "change the loaded game's options", "option caught=2 reroll=yes"
)
def option(session: Session, words: Words) -> Result:
    """Loads the same game with these options changed; 'undo' goes back."""
    from games.variants import varied

    options = read_options(session.game, words)
    session.vary(varied(session.game.recipe, options))
    return announce(session)


@command("reload", "", "read the game's file again", "reload")
def reload(session: Session, words: Words) -> Result:
    """Keeps the options that you typed; 'undo' goes back to the game as it was."""
    from games.variants import reloaded

    words.end()
    session.vary(reloaded(session.game.recipe))
    return announce(session)


@command(
    "compare",
    "NAME=VALUE... | without MOVE [for=PLAYER] | file PATH [games=N] [exact]",
    "set a variant or a save beside the game",
    "compare caught=2",
    "compare without 21",
    "compare file saves/mia.json",
    writes=True,
)
def compare(session: Session, words: Words) -> Result:
    """Shows both values, and the decisions whose play differs most, weighted by how often they
    arise, on average in the two. A variant is solved; a save is taken as it is. 'without' bans a
    move, wherever its player has another. The loaded game stays as it is. Where play is by search,
    N games of each are played, and only their values are compared.
    """
    from analysis.compare import differences
    from analysis.contest import Contest, contest
    from games import load_file
    from repl.presenters.design.sweeps import ranges_in_words
    from solve import solve

    session.list_if_fair(words)
    games = None if "games" in session.game.dials else read_games(words)
    game, (_, display, player, _) = session.game, Question.read(session, words, may_reply=False)
    if words.accept("file", "a save"):
        name = words.path()
        words.end()
        other = load_file(name)
    else:
        name, variant = read_variant(game, player, words)
        if session.plays_by_search:
            return compare_by_playing(session, name, variant, games)
        within = session.work.strategy and session.work.strategy.within
        if not session.presenter.many_hands:
            game.afford("comparing", Need.OPTIONS)
            variant.listed().afford("comparing", Need.OPTIONS)
        other = solve(variant, within=within or 0)
    if session.plays_by_search:
        return compare_by_playing(session, name, other, games)
    mine, theirs = session.strategy, display._replace(game=other.game)
    session.using(other)
    here, there, found = start_values(mine), start_values(other), None
    if not game.affords(Need.OPTIONS):
        session.note("With so many hands, only the values are compared.")
    elif (found := differences(mine, other)) is None:
        session.note("They have no decision in common, so only their values are compared.")
    comparable, found = found is not None, found or []
    rows = [
        [
            player,
            display.payoff(here[player]) if player in here else "",
            theirs.payoff(there[player]) if player in there else "",
        ]
        for player in here | there
    ]
    blocks: list[Block] = [Table(("player", "now", name), rows)]
    if here == there and not (mine.rounded or other.rounded):
        blocks.append("The values are exactly the same.")
    contests = [contest(each) if each.is_as_solved else Contest() for each in (mine, other)]
    if any(each.is_open for each in contests):
        warning = "Contested: these are the values of one equilibrium, and others may differ."
        blocks.append(Styled(warning, "yellow"))
    if any(each.ranges for each in contests):
        columns = [
            ranges_in_words(each, [*(here | there)], shown.payoff)
            if each.is_open
            else [row[at] for row in rows]
            for at, (each, shown) in enumerate(zip(contests, (display, theirs)), 1)
        ]
        blocks.append(Table(("range found", "now", name), [*zip(here | there, *columns)]))
    rows = [
        [
            game.address(a) if now else "",
            display.chance(arises) if now else "",
            "now" if now else "other",
            text,
        ]
        for (a, b), arises, _ in found[:MOST_DIFFERENCES]
        for now, text in ((True, display.mix(a, mine[a])), (False, theirs.mix(b, other[b])))
    ]
    if rows:
        blocks += "", Table(("decision", "arises", "", "play"), rows, "<><<")
    elif comparable:
        blocks += "", "They play alike wherever both have a decision."
    if found[MOST_DIFFERENCES:]:
        blocks.append(dim(f"They differ at {len(found) - MOST_DIFFERENCES:,} more."))
    entries = [
        {
            "decision": game.address(a),
            "arises": arises,
            "apart": apart,
            "now": named(game, mine[a]),
            "other": named(other.game, other[b]),
        }
        for (a, b), arises, apart in found
    ]
    data = {
        "values": here,
        "other": other.game.title,
        "other_values": there,
        "differences": entries,
    }
    ranges = {"range": contests[0].ranges, "other_range": contests[1].ranges}
    return Result({**data, "contested": any(each.is_open for each in contests), **ranges}, blocks)


def read_variant(game: Game, player: int | None, words: Words) -> tuple[str, Game]:
    """With its name."""
    from games.banning import moves_in, without
    from games.variants import varied

    if not words.accept("without", "ban a move"):
        options = read_options(game, words)
        return " ".join(map("=".join, options.items())), varied(game.recipe, options)
    moves = [] if words.probing else moves_in(game, player)
    typed = words.phrase("the move")
    if player is not None and not (moves or words.probing):
        raise Illegal(f"{game.players[player]} has no move to ban; name another player")
    move = lookup("move", game.spelling(typed), {each: each for each in moves})
    if player is not None and game.seats_move:
        raise Illegal("the players change seats here, so a ban is for everyone; drop for=")
    whose = "" if player is None else f" for {game.players[player]}"
    return f"without {move}{whose}", without(game, move, player)


def compare_by_playing(
    session: Session, name: str, other: Game | Strategy, games: int | None
) -> Result:
    """A variant is searched as hard as the game, on the same seeds. A save's values are known."""
    from analysis.trials import Estimate
    from repl.presenters.searched import INTERVAL, interval_in_words, intervals_of
    from solvers.search.strategy import plain_search

    seed, mine = session.random.getrandbits(32), plain_search(session.strategy, session.game)
    session.ignore_changes()
    trial = run_trial(session, mine, games, seed)
    if trial.is_cut_short:
        there = {}
    elif isinstance(other, Game):
        there = run_trial(session, plain_search(mine, other), trial.games, seed).values()
    else:
        there = {who: Estimate(x, None) for who, x in start_values(session.using(other)).items()}
    here, variant = trial.values(), other if isinstance(other, Game) else other.game

    def cells(game: Game, found: Estimate | None) -> list[str]:
        return [game.amount(found.mean), interval_in_words(game, found)] if found else ["", ""]

    rows = [
        [who, *cells(session.game, here.get(who)), *cells(variant, there.get(who))]
        for who in here | there
    ]
    data = {
        "values": {who: found.mean for who, found in here.items()},
        "intervals": intervals_of(here),
        "other": variant.title,
        "other_values": {who: found.mean for who, found in there.items()},
        "other_intervals": intervals_of(there),
        "differences": [],
        "games": trial.games,
    }
    return Result(data, [Table(("player", "now", INTERVAL, name, INTERVAL), rows)])
