"""One layer of Mia under any stakes, by a search for λ, the payoff of a bluff.

All the lies in use must pay the same, or a bluffer would switch. Given that payoff λ, the rest
follows:

1. The responder calls each claim just often enough to hold a lie to λ.
2. That fixes what each claim pays when true. Each roll takes its best true claim, or bluffs if none
   pays more than λ.
3. The responder will only call a claim if enough of those claims are lies. So each true claim
   *needs* a certain weight of lies.

An equilibrium is a λ at which the bluffers can supply the lies that are needed; we take the lowest.
In `equal 3`, claiming 2 is sure of 0, so we try λ = 0. The claim 3 is then called half of the time,
and its one true roll needs half a roll of lies. The two low rolls can supply that, so λ is 0.

As λ rises, a roll only changes its claim where two payoff lines cross, so only those λ are tried.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import mul
from typing import NamedTuple

from mia import CALL, CALLS, TRUST, TRUSTS, X0, OneAnswer, surely, u_ndn
from model.layer import Mix, Plan, Values
from model.numbers import ONE, ZERO, Q, total
from solvers.mia.bids import Bid, Deterrence
from solvers.mia.bluff_allocation import allot
from solvers.solution import Solution, Stage


class Roll(NamedTuple):
    """A roll that can make a true claim worth λ or more. Several claims may tie for its best."""

    value: int
    natural: Bid  # the one that it makes, unless the lies only balance with another
    needs_fewest: Bid | None  # the one that needs the fewest lies; None if a bluff is as good
    holds_most: Bid  # the one with room for the most lies


class Memo(NamedTuple):
    """What a solved layer passes on to the layer for the next lower previous claim."""

    λ: Q | None
    bids: dict[int, Bid]  # those of the round that are priced so far


def accepts(stage: Stage[OneAnswer]) -> bool:
    return True


def solve(stage: Stage[OneAnswer]) -> list[Solution]:
    layer = stage.layer
    like = layer.like
    if like and layer.round.rules.repeat == "once":
        like = like._replace(repeated=True)  # where the same claims lead to the same layers
    return [solve_claims(layer, stage.values, stage.solved.get(like))]


def solve_claims(layer: OneAnswer, values: Values, like: Solution | None = None) -> Solution:
    """`like` is the solution for the next higher previous claim, if that is known."""
    if like and (same := inherit(layer, values, like)):
        return same
    known = like.memo.bids if like and like.memo else {}
    bids = priced(layer, layer.bids, values, known)
    if layer.previous == X0:
        known.clear()
    search = BluffSearch(layer, [bid for bid in bids if not bid.unpunished])
    ordinary = search.bids and all(bid.mine.true >= bid.mine.false for bid in bids)
    λ = search.lowest() if ordinary else None
    if λ is not None and all(bid.mine.trusted <= λ for bid in bids if bid.unpunished):
        rows, calls = search.rows(λ), {bid: ZERO if bid.unpunished else bid.call(λ) for bid in bids}
    else:  # stakes so odd that no single λ describes the layer
        from solvers.mia.complementarity import solve_by_pivoting

        λ, (rows, answers) = None, solve_by_pivoting(layer, bids)
        calls = dict(zip(bids, answers))
    made = {bid for mix in rows.values() for bid in mix}
    if doubtful := [bid for bid in bids if bid.bid not in made and calls[bid] != bid.naive_call]:
        deterrence = Deterrence(layer, rows, calls)
        calls |= {bid: deterrence.answer(bid) for bid in doubtful}
    plan: Plan = [
        *(rows.get(roll) or best_bid(layer, roll, calls) for roll in layer.rolls),
        *map(answer, reversed(calls.values())),
    ]
    if λ is None or search.at_table:
        flow = layer.flow(plan)
        by_seat = zip(*(outcome.worths(values) for outcome in flow))
        worths = tuple([sum(map(mul, flow.values(), each), ZERO) for each in by_seat])
        return Solution(plan, worths, memo=Memo(λ, known))
    value = search.value(λ)  # far shorter sums than following the plan takes
    rest, out = bids[0].mine.true + bids[0].theirs.true - value, layer.round.rules.players - 2
    return Solution(plan, (value, rest, *[ZERO] * out), memo=Memo(λ, known))


def priced(layer: OneAnswer, bids: range, values: Values, known: dict[int, Bid]) -> list[Bid]:
    """The bids with their stakes, which `known` keeps for the round.

    Only a bid that repeats the previous claim has stakes that depend on the layer.
    """
    found = [known.get(bid) or Bid(layer, bid, values) for bid in bids]
    known |= {bid.bid: bid for bid in found if bid.claim > layer.previous}
    return found


def inherit(layer: OneAnswer, values: Values, like: Solution) -> Solution | None:
    """Reuse the solution for the next higher previous claim, if that is possible.

    This layer allows one more claim. If that pays less than bluffing, nobody makes it and nothing
    else changes.
    """
    λ, known = like.memo or Memo(None, {})
    if λ is None or not all(layer.round.domain.weights):
        return None
    added = priced(layer, layer.bids[: layer.size - len(like.plan)], values, known)
    if any(bid.unpunished and bid.mine.trusted >= λ for bid in added):
        return None
    if any(max(bid.floor, bid.line(λ)[0]) >= λ for bid in added):
        return None
    calls = {bid: bid.call(λ) for bid in added}
    if doubtful := [bid for bid in added if calls[bid] != bid.naive_call]:
        made = priced(layer, layer.bids[len(added) :], values, known)
        rows = dict(zip(layer.rolls, like.plan))
        deterrence = Deterrence(layer, rows, {b: layer.call(like.plan, b.bid) for b in made})
        calls |= {bid: deterrence.answer(bid) for bid in doubtful}
    return like._replace(plan=[*like.plan, *map(answer, reversed(calls.values()))])


def answer(call: Q) -> Mix:
    return CALLS if call == 1 else TRUSTS if call == 0 else {CALL: call, TRUST: 1 - call}


def best_bid(layer: OneAnswer, roll: int, calls: Mapping[Bid, Q]) -> Mix:
    """For a roll that never happens: the best bid, and among equals the truth or the lowest."""

    def merit(bid: Bid) -> tuple[Q, bool]:
        payoff = u_ndn(bid.mine, calls[bid], layer.round.honesty(bid.bid, roll))
        return payoff, bid.bid == layer.round.bid(roll)

    return {max(calls, key=merit).bid: ONE}


class BluffSearch:
    def __init__(self, layer: OneAnswer, bids: Sequence[Bid]) -> None:
        self.layer, self.bids, self.weights = layer, bids, layer.round.domain.weights
        self.at_table = layer.round.circle > 2  # whether more than two are still in
        self.seen = {bid.claim: bid for bid in bids if not bid.blind}
        self.last: tuple[Q | None, list[Roll]] = None, []

    def lowest(self) -> Q:
        """The lowest λ at which the bluffers can supply the lies that are needed."""
        λ = max(bid.floor for bid in self.bids)  # what a bluffer can always get
        if self.supplied(λ):
            return λ
        if not self.at_table:  # then supply only grows with λ, so skip ahead
            stops = sorted({λ, *(bid.mine.trusted for bid in self.bids if bid.mine.trusted > λ)})
            λ = stops[bisect_left(stops, True, 1, key=self.supplied) - 1]
        while not self.supplied(λ := min(self.crossings(λ))):
            pass
        return λ

    def truthful(self, λ: Q) -> list[Roll]:
        """The rolls that need not bluff, if a bluff pays λ."""
        if self.last[0] != λ:
            self.last = λ, list(self._truthful(λ))
        return self.last[1]

    def _truthful(self, λ: Q) -> Iterator[Roll]:
        best, roll = λ, None
        for value in range(self.layer.lowest, len(self.weights)):
            bid = self.seen.get(value)
            if bid and (payoff := bid.line(λ)[0]) >= best:
                if payoff > best or roll is None:
                    best, roll = payoff, Roll(value, bid, bid if payoff > λ else None, bid)
                else:
                    needs_fewest = roll.needs_fewest and min(
                        bid, roll.needs_fewest, key=lambda b: b.need(λ)
                    )
                    holds_most = max(bid, roll.holds_most, key=lambda b: b.room(λ))
                    # The truth is natural. But at a table, trusted claims that pay the claimer
                    # alike can differ for the others, and then the lowest gives least away.
                    natural = roll.natural if self.at_table and payoff == λ else bid
                    roll = Roll(value, natural, needs_fewest, holds_most)
            if roll and self.weights[value]:
                yield roll if roll.value == value else Roll(value, *roll[1:])

    def supplied(self, λ: Q) -> bool:
        """Whether there can be as many lies as the true claims need."""
        spare = Q(self.layer.round.domain.total)
        for roll in self.truthful(λ):
            if roll.needs_fewest:
                spare -= self.weights[roll.value] * (1 + roll.needs_fewest.need(λ))
        return spare >= 0

    def value(self, λ: Q) -> Q:
        """The roller's value: λ, plus what the true claims bring beyond it."""
        beyond = (self.weights[r.value] * (r.natural.line(λ)[0] - λ) for r in self.truthful(λ))
        return λ + total(beyond) / self.layer.round.domain.total

    def crossings(self, λ: Q) -> Iterator[Q]:
        """The higher λ at which a claim becomes as good as the best lower claim, or as a bluff."""
        best, best_slope = λ, ONE
        for bid in self.seen.values():
            payoff, slope = bid.line(λ)
            if slope != best_slope and (ahead := (payoff - best) / (best_slope - slope)) > 0:
                yield λ + ahead
            best, best_slope = max((best, best_slope), (payoff, slope))

    def rows(self, λ: Q) -> dict[int, Mix]:
        """What each possible roll bids.

        Each roll starts with its natural claim. If the lies then fall short of what is needed, or
        exceed the room for them, rolls switch to an equally good claim until they balance.
        """
        rolls = self.truthful(λ)
        spent: dict[int, dict[Bid | None, Q]] = {  # None stands for a bluff
            value: {None: Q(weight)} for value, weight in enumerate(self.weights) if weight
        }
        spent |= {roll.value: {roll.natural: Q(self.weights[roll.value])} for roll in rolls}
        # A bid that pays λ even to a known liar can take any amount of lies.
        flooded = next((bid for bid in self.bids if bid.floor == λ), None)
        shift(spent, [(r.value, r.needs_fewest) for r in rolls], lambda b: b.need(λ) if b else -ONE)
        if not flooded:
            shift(
                spent, [(r.value, r.holds_most) for r in rolls], lambda b: -b.room(λ) if b else ONE
            )

        truths: dict[Bid, Q] = defaultdict(Q)
        for shares in spent.values():
            for bid in filter(None, shares):
                truths[bid] += shares[bid]
        carriers = [bid for bid in reversed(self.bids) if bid in truths]
        rooms = [(bid.bid, truths[bid] * bid.need(λ)) for bid in carriers]
        rooms += [(bid.bid, truths[bid] * (bid.room(λ) - bid.need(λ))) for bid in carriers]
        lies = [shares.pop(None, ZERO) for shares in spent.values()]
        rows: dict[int, Mix] = {}
        for value, allotted in zip(spent, allot(lies, rooms, (flooded or self.bids[0]).bid)):
            for truth, amount in spent[value].items():
                if truth and amount:
                    allotted[truth.bid] = amount
            if len(allotted) == 1:
                rows[value] = surely(*allotted)
            else:
                rows[value] = {bid: x / self.weights[value] for bid, x in allotted.items()}
        return rows


def shift(
    spent: dict[int, dict[Bid | None, Q]],
    targets: Sequence[tuple[int, Bid | None]],
    load: Callable[[Bid | None], Q],
) -> None:
    """Move rolls to their target claims, lowest roll first, until the total load is 0 or less.

    A claim's `load` is what one unit of weight on it adds to the imbalance; None is a bluff.
    """
    excess = sum((x * load(bid) for shares in spent.values() for bid, x in shares.items()), ZERO)
    for value, target in targets:
        if excess <= 0:
            return
        (source, weight), *_ = spent[value].items()
        if (relief := load(source) - load(target)) > 0:
            moved = min(weight, excess / relief)
            spent[value] = {source: weight - moved, target: moved}
            excess -= moved * relief
