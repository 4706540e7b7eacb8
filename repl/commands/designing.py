"""A designer's questions: which moves matter, which role wins, and how much skill counts."""

from model.limits import Need
from model.words import Words, counting
from repl.commands.modifiers import read_games, run_trial
from repl.registry import command
from repl.result import Result
from repl.session import Session


@command(
    "get balance",
    "[by=K] [games=N] [exact]",
    "which moves matter, which roles win, a game's length",
    "get balance",
    "get balance by=1",
    draws=True,
)
def get_balance(session: Session, words: Words) -> Result:
    """Counts each move over a whole game under the strategy. With two players and a constant sum
    it also says whether a move is dead (no optimal strategy uses it), needed (a ban would cost its
    player) or optional. In other games it looks for other equilibria, and shows their range.

    by=K adds the results by the first K things that a player saw, such as a role or a card. In the
    length, a simultaneous move is one turn. Where play is by search, N games are counted.
    """
    from repl.presenters.design.balance import played_balance, solved_balance

    session.list_if_fair(words)
    by = words.settings({"by": counting("by", "also by so many first sights", 1, 20)}).get("by", 0)
    games, display = read_games(words), session.read_display(words)
    words.end()
    if session.plays_by_search:
        return played_balance(session.game, run_trial(session, session.strategy, games, by=by), by)
    if not session.presenter.many_hands:
        session.game.afford("counting the moves", Need.OPTIONS)
    return solved_balance(session, display, by)


@command("get skill", "[games=N]", "what each level of play wins", "get skill games=20", draws=True)
def get_skill(session: Session, words: Words) -> Result:
    """Plays a ladder from random play through searches of growing effort, and up to optimal play if
    the game can be solved. For each level it shows what one such player gets among those of the
    level below, and what each seat gets if all play at that level. Ctrl-C keeps the levels so far.
    """
    from analysis.design.skill import Rung, ladder
    from repl.presenters.design.skill import skill_shown

    games = read_games(words)
    words.end()
    session.list_if_fair(words)
    is_solved = session.work.strategy and not session.plays_by_search
    is_known = is_solved or (session.is_solvable and session.game.is_quick)
    optimal, rungs = session.using(session.equilibrium) if is_known else None, list[Rung]()
    try:
        rungs += ladder(session.game, optimal, games, session.random.getrandbits(32))
    except KeyboardInterrupt:
        if not rungs:
            raise
        session.interrupted = True
        session.note(f"Stopped after {rungs[-1].name}.")
    session.footing.searched = "Estimated by playing, and not proved."
    return skill_shown(session.game, rungs)
