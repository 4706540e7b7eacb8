"""A way to play Mia that fits on a beer mat.

A rule has a handful of settings. We fit them to the table by trying each in turn, and keeping
whatever does best against the given friends, until no change helps.
"""

from collections.abc import Mapping, Sequence, Set
from functools import cache, partial
from statistics import fmean
from typing import Any, NamedTuple

from analysis.mia.evenings import Player
from analysis.mia.people import People
from analysis.mia.round_model import Style
from games.mia.dice import Dice
from games.mia.ordinary import knowing
from games.mia.rules import circles
from mia import CALLS, PASS, TRUSTS, Claiming, Lives, surely
from model.layer import Decision, Mix
from model.numbers import ONE

MOST_PASSING = 3  # sizes of table that are tried under pass=either, where larger ones are slow
LEAST_GAIN = 2e-4  # in one round; less is not worth a longer rule


class Thumb(NamedTuple):
    """The settings for one part of the evening. A threshold above the top value is never met."""

    call_after: int  # call if the claim before was this or more
    call_from: int  # or if the claim itself is
    floor: int = 0  # never claim less
    step: int = 1  # how far a forced lie goes up; 0 rolls again and claims one up
    pass_from: int | None = None  # pass on what is not called, if it is this or more

    def mix(self, layer: Claiming, slot: int) -> Mix:
        round, top = layer.round, layer.round.domain.top
        if slot not in layer.rolls:
            return knowing(layer, slot) or self.answer(layer, slot)
        if slot >= layer.lowest:
            return {round.bid(max(slot, self.floor)): ONE}
        lie = max(layer.lowest + max(self.step - 1, 0), self.floor)
        return {round.bid(min(lie, top), blind=not self.step): ONE}

    def answer(self, layer: Claiming, slot: int) -> Mix:
        claim = layer.round.claim(layer.asked(slot).bid)
        if layer.previous >= self.call_after or claim >= self.call_from:
            return CALLS
        passes = self.pass_from is not None and claim >= self.pass_from
        return surely(PASS) if passes and PASS in layer.options(slot) else TRUSTS

    def passing(self, dice: Dice) -> str:
        if self.pass_from is None or self.pass_from >= min(self.call_from, dice.top):
            return "Never pass."
        if not self.pass_from:
            return "Pass what you do not call."
        return f"From {dice.name(self.pass_from)} up, pass what you do not call."

    def claiming(self, dice: Dice) -> list[str]:
        floor = f", but never less than {dice.name(self.floor)}" if self.floor else ""
        lie = ("roll again and say the next value up", "say the next value up", "say two values up")
        return [f"Say what you rolled{floor}.", f"If that is too low, {lie[self.step]}."]

    def calling(self, dice: Dice) -> str:
        if self.call_from == 0:
            return "Always call."
        cases = []
        if self.call_after < dice.top:
            cases.append(f"the claim before theirs was {dice.name(self.call_after)} or more")
        if self.call_from <= dice.top:
            more = " or more" if self.call_from < dice.top else ""
            cases.append(f"they say {dice.name(self.call_from)}{more}")
        return f"Call only if {', or if '.join(cases)}." if cases else "Never call."


class RuleOfThumb:
    def __init__(self, people: People, friend: Player) -> None:
        self.people, self.friend, self.game = people, friend, people.game
        self.style = cache(self._style)
        sizes = circles(self.game.house)
        largest = sizes[:MOST_PASSING][-1] if self.game.house.passing == "either" else sizes[-1]
        self.full = self.fitted({largest, max(sizes[0], min(3, sizes[-1]))})
        self.duel = self.full if len(sizes) == 1 else self.fitted_for_two()

    def fitted(self, sizes: Set[int]) -> Thumb:
        dice = self.game.dice
        values, never = range(dice.size + 1), dice.size
        choices = {
            "call_after": values[::-1],
            "call_from": values[::-1],
            "floor": values[: dice.top],
            "step": (1, 2, 0) if self.game.house.reroll else (1, 2),
        }
        return self.climbed(Thumb(dice.size // 2, never), choices | self.passing_choices(), sizes)

    def passing_choices(self) -> dict[str, Sequence[int]]:
        return {"pass_from": range(self.game.dice.top, -1, -1)} if self.game.house.passing else {}

    def fitted_for_two(self) -> Thumb:
        """The rule for the last two players. It gets one line, so only some settings may change."""
        values = range(self.game.dice.size + 1)
        choices = {"call_after": values, "floor": values[:-2], **self.passing_choices()}
        return self.climbed(self.full, choices, {2})

    def climbed(self, best: Thumb, choices: Mapping[str, Sequence[Any]], sizes: Set[int]) -> Thumb:
        """Improve a rule by coordinate ascent, judged at tables of the given sizes."""
        people = self.people

        @cache
        def worth(thumb: Thumb) -> float:
            return fmean(
                people.round_worth(
                    self.style(thumb, False, self.game.stand_in(lives)), self.friend, lives
                )
                for lives in map(people.level, sizes)
            )

        before = None
        while best != before:
            before = best
            for name, settings in choices.items():
                found = max((best._replace(**{name: each}) for each in settings), key=worth)
                best = found if worth(found) > worth(best) + LEAST_GAIN else best
        return best

    def mix(self, thumb: Thumb, is_last_life: bool, decision: Decision) -> Mix:
        if is_last_life:
            thumb = thumb._replace(call_from=min(thumb.call_from, self.game.dice.top))
        return thumb.mix(self.game.layer(decision.layer), decision.slot)

    def part(self, lives: Lives) -> tuple[Thumb, bool]:
        return self.duel if lives and len(lives) == 2 else self.full, self.game.is_last_life(lives)

    def __call__(self, decision: Decision) -> Mix:
        return self.mix(*self.part(self.game.lives_of_decider(decision)), decision)

    def _style(self, thumb: Thumb, is_last_life: bool, lives: Lives) -> Style:
        return self.people.model.style(partial(self.mix, thumb, is_last_life), lives)

    def player(self, lives: Lives) -> Style:
        return self.style(*self.part(lives), self.game.stand_in(lives))

    def lines(self) -> list[str]:
        """The rule in at most five lines."""
        dice, full, duel = self.game.dice, self.full, self.duel
        lines = [*full.claiming(dice), full.calling(dice)]
        if self.game.house.passing:
            lines[-1] += (
                f" {full.passing(dice)} If your own cup comes back, call just if it is a lie."
            )
        if self.game.house.lives and full.call_from > dice.top:
            lines.append(f"Rather than give up your last life, call {dice.name(dice.top)}.")
        changes = [duel.calling(dice)] if duel.call_after != full.call_after else []
        changes += [duel.passing(dice)] if duel.passing(dice) != full.passing(dice) else []
        changes += duel.claiming(dice)[:1] if duel.floor != full.floor else []
        if changes:
            lines.append(f"With two left, {uncapitalised(' '.join(changes))}")
        return lines


def uncapitalised(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
