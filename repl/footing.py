"""What a command's result rests on, and the caveats that say so."""

from model.numbers import ZERO
from model.numerals import bound
from model.strategy import Strategy

ROUNDED = "Rounded: the exact answer is irrational or too long; 'verify' bounds the cost."
NEAR_THE_LIMIT = "Rounded: this play is all but optimal; 'verify' bounds the cost."
BOUNDED = "Bounded: this is near an equilibrium, and a player may gain up to {}."
MISSED = "No equilibrium was found: against this play, a player can gain up to {}."
ESTIMATED = (
    "Estimated: this table is too large to solve at once, so play looks one round ahead, and "
    "guesses from the lives what the rest is worth. Nothing is proved."
)


class Footing:
    def __init__(self) -> None:
        self.rounded = False  # whether the command drew on a rounded strategy
        self.within = ZERO  # or on one that was only solved to this gap
        self.missed = ZERO  # or on one that is not even near an equilibrium, with this gap
        self.unattained = False  # or on one that only comes near what no strategy attains
        self.looks_ahead = False  # or on the estimate for a large table
        self.searched = ""  # or on a search, with this caveat
        self.people = False  # or on our model of people, which is worked out in floats

    def add(self, strategy: Strategy) -> None:
        self.rounded |= strategy.rounded
        if strategy.within and not strategy.changed:
            self.within = max(self.within, strategy.within)
        self.missed = max(self.missed, strategy.missed or ZERO)
        self.unattained |= strategy.unattained
        self.searched = strategy.caveat or self.searched
        self.looks_ahead |= strategy.estimated and not strategy.is_searched

    @property
    def is_estimated(self) -> bool:
        return self.looks_ahead or self.people or bool(self.searched)

    @property
    def is_exact(self) -> bool:
        return not (self.rounded or self.is_estimated)

    def data(self) -> dict[str, object]:
        """What applies, for JSON."""
        found = {"rounded": self.rounded, "within": self.within, "missed": self.missed}
        found["estimated"] = self.is_estimated
        return {key: each for key, each in found.items() if each}

    def caveats(self) -> list[str]:
        inexact = NEAR_THE_LIMIT if self.unattained else ROUNDED
        for text, gap in (BOUNDED, self.within), (MISSED, self.missed):
            inexact = text.format(bound(gap)) if gap else inexact
        return (
            [inexact] * self.rounded
            + [ESTIMATED] * self.looks_ahead
            + [self.searched] * bool(self.searched)
        )
