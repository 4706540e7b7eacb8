"""The proof: what a strategy is worth, and the most that anyone gains by playing otherwise.

The walk goes last layer first and keeps two books for each seat: its value when everyone
follows the strategy, and its value when it alone plays its best. Everything is exact, and
nothing here knows how the strategy was found.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, groupby, islice
from operator import add, sub
from typing import NamedTuple

from mia import CALL, TRUST, Claiming, Round, ending_chances, u_ndn, u_unnc, u_unt
from model.errors import Illegal
from model.game import Game
from model.layer import (
    Key,
    Layer,
    Option,
    Payoffs,
    Plan,
    Simultaneous,
    Values,
    expectation,
    worth_to,
)
from model.numbers import ONE, ZERO, Q
from model.progress import track
from model.strategy import Strategy

TOLERANCE = Q(1, 10**20)  # the largest gap that is still called approximate

Entry = tuple[Payoffs, Payoffs]  # a layer's line in both books


class Report:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.values: dict[Key, Payoffs] = {}  # when everyone follows the strategy
        self.bests: dict[Key, Payoffs] = {}  # when that seat alone plays its best
        self.flawed: dict[Key, Q] = {}  # the most to be gained from a layer on, where not 0

    @property
    def gap(self) -> Q:
        return max(self.flawed.values(), default=ZERO)

    @property
    def gains(self) -> dict[str, Q]:
        start = self.game.start
        return dict(zip(self.game.players, map(sub, self.bests[start], self.values[start])))

    @property
    def verdict(self) -> str:
        gap = self.gap
        return "exact" if gap == 0 else "approximate" if gap <= TOLERANCE else "exploitable"

    def enter(self, key: Key, entry: Entry) -> None:
        values, bests = self.values[key], self.bests[key] = entry
        if values != bests:
            self.flawed[key] = max(map(sub, bests, values))
        elif self.flawed:
            self.flawed.pop(key, None)


def verify(game: Game, strategy: Strategy, *, full: bool = False) -> Report:
    """Check a strategy in every layer. `full` takes no shortcut: it tries each option in turn."""
    if (game.start, game.count) != (strategy.game.start, strategy.game.count):
        raise Illegal(f"that strategy is for {strategy.game.title}; solve this game to get one")
    game.afford("verify full" if full else "verify", every_option=full)
    report = Report(game)
    ledgers: dict[Round, Ledger] = {}

    def appraise(layer: Layer, plan: Plan, fresh: Sequence[int]) -> Entry:
        if full or not isinstance(layer, Claiming):
            return appraise_plainly(layer, plan, report, full)
        if layer.round not in ledgers:
            ledgers[layer.round] = Ledger(layer.round, report)
        return ledgers[layer.round].appraise(layer, plan, fresh)

    walk = iter(track(Strategy(game, strategy.plans).walk(), "Verifying", game.count))
    for stage in game.stages():
        visits = list(islice(walk, len(stage)))
        layer = visits[0][0]
        if layer.repeats and isinstance(layer, Claiming):
            settle(visits, appraise, report)
        else:
            report.enter(layer.key, appraise(*visits[0]))
    return report


def values_of(strategy: Strategy) -> Values:
    """What every layer is worth to each seat when everyone follows the strategy."""
    if strategy.values is None:
        strategy.values = verify(strategy.game, strategy).values
    return strategy.values


# The plain evaluators: every option of every decision, one by one.


class Choice(NamedTuple):
    """A decision as its maker sees it. If it never arises it has no payoffs."""

    weight: Q  # the chance of facing it, once in the layer
    payoffs: dict[Option, Q]


class ClaimEvaluator:
    """A claim and its answer, for one seat."""

    def __init__(self, layer: Claiming, plan: Plan, seat: int, values: Values) -> None:
        self.layer, self.plan, self.seat, self.round = layer, plan, seat, layer.round
        worth = worth_to(seat, values)
        self.stakes = {bid: self.round.stakes(bid, worth) for bid in layer.bids}

    @cached_property
    def traffic(self) -> tuple[dict[int, Q], dict[int, Q]]:
        return self.layer.traffic(self.plan)

    @cached_property
    def offers(self) -> list[tuple[int, int, Q, Q]]:
        """Each bid with its claim, and its payoff after a lower roll and after any other."""
        offers = []
        for bid, stakes in self.stakes.items():
            claim, call = self.round.claim(bid), self.layer.call(self.plan, bid)
            short = u_ndn(stakes, call, self.round.honesty(bid, claim - 1))
            offers.append((bid, claim, short, u_ndn(stakes, call, self.round.honesty(bid, claim))))
        return offers

    def choice(self, slot: int) -> Choice:
        if slot in self.layer.rolls:
            payoffs = {bid: short if slot < nj else met for bid, nj, short, met in self.offers}
            return Choice(self.round.domain.P_d[slot], payoffs)
        bid = self.round.slot(slot)
        true, false = (chances[bid] for chances in self.traffic)
        if not (made := true + false):
            return Choice(ZERO, {})
        stakes = self.stakes[bid]
        return Choice(made, {CALL: u_unnc(stakes, true / made), TRUST: u_unt(stakes)})

    def appraise(self) -> tuple[Q, Q]:
        """The seat's value under the plan, and with its best choices in this layer."""
        rolls = self.layer.rolls
        value = best = ZERO
        for slot in range(len(rolls), self.layer.size) if self.seat else rolls:
            weight, payoffs = self.choice(slot)
            if weight:
                value += weight * expectation(self.plan[slot], payoffs.__getitem__)
                best += weight * max(payoffs.values())
        return value, best if self.seat < 2 else value


