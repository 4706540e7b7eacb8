"""A round of Mia in a few rows, each of which serves a range of last claims.

A row lists only the exceptions to plain play, which is to trust, to say the roll, and to go one up
if that is too low. It speaks of "too low" and "one up" where it can, so that the row read off the
layer after 61 also makes sense after 62. It makes no difference how often the cup was passed,
except that a roller calls a cup that comes back just if it is a lie. `few_rows` picks the rows that
stay closest to a strategy.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product
from math import ceil, inf
from typing import NamedTuple

from games.mia.ordinary import knowing
from mia import CALL, CALLS, TRUST, X0, Claiming, bids_of
from model.habits import blend
from model.layer import Mix, Option, Plan
from model.mixes import distance
from model.numbers import ONE, ZERO, Q

ONE_UP = -1  # in place of a claim: the lowest that is allowed
MOST_ROWS, MOST_TRIED = 4, 21  # rows that fit the page; candidates for each
# After a claim that so few rolls beat, it is a blunder to trust what the strategy always calls,
# however seldom a round gets that far.
FEW_ROLLS, BLUNDER = Q(1, 6), 10
ROW_COST = 0.005  # a further row must correct this many decisions per round to be worth it


class Saying(NamedTuple):
    rolls: range | None  # None for those that are too low
    mix: Mapping[tuple[int, bool], Q]  # by claim, and whether it is made blind


class Calling(NamedTuple):
    blind: bool
    claims: range | int  # a number n stands for the n lowest claims that are allowed
    chance: Q
    answer: str = CALL  # or to pass


class SheetRow(NamedTuple):
    sayings: Sequence[Saying]
    callings: Sequence[Calling]

    def plan(self, layer: Claiming) -> Plan:
        round, lowest = layer.round, layer.lowest
        plan: list[Mix] = [{round.bid(max(roll, lowest)): ONE} for roll in layer.rolls]
        for rolls, claims in self.sayings:
            mix = blend([({round.bid(max(c, lowest), b): ONE}, p) for (c, b), p in claims.items()])
            for roll in rolls or range(lowest):
                plan[roll] = mix
        return plan + [self.answer(layer, slot) for slot in range(len(plan), layer.size)]

    def answer(self, layer: Claiming, slot: int) -> Mix:
        if known := knowing(layer, slot):
            return known
        bid, mix = layer.asked(slot).bid, dict[Option, Q]()
        claim, lowest = layer.round.claim(bid), layer.lowest
        for blind, claims, chance, answer in self.callings:
            fits = claim < lowest + claims if isinstance(claims, int) else claim in claims
            if fits and blind == layer.round.blind(bid) and answer in layer.options(slot):
                mix[answer] = min(chance, 1 - sum(mix.values(), ZERO))
        mix[TRUST] = 1 - sum(mix.values(), ZERO)
        return {answer: chance for answer, chance in mix.items() if chance}

    def needs_a_claim(self) -> bool:
        says_one_up = any(claim == ONE_UP for _, mix in self.sayings for claim, _ in mix)
        return says_one_up or any(isinstance(each.claims, int) for each in self.callings)

    def is_legal(self, layer: Claiming) -> bool:
        """Whether each claim that it names can be made in a layer."""
        said = (claim for _, mix in self.sayings for claim, _ in mix if claim != ONE_UP)
        runs = (x.claims for x in self.callings if isinstance(x.claims, range))
        called = (run.start for run in runs if len(run) < len(layer.rolls))  # else "anything"
        return all(claim >= layer.lowest for claim in (*said, *called))

    def is_mixed(self) -> bool:
        return any(len(x.mix) > 1 for x in self.sayings) or any(x.chance < 1 for x in self.callings)


def row_of(layer: Claiming, plan: Plan) -> SheetRow:
    return SheetRow([*sayings(layer, plan)], [*callings(layer, plan)])


def sayings(layer: Claiming, plan: Plan) -> Iterator[Saying]:
    round, lowest = layer.round, layer.lowest
    all_called = all(layer.call(plan, bid) == 1 for bid in layer.bids)
    for mix, run in groupby(layer.rolls, lambda roll: bids_of(plan[roll])):
        rolls = list(run)
        # Where every claim is called, one lie is as good as another.
        is_idle = all_called and rolls[-1] < lowest and not any(map(round.blind, mix))
        if is_idle or all(set(mix) == {round.bid(max(roll, lowest))} for roll in rolls):
            continue
        claims = {(round.claim(bid), round.blind(bid)): mix[bid] for bid in sorted(mix)}
        if len(mix) == 1 and layer.previous != X0:
            claims = {(ONE_UP if c == lowest else c, blind): ONE for c, blind in claims}
        too_low = rolls == list(range(lowest))
        yield Saying(None if too_low else range(rolls[0], rolls[-1] + 1), claims)


def callings(layer: Claiming, plan: Plan) -> Iterator[Calling]:
    round, top = layer.round, layer.round.domain.top
    for way, answer in product(range(round.ways), (CALL, *round.passings)):
        chances = {
            bid: plan[round.slot(bid)].get(answer, ZERO) for bid in layer.bids[way :: round.ways]
        }
        for chance, run in groupby(chances, chances.__getitem__):
            first, *_ = claims = list(map(round.claim, run))
            if first == layer.lowest and claims[-1] == top:
                called: range | int = range(top + 1)
            elif first == layer.lowest and layer.previous != X0 and len(claims) < 3:
                called = len(claims)
            else:
                called = range(first, claims[-1] + 1)
            if chance:
                yield Calling(bool(way), called, chance, answer)


def few_rows(
    layers: Sequence[Claiming], plans: Sequence[Plan], met: Sequence[Plan]
) -> list[SheetRow]:
    """A row for each layer, first to last, with few changes of row.

    This is a shortest path through the layers. A state is the row in use and the number of rows
    used so far. A step costs the row's `departure` from the layer's plan, in which decisions are
    weighted by how often they arise under the plans in `met`.
    """
    rows = list(map(row_of, layers, plans))[:: ceil(len(layers) / MOST_TRIED)]
    anything = range(len(layers[0].rolls))
    calling = [Calling(bool(way), anything, ONE) for way in range(layers[0].round.ways)]
    rows += SheetRow([], []), SheetRow([], calling)  # these are legal everywhere
    paths: dict[tuple[int, int], tuple[float, tuple[int, ...]]] = {(-1, 0): (0.0, ())}
    for layer, plan, weights in zip(layers, plans, decision_weights(layers, met)):
        costs = [departure(layer, row, plan, weights) for row in rows]
        steps = (
            (total + cost + ROW_COST * (at != last), (*path, at), count + (at != last))
            for (last, count), (total, path) in paths.items()
            for at, cost in enumerate(costs)
        )
        dearest_first = sorted(steps, reverse=True)  # so that the cheapest is kept for each state
        paths = {(p[-1], n): (total, p) for total, p, n in dearest_first if n <= MOST_ROWS}
    return [rows[at] for at in min(paths.values())[1]]


def departure(layer: Claiming, row: SheetRow, plan: Plan, weights: Sequence[float]) -> float:
    """How often in a round a row decides otherwise than the plan."""
    if (layer.previous == X0 and row.needs_a_claim()) or not row.is_legal(layer):
        return inf
    ours = row.plan(layer)
    if layer.round.domain.reaches(layer.lowest) <= FEW_ROLLS:
        answers = map(layer.round.slot, layer.bids)
        if any(plan[slot] == CALLS != ours[slot] for slot in answers):
            return BLUNDER
    return sum(
        weight * float(distance(a, b)) for a, b, weight in zip(ours, plan, weights) if a != b
    )


def decision_weights(layers: Sequence[Claiming], plans: Sequence[Plan]) -> Iterator[list[float]]:
    """For each layer, about how often a round comes to each of its slots."""
    reach = defaultdict(float, {X0: 1.0})
    for layer, plan in zip(layers, plans):
        here, (true, false) = reach[layer.previous], layer.traffic(plan)
        made = {bid: here * float(true[bid] + false[bid]) for bid in reversed(layer.bids)}
        for bid, chance in made.items():
            reach[layer.round.claim(bid)] += chance * float(1 - layer.call(plan, bid))
        yield [*(here * float(chance) for chance in layer.round.domain.P_d), *made.values()]
