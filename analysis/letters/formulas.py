"""A game's values and mixes as formulas in one option, piece by piece.

We solve the game at a few settings just above the start, and find the rational functions through
those answers. That equilibrium is followed for as long as it is one. There the next piece starts.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

from algebra.ratios import SPARE, Ratio, Root
from analysis.letters.family import GameFamily, Play, chances_in, play_of
from analysis.letters.ranges import (
    Edge,
    Objection,
    Span,
    cut,
    holding,
    is_playable,
    narrowed,
    table_payoffs,
)
from model.errors import MiaError, Unsolved
from model.limits import SETTINGS
from model.numbers import ZERO, Q
from model.progress import track
from solve import solve
from verify import start_values

MOST_PIECES = 60
STRIDES = 16  # in which a stretch without a formula is crossed
FEWEST_WHOLES = 12  # settings that are solved, beyond the range if need be, to confirm a formula
LONGEST_RUN = 40  # of whole settings that one function is fitted to, as that takes cubic time


class Piece(NamedTuple):
    low: Root
    high: Root
    values: Mapping[str, Ratio] | None  # None if they are no rational functions
    play: Play = MappingProxyType({})
    is_proved: bool = False


class Irrational(Exception):
    pass


def figures_at(family: GameFamily, setting: Q) -> dict[Any, Q]:
    """The values by player, and the chances by decision and move."""
    if (strategy := solve(family.at(setting))).rounded:
        raise Irrational
    return {**start_values(strategy), **chances_in(strategy)}


def values_in(functions: Mapping[Any, Ratio]) -> dict[str, Ratio]:
    return {key: each for key, each in functions.items() if isinstance(key, str)}


def piece_of(functions: Mapping[Any, Ratio], low: Root, high: Root) -> Piece:
    values = values_in(functions)
    chances = {key: each for key, each in functions.items() if key not in values}
    return Piece(low, high, values, play_of(chances))


def pieces(family: GameFamily) -> list[Piece]:
    if family.is_whole:
        return [*among_wholes(family)]
    found, start = list[Piece](), Root(family.first)
    for _ in track(range(MOST_PIECES), "Following the equilibrium", 0):
        found.append(piece_from(family, start))
        if (start := found[-1].high).at == family.last:
            return found
    raise Unsolved(f"that takes over {MOST_PIECES} pieces; try a narrower range")


def piece_from(family: GameFamily, start: Root) -> Piece:
    inside, end = start.at + family.step, Root(family.last)
    with suppress(Irrational):
        if functions := family.fitted(partial(figures_at, family), start.at, 1):
            piece = piece_of(functions, start, end)
            lasting = (x for x in lasts(family, piece) if x.ends[0] <= inside < x.ends[1])
            if stretch := next(lasting, None):
                is_proved = (
                    family.base.is_linear and stretch.ends[0] <= start.at + family.step / 1000
                )
                return piece._replace(high=stretch.high.root, is_proved=is_proved)
    after = min(start.at + (family.last - family.first) / STRIDES, family.last)
    return Piece(start, Root(after, after == family.last), None)


def lasts(family: GameFamily, piece: Piece) -> Sequence[Span]:
    """Where a piece's play is an equilibrium, with the piece's values."""
    stretches, values = [Span(Edge(piece.low), Edge(piece.high))], piece.values or {}
    for chance in {chance for mix in piece.play.values() for chance in mix.values()}:
        stretches = cut(stretches, Objection(-chance))
    stretches = [each for each in stretches if each.ends[0] < each.ends[1]][:1]
    stretches = holding(family, piece.play, stretches)
    if family.base.is_linear:
        return stretches if table_payoffs(family, piece.play)[0] == [*values.values()] else []

    def values_at(setting: Q) -> dict[str, Q]:
        return start_values(family.strategy(piece.play, setting))

    def other_value(setting: Q, way: int) -> Objection | None:
        """The rules themselves may have a kink, such as a cap on a payoff."""
        found = values_at(setting) if is_playable(family, piece.play, setting) else {}
        for player in (
            x for x in found if values[x].has_pole(setting) or found[x] != values[x](setting)
        ):
            if not (there := family.fitted(values_at, setting, way)):
                raise Irrational
            apart = there[player] - values[player]
            return Objection(apart * apart) if apart else None
        return None

    return narrowed(stretches, other_value)


def among_wholes(family: GameFamily) -> Iterator[Piece]:
    """Each piece is the longest run that functions fit, with some settings to spare."""
    SETTINGS.check("a range of whole numbers", int(family.last - family.first))
    settings = family.wholes()
    while 0 < len(settings) < FEWEST_WHOLES:
        settings.append(settings[-1] + 1)
    found: dict[Q, dict[Any, Q] | None] = {}
    for x in track(settings, "Solving each setting", len(settings)):
        try:
            found[x] = figures_at(family, x)
        except (Irrational, MiaError) as error:
            if x <= family.last and isinstance(error, MiaError):
                raise
            found[x] = None
    while settings and (low := settings[0]) <= family.last:
        runs = (settings[:count] for count in range(min(len(settings), LONGEST_RUN), SPARE, -1))
        fits = ((run, fitted_to(run, [found[x] for x in run])) for run in runs)
        alone = {key: Ratio.line(value) for key, value in (found[low] or {}).items()}
        run, functions = next((each for each in fits if each[1]), ([low], alone))
        piece = piece_of(functions or {}, Root(low), Root(min(run[-1], Q(family.last // 1))))
        yield piece._replace(values=piece.values or None, is_proved=bool(functions))
        settings = settings[len(run) :]


def fitted_to(xs: Sequence[Q], figures: Sequence[dict[Any, Q] | None]) -> dict[Any, Ratio] | None:
    """The values must fit. The mixes are left out unless they all do."""
    known = [each for each in figures if each]
    keys = dict.fromkeys(key for each in known for key in each) if len(known) == len(xs) else {}
    fits: dict[Any, Ratio] = {}
    for key in keys:  # the values come first
        if (fit := Ratio.through(xs, [each.get(key, ZERO) for each in known])) is None:
            return None if isinstance(key, str) else values_in(fits)
        fits[key] = fit
    return fits
