"""A matrix game from Python's nested lists, or from arrays."""

from collections.abc import Sequence
from typing import Any
from warnings import warn

from games.matrix.loading import from_source
from games.matrix.reading import SIDES, numbered, table_of
from model.errors import Invalid
from model.game import Game, Source
from model.numbers import Q
from model.numerals import exact

SHAPE = "give rows of numbers, all of one length; for two players' payoffs, give two such tables"
AMBIGUOUS = (
    "this is read as a table for each player, but could be one table of pairs; "
    "say which with pairs=False or pairs=True"
)


def from_arrays(
    *given: Any,
    rows: Sequence[object] = (),
    columns: Sequence[object] = (),
    players: Sequence[object] = SIDES,
    pairs: bool | None = None,
    **unknown: object,
) -> Game:
    if unknown:
        known = "rows=, columns=, players= and pairs="
        raise Invalid(f"a table takes {known}, not {next(iter(unknown))}=")
    try:
        tables = grids_in(given, pairs)
        grids = [[[*map(payoff, row)] for row in as_lists(grid)] for grid in tables]
        (height,), (width,) = {*map(len, grids)}, {len(row) for grid in grids for row in grid}
    except (TypeError, ValueError, IndexError):
        raise Invalid(f"that is no table of payoffs; {SHAPE}") from None
    names = [[*map(str, each)] for each in (rows, columns, players)]
    names = [names[0] or [*numbered(height)], names[1] or [*numbered(width)], names[2]]
    if not width or [*map(len, names)] != [height, width, 2]:
        raise Invalid(f"the table is {height} by {width}; name each row, each column and 2 players")
    return from_source(Source("from Python", "", table_of(names[2], names[:2], grids)), {})


def grids_in(given: Sequence[Any], pairs: bool | None) -> Sequence[Any]:
    """`[A, B]` is a table for each player, and `[[(3, 3), (0, 5)], ...]` one table of pairs."""
    table = as_lists(given[0])
    if given[1:] or not is_list(cell := as_lists(table[0])[0]):
        if pairs:
            raise Invalid("pairs=True takes one table with two payoffs in each cell; drop pairs=")
        return given
    if pairs is None:
        pairs = len(table) != 2 or (isinstance(cell, tuple) and isinstance(table, list))
        if not pairs and len(cell) == 2 and not hasattr(table[0], "tolist"):
            warn(AMBIGUOUS, stacklevel=4)
    if not pairs:
        first, second = table
        return first, second
    firsts, seconds = zip(*(zip(*row, strict=True) for row in table), strict=True)
    return firsts, seconds


def as_lists(thing: Any) -> Any:
    return thing.tolist() if hasattr(thing, "tolist") else thing


def is_list(thing: object) -> bool:
    return isinstance(as_lists(thing), list | tuple)


def payoff(cell: object) -> Q:
    """A float counts as the decimal that it prints as, so 0.1 is 1/10."""
    cell = as_lists(cell)
    return exact(repr(cell) if isinstance(cell, float) else cell)
