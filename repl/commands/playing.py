"""Games played out: against the computer, at a real table, or by the thousand."""

from model.numbers import real
from model.numerals import whole
from model.words import Words
from repl.layout import Table
from repl.question import read_reply
from repl.registry import Result, command
from repl.session import Session
from repl.views import start_values


def read_player(session: Session, words: Words) -> int:
    word = words.maybe((player, "take this seat") for player in session.game.players)
    return 0 if word is None else session.game.read_player(word)


@command("play", "[PLAYER]", "play against the computer", "play", "play second")
def play(session: Session, words: Words) -> Result:
    """The computer follows the current strategy and never sees your dice. Type your move, 'hint'
    to see the strategy's, 'auto' to let it choose, and 'done' to stop. After each round you see
    what your decisions cost, and at the end how much of the score was luck.
    """
    from repl.play import Play

    player = read_player(session, words)
    words.end()
    return Play(session, player).run()


@command(
    "advise",
    "[PLAYER] [reply]",
    "follow a real game, and get each move",
    "advise",
    "advise second reply",
)
def advise(session: Session, words: Words) -> Result:
    """Type what just happened: your roll, their claim, who was hit. 'instead MOVE' says that you
    did something else than advised, 'undo' takes back a slip, 'seat PLAYER' starts afresh in
    another seat, 'help' lists all that can be typed, and 'done' stops. With 'reply' the advice is
    the best reply to the others' strategies. In a match, lives=3:1:2 joins at that score.
    """
    from repl.advise import Advice

    replying = read_reply(words)
    player = read_player(session, words)
    joining, replying = session.presenter.read_joining(words, player), replying or read_reply(words)
    words.end()
    return Advice(session, player, replying, joining).run()


@command("simulate", "N", "sample N games, beside the exact value", "simulate 1000")
def simulate_games(session: Session, words: Words) -> Result:
    """Plays the strategy against itself. About 95 intervals in 100 hold the true value."""
    from analysis.simulate import MOST_GAMES, simulate

    count = whole(words.take("N, the number of games,"), "the number of games", 1, MOST_GAMES)
    words.end()
    game = session.game
    game.afford("simulating")
    estimates, values = (
        simulate(session.strategy, count, session.random),
        start_values(session.strategy),
    )
    intervals = {
        name: None if margin is None else (mean - margin, mean + margin)
        for name, (mean, margin) in estimates.items()
    }
    rows = [
        [
            name,
            game.amount(mean),
            " to ".join(map(game.amount, intervals[name] or ())),
            game.amount(values[name]),
        ]
        for name, (mean, _) in estimates.items()
    ]
    data = {
        "games": count,
        "means": {name: estimate.mean for name, estimate in estimates.items()},
        "intervals": {
            name: ends and [float(real(end)) for end in ends] for name, ends in intervals.items()
        },
        "values": values,
    }
    return Result(
        data, [Table(("player", f"mean of {count:,}", "95% interval", "true value"), rows)]
    )
