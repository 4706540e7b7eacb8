"""Changing the strategy, and taking a change back."""

from model.errors import Illegal, Misworded, cite
from model.game import Rule
from model.habits import read_habits
from model.mixes import named, read_mix
from model.numerals import counted
from model.words import Words
from repl.commands.modifiers import read_for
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
    is for everyone, or with for=PLAYER for that player alone, in whichever seat.

    A habit changes many decisions, and Tab lists a game's. Any game has random, and most have
    'prefers MOVE' and 'avoids MOVE'. A share such as 30% after a habit blends it with the play
    so far, and 'and' adds another. 'learned' is what 'review' found.
    """
    game, seat = session.game, read_for(session.game, words)
    player = None if seat is None else game.players[seat]
    if words.accept("habit", "a whole way of playing"):
        return set_habit(session, words, seat)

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
    game.afford("changing the strategy")
    session.change(session.strategy.replace({decision: mix}, player), "changed")
    address = game.address(decision)
    text = f"At {address} {player or 'the strategy'} now plays {Display(game).mix(decision, mix)}."
    return Result({"decision": address, "distribution": named(game, mix)}, [text])


def set_habit(session: Session, words: Words, player: int | None) -> Result:
    game = session.game
    if words.accept("learned", "the habit that fits the record"):
        words.end()
        name, rule = learned(session, player)
    else:
        name, rule = read_habits(game, words)
        words.end()
    game.afford("setting a habit", every_option=True)
    who = None if player is None else game.players[player]
    session.change(session.strategy.follow(rule, who), "changed")
    text = f"Set the habit {name}{f' for {who}' if who else ''}. Try 'exploit', or 'undo'."
    return Result({"habit": name.split()[0], "habits": name}, [text])


def learned(session: Session, player: int | None) -> tuple[str, Rule]:
    from analysis.learning.review import ENOUGH_ROUNDS

    if player is None:
        raise Illegal("a habit is learned of one player; add for=PLAYER")
    review, rounds = session.review(player)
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
    back = [] if session.work.game is before else [f"The game is {session.game.title} again."]
    return Result({"left": len(session.earlier)}, ["Took back the last change.", *back])
