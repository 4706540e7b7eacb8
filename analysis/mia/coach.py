"""Mia against people: one place to ask for practical play, the rule of thumb and what they win."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from analysis.coach import Coach, Winnings
from analysis.learning.adapting import Adapter
from analysis.learning.learner import HabitModel
from analysis.learning.observations import Observation
from analysis.learning.review import Review
from analysis.mia.adapting import PracticalAdapter
from analysis.mia.evenings import Player
from analysis.mia.large_tables import estimated_equilibrium
from analysis.mia.other_tables import carried_over
from analysis.mia.people import Company, People
from analysis.mia.pocket import MiaPocket
from analysis.mia.practical import Practical
from analysis.mia.round_model import check_size
from analysis.mia.rule_of_thumb import RuleOfThumb, uncapitalised
from analysis.mia.sheet import EveningSheet, best_sheet
from formats.app import App
from games.mia.game import Mia
from games.mia.ordinary import ASSUMPTION
from games.mia.rules import circles
from games.seats import SEATS
from model.behaviour import Habit
from model.limits import VALUES_FOR_PEOPLE
from model.numbers import Q
from model.strategy import Strategy

EXPLOITABLE = "Someone who knows this strategy can exploit it."


class MiaCoach(Coach):
    game: Mia

    def __init__(self, game: Mia, solved: Callable[[], Strategy]) -> None:
        super().__init__(game, solved)
        self._people = lru_cache(1)(partial(People, game))  # 'solve pick=' changes the equilibrium
        self._practical = lru_cache(1)(Practical)

    @cached_property
    def _estimate(self) -> Strategy:
        return estimated_equilibrium(self.game)

    @property
    def baseline(self) -> Strategy:
        return self.people.equilibrium if self.has_practical else self.equilibrium

    @property
    def people(self) -> People:
        check_size(self.game)
        return self._people(self.equilibrium)

    @property
    def has_practical(self) -> bool:
        return self.game.dice.size <= VALUES_FOR_PEOPLE.most

    @property
    def practical(self) -> Practical:
        return self._practical(self.people)

    @cached_property
    def friends(self) -> People:
        """For what only concerns ordinary play, and so needs nothing solved."""
        check_size(self.game)
        return People(self.game, self._estimate, is_large=not self.game.is_quick)

    @cached_property
    def with_friends(self) -> Practical:
        return Practical(self.friends, [self.friends.among_people])

    def among_friends(self) -> tuple[Strategy, Strategy]:
        best = self.with_friends
        ordinary = Strategy(self.game, self.friends.among_people.plans, best.values, estimated=True)
        return ordinary, best

    @cached_property
    def rule(self) -> RuleOfThumb:
        return RuleOfThumb(self.friends, self.friends.ordinary)

    def order(self) -> str:
        return self.game.dice.summary()

    def rule_in_words(self) -> list[str]:
        return self.rule.lines() if self.has_practical else []

    @cached_property
    def pocket(self) -> MiaPocket:
        return MiaPocket(self.with_friends)

    def app(self) -> tuple[App, Mapping[str, Winnings]]:
        house, friends = self.game.house, self.friends
        scores, unit = [house.lives or 1] * house.players, "life" if house.lives else None
        tables, fewest = self.pocket.tables(), circles(house)[0]
        app = App("mia.js", tables, unit, scores, house.lives or 1, fewest, len(SEATS))
        ways = {"app": self.pocket.player, "rule": self.rule.player}
        return app, {name: friends.winnings(me, friends.ordinary) for name, me in ways.items()}

    def winnings(self, me: Player) -> dict[str, Winnings]:
        """What a player wins against each kind of friend.

        With two players that includes an `informed` one, who plays the best reply to them.
        """
        people = self.people
        friends = {"ordinary": people.ordinary, "perfect": people.perfect}
        if len(self.game.players) == 2 and self.game.is_quick:
            friends["informed"] = Practical(
                people, [Company(1, me, people.among_equals)], is_tidy=False
            ).player
        return {kind: people.winnings(me, friend) for kind, friend in friends.items()}

    def sheet(self, strategy: Strategy, parts: int) -> EveningSheet:
        """A strategy as a one-page sheet.

        A sheet ignores the score, and so cannot be ready for perfect company, whose play depends on
        it. The practical one is made for ordinary friends alone.
        """
        if strategy is self.practical:
            return best_sheet(self.people, self.with_friends, parts, self.people.ordinary)
        return best_sheet(self.people, strategy, parts, self.people.perfect)

    def about_practical(self) -> list[str]:
        notes = [f"Practical play counts on mostly ordinary friends. {ASSUMPTION} {EXPLOITABLE}"]
        if len(self.game.players) == 2 and self.game.is_quick:
            ours, fair = map(self.winnings, (self.practical.player, self.people.perfect))
            gain, loss, risk = (
                self.game.amount(Q(abs(ours[kind].mean - fair[kind].mean))) for kind in ours
            )
            notes.append(
                f"Beside the equilibrium it gains {gain} against an ordinary friend, and loses "
                f"{loss} against a perfect one and {risk} against one who knows it."
            )
        return notes

    def adapter(self, habits: HabitModel, player: int, practical: bool) -> Adapter:
        if practical:
            return PracticalAdapter(habits, player, self.practical)
        return Adapter(habits, player)

    def habits(self) -> Mapping[str, Habit]:
        return {
            **self.game.habits(),
            "practical": Habit("the practical strategy", lambda _: lambda at: self.practical[at]),
            "app": Habit("what 'export app' advises", lambda _: lambda at: self.pocket(at)),
            "rule-of-thumb": Habit("what 'get rule' shows", lambda _: lambda at: self.rule(at)),
        }

    def about_habits(self, names: Sequence[str]) -> list[str]:
        if "practical" in names:
            return self.about_practical()
        if {"rule-of-thumb", "app"} & {*names}:
            return [f"That is fitted to ordinary friends. {ASSUMPTION} {EXPLOITABLE}"]
        return [ASSUMPTION] if "ordinary" in names else []

    def carried_over(self, identity: str, layer: Mapping[str, Any]) -> Observation | None:
        return carried_over(self.game, identity, layer)

    def how_to_beat(self, review: Review) -> list[str]:
        """The rule of thumb for a table at which everyone has that player's habits."""
        if not self.has_practical:
            return super().how_to_beat(review)
        people, habits, dice = self.people, review.learner.rule(review.fits), self.game.dice
        style = cache(partial(people.model.style, lambda at: habits.adjust(at, {}) or {}))
        thumb = RuleOfThumb(people, lambda lives: style(people.typical(lives))).full
        usual, forced = thumb.claiming(dice)
        passing = f" {thumb.passing(dice)}" if self.game.house.passing else ""
        return [
            f"When {review.name} claims to you, {uncapitalised(thumb.calling(dice))}{passing}",
            f"When you claim to {review.name}, {uncapitalised(usual)} {forced}",
        ]
