"""Changing the strategy, and taking a change back."""

from collections.abc import Sequence
from functools import partial

from model.behaviour import Tendency
from model.errors import Illegal, Misworded, cite, listing
from model.game import Game
from model.habits import read_habits
from model.limits import Need
from model.mixes import named, read_mix
from model.numerals import counted, whole
from model.words import Setting, Words, plain
from repl.commands.modifiers import MOST_EFFORT
from repl.display import Display
from repl.registry import command
from repl.result import Result
from repl.session import Session


@command(
    "set",
    "DECISION OPTION=PROBABILITY... | habit NAME [...] [for=PLAYER]",
    "change the strategy",
    "set c x0 61 call=80%",
    "set n x0 43 52=100%",
    "set habit always-calls for=second",
    "set habit bluffs-more 30% and calls-from 61",
)
def set_mix(session: Session, words: Words) -> Result:
    """The probabilities must sum to 1; if just one option is left out, it gets the rest. A change
    is for everyone, or with for=Ben or for=Ben,Cem for those alone, in whichever seat.

    A habit changes many decisions, and Tab lists a game's. Any game has random, and most have
    'prefers MOVE' and 'avoids MOVE'. A share such as 30% after a habit blends it with the play
    so far, and 'and' adds another. 'learned' is what 'review' found. With
    'search N' a player finds each move by N playouts.
    """
    if "search" not in map(plain, words.rest):
        session.list_if_fair(words)
    game = session.game
    setting = Setting("for these players alone", partial(read_players, game), game.players)
    players = words.settings({"for": setting}).get("for", [None])
    if words.accept("habit", "a whole way of playing"):
        return set_habit(session, words, players)
    decision = game.read_decision(words)
    options = game.layer(decision.layer).options(decision.slot)
    pairs, words.rest = [word.rpartition("=") for word in words.rest], []
    words.offer((f"{game.name(option)}=", "its probability") for option in options[:2000])
    if not pairs and not words.probing:
        raise Misworded("OPTION=PROBABILITY is missing")
    words.end()
    for _, equals, word in pairs:
        if not equals:
            raise Misworded(f"{cite(word)} is not an OPTION=PROBABILITY")
    mix = read_mix(game, decision, ((option, chance) for option, _, chance in pairs), fill=True)
    if not session.plays_by_search:
        game.afford("changing the strategy")
    strategy = session.strategy
    for player in players:
        strategy = strategy.replace({decision: mix}, player)
    session.change(strategy, "changed")
    address = game.address(decision)
    who = listing((each or "the strategy" for each in players), "and")
    plays = f"{'play' if players[1:] else 'plays'} {Display(game).mix(decision, mix)}"
    text = f"At {address} {who} now {plays}."
    return Result({"decision": address, "distribution": named(game, mix)}, [text])


def read_players(game: Game, text: str) -> list[str]:
    """One name, which may hold a comma, or else several."""
    names = [text] if plain(text) in map(plain, game.players) else text.split(",")
    return list(dict.fromkeys(game.players[game.read_player(name)] for name in names))


def set_habit(session: Session, words: Words, players: Sequence[str | None]) -> Result:
    if words.accept("search", "find each move by so many playouts"):
        return set_search(session, words, players)
    if words.accept("learned", "the habit that fits the record"):
        words.end()
        habits = [learned(session, player) for player in players]
    else:
        habits = [read_habits(session.game, words, session.coach.habits())] * len(players)
        words.end()
    if not session.plays_by_search:
        session.game.afford("setting a habit", Need.OPTIONS)
    strategy, name = session.strategy, "; ".join(dict.fromkeys(name for name, _ in habits))
    for player, (_, rule) in zip(players, habits):
        strategy = strategy.follow(rule, player)
    session.change(strategy, "changed")
    for note in session.coach.about_habits(name.split()):
        session.note(note)
    who = f" for {listing(filter(None, players), 'and')}" if any(players) else ""
    then = "play" if strategy.estimated else "exploit"
    text = f"Set the habit {name}{who}. Try '{then}', or 'undo'."
    return Result({"habit": name.split()[0], "habits": name}, [text])


def set_search(session: Session, words: Words, players: Sequence[str | None]) -> Result:
    from solvers.search.strategy import estimate, with_finder

    effort = whole(words.take("N, the number of playouts,"), "the effort", 1, MOST_EFFORT)
    words.end()
    searching = estimate(session.game, effort)
    strategy = session.quick_strategy if any(players) else searching
    for player in players:
        strategy = with_finder(strategy, searching.finder, player)
    session.change(session.using(strategy), "changed")
    who = f" for {listing(filter(None, players), 'and')}" if any(players) else ""
    text = f"Set the habit search {effort}{who}. Try 'get value', 'play' or 'undo'."
    return Result({"habit": "search", "habits": f"search {effort}"}, [text])


def learned(session: Session, player: str | None) -> tuple[str, Tendency]:
    from analysis.learning.review import ENOUGH_ROUNDS

    if player is None:
        raise Illegal("a habit is learned of one player; add for=PLAYER")
    review, rounds = session.review(session.game.read_player(player))
    if rounds < ENOUGH_ROUNDS:
        raise Illegal(
            f"the record has {counted(rounds, 'round')} of {review.name}, too few to learn from; "
            f"it takes {ENOUGH_ROUNDS}, from 'play', 'advise' or 'log'"
        )
    habits = " and ".join(fit.habit for fit in review.flaws() if fit.habit) or "perfect play"
    return f"learned ({habits})", review.learner.rule(review.fits)


@command("undo", "", "take back the last change", "undo")
def undo(session: Session, words: Words) -> Result:
    """Goes back one 'set', 'solve', 'option' or 'reload' at a time, and over any
    'load' to work that was not stored."""
    words.end()
    before = session.work.game
    session.undo()
    is_same = before and session.game.title == before.title and not session.game.is_listed
    back = (
        []
        if session.work.game is before or is_same
        else [f"The game is {session.game.title} again."]
    )
    return Result({"left": len(session.earlier)}, ["Took back the last change.", *back])
