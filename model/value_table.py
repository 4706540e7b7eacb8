"""What layers are worth, also where that depends on who sits where."""

from model.layer import Key, Outcome, Payoffs, Values, Worth

# By seat, the player there if they have a strategy of their own. Empty if all share one.
Lineup = tuple[int | None, ...]


class Book(dict[Key, Payoffs]):
    """A figure for each layer and seat, under one lineup. The other lineups are other pages."""

    def __init__(self, lineup: Lineup = (), pages: "dict[Lineup, Book] | None" = None) -> None:
        self.lineup = lineup
        self.pages = {} if pages is None else pages
        self.pages[lineup] = self

    def page(self, lineup: Lineup) -> "Book":
        return self.pages[lineup] if lineup in self.pages else Book(lineup, self.pages)

    def after(self, outcome: Outcome) -> "Book":
        return self.page(outcome.reseat(self.lineup)) if self.lineup else self


def page_of(values: Values, lineup: Lineup) -> Values:
    return values.page(lineup) if isinstance(values, Book) else values


def worth_to(seat: int, values: Values) -> Worth:
    if isinstance(values, Book) and values.lineup:
        return lambda outcome: outcome.worth(values.after(outcome), seat)
    return lambda outcome: outcome.worth(values, seat)
