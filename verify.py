"""The proof: what a strategy is worth, and the most that anyone gains by playing otherwise.

The walk goes last layer first and keeps two books for each seat: its value when everyone
follows the strategy, and its value when it alone plays its best. Everything is exact, and
nothing here knows how the strategy was found.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count
from operator import add, sub
from typing import NamedTuple

from mia import CALL, TRUST, Claiming, Round, u_ndn, u_unnc, u_unt
from model.errors import Illegal
from model.game import Game
from model.layer import (
    Key,
    Layer,
    Mix,
    Option,
    Payoffs,
    Plan,
    Simultaneous,
    Values,
    expectation,
    worth_to,
)
from model.numbers import ONE, ZERO, Q, total
from model.progress import track
from model.strategy import Strategy, Visit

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

    def appraise(visit: Visit) -> Entry:
        layer = visit.layer
        if full or not isinstance(layer, Claiming):
            return appraise_plainly(layer, visit.plan, report, full)
        if layer.round not in ledgers:
            ledgers[layer.round] = Ledger(layer.round, report)
        return ledgers[layer.round].appraise(layer, visit.plan, visit.fresh)

    walk = iter(track(Strategy(game, strategy.plans).walk(), "Verifying", game.count))
    for visit in walk:
        layer = visit.layer
        if isinstance(layer, Claiming) and layer.repeats:
            settle(visit, visit if layer.again == layer.key else next(walk), appraise, report)
        else:
            report.enter(layer.key, appraise(visit))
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
                value += weight * average(self.plan[slot], payoffs)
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
        value = average(self.plan[slot], gains)
        if changes and value:
            value /= average(self.plan[slot], changes)
        return value, max(kept_up(gains, changes).values()) if acts else value


def average(mix: Mix, payoffs: dict[Option, Q]) -> Q:
    """In an equilibrium the options in use all pay the same, which spares a sum of long numbers."""
    first, *others = (payoffs[option] for option in mix)
    return first if others.count(first) == len(others) else expectation(mix, payoffs.__getitem__)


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


class Offer(NamedTuple):
    """What a bid is worth, given how often it is called.

    Its lines hold every seat's value, the best of each seat after the responder, and last the
    roller's best. The responder at its best pays no heed to the plan, so it has the stakes.
    """

    if_true: Sequence[Q]
    if_false: Sequence[Q]
    stakes: Sequence[Q]


class Ledger:
    """The layers of one round, each appraised by what changed since the one before.

    Every figure but the roller's best is a sum of one line per bid, and a line changes only
    with the traffic on that bid or the answer to it.
    """

    def __init__(self, round: Round, report: Report) -> None:
        self.round, self.report, self.seats = round, report, round.rules.players
        self.plan: Plan = ()
        self.true, self.false = [ZERO] * round.bids, [ZERO] * round.bids  # in the dice's weights
        self.offers: dict[int, Offer] = {}
        self.lines: dict[int, list[Q]] = {}
        self.sums = [ZERO] * (2 * self.seats - 1)
        self.scale = Q(1, round.domain.total)
        self.roller: tuple[Q, Q] | None = None  # its best value, and that of its worst roll

    def appraise(self, layer: Claiming, plan: Plan, fresh: Sequence[range]) -> Entry:
        round, answered = self.round, []
        rerouted: list[int] = []
        for run in fresh if plan is not self.plan else ():
            if run.start >= layer.twins:
                answered.append(round.slot(run.start))
                continue
            before = self.plan[run.start] if self.plan else {}
            rerouted += self.reroute(run, before, plan[run.start])
        self.plan = plan
        if layer.repeats:  # a repeated claim leads to a layer whose value is still being settled
            answered += layer.bids[: round.ways]
        for bid in answered:
            self.reprice(bid, layer.call(plan, bid))
        for bid in {*rerouted, *answered}:
            self.post(bid)
        self.roller = self.roller or self.best_roller(layer)
        *figures, responder = (figure * self.scale for figure in self.sums)
        return tuple(figures[: self.seats]), (self.roller[0], responder, *figures[self.seats :])

    def reroute(self, rolls: range, before: Mix, now: Mix) -> Iterator[int]:
        """Move the traffic of some neighbouring rolls, and yield the bids that this affects."""
        domain, below = self.round.domain, self.round.domain.below
        weight = below[rolls.stop] - below[rolls.start]
        for bid in before.keys() | now.keys():
            if share := now.get(bid, ZERO) - before.get(bid, ZERO):
                claim, blind = divmod(bid, self.round.ways)
                true: Q | int = weight if claim <= rolls.start else 0
                if blind:
                    true = weight * domain.reaches(claim)
                elif rolls.start < claim < rolls.stop:
                    true = below[rolls.stop] - below[claim]
                if true:
                    self.true[bid] += share * true
                if true != weight:
                    self.false[bid] += share * (weight - true)
                yield bid

    def reprice(self, bid: int, call: Q) -> None:
        lines, stakes = [], []
        for end in self.round.endings(bid):
            roller, responder, *others = end.worths(self.report.bests)
            lines.append([*end.worths(self.report.values), *others, roller])
            stakes.append(responder)
        trusted, if_true, if_false = lines
        if not call:
            if_true = if_false = trusted
        elif call != ONE:
            if_true = [base + call * (x - base) for base, x in zip(trusted, if_true)]
            if_false = [base + call * (x - base) for base, x in zip(trusted, if_false)]
        # A new bid that beats nothing which any roll already has leaves the roller's best alone.
        if self.roller and (bid in self.offers or max(if_true[-1], if_false[-1]) > self.roller[1]):
            self.roller = None
        self.offers[bid] = Offer(if_true, if_false, stakes)

    def post(self, bid: int) -> None:
        true, false = self.true[bid], self.false[bid]
        if_true, if_false, (trusted, upheld, caught) = self.offers[bid]
        line = [true * a + false * b for a, b in zip(if_true[:-1], if_false)]
        trusting, calling = (true + false) * trusted, true * upheld + false * caught
        line.append(trusting if trusting > calling else calling)
        change = map(sub, line, self.lines[bid]) if bid in self.lines else line
        self.sums, self.lines[bid] = list(map(add, self.sums, change)), line

    def best_roller(self, layer: Claiming) -> tuple[Q, Q]:
        """Each roll takes its best true claim or its best lie: two running maxima."""
        domain = self.round.domain
        seen = [self.offers[bid] for bid in layer.bids[:: self.round.ways]]
        truths = running_maxima(offer.if_true[-1] for offer in seen)
        lies = running_maxima(offer.if_false[-1] for offer in reversed(seen))[::-1]
        bests = [lies[0], *(t if t > lie else lie for t, lie in zip(truths, lies[1:])), truths[-1]]
        if self.round.rules.reroll:
            blind = max(map(self.blindly, layer.bids[1::2]))
            bests = [max(payoff, blind) for payoff in bests]
        steps = [  # each change from one roll to the next holds for all the rolls above
            (payoff - lower) * (domain.total - domain.below[roll])
            for roll, lower, payoff in zip(count(layer.lowest), bests, bests[1:])
            if payoff is not lower
        ]
        return bests[0] + total(steps) * self.scale, min(bests)

    def blindly(self, bid: int) -> Q:
        honesty, offer = self.round.domain.reaches(self.round.claim(bid)), self.offers[bid]
        return honesty * offer.if_true[-1] + (1 - honesty) * offer.if_false[-1]


def running_maxima(payoffs: Iterable[Q]) -> list[Q]:
    maxima: list[Q] = []
    for payoff in payoffs:
        maxima.append(maxima[-1] if maxima and payoff <= maxima[-1] else payoff)
    return maxima


# Claims that can be repeated.


def settle(first: Visit, other: Visit, appraise: Callable[[Visit], Entry], report: Report) -> None:
    """Enter a layer that leads back to itself in two steps, and the layer in between.

    Going round once maps each figure to a convex, piecewise linear function of itself. The
    figure is the fixed point nearest to the payoff of endless play, which secants reach exactly.
    """
    seats = len(report.game.players)

    def excess(figures: list[Q]) -> list[Q]:
        report.enter(first.layer.key, (tuple(figures[:seats]), tuple(figures[seats:])))
        report.enter(other.layer.key, appraise(other))
        values, bests = appraise(first)
        return list(map(sub, values + bests, figures))

    def onward(x0: Q, y0: Q, x: Q, y: Q) -> Q:
        """From two points on one side of the root, a secant lands on it or to its left."""
        return x - y * (x - x0) / (y - y0) if y * y0 > 0 else x + y

    figures = last = [report.game.endless] * (2 * seats)
    last_excess = [ZERO] * len(figures)
    while any(found := excess(figures)):
        ahead = list(map(onward, last, last_excess, figures, found))
        last, last_excess, figures = figures, found, ahead
