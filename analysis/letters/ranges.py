"""The settings at which some play is an equilibrium.

What a deviation gains is a rational function of the setting, and wherever that is above 0 the play
is no equilibrium. In a table with letters we write down every such function, which is a proof. Any
other game is tried at a few settings. At one that fails we find a deviation, work out its function
from the settings nearby, cut out the stretch that it spoils, and try again.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from algebra.ratios import Ratio, Root
from analysis.letters.family import GameFamily, Play
from analysis.replies import shortfall, worth_at
from model.errors import MiaError, Unsolved
from model.game import Game
from model.layer import Decision, Place, Plan
from model.limits import SETTINGS
from model.numbers import ONE, ZERO, Q
from model.progress import track
from model.strategy import Strategy
from proofs import evaluator
from proofs.evaluator import Choice
from verify import values_of, verify

MOST_CUTS = 60
# Shares of a stretch. None is a neat one, where a tie could hide a deviation.
PROBES = [Q(at, 103) for at in (52, 3, 100, 17, 86, 31, 71)]


class Deviation(NamedTuple):
    player: str
    address: str  # of the decision at which it gains most
    move: str


class Edge(NamedTuple):
    root: Root
    spoiler: Deviation | None = None  # just beyond it


class Span(NamedTuple):
    low: Edge
    high: Edge

    @property
    def ends(self) -> tuple[Q, Q]:
        return self.low.root.at, self.high.root.at

    def probes(self) -> list[Q]:
        low, high = self.ends
        exact = [edge.root.at for edge in self if edge.root.is_exact]
        return [*dict.fromkeys([*(low + (high - low) * share for share in PROBES), *exact])]


class Objection(NamedTuple):
    """Something that must not be above 0."""

    gain: Ratio
    deviation: Deviation | None = None


Objector = Callable[[Q, int], Objection | None]  # given a setting, and the side with room


def whole_range(family: GameFamily) -> list[Span]:
    return [Span(Edge(Root(family.first)), Edge(Root(family.last)))]


def cut(stretches: Sequence[Span], objection: Objection, around: Q | None = None) -> list[Span]:
    """Without the settings at which the gain is above 0; or only the run of them `around` one."""
    gain, kept, every_root = objection.gain, [], sorted({*objection.gain.roots_and_poles()})

    def is_beyond_a_root(x: Q) -> bool:
        return around is not None and any(
            min(x, around) < at < max(x, around) for at, _ in every_root
        )

    for stretch in stretches:
        low, high = stretch.ends
        roots = [root for root in every_root if low <= root.at <= high]
        inside = [Edge(root, objection.deviation) for root in roots if low < root.at < high]
        edges = [stretch.low, *inside, stretch.high]
        # Each edge by itself, and the open stretches between them
        parts = [Span(*x) for a, b in pairwise(edges) for x in ((a, a), (a, b))]
        parts.append(Span(stretch.high, stretch.high))

        def is_kept(part: Span, roots: Sequence[Root] = roots) -> bool:
            a, b = part.ends
            if a == b and part.low.root in roots:
                return not gain.has_pole(a)
            return gain((a + b) / 2) <= 0 or is_beyond_a_root((a + b) / 2)

        for is_ours, group in groupby(parts, is_kept):
            first, *_ = run = [*group]
            if is_ours:
                new = Span(first.low, run[-1].high)
                kept.append(Span(*(blamed(x, y, objection) for x, y in zip(new, stretch))))
    return kept


def blamed(edge: Edge, old: Edge, objection: Objection) -> Edge:
    return old if edge.root == old.root else edge._replace(spoiler=objection.deviation)


def narrowed(stretches: Sequence[Span], objector: Objector) -> list[Span]:
    """Cut until no probe meets an objection."""
    passed = set[Q]()
    for _ in track(range(MOST_CUTS), "Trying settings", 0):
        for stretch, x in (
            (each, x) for each in stretches for x in each.probes() if x not in passed
        ):
            if objection := objector(x, 1 if 2 * x <= sum(stretch.ends) else -1):
                stretches = cut(stretches, objection, x)
                break
            passed.add(x)
        else:
            return list(stretches)
    raise no_function()


def no_function() -> Unsolved:
    return Unsolved(
        "what a deviation gains is no rational function of that option; try a narrower range"
    )


# A table with letters


def table_payoffs(family: GameFamily, play: Play) -> tuple[list[Ratio], list[Objection]]:
    """Each player's value, and what each of their moves gains over that."""
    at_zero, at_one = (game.layer(game.start) for game in map(family.at, (ZERO, ONE)))
    game, values, objections = family.at(ZERO), [], []
    addresses = [game.address(Decision(game.start, seat)) for seat in (0, 1)]
    for seat, address in enumerate(addresses):
        pays = {}
        for move in at_zero.options(seat):
            pays[move] = Ratio(0)
            for answer, chance in play[None, addresses[1 - seat]].items():
                plan = [{each: ONE} for each in ((answer, move) if seat else (move, answer))]
                (start,), (end,) = at_zero.flow(plan), at_one.flow(plan)
                slope = end.payoffs[seat] - start.payoffs[seat]
                pays[move] += chance * Ratio.line(start.payoffs[seat], slope)
        values.append(sum((p * pays[x] for x, p in play[None, address].items()), Ratio(0)))
        deviation = partial(Deviation, game.players[seat], address)
        objections += [Objection(x - values[-1], deviation(str(move))) for move, x in pays.items()]
    return values, objections


