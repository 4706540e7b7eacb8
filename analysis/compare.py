"""Where two strategies differ, even if their games' rules do. Decisions are matched by address."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from analysis.course import reach
from analysis.replies import weigh_all, zero_values
from games.banning import is_cut_off
from model.errors import MiaError
from model.layer import Decision
from model.limits import Need
from model.mixes import distance, named
from model.numbers import ZERO, Q
from model.strategy import Strategy
from verify import TOLERANCE


class Difference(NamedTuple):
    decisions: tuple[Decision, Decision]
    arises: Q  # the chance that a game reaches the decision, averaged over both strategies
    apart: Q  # the total variation distance between the two mixes

    @property
    def weight(self) -> Q:
        return self.arises * self.apart


def arising(strategy: Strategy) -> dict[Decision, Q]:
    """The chance that a game comes to each decision, unless that is 0."""
    game = strategy.game
    game.afford("comparing", Need.OPTIONS)
    zeros = zero_values(game)
    plans = Strategy(game, strategy.plans)
    return {
        Decision(key, slot): chance * weight * own
        for key, chance in reach(strategy).items()
        for slot, (weight, _, own) in enumerate(weigh_all(plans, zeros, key))
        if weight and own
    }


def differences(one: Strategy, other: Strategy) -> list[Difference] | None:
    """The weightiest first; None if no decision that arises in either game exists in the other."""
    here, there = arising(one), arising(other)

    def matched(
        decisions: dict[Decision, Q], ours: Strategy, theirs: Strategy
    ) -> Iterator[tuple[Decision, Decision]]:
        for decision in decisions:
            with suppress(MiaError):
                found = theirs.game.decision(ours.game.address(decision))
                # Among three cards "3" also reads as K, but that is not the 3 among four cards.
                if ours.game.decision(theirs.game.address(found)) == decision:
                    yield decision, found

    pairs = dict.fromkeys(
        [*matched(here, one, other), *((a, b) for b, a in matched(there, other, one))]
    )
    found = []
    for a, b in pairs:
        first, second = named(one.game, one[a]), named(other.game, other[b])
        if (apart := distance(first, second)) > TOLERANCE and not is_cut_off(other.game, b):
            found.append(Difference((a, b), (here.get(a, ZERO) + there.get(b, ZERO)) / 2, apart))
    return sorted(found, key=lambda each: each.weight, reverse=True) if pairs else None
