"""Changing the strategy, and taking a change back."""

from model.errors import Illegal, Misworded, cite, unknown
from model.game import Game, Rule
from model.strategy import named, read_mix
from model.words import Words
from repl.registry import Result, command
from repl.session import Session
from repl.views import View


@command(
    "set",
    "DECISION OPTION=PROBABILITY... | habit NAME [...]",
    "change the strategy",
    "set c x0 61 call=1/2 trust=1/2",
    "set n x0 43 52=100%",
    "set habit always-calls",
)
def set_mix(session: Session, words: Words) -> Result:
    """The probabilities must sum to 1; options left out get none. A habit changes many decisions:
    always-calls, never-calls and lies-only-when-forced in Mia, where all seats share one strategy;
    'plan 1 1 1 1 3' for the missile; 'fires-at-the-strongest [PLAYER...]' in the standoff.
    """
    game = session.game
    if words.accept("habit", "a whole way of playing"):
        name, rule = read_habit(game, words)
        words.end()
        session.change(session.strategy.follow(rule), "changed")
        return Result({"habit": name}, [f"Set the habit {name}. Try 'exploit', or 'undo'."])

    decision = game.read_decision(words)
    options = game.layer(decision.layer).options(decision.slot)
    pairs, words.rest = [word.rpartition("=") for word in words.rest], []
    words.offer((f"{game.name(option)}=", "its probability") for option in options[:2000])
    words.end()
    if not pairs:
        raise Misworded("OPTION=PROBABILITY is missing")
    for _, equals, word in pairs:
        if not equals:
            raise Misworded(f"{cite(word)} is not an OPTION=PROBABILITY")
    mix = read_mix(game, decision, ((option, chance) for option, _, chance in pairs))
    session.change(session.strategy.replace({decision: mix}), "changed")
    address = game.address(decision)
    text = f"At {address} the strategy now plays {View(game).mix(decision, mix)}."
    return Result({"decision": address, "distribution": named(game, mix)}, [text])


def read_habit(game: Game, words: Words) -> tuple[str, Rule]:
    """A habit's name may have hyphens or spaces, and be cut short where that is clear."""
    habits = game.habits()
    if not habits:
        raise Illegal("this game has no habits; set its decisions one by one")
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
    """Goes back one 'set' or 'solve' at a time, and over a 'load' that dropped unsaved changes."""
    words.end()
    if not session.earlier:
        raise Illegal("there is nothing to undo; 'set' changes the strategy")
    session.work = session.earlier.pop()
    return Result({"left": len(session.earlier)}, ["Took back the last change."])