class MoveEvaluator:
    """A simultaneous move, for one seat.

    If the layer can repeat, a move is worth what it brings in the rounds that change something,
    over the chance of such a round. That is its worth if it is kept up, not just tried once.
    """

    def __init__(
        self, layer: Simultaneous, plan: Plan, seat: int, values: Values, full: bool = False
    ) -> None:
        self.layer, self.plan, self.seat, self.values = layer, plan, seat, values
        self.expect = Simultaneous.expect if full else type(layer).expect

    def prospects(self, slot: int) -> tuple[dict[Option, Q], dict[Option, Q] | None]:
        """What each move brings from the rounds that change something, and their chance."""
        layer, plan, worth = self.layer, self.plan, worth_to(self.seat, self.values)
        if not layer.repeats:
            return self.expect(layer, slot, plan, worth), None
        return (
            self.expect(layer, slot, plan, lambda to: ZERO if to.layer == layer.key else worth(to)),
            self.expect(layer, slot, plan, lambda to: ZERO if to.layer == layer.key else ONE),
        )

    def choice(self, slot: int) -> Choice:
        return Choice(ONE, kept_up(*self.prospects(slot)))

    def appraise(self) -> tuple[Q, Q]:
        acts = self.seat in self.layer.actors
        slot = self.layer.actors.index(self.seat) if acts else 0
        gains, changes = self.prospects(slot)
        value = expectation(self.plan[slot], gains.__getitem__)
        if changes and value:
            value /= expectation(self.plan[slot], changes.__getitem__)
        return value, max(kept_up(gains, changes).values()) if acts else value


def kept_up(gains: dict[Option, Q], changes: dict[Option, Q] | None) -> dict[Option, Q]:
    if changes is None:
        return gains
    return {move: gain / changes[move] if gain else ZERO for move, gain in gains.items()}


def evaluator(
    layer: Layer, plan: Plan, seat: int, values: Values, full: bool = False
) -> ClaimEvaluator | MoveEvaluator:
    if isinstance(layer, Simultaneous):
        return MoveEvaluator(layer, plan, seat, values, full)
    assert isinstance(layer, Claiming)
    return ClaimEvaluator(layer, plan, seat, values)


def appraise_plainly(layer: Layer, plan: Plan, report: Report, full: bool) -> Entry:
    values, bests = [], []
    for seat in range(len(report.game.players)):
        value, best = evaluator(layer, plan, seat, report.values, full).appraise()
        if report.flawed:  # until then the two books agree, and one pass serves both
            _, best = evaluator(layer, plan, seat, report.bests, full).appraise()
        values.append(value)
        bests.append(best)
    return tuple(values), tuple(bests)


# The fast path for claims.


