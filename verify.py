"""The proof: what a strategy is worth, and the most that anyone gains by playing otherwise.

We go through the layers from last to first, and keep two figures for each seat: its *value* when
everyone follows the strategy, and its *best* when it alone deviates as well as it can. The largest
difference is the *gap*, and a gap of 0 proves an equilibrium. In matching pennies, if both always
show heads, the player who wants a mismatch has the value -1 and the best 1, so the gap is 2.

Nothing here knows how the strategy was found. `proofs/` works out the figures within one layer,
or within one loop of layers that lead to each other.

With a rounded strategy the figures grow longer with each layer, so they are cut to 50 places unless
the check is `full`. A layer's figures are averages and maxima of later ones, so an error never
grows. We add up all the cuts as `slack`, and the gap with that slack is a proved upper bound.
"""

from collections.abc import Callable, Sequence
from math import inf
from operator import sub
from typing import NamedTuple, cast

from model.errors import Illegal
from model.game import Game
from model.layer import Cyclic, Decision, Key, Option, Payoffs, Place, Values
from model.limits import Need
from model.memory import collecting_rarely
from model.numbers import ZERO, Q, nearest
from model.numerals import brief
from model.progress import track
from model.strategy import Plans, Strategy, Visit, layers_in
from model.value_table import Lineup, ValueTable
from proofs import CONFIRMATIONS
from proofs.appraiser import Appraiser
from proofs.cycle import cycle_from, settle
from proofs.evaluator import Figures

TOLERANCE = Q(1, 10**20)  # the largest gap that is still called approximate
PLACES = 50
GRID = Q(10**PLACES).numerator  # a shortened figure is a multiple of 1/GRID
CUT = Q(1, GRID)


class Report:
    def __init__(self, game: Game, lineup: Lineup = (), within: Q | None = None) -> None:
        self.game, self.within = game, within
        self.values = ValueTable(lineup)  # when everyone follows the strategy
        self.bests = ValueTable(lineup)  # when that seat alone plays its best
        self.flawed: dict[tuple[Key, Lineup], Q] = {}  # the most to gain from there on, if not 0
        self.slack = ZERO  # the most by which a difference of two figures can be off

    def __repr__(self) -> str:
        return f"<report on {self.game.title}: {self.verdict}, gap {brief(self.gap)}>"

    @property
    def gap(self) -> Q:
        return max(self.flawed.values(), default=ZERO) + self.slack

    @property
    def gains(self) -> dict[str, Q]:
        start = self.game.start
        return dict(zip(self.game.players, map(sub, self.bests[start], self.values[start])))

    @property
    def verdict(self) -> str:
        if (gap := self.gap) <= TOLERANCE:
            return "approximate" if gap else "exact"
        return "bounded" if self.within and gap <= self.within else "exploitable"

    def enter(self, visit: Visit, figures: Figures) -> None:
        """Record a layer's figures. In a circle they replace those of an earlier try."""
        key, lineup = visit.layer.key, visit.lineup
        values, bests = figures
        self.values.for_lineup(lineup)[key] = values
        self.bests.for_lineup(lineup)[key] = bests
        if values != bests:
            self.flawed[key, lineup] = max(map(sub, bests, values))
        elif self.flawed:
            self.flawed.pop((key, lineup), None)

    def shorten(self, visit: Visit) -> None:
        key, lineup = visit.layer.key, visit.lineup
        values, bests = self.values.for_lineup(lineup), self.bests.for_lineup(lineup)
        if any(figure.denominator > GRID for figure in (*values[key], *bests[key])):
            self.slack += CUT
            are_equal = values[key] == bests[key]
            values[key] = on_grid(values[key])
            bests[key] = values[key] if are_equal else on_grid(bests[key])


def on_grid(figures: Payoffs) -> Payoffs:
    return tuple([nearest(figure, GRID) for figure in figures])


