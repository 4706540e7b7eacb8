"""What each layer is worth to each seat.

Usually that is one dict. But if Ben has a strategy of his own, the same layer has different values
depending on where he sits. Who sits where, ignoring the players who share the common strategy, is
the *lineup*. If only Ben differs, a table of four has four lineups, and there is a dict for each.
"""

from model.layer import Key, Outcome, Payoffs, Values, Worth

# By seat: the player there if they have a strategy of their own, else None. Empty if nobody has.
Lineup = tuple[int | None, ...]


class ValueTable(dict[Key, Payoffs]):
    """The values under one lineup. It shares `family` with the tables of the other lineups."""

    def __init__(
        self, lineup: Lineup = (), family: "dict[Lineup, ValueTable] | None" = None
    ) -> None:
        self.lineup = lineup
        self.family = {} if family is None else family
        self.family[lineup] = self

    def for_lineup(self, lineup: Lineup) -> "ValueTable":
        return self.family[lineup] if lineup in self.family else ValueTable(lineup, self.family)

    def after(self, outcome: Outcome) -> "ValueTable":
        """The table that applies once the players have moved to their next seats."""
        return self.for_lineup(outcome.reseat(self.lineup)) if self.lineup else self


def for_lineup(values: Values, lineup: Lineup) -> Values:
    return values.for_lineup(lineup) if isinstance(values, ValueTable) else values


def worth_to(seat: int, values: Values) -> Worth:
    if isinstance(values, ValueTable) and values.lineup:
        return lambda outcome: outcome.worth(values.after(outcome), seat)
    return lambda outcome: outcome.worth(values, seat)
