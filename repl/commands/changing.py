"""Changing the strategy, and taking a change back."""

from model.errors import Misworded, cite, unknown
from model.game import Game, Rule
from model.mixes import named, read_mix
from model.words import Words
from repl.question import read_for
from repl.registry import Result, command
from repl.session import Session
from repl.views import View


@command(
    "set",
    "DECISION OPTION=PROBABILITY... | habit NAME [...] [for=PLAYER]",
    "change the strategy",
    "set c x0 61 call=80%",
    "set n x0 43 52=100%",
    "set habit always-calls for=second",
)
def set_mix(session: Session, words: Words) -> Result:
    """The probabilities must sum to 1; if just one option is left out, it gets the rest. A change
    is for everyone, or with for=PLAYER for that player alone, in whichever seat.

    A habit changes many decisions: random in any game; always-calls, never-calls and
    lies-only-when-forced in Mia; 'plan 1 1 1 1 3' for the missile; 'fires-at-the-strongest
    [PLAYER...]' in the standoff.
    """
    game, seat = session.game, read_for(session.game, words)
    player = None if seat is None else game.players[seat]
    if words.accept("habit", "a whole way of playing"):
        name, rule = read_habit(game, words)
        words.end()
        game.afford("setting a habit", every_option=True)
        session.change(session.strategy.follow(rule, player), "changed")
        whose = f" for {player}" if player else ""
        return Result({"habit": name}, [f"Set the habit {name}{whose}. Try 'exploit', or 'undo'."])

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
    text = f"At {address} {player or 'the strategy'} now plays {View(game).mix(decision, mix)}."
    return Result({"decision": address, "distribution": named(game, mix)}, [text])


def read_habit(game: Game, words: Words) -> tuple[str, Rule]:
    """A habit's name may have hyphens or spaces, and be cut short where that is clear."""
    habits = game.habits()
    word = words.take("the habit", ((name, habit.about) for name, habit in habits.items()))
    typed = word.casefold().replace(" ", "-")
    fitting = [name for name in habits if typed and f"-{typed}" in f"-{name}"]
    if len(fitting) != 1:
        raise unknown("habit", word, habits)
    while words.rest and words.rest[0].casefold() in fitting[0].split("-"):
        del words.rest[0]
    return fitting[0], habits[fitting[0]].read(words)


@command("undo", "", "take back the last change to the strategy", "undo")
def undo(session: Session, words: Words) -> Result:
    """Goes back one 'set' or 'solve' at a time, and over any 'load' to work that was not stored."""
    words.end()
    session.undo()
    return Result({"left": len(session.earlier)}, ["Took back the last change."])
