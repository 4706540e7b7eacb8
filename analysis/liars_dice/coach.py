"""Perudo against people: practical play, the friends to practise on, and a rule of thumb."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import product
from random import Random
from typing import Any

from analysis.coach import Coach, Winnings
from analysis.learning.observations import Observation, observation_in
from analysis.liars_dice.friends import FRIENDS, Friend, Reckoner, matches_won
from analysis.liars_dice.learning import DiceAdapter
from analysis.liars_dice.pocket import PerudoPocket
from analysis.liars_dice.practical import BidReader, view_of
from formats.app import App
from games.liars_dice.table import DiceTable
from games.liars_dice.table_round import MOST_DICE, MOST_PLAYERS
from model.behaviour import Habit, Rule
from model.progress import track
from model.strategy import Strategy
from solvers.search.strategy import all_using

RULE_OF_THUMB = Reckoner(patience=0.5, bluffs=0, credit=1, leap=1, is_scaled=False)
APP_DICE = 6_000  # at the start of all the matches that measure the app; this bounds the time
COMPANY = "ordinary", "bluffer", "attentive", "nervous", "reader", "trusting", "odds"


class PerudoCoach(Coach):
    """For the match for two that can be solved, and as a base for any table."""

    @property
    def has_practical(self) -> bool:
        return True

    @cached_property
    def practical(self) -> Strategy:
        return all_using(BidReader(self.game, endgames=False), self.game)


class TableCoach(PerudoCoach):
    game: DiceTable

    @cached_property
    def _estimate(self) -> Strategy:
        return all_using(BidReader(self.game, endgames=True), self.game)

    def as_rule(self, friend: Friend) -> Rule:
        return lambda decision: friend(view_of(self.game, decision))

    def habits(self) -> Mapping[str, Habit]:
        def habit(about: str, rule: Rule) -> Habit:
            return Habit(about, lambda _: rule)

        return {
            **{name: habit(x.about, self.as_rule(x.play)) for name, x in FRIENDS.items()},
            "practical": habit("the practical strategy", lambda at: self.practical[at]),
            "app": habit("what 'export app' advises", self.as_rule(lambda view: self.pocket(view))),
            "rule-of-thumb": habit("what 'get rule' shows", self.as_rule(RULE_OF_THUMB)),
            **self.game.habits(),
        }

    def about_habits(self, names: Sequence[str]) -> list[str]:
        return ["That friend is made up."] if FRIENDS.keys() & names else []

    def company(self, player: int, random: Random) -> Mapping[int, str]:
        others = [who for who in range(len(self.game.players)) if who != player]
        return dict(zip(others, random.sample(COMPANY, len(others))))

    def carried_over(self, identity: str, layer: Mapping[str, Any]) -> Observation | None:
        """A friend's ways do not depend on the bids or the wild face, so any such round counts."""
        house = self.game.house
        for bids, wild in product(("perudo", "plain"), ("none", "lowest", "highest")):
            if (theirs := house._replace(bids=bids, wild=wild)).identity() == identity:
                found = observation_in(self.game, layer)
                return found._replace(
                    layer=self.game.layer(found.layer).key._replace(elsewhere=theirs)
                )
        return None

    def own_adapter(self, player: int, practical: bool) -> Any:
        return DiceAdapter(self.game, player, endgames=not practical)

    @cached_property
    def pocket(self) -> PerudoPocket:
        return PerudoPocket(self.game.house)

    def app(self) -> tuple[App, Mapping[str, Winnings]]:
        dice, ordinary = self.game.start.dice, FRIENDS["ordinary"].play
        app = App("perudo.js", self.pocket.tables(), "die", dice, MOST_DICE, 2, MOST_PLAYERS)
        ways: dict[str, Friend] = {"app": self.pocket, "rule": RULE_OF_THUMB}
        matches, wins = APP_DICE // sum(dice), {}
        for name, me in track(ways.items(), "Playing matches", len(ways)):
            found = matches_won(self.game, me, ordinary, matches)
            wins[name] = Winnings(float(found.mean), float(found.margin or 0))
        return app, wins

    def order(self) -> str:
        return self.game.rules()[1]

    def rule_in_words(self) -> list[str]:
        house, ladder = self.game.house, self.game.layer(self.game.start).ladder
        share = {1: "all", 2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 6: "a sixth"}
        plain, wild = share[house.sides], ladder.rules.wild_face
        expect = f"{plain} of those that you cannot see."
        if wild:
            double = share.get(house.sides // 2) if house.sides % 2 == 0 else f"2 in {house.sides}"
            palifico = " and in a palifico round" * house.palifico
            expect = f"{double} of those that you cannot see; {plain} for {wild}s{palifico}."
        return [
            f"Expect for each face your own dice that count, and {expect}",
            "For each other player who has named that face, add a fifth of their dice.",
            "Call if the bid is more than half a die above that, unless you hold it yourself.",
            "Otherwise raise on the face that leaves the most room below what you expect.",
            "Bid 1 less than you expect, rounded down, or else as low as you may.",
        ]
