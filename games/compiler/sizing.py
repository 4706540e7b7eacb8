"""Whether a game is listed when it is loaded, or played from its rules until a command needs more.

A small game is listed before anything is asked. A larger one is sized up by random play.
"""

from collections.abc import Callable

from games.compiler.rulebook import Rulebook
from games.compiler.states import States
from games.live.game import LiveGame
from games.live.layer import LONGEST_GAME
from games.live.probe import Probe
from model.errors import Endless, TooLarge
from model.game import Game
from model.memory import collecting_rarely

FEW_STATES = 10_000
# A game that seems no larger than this is listed, which takes several seconds at most.
MOST_WORK, MOST_STATES = 2_500_000, 300_000
MOST_TRIED = 450_000  # states, at which that is given up after all


def listed_or_live(
    book: Rulebook, compiled: Callable[[States], Game], views: bool = True, is_large: bool = False
) -> Game:
    """`compiled` makes the layers from all the states. With `views` it needs those as well."""

    @collecting_rarely()
    def list_it() -> Game:
        (states := States(book, views)).explore()
        return compiled(states)

    states, probe = States(book, views), None
    try:
        is_done = states.explore(FEW_STATES)
        if not is_done and not (probe := Probe(book)).games_ended:
            is_done = states.explore()  # it cannot be played out, so only a list can tell anything
        elif probe and not is_large and probe.work <= MOST_WORK and probe.states <= MOST_STATES:
            is_done = states.explore(MOST_TRIED)
        if is_done:
            return compiled(states)
    except Endless:
        raise
    except TooLarge as error:
        if not (probe := probe or Probe(book)).games_ended:
            raise Endless(
                f"random play was still going on after {LONGEST_GAME:,} steps, and the states are "
                "too many to list; end the game at some point"
            ) from None
        return LiveGame(book, probe, TooLarge(*error.args))
    assert probe
    return LiveGame(book, probe, list_it)
