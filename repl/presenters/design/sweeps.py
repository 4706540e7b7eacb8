"""A sweep as a table with a curve, or as a heat map."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from analysis.balance import Use
from analysis.contest import Contest
from analysis.sweep import Axis, AxisValue, Point, all_players, candidates
from formats.figures import Curves, Figure, Heat, unit_of
from model.errors import listing
from model.game import Game
from model.numbers import Q
from model.numerals import counted, decimal, in_full, percent
from model.words import plain
from repl.terminal import curve
from repl.terminal.layout import Block, Cell, Styled, Table, bold, dim, heat

FAILED = "failed"
MOST_CONTESTED = 30  # settings on screen


def contest_data(contest: Contest) -> dict[str, object]:
    return {"contested": contest.is_open, **({"range": contest.ranges} if contest.ranges else {})}


def ranges_in_words(
    contest: Contest, players: Sequence[str], amount: Callable[[Q], str]
) -> list[str]:
    """Each player's range of values among the subgame perfect equilibria that were found."""
    ends = (contest.ranges.get(player) for player in players)
    return [" to ".join(dict.fromkeys(map(amount, each))) if each else "unknown" for each in ends]


class Sweep:
    def __init__(
        self, game: Game, axes: Sequence[Axis], points: Sequence[Point], exact: bool
    ) -> None:
        self.game, self.axes, self.points, self.exact = game, axes, points, exact
        self.players, (self.fairest, *self.rivals) = all_players(points), candidates(points)
        self.player = next((a.option for a in axes if a.option in self.players), self.players[0])
        values = self.fairest.values.values()
        self.fair = sum(values, Q(0)) / len(values)  # an equal share
        self.solved = [point for point in points if point.values]
        self.contested = [point for point in points if point.contest.is_open]
        self.equals = [p for p in points if p.values and p.spread == self.fairest.spread]
        self.equals = [self.fairest, *self.rivals] if self.fairest.games else self.equals

    def setting(self, axis: Axis, setting: AxisValue) -> str:
        if isinstance(setting, str) or self.exact or self.game.dials.get(axis.option) == 1:
            return str(setting)
        return percent(setting)

    def amount(self, point: Point, value: Q) -> str:
        if self.exact and not point.estimates:
            return in_full(value, point.rounded)
        return percent(value, 2) if point.chances else decimal(value)

    def value(self, point: Point, player: str) -> str:
        text, estimate = self.amount(point, point.values[player]), point.estimates.get(player)
        if estimate and estimate.margin is not None:
            return f"{text} ±{self.amount(point, estimate.margin)}"
        return text

    def heading(self, axis: Axis) -> str:
        return f"{axis.option}'s rate" if axis.option in self.players else axis.option

    def blocks(self) -> Iterator[Block]:
        yield from self.heat_map() if self.axes[1:] else self.table()
        settings = (
            f"{a.option} {self.setting(a, s)}" for a, s in zip(self.axes, self.fairest.settings)
        )
        tie = f", the lowest of {len(self.equals)} that are equally so" if self.equals[1:] else ""
        if self.rivals:
            places = (self.place(point) for point in self.points if point in self.equals)
            names = listing(f"({each})" if self.axes[1:] else each for each in places)
            yield bold(f"Too close to call: {names} may be the fairest. More games= would tell.")
        else:
            yield bold(
                f"Fairest{' by estimate' * bool(self.fairest.games)}: {', '.join(settings)}{tie}"
            )
        if games := self.fairest.games:
            mean = f"the mean of {counted(games, 'game')} on the same deals"
            yield f"Each figure is {mean}, with its 95% margin."
        if self.contested:
            which = (
                "Every setting is"
                if len(self.contested) == len(self.solved)
                else "Some settings are"
            )
            yield Styled(
                f"{which} contested: these are the values of one equilibrium, and others may "
                "differ. So another setting may be the fairest.",
                "yellow",
            )
        yield from self.ranges()
        yield from self.balances()

    def place(self, point: Point) -> str:
        return ", ".join(map(self.setting, self.axes, point.settings))

    def ranges(self) -> Iterator[Block]:
        """A table of the contested settings; none if all are contested and no range is known."""
        if len(self.contested) == len(self.solved) and not any(
            p.contest.ranges for p in self.solved
        ):
            return
        rows = [
            [
                self.place(point),
                *ranges_in_words(point.contest, self.players, partial(self.amount, point)),
            ]
            for point in self.contested[:MOST_CONTESTED]
        ]
        if rows:
            yield Table(["contested", *self.players], rows, ">")
        if more := self.contested[MOST_CONTESTED:]:
            yield dim(f"and {len(more):,} more")

    def balances(self) -> Iterator[Block]:
        found = {self.place(point): point.balance for point in self.points if point.balance}
        if not found:
            return
        is_rounded = any(point.rounded or point.games for point in self.points)

        def number(value: Q) -> str:
            return in_full(value, is_rounded) if self.exact else decimal(value)

        def times(use: Use | None) -> Cell:
            return "" if not use else "never" if use.is_never_worth_it else number(use.used)

        moves = sorted(
            dict.fromkeys(m for each in found.values() for m in each.uses), key=lambda m: m[0]
        )
        rows: list[list[Cell]] = [
            [
                "turns",
                *("endless" if b.length is None else number(b.length) for b in found.values()),
            ],
            *([" ".join(m), *(times(b.uses.get(m)) for b in found.values())] for m in moves),
        ]
        never = (
            "; 'never' marks a move that is never worth using against the equilibrium that was "
            "found. Another may differ"
        )
        yield from ("", f"Per game, at each setting{'' if self.fairest.games else never}.")
        yield Table([", ".join(map(self.heading, self.axes)), *found], rows)

    def table(self) -> Iterator[Block]:
        (axis,), rows = self.axes, []
        for point in self.points:
            values = [self.value(point, p) if p in point.values else "" for p in self.players]
            cells = [
                self.setting(axis, *point.settings),
                *(values if point.values else [FAILED, *values[1:]]),
            ]
            rows.append(
                [
                    Styled(text, "bold green" if point in (self.fairest, *self.rivals) else "")
                    for text in cells
                ]
            )
        yield Table(
            ["rate" if axis.option in self.players else axis.option, *self.players], rows, ">"
        )
        known = [
            (x, point.values[self.player])
            for point in self.points
            if self.player in point.values and not isinstance(x := point.settings[0], str)
        ]
        if len({value for _, value in known}) > 1:
            xs, ys = zip(*known)
            across = curve.Scale(self.heading(axis), xs, lambda x: self.setting(axis, x))
            spell = partial(percent, places=2) if self.fairest.chances else decimal
            yield from ("", curve.curve(across, curve.Scale(self.player, ys, spell)))

    def grid(self) -> list[list[tuple[Q | None, str]]]:
        """The value of `self.player`, with the first option down and the second across."""
        at = {point.settings: point for point in self.points}

        def cell(point: Point | None) -> tuple[Q | None, str]:
            if point is None or self.player not in point.values:
                return None, FAILED if point and point.error else ""
            value = point.values[self.player]
            return value, self.value(point, self.player) + ("*" if point in self.equals else "")

        return [
            [cell(at.get((y, x))) for x in self.axes[1].settings] for y in self.axes[0].settings
        ]

    def heat_map(self) -> Iterator[Block]:
        (down, across), grid = self.axes, self.grid()
        farthest = max(
            abs(value - self.fair) for row in grid for value, _ in row if value is not None
        )

        def cell(value: Q | None, text: str) -> Cell:
            if value is None:
                return dim(text)
            return heat(
                text if text.endswith("*") else f"{text} ",
                (1 + (value - self.fair) / (farthest or 1)) / 2,
            )

        rows = [
            [bold(self.setting(down, y)), *(cell(*each) for each in row)]
            for y, row in zip(down.settings, grid)
        ]
        sides = f"{self.heading(down)} down and {self.heading(across)} across"
        yield f"{self.title()}, with {sides}; {self.star()}"
        yield Table(
            [down.option, *(f"{self.setting(across, x)} " for x in across.settings)],
            rows,
            ">",
            gap=1,
        )

    def star(self) -> str:
        """One player's value shows how fair a game is only if there is just one other."""
        return ("* may be fairest" if self.rivals else "* is fairest") + (
            ", with the least spread among all players" if self.players[2:] else ""
        )

    def title(self) -> str:
        return f"The {self.game.prize if self.fairest.chances else 'value'} of {self.player}"

    def figure(self) -> Figure:
        scale, unit = (
            (Q(100), f"{self.game.prize} (%)") if self.fairest.chances else (Q(1), "value")
        )
        divisor, times = unit_of(v for point in self.points for v in point.values.values())
        scale, unit = scale / divisor, unit + times
        swept = tuple(f"{plain(axis.option)}=" for axis in self.axes)
        name = " ".join(w for w in self.game.title.split(" ") if not plain(w).startswith(swept))
        name += "\n(one equilibrium's values; others may differ)" if self.contested else ""
        if self.axes[1:]:
            down, across = self.axes
            columns, rows = (
                [self.setting(axis, s) for s in axis.settings] for axis in (across, down)
            )
            cells = [
                [(None if v is None else float(scale * v), text) for v, text in row]
                for row in self.grid()
            ]
            title = f"{name}\n{self.title()}; {self.star()}"
            return Heat(
                title,
                self.heading(across),
                self.heading(down),
                unit,
                columns,
                rows,
                cells,
                float(scale * self.fair),
            )
        settings = [point.settings[0] for point in self.points]
        divisor, times = unit_of(exact := [each for each in settings if not isinstance(each, str)])
        numbers = [float(each / divisor) for each in exact]
        curves = {
            name: [float(scale * p.values[name]) if name in p.values else None for p in self.points]
            for name in self.players
        }
        marked = None if self.rivals else list(self.points).index(self.fairest)
        margins = {
            name: [
                float(scale * (x.margin or 0)) if (x := p.estimates.get(name)) else 0
                for p in self.points
            ]
            for name in self.players
            if self.fairest.games
        }
        points: list[float] | list[str] = numbers or [str(each) for each in settings]
        return Curves(
            name, self.heading(self.axes[0]) + times, unit, points, curves, marked, margins
        )