class Ledger:
    """The layers of one round, each appraised by what changed since the one before.

    Every figure but the roller's best is a sum of one line per bid, and a line changes only
    with the traffic on that bid or the answer to it.
    """

    def __init__(self, round: Round, report: Report) -> None:
        self.round, self.report = round, report
        self.plan: Plan = ()
        self.true, self.false = [ZERO] * round.bids, [ZERO] * round.bids
        self.if_true, self.if_false = [ZERO] * round.bids, [ZERO] * round.bids  # to the best roller
        self.lines: dict[int, list[Q]] = {}
        self.sums = [ZERO] * (2 * round.rules.players - 1)

    def appraise(self, layer: Claiming, plan: Plan, fresh: Sequence[int]) -> Entry:
        stale = self.reroute(plan, fresh) if plan is not self.plan else set()
        if layer.repeats:  # a repeated claim leads to a layer whose value is still being settled
            stale.update(layer.bids[: self.round.ways])
        for bid in stale:
            line = self.line(bid, layer.call(plan, bid))
            change = map(sub, line, self.lines[bid]) if bid in self.lines else line
            self.sums, self.lines[bid] = list(map(add, self.sums, change)), line
        seats = self.round.rules.players
        return tuple(self.sums[:seats]), (self.best_roller(layer), *self.sums[seats:])

    def reroute(self, plan: Plan, fresh: Sequence[int]) -> set[int]:
        """Move the traffic of the rolls that now bid otherwise; return the bids affected."""
        domain, old, stale = self.round.domain, self.plan, set()
        rolls = [slot for slot in fresh if slot < domain.size]
        for (was, now, _), run in groupby(
            enumerate(rolls), lambda at: (old[at[1]] if old else {}, plan[at[1]], at[1] - at[0])
        ):
            neighbours = [roll for _, roll in run]
            for mix, sign in (was, -1), (now, 1):
                for bid, share in mix.items():
                    self.carry(bid, neighbours[0], neighbours[-1] + 1, sign * share / domain.total)
                    stale.add(bid)
        self.plan = plan
        return stale.union(map(self.round.slot, fresh[len(rolls) :]))

    def carry(self, bid: int, first: int, stop: int, share: Q) -> None:
        """Add a share of the weight of the rolls from `first` up to `stop` to a bid."""
        below, claim = self.round.domain.below, self.round.claim(bid)
        weight = below[stop] - below[first]
        true: Q | int = below[stop] - below[min(max(claim, first), stop)]
        if self.round.blind(bid):
            true = weight * self.round.domain.reaches(claim)
        if true:
            self.true[bid] += share * true
        if true != weight:
            self.false[bid] += share * (weight - true)

    def line(self, bid: int, call: Q) -> list[Q]:
        """What a bid adds to each seat's value, and then to the best of each but the roller."""
        true, false, seats = self.true[bid], self.false[bid], range(self.round.rules.players)
        endings, report = self.round.endings(bid), self.report
        chances = [pair for pair in zip(endings, ending_chances(true, false, call)) if pair[1]]

        def share(book: Values, seat: int) -> Q:
            return sum((chance * end.worth(book, seat) for end, chance in chances), ZERO)

        trusted, upheld, caught = (end.worth(report.bests, 0) for end in endings)
        unchallenged = (1 - call) * trusted
        self.if_true[bid] = unchallenged + call * upheld
        self.if_false[bid] = unchallenged + call * caught
        trusted, upheld, caught = (end.worth(report.bests, 1) for end in endings)
        return [
            *(share(report.values, seat) for seat in seats),
            max((true + false) * trusted, true * upheld + false * caught),
            *(share(report.bests, seat) for seat in seats[2:]),
        ]

    def best_roller(self, layer: Claiming) -> Q:
        """Each roll takes its best true claim or its best lie: two running maxima."""
        round, domain = self.round, self.round.domain
        seen = slice(layer.bids.start, None, round.ways)
        truths = list(accumulate(self.if_true[seen], max))
        lies = list(accumulate(reversed(self.if_false[seen]), max))
        forced = lies.pop()
        bests: Iterable[Q] = [forced, *map(max, truths, reversed(lies)), truths[-1]]
        if round.rules.reroll:
            blind = max(map(self.blindly, layer.bids[1::2]))
            bests = [max(best, blind) for best in bests]
        result, counted, stop = ZERO, 0, layer.lowest - 1
        for best, run in groupby(bests):
            stop += len(list(run))
            result += best * (domain.below[stop] - counted)
            counted = domain.below[stop]
        return result / domain.total

    def blindly(self, bid: int) -> Q:
        honesty = self.round.domain.reaches(self.round.claim(bid))
        return honesty * self.if_true[bid] + (1 - honesty) * self.if_false[bid]


# Claims that can be repeated.

Visit = tuple[Layer, Plan, Sequence[int]]


def settle(
    visits: Sequence[Visit], appraise: Callable[[Layer, Plan, Sequence[int]], Entry], report: Report
) -> None:
    """Enter a layer that leads back to itself in two steps, and the layer in between.

    Going round once maps each figure to a convex, piecewise linear function of itself. The
    figure is the fixed point nearest to the payoff of endless play, which secants reach exactly.
    """
    first, other = visits[0], visits[-1]
    seats = len(report.game.players)

    def excess(figures: list[Q]) -> list[Q]:
        report.enter(first[0].key, (tuple(figures[:seats]), tuple(figures[seats:])))
        report.enter(other[0].key, appraise(*other))
        values, bests = appraise(*first)
        return list(map(sub, values + bests, figures))

    def onward(x0: Q, y0: Q, x: Q, y: Q) -> Q:
        """From two points on one side of the root, a secant lands on it or to its left."""
        return x - y * (x - x0) / (y - y0) if y * y0 > 0 else x + y

    figures = last = [report.game.endless] * (2 * seats)
    last_excess = [ZERO] * len(figures)
    while any(found := excess(figures)):
        ahead = list(map(onward, last, last_excess, figures, found))
        last, last_excess, figures = figures, found, ahead