@collecting_rarely()
def verify(game: Game, strategy: Strategy, *, full: bool = False) -> Report:
    """Check a strategy in every layer. `full` takes no shortcut: it tries each option in turn."""
    game = game.listed() if strategy.game.is_listed else game
    if (game.start, game.count) != (strategy.game.start, strategy.game.count):
        raise Illegal(f"that strategy is for {strategy.game.title}; solve this game to get one")
    game.afford("verify full" if full else "verify", Need.OPTIONS if full else Need.PLANS)
    most_digits = PLACES if strategy.rounded else inf
    if not full and (report := confirmed(game, strategy.plans, most_digits)):
        report.within = strategy.within
        return report
    report = Report(game, strategy.lineup(game.opening.seating), strategy.within)
    strategy = Strategy(game, strategy.plans, own=strategy.own, rounded=strategy.rounded)
    appraise = Appraiser(report.values, report.bests, len(game.players), full)
    for stage in track(strategy.walk(), "Verifying", game.count, weigh=layers_in):
        first = stage[0].layer
        if not game.loop_of(first.key) or first.repeats_in_place:
            for visit in stage:
                report.enter(visit, appraise(visit, tables_differ=bool(report.flawed)))
        elif not full and all(isinstance(visit.layer, Cyclic) for visit in stage):
            for visit in stage:
                if visit.layer.key not in report.values.for_lineup(visit.lineup):
                    cycle = cycle_from(visit, stage, strategy)
                    settle(cycle, game.endless_payoffs(first.key), appraise, report.enter)
        else:
            enter_loop(stage, strategy, report, full)
        if strategy.rounded and not full:
            for visit in stage:
                report.shorten(visit)
    return report


def confirmed(
    game: Game,
    plans: Plans,
    most_digits: float,
    mend: Callable[[dict[Decision, Option]], bool] = lambda _: False,
) -> Report | None:
    """The report on an equilibrium, if the game has a quick proof for one. Otherwise None.

    Figures are cut once one has over `most_digits`. Where better moves are found, `mend` may put
    them into the plans, and say so.
    """
    if not (kind := CONFIRMATIONS.first_for(game)):
        return None
    proof = kind(game, plans, GRID, most_digits)
    if not all(map(mend, proof.flaws())):
        return None
    report = Report(game)
    report.values = report.bests = cast(ValueTable, proof.values)
    report.slack = proof.cuts * CUT
    return report


def values_of(strategy: Strategy) -> Values:
    """What every layer is worth to each seat when everyone follows the strategy."""
    if strategy.values is None:
        strategy.values = verify(strategy.game, strategy).values
    return strategy.values


def start_values(strategy: Strategy) -> dict[str, Q]:
    """What the whole game is worth, by player."""
    if strategy.estimated:
        strategy.game.layers()  # raises the game's own error if it is too large to list
    return dict(zip(strategy.game.players, values_of(strategy)[strategy.game.start]))


def enter_loop(stage: Sequence[Visit], strategy: Strategy, report: Report, full: bool) -> None:
    from proofs.loop import BestReply, Loop

    game, players = strategy.game, range(len(strategy.game.players))
    loop = Loop(game, (visit.place for visit in stage), strategy.plan, strategy.lineup, full)
    values = loop.values(report.values)
    start = loop.values(report.bests) if report.flawed else values
    bests = zip(*(BestReply(loop, player, report.bests, start).values for player in players))
    for at, (visit, value, best) in enumerate(zip(stage, values, bests)):
        report.enter(visit, (loop.by_seat(at, value), loop.by_seat(at, best)))


class Credibility(NamedTuple):
    refinement: str  # the strongest of `REFINEMENTS` that holds
    threats: list[tuple[Place, Decision]]  # what stands in the way of the next one


def credibility(strategy: Strategy, report: Report) -> Credibility:
    """How far a verified strategy does without empty threats. Each layer starts a subgame."""
    from proofs.credibility import NASH, NONE, PERFECT_BAYESIAN, SUBGAME_PERFECT, threats_in

    game, noise = strategy.game, TOLERANCE if strategy.rounded else ZERO
    game.afford("verify credible", Need.OPTIONS)
    mistaken, unsupported = list[tuple[Place, Decision]](), list[tuple[Place, Decision]]()
    for stage in track(strategy.walk(), "Looking for threats", game.count, weigh=layers_in):
        for layer, place, lineup, plan, _ in stage:
            values = report.values.for_lineup(lineup)
            is_nash = (layer.key, lineup) not in report.flawed
            found = threats_in(layer, plan, values, noise, is_nash)
            for slots, decisions in zip(found, (mistaken, unsupported)):
                decisions += [(place, Decision(layer.key, slot)) for slot in sorted(slots)]
    if max(report.gains.values()) > noise:
        return Credibility(NONE, mistaken[::-1])
    if mistaken or report.gap > noise:
        return Credibility(NASH, mistaken[::-1])
    return Credibility(SUBGAME_PERFECT if unsupported else PERFECT_BAYESIAN, unsupported[::-1])
