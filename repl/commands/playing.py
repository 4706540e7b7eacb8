"""Games played out: against the computer, at a real table, or by the thousand."""

from model.errors import Misworded
from model.numerals import whole
from model.words import Setting, Words
from repl.commands.modifiers import MOST_GAMES, read_reply, run_trial
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Table
from verify import start_values


def read_player(session: Session, words: Words) -> int:
    word = words.maybe((player, "take this seat") for player in session.game.players)
    return 0 if word is None else session.game.read_player(word)


def read_adapt(words: Words, about: str) -> bool:
    return words.accept("adapt", about) or words.flag("adapt", about)


@command(
    "play", "[PLAYER] [practical] [adapt]", "play against the computer", "play", "play second adapt"
)
def play(session: Session, words: Words) -> Result:
    """The computer follows the current strategy and never sees your dice. Type your move, 'hint'
    to see the strategy's, 'why' for reasons, 'auto' to let it choose, and 'done' to stop. After
    each round you see what your decisions cost, and at the end how much of the score was luck.

    With 'adapt' the computer starts from the equilibrium and learns your habits. With 'practical'
    you sit with ordinary friends, and are judged against them. At a table of Perudo the friends
    are otherwise of different kinds.
    """
    from repl.dialogues.play import Play

    adapting = read_adapt(words, "the computer learns your habits")
    has_it, about = session.coach.has_practical, "sit with ordinary friends"
    practical = has_it and (words.accept("practical", about) or words.flag("practical", about))
    adapting = adapting or read_adapt(words, "the computer learns your habits")
    player = read_player(session, words)
    if adapting and practical:
        raise Misworded("'practical' and 'adapt' exclude each other")
    words.end()
    return Play(session, player, adapting, practical).run()


@command(
    "advise",
    "[PLAYER] [reply|practical] [adapt]",
    "follow a real game, and get each move",
    "advise",
    "advise second reply",
    "advise second practical adapt",
)
def advise(session: Session, words: Words) -> Result:
    """Type what just happened: your roll, their claim, who was hit. 'why' explains the last advice,
    'instead MOVE' says that you did something else ('instead earlier MOVE' for the first of two
    moves in a row), 'undo' takes back a slip, 'seat PLAYER' starts
    afresh in another seat, 'help' lists all that can be typed, and 'done' stops. In a match,
    lives=3:1:2 joins at that score. At a table, 'Flo joins', 'seats' and 'reverse' change who
    sits where.

    The advice is the equilibrium. Against people at a table of Mia, 'practical' wins much more. It
    rests on our assumption of how ordinary people play, and can be exploited. At a table of Perudo
    the advice is practical play, but for the last few dice. With 'reply' the advice is the best
    reply to the others' strategies. With 'adapt' it learns each one's habits.
    """
    from repl import bookmarks
    from repl.dialogues.advise import Advice

    about = "learn the others' habits as the game goes on"
    adapting, replying = False, ""

    def read_modes() -> None:
        """`adapt` and `reply` may stand on either side of the player, in either order."""
        nonlocal adapting, replying
        adapting = adapting or read_adapt(words, about)
        replying = replying or read_reply(session, words)
        adapting = adapting or read_adapt(words, about)

    read_modes()
    player = read_player(session, words)
    joining = session.presenter.read_joining(words, player)
    read_modes()
    if adapting and replying == "reply":
        raise Misworded("'reply' and 'adapt' exclude each other")
    words.end()
    if session.interactive and bookmarks.is_about(session.game):
        session.note("This starts anew. For your last evening here, type 'done' and 'resume'.")
    return Advice(session, player, replying, adapting).sit(player, joining).run()


@command("resume", "[PATH]", "go on with the last evening", "resume", "resume evenings.jsonl")
def resume(session: Session, words: Words) -> Result:
    """Goes on with the last 'advise', where it stopped. An evening of Mia or Perudo is also kept
    when you leave the shell or the battery dies, with its rules, names, score, mode and log.
    With PATH it is the last evening of that log.
    """
    from repl.dialogues.resuming import resumed

    path = words.path() if words.rest or words.probing else None
    words.end()
    if not path and session.advice and session.advice.game is session.work.game:
        result: Result = session.advice.run_again()
        return result
    return resumed(session, path).run()


@command("simulate", "N [adapt=PLAYER]", "sample N games, beside the exact value", "simulate 1000")
def simulate_games(session: Session, words: Words) -> Result:
    """Plays the strategy against itself. About 95 intervals in 100 hold the true value. With
    adapt=PLAYER that player learns from game to game, from what they see.
    """
    from analysis.learning.adapting import Adapter
    from analysis.simulate import simulate, simulate_learning
    from repl.presenters.searched import interval_in_words, intervals_of

    session.list_if_fair(words)
    count = whole(words.take("N, the number of games,"), "the number of games", 1, MOST_GAMES)
    game = session.game
    learner = words.settings(
        {"adapt": Setting("this player learns", game.read_player, game.players)}
    )
    words.end()
    if learner or not session.plays_by_search:
        game.afford("simulating")
    strategy, expected = session.strategy, None
    values = {} if strategy.estimated else start_values(strategy)
    if learner:
        adapter = Adapter(session.habits, learner["adapt"])
        estimates, expected = simulate_learning(strategy, count, session.random, adapter)
    elif strategy.is_searched:
        estimates, count = (trial := run_trial(session, strategy, count)).values(), trial.games
    else:
        estimates = simulate(strategy, count, session.random)
    rows = [
        [
            name,
            game.amount(found.mean),
            interval_in_words(game, found),
            game.amount((expected or values)[name]) if values else "unknown",
        ]
        for name, found in estimates.items()
    ]
    data = {
        "games": count,
        "means": {name: estimate.mean for name, estimate in estimates.items()},
        "intervals": intervals_of(estimates),
        "values": values or None,
    }
    headings = "player", f"mean of {count:,}", "95% interval"
    if not expected:
        return Result(data, [Table((*headings, "true value"), rows)])
    rows = [[*row, game.amount(value)] for row, value in zip(rows, values.values())]
    table = Table((*headings, "expected", "without learning"), rows)
    return Result({**data, "expected": expected}, [table])
