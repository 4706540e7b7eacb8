"""Mia: the whole game, with its rules in sentences."""

from collections.abc import Iterator, Sequence

from games.mia.dice import Dice
from games.mia.habits import MiaHabits
from mia import HouseRules
from model.game import Recipe
from model.numbers import ONE
from model.numerals import counted
from model.wording import Chart


class Mia(MiaHabits):
    has_limited_repeats = False  # whether Meyer's free repeats gave way to repeat=once, unasked

    def __init__(
        self, title: str, dice: Dice, rules: HouseRules, players: Sequence[str], recipe: Recipe
    ) -> None:
        super().__init__(dice, rules, players)
        self.title, self.recipe, self.chances = title, recipe, bool(rules.lives)
        if rules.ending == "first-out":
            self.prize = "chance not to go out"
        self.dials = dict.fromkeys(("give-up", "wrong-call", "caught", "lives", "players"), ONE)

    def rules(self) -> list[str]:
        return [*self._rules_of_a_round(), *self._rules_of_the_stakes()]

    def _rules_of_a_round(self) -> Iterator[str]:
        house, top = self.house, self.dice.name(self.dice.top)
        above = "at least as high as" if house.repeat else "above"
        yield self.dice.summary()
        yield (
            f"The roller looks in secret and claims a value {above} the previous claim. The next "
            "player calls or trusts, and whoever trusts becomes the roller."
        )
        yield (
            "A called claim is true if the roll is at least as high. Then the caller loses 1, "
            "otherwise the claimer does, and the round ends."
        )
        yield (
            f"{top} cannot be beaten, so trusting it is giving up, which loses {house.give_up}. "
            f"Calling it loses {house.wrong_call} if it is true; if it is false the claimer "
            f"loses {house.caught}."
        )
        if house.repeat == "once":
            yield "A claim that was itself a repeat must be beaten."
        elif house.repeat:
            yield f"A round that never ends {'is a draw' if house.lives else 'pays 0'}."
        if house.reroll:
            yield (
                "After looking, the roller may roll once more and must then claim without looking. "
                "The opponent knows of the second roll; nobody sees its dice."
            )
        if house.passing:
            claims = {"same": "the same value", "higher": "the next value up"}
            claim = claims.get(house.passing, "the same value or the next one up")
            yield (
                f"Any claim but {top} may be passed on unseen instead. Whoever passes claims "
                f"{claim}, and pays if that is called and false. If the cup comes back to the "
                "roller, they must call or trust."
            )

    def _rules_of_the_stakes(self) -> Iterator[str]:
        house, circle = self.house, f"{self.house.players} players sit in a circle"
        if not house.lives:
            shared = f"{circle}, and the others share the loser's stake equally."
            yield shared if house.players > 2 else "What one player loses the other wins."
            return
        fate = "loses the match"
        if house.players > 2:
            yield f"{circle}, and only the next one answers a claim."
            if house.ending == "last-standing":
                fate = "is out, and the last one in wins"
        openers = {"next": "The player after a round's loser", "caller": "Whoever ends a round"}
        opener = openers.get(house.opener, f"A round's {house.opener}")
        opener += ", by calling or giving up," * (house.opener == "caller")
        yield (
            f"Each player has {counted(house.lives, 'life', 'lives')} and pays stakes in lives; "
            f"whoever reaches 0 {fate}. {opener} opens the next one."
        )

    def chart(self) -> Chart:
        if not self.recipe.source:
            return []
        return [["value", "chance"], *zip(self.dice.names, self.dice.P_d)]