# Any game


def best_deviation(strategy: Strategy) -> tuple[Deviation, dict[str, str]] | None:
    """Within one layer, with all the moves that it makes there. None at an equilibrium."""
    game, report = strategy.game, verify(strategy.game, strategy)
    found = []
    for key, lineup in report.flawed:
        place = Place(key, next(x for x in game.seatings(key) if strategy.lineup(x) == lineup))
        layer, plan = game.layer(key), strategy.plan(place)
        for seat, player in enumerate(place.seating):
            worth = worth_at(strategy, report.values, place, seat)
            weighing = evaluator(layer, plan, seat, worth, once=True)
            value, best = weighing.appraise()
            if best > value:
                choices = {Decision(key, at): weighing.choice(at, True) for at in layer.slots(seat)}
                address, moves = best_moves(game, plan, choices)
                deviation = Deviation(game.players[player], address, moves[address])
                found.append((best - value, deviation, moves))
    if report.gap and not found:
        raise Unsolved("a player gains by changing their play in a whole loop; try 'verify' there")
    return max(found, key=lambda each: each[0])[1:] if found else None


def best_moves(
    game: Game, plan: Plan, choices: Mapping[Decision, Choice]
) -> tuple[str, dict[str, str]]:
    """The address at which the plan loses most; and by address, the best move."""
    moves, costs = {}, {}
    for at, (weight, payoffs, own) in choices.items():
        if payoffs:
            moves[address := game.address(at)] = game.name(max(payoffs, key=payoffs.__getitem__))
            costs[address] = weight * own * shortfall(plan[at.slot], payoffs)
    return max(costs, key=costs.__getitem__), moves


def gain_of(strategy: Strategy, deviation: Deviation, moves: dict[str, str]) -> Q:
    game = strategy.game
    key, slot = game.decision(deviation.address)
    layer = game.layer(key)
    place = game.place(key, seat := layer.seat(slot), game.players.index(deviation.player))
    plan, worth = [*strategy.plan(place)], worth_at(strategy, values_of(strategy), place, seat)
    before, _ = evaluator(layer, plan, seat, worth, once=True).appraise()
    for address, move in moves.items():
        at = game.decision(address)
        plan[at.slot] = {game.read_option(at, move): ONE}
    return evaluator(layer, plan, seat, worth, once=True).appraise()[0] - before


def objection_to(family: GameFamily, play: Play, setting: Q, way: int) -> Objection | None:
    if not is_playable(family, play, setting):
        return None
    if not (found := best_deviation(family.strategy(play, setting))):
        return None
    fit = family.fitted(lambda x: {0: gain_of(family.strategy(play, x), *found)}, setting, way)
    if not fit:
        raise no_function()
    # At an end the game may be another one, as when a deal's chance falls to 0.
    is_odd_end = setting in (family.first, family.last) and not fit[0]
    return None if is_odd_end else Objection(fit[0], found[0])


def is_playable(family: GameFamily, play: Play, setting: Q) -> bool:
    """At an end of the range the rules may fail, as they do for a discount of 1."""
    if setting not in (family.first, family.last):
        return True
    with suppress(MiaError, ZeroDivisionError):
        return bool(family.strategy(play, setting))
    return False


def holding(family: GameFamily, play: Play, stretches: Sequence[Span]) -> list[Span]:
    """Those parts of some stretches in which the play is an equilibrium."""
    if not family.base.is_linear:
        return narrowed(stretches, partial(objection_to, family, play))
    for objection in table_payoffs(family, play)[1]:
        stretches = cut(stretches, objection)
    return list(stretches)


def equilibrium_range(family: GameFamily, play: Play) -> list[Span]:
    if family.is_whole:
        return [*among_wholes(family, play)]
    found, (whole,) = holding(family, play, whole_range(family)), whole_range(family)
    # A function that only held nearby may have cut too much.
    for x in whole.probes()[: len(PROBES)]:
        is_out = not any(each.ends[0] <= x <= each.ends[1] for each in found)
        if is_out and not best_deviation(family.strategy(play, x)):
            raise no_function()
    return found


def among_wholes(family: GameFamily, play: Play) -> Iterator[Span]:
    SETTINGS.check("a range of whole numbers", int(family.last - family.first))
    settings = track(family.wholes(), "Trying settings", int(family.last - family.first) + 1)
    spoilers = {x: (each := best_deviation(family.strategy(play, x))) and each[0] for x in settings}
    for is_spoiled, group in groupby(spoilers, lambda x: bool(spoilers[x])):
        low, *_ = run = [*group]
        if not is_spoiled:
            yield Span(
                *(Edge(Root(x), spoilers.get(x + way)) for x, way in ((low, -1), (run[-1], 1)))
            )
