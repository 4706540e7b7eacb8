"""A strategy made coarse enough to follow with a clock or a die, and what that gives away."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from analysis.replies import weigh_all, zero_values
from formats.crib import CribSheet, Pick, Section, write_crib
from model.layer import Decision, Key, Mix, Option, Plan
from model.limits import Need
from model.numbers import Q, digits
from model.strategy import Lazy, Strategy
from solve import solve
from verify import values_of, verify

LONGEST_FRACTION = 24  # digits in a denominator that the footer prints


class Randomiser(NamedTuple):
    parts: int
    lowest: int
    advice: str


RANDOMISERS = {
    "clock": Randomiser(60, 0, "glance at a clock's seconds (0 to 59)"),
    "die": Randomiser(6, 1, "throw a spare die where nobody sees it"),
}


def apportion(mix: Mix, parts: int) -> Mix:
    """Round a mix to multiples of 1/`parts`, by the method of largest remainders."""
    if len(mix) == 1:
        return mix
    shares = {option: chance * parts // 1 for option, chance in mix.items()}
    neediest = sorted(mix, key=lambda option: shares[option] - mix[option] * parts)
    for option in neediest[: parts - sum(shares.values())]:
        shares[option] += 1
    return {option: Q(share, parts) for option, share in shares.items() if share}


class Crib:
    def __init__(
        self,
        strategy: Strategy,
        randomiser: Randomiser,
        perfect: Strategy | None = None,
        simplified: Callable[[Key, Plan], Plan] = lambda _, plan: plan,
    ) -> None:
        """`perfect` is the equilibrium to compare with, if one is known already."""
        self.game = game = strategy.game
        game.afford("a crib sheet", Need.OPTIONS)
        self.randomiser = randomiser
        self.remarks: Sequence[str] = ()  # on the strategy, for the head of the page
        self.order, self.rule = "", list[str]()  # the coach's, for the very top
        self.equilibrium = perfect or (strategy if strategy.is_as_solved else solve(game))
        self.source = strategy
        self.is_equilibrium = strategy.plans is self.equilibrium.plans

        @cache
        def plan(key: Key) -> Plan:
            return [apportion(x, randomiser.parts) for x in simplified(key, strategy.plans[key])]

        self.strategy = Strategy(game, Lazy(game, plan), rounded=strategy.rounded)

    @cached_property
    def given_away(self) -> dict[str, Q]:
        """What each player's best reply makes against the sheet, beyond their equilibrium value."""
        game = self.game
        bests = verify(game, self.strategy).bests[game.start]
        due = values_of(self.equilibrium)[game.start]
        return {name: best - fair for name, best, fair in zip(game.players, bests, due)}

    @cached_property
    def has_mixes(self) -> bool:
        return any(len(mix) > 1 for plan in self.source.plans.values() for mix in plan)

    def picks(self, mix: Mix, name: Callable[[Option], str]) -> list[Pick]:
        if len(mix) == 1:
            return [Pick(name(*mix))]
        shares = [int(chance * self.randomiser.parts) for chance in mix.values()]
        starts = accumulate(shares, initial=self.randomiser.lowest)
        return [
            Pick(name(option), f"{start}–{start + share - 1}" if share > 1 else str(start))
            for option, start, share in zip(mix, starts, shares)
        ]

    def moves(self, decision: Decision) -> list[Pick]:
        return self.picks(self.strategy[decision], self.game.name)

    def by_player(self, keys: Sequence[Key]) -> list[Section]:
        """Every decision in some layers that its player can come to face by following the sheet."""
        game, rows = self.game, {name: list[tuple[str, list[Pick]]]() for name in self.game.players}
        zeros = zero_values(game)
        for key in keys:
            for slot, choice in enumerate(weigh_all(self.strategy, zeros, key)):
                if choice.own and game.layer(key).options(slot)[1:]:
                    at = Decision(key, slot)
                    rows[game.decider(at)].append((" ".join(game.seen(at)), self.moves(at)))
        groups = [(name, own) for name, own in rows.items() if own]
        return [Section("", ("Player", "Has seen", "Move"), groups)]

    def page(self, only: Key = None) -> Iterator[str]:
        return self.written([self.by_player(self.game.layers() if only is None else [only])])

    def written(self, pages: Sequence[Sequence[Section]], *introduction: str) -> Iterator[str]:
        head = [*([self.how()] if self.has_mixes else []), *introduction, *self.remarks]
        sheet = CribSheet(self.game.title, head, pages, self.footer())
        return write_crib(sheet._replace(order=self.order, rule=self.rule))

    def how(self) -> str:
        return (
            f"Where there are shaded numbers, {self.randomiser.advice} and make the move whose "
            "numbers you hit."
        )

    def cost(self) -> str:
        most = self.game.amount(max(self.given_away.values()))
        if self.is_equilibrium:
            return f"Its rounding gives away at most {most}."
        return f"It is not perfect play, and gives away up to {most}."

    def footer(self) -> str:
        def cost(gain: Q) -> str:
            is_exact = not (self.strategy.rounded or self.equilibrium.rounded)
            exactly = f" (exactly {gain})" if is_exact and digits(gain) <= LONGEST_FRACTION else ""
            return self.game.amount(gain) + exactly

        costs = "; ".join(f"as {player} {cost(gain)}" for player, gain in self.given_away.items())
        is_inexact = self.equilibrium.within or self.equilibrium.missed
        solved = "the solved strategy" if is_inexact else "perfect play"
        warning = "" if self.is_equilibrium else "This is not perfect play. "
        if self.has_mixes:
            warning += f"The chances are rounded to multiples of 1/{self.randomiser.parts}. "
        return (
            f"{warning}Someone who knows that the others follow such a sheet can make this much "
            f"more a game than against {solved}: {costs}."
        )
