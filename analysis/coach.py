"""What we know about playing a game against people, beyond its equilibrium.

The defaults serve any game. One that has more to offer is listed in `analysis.COACHES`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from heapq import nlargest
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from analysis.replies import Reply
from model.behaviour import Habit
from model.errors import Illegal
from model.game import Game
from model.strategy import Strategy
from model.words import Words
from verify import verify

if TYPE_CHECKING:
    from analysis.learning.adapting import Adapter
    from analysis.learning.learner import HabitModel
    from analysis.learning.observations import Observation
    from analysis.learning.review import Review
    from formats.app import App

MOST_TIPS = 2  # in a review, so that they can be remembered


class Winnings(NamedTuple):
    mean: float  # the chance to win; or the payoff, in a game of one round
    margin: float = 0.0  # of a 95% interval, if games were drawn


class Coach:
    def __init__(self, game: Game, solved: Callable[[], Strategy]) -> None:
        """`solved` gives an equilibrium, however long that takes."""
        self.game, self.solved = game, solved

    @property
    def equilibrium(self) -> Strategy:
        """An equilibrium, or an estimate of one if the game is not quick to solve."""
        return self.solved() if self.game.is_quick else self._estimate

    @cached_property
    def _estimate(self) -> Strategy:
        from solvers.search.strategy import estimate

        return estimate(self.game)

    @property
    def baseline(self) -> Strategy:
        """The play that habits are measured against."""
        return self.solved()

    @property
    def has_practical(self) -> bool:
        return False

    @property
    def practical(self) -> Strategy:
        """The best reply to how we suppose that people play."""
        raise Illegal("only Mia and Perudo have practical play; here try 'set habit' and 'reply'")

    def about_practical(self) -> list[str]:
        """The caveats to show wherever the practical strategy is used."""
        return []

    def adapter(self, habits: "HabitModel", player: int, practical: bool) -> "Adapter":
        """A player who learns the others' habits, starting from equilibrium or practical play."""
        from analysis.learning.adapting import Adapter

        return Adapter(habits, player)

    def own_adapter(self, player: int, practical: bool) -> "Adapter | None":
        """One that needs no list of decisions, if the game has its own way to learn."""
        return None

    def company(self, player: int, random: Random) -> Mapping[int, str]:
        """The habits, by player, with which the computer plays while no strategy is set."""
        return {}

    def among_friends(self) -> tuple[Strategy, Strategy]:
        """How ordinary friends play, and how best to play with them."""
        rule = self.habits()["ordinary"].read(Words([]))
        return self.practical.follow(rule), self.practical

    def order(self) -> str:
        """Of the values or bids, for the top of a page."""
        return ""

    def rule_in_words(self) -> list[str]:
        """A way to play that fits on a beer mat, if we have one."""
        return []

    def app(self) -> tuple["App", Mapping[str, Winnings]]:
        """The adviser for a phone; and what it and the rule win against ordinary friends."""
        raise Illegal("only Mia and a table of Perudo have an app; try 'export html'")

    def habits(self) -> Mapping[str, Habit]:
        """The game's own habits, and any that the coach computes, such as `practical`."""
        return self.game.habits()

    def about_habits(self, names: Sequence[str]) -> list[str]:
        """The caveats to show when these habits are set."""
        return []

    def carried_over(self, identity: str, layer: Mapping[str, Any]) -> "Observation | None":
        """What a record of another game's layer teaches about this game, if anything."""
        return None

    def how_to_beat(self, review: "Review") -> list[str]:
        game, equilibrium = self.game, self.solved()
        habit = equilibrium.follow(review.learner.rule(review.fits), review.name)
        reply = Reply(habit, verify(game, habit), equilibrium)
        rivals = (player for player, name in enumerate(game.players) if name != review.name)
        departures = (each for player in rivals for each in reply.departures(player))
        tips = [
            f"At '{game.address(at)}', choose {game.spoken(at, better)}."
            for at, better, *_ in nlargest(MOST_TIPS, departures, key=lambda each: each.cost)
        ]
        return [*tips, "Elsewhere keep to the strategy."] if tips else ["Keep to the strategy."]
