"""A strategy: a mix for every decision of a game, and for every player who may face it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache, partial
from itertools import compress, count, groupby
from operator import ne, sub
from random import Random
from typing import Generic, NamedTuple, TypeVar

from model.behaviour import Rule, applied
from model.errors import Illegal, cite
from model.game import Game
from model.layer import Decision, Extension, Key, Layer, Mix, Option, Place, Plan, Seating, Values
from model.limits import Need
from model.mixes import check_mix, named, read_mix
from model.numbers import Q
from model.numerals import brief
from model.sparse import copy_of, listed_slots
from model.value_table import Lineup

T = TypeVar("T")
Plans = Mapping[Key, Plan]
MOST_KEPT = 10_000  # plans that were made on demand


class Strategy:
    """Never changed in place, so layers and strategies are free to share their mixes.

    Whoever sits in a seat follows `plans`, unless they have plans of their `own`. Those are only
    needed where seats move: elsewhere a decision belongs to one player anyway.
    """

    # What the solver knows; None for a strategy that it did not make
    sole: bool | None = None  # whether no subgame perfect equilibrium has other values
    credible: bool | None = None  # whether the moves off the path are best under some belief
    missed: Q | None = None  # its gap, if that is too wide to call it near an equilibrium
    unattained = False  # whether there seems to be no optimal strategy, only ever better ones
    proof: object = None  # the verifier's report, if the solver has had to ask for one
    is_searched = False  # whether some player's moves are found by search, as they are needed
    caveat = ""  # that goes with such a search
    blind_moves = 0  # that a search has made at random, having found no state that fits

    def __init__(
        self,
        game: Game,
        plans: Plans,
        values: Values | None = None,
        *,
        own: Mapping[int, Plans] | None = None,
        rounded: bool = False,
        contested: Sequence[Key] = (),
        changed: frozenset[int] | None = frozenset(),
        estimated: bool = False,
        within: Q | None = None,
    ) -> None:
        self.game, self.plans, self.own = game, plans, own or {}
        self.values = values  # if already known; the verifier never reads them
        self.rounded = rounded  # whether it stands in for an answer with too many digits
        self.within = within  # if it is no equilibrium, the gap that it was solved to
        self.contested = contested  # layers where the solver saw other equilibria
        self.changed = changed  # the players whose play was set by hand; None if nobody knows
        self.estimated = estimated  # whether plans are made on demand, and `values` are guesses

    @property
    def is_as_solved(self) -> bool:
        """Whether it is known that nobody's play was set by hand."""
        return self.changed == frozenset()

    def __getitem__(self, decision: Decision) -> Mix:
        return self.plans[decision.layer][decision.slot]

    def __repr__(self) -> str:
        kinds = {"estimated ": self.estimated, "exploitable ": self.missed}
        kinds |= {"bounded ": self.within, "rounded ": self.rounded}
        kind = next((kind for kind, holds in kinds.items() if holds), "")
        if self.values is None or self.estimated:
            return f"<{kind}strategy for {self.game.title}>"
        values = zip(self.game.players, self.values[self.game.start])
        figures = ", ".join(f"{name} {brief(value)}" for name, value in values)
        return f"<{kind}strategy for {self.game.title}, worth: {figures}>"

    @property
    def opposed(self) -> "Strategy":
        """The play that this strategy faces: itself, unless it is a reply to another."""
        return self

    def lineup(self, seating: Seating) -> Lineup:
        return tuple(who if who in self.own else None for who in seating) if self.own else ()

    def plan(self, place: Place) -> Plan:
        """How a layer is played by those who sit there."""
        key, seating = place
        if not self.own:
            return self.plans[key]
        layer, plans = self.game.layer(key), [self.own.get(who, self.plans)[key] for who in seating]
        return [plans[layer.seat(slot)][slot] for slot in range(layer.size)]

    def mix(self, place: Place, decision: Decision) -> Mix:
        """This strategy as an `Agent`."""
        return self.plan(place)[decision.slot]

    def anew(self, random: Random) -> "Strategy":
        """This strategy for another game. A search then has other luck."""
        return self

    def renamed(self, game: Game) -> "Strategy":
        """This strategy in the same game with other names."""
        other = copy(self)
        other.game, other.proof = game, None
        return other

    def of(self, player: int) -> "Strategy":
        """One player's way of playing, as a strategy for all."""
        return self.with_plans(self.own.get(player, self.plans)) if self.own else self

    def with_plans(self, plans: Plans, own: Mapping[int, Plans] | None = None) -> "Strategy":
        """This strategy with other plans. Exact values no longer hold, but estimates are kept."""
        return Strategy(
            self.game,
            plans,
            self.values if self.estimated else None,
            own=own,
            rounded=self.rounded,
            changed=self.changed,
            estimated=self.estimated,
            within=self.within,
        )

    def ask(self, address: str, player: str | None = None) -> dict[str, Q]:
        """The probabilities at a decision, by the names of its options."""
        strategy = self if player is None else self.of(self.game.read_player(player))
        return named(self.game, strategy[self.game.decision(address)])

    def set(
        self, address: str, chances: Mapping[Option, object], player: str | None = None
    ) -> "Strategy":
        """This strategy with other probabilities at one decision, for all or for one player."""
        decision = self.game.decision(address)
        mix = read_mix(self.game, decision, chances.items(), fill=True)
        return self.replace({decision: mix}, player)

    def follow(self, rule: Rule, player: str | None = None) -> "Strategy":
        """This strategy with a rule applied at every decision, for all or for one player."""
        self.game.afford("setting a habit", Need.OPTIONS)
        return self._altered(lambda key: range(self.game.layer(key).size), rule, player)

    def replace(self, mixes: Mapping[Decision, Mix], player: str | None = None) -> "Strategy":
        self.game.afford("changing the strategy")
        slots: dict[Key, list[int]] = defaultdict(list)
        for key, slot in mixes:
            slots[key].append(slot)
        return self._altered(lambda key: slots.get(key, ()), mixes.get, player)

    def _altered(
        self, slots: Callable[[Key], Iterable[int]], rule: Rule, player: str | None
    ) -> "Strategy":
        game = self.game
        players = range(len(game.players)) if player is None else [game.read_player(player)]
        changed = set(players if self.estimated else ())

        def altered_plan(old: Plans, key: Key) -> Plan:
            plan = copy_of(old[key])
            for slot in slots(key):
                seat = None if game.seats_move else game.layer(key).seat(slot)
                if seat not in (None, *players):
                    continue
                if isinstance(mix := applied(rule, Decision(key, slot), plan[slot]), Mapping):
                    plan[slot] = mix
                    changed.update(players if seat is None else [seat])
            return plan

        def altered(old: Plans) -> Plans:
            plans = Lazy(game, lru_cache(MOST_KEPT)(partial(altered_plan, old)))
            return plans if self.estimated else dict(plans)

        if player is None or not game.seats_move:
            plans, own = altered(self.plans), {who: altered(old) for who, old in self.own.items()}
        else:
            plans = self.plans
            own = {**self.own, **{who: altered(self.own.get(who, plans)) for who in players}}
        if player and not changed:
            raise Illegal(f"that changes none of {player}'s decisions; drop for=")
        strategy = self.with_plans(plans, own)
        strategy.changed = None if self.changed is None else self.changed | changed
        return strategy

    def walk(self) -> Iterator[list["Visit"]]:
        """Every stage, last to first, with a visit for each of its layers and lineups.

        Each mix is checked where it first appears.
        """
        game, recent = self.game, dict[tuple[Key, Lineup], Plan]()
        for stage in game.stages():
            visits = []
            for key in stage:
                layer = game.layer(key)
                if any(len(each.get(key, ())) != layer.size for each in self._all_plans()):
                    raise Illegal(f"layer {cite(game.label(key))} lacks some of its decisions")
                for lineup, seating in self._lineups(key).items():
                    plan = copy_of(self.plan(place := Place(key, seating)))
                    if isinstance(layer, Extension):
                        inherited = recent.pop((layer.like, lineup), [])
                        fresh = changed_runs(inherited, plan, layer.twins)
                        recent[key, lineup] = plan
                    else:
                        fresh = [range(slot, slot + 1) for slot in listed_slots(plan)]
                    for run in fresh:
                        check_mix(game, layer, run.start, plan[run.start])
                    visits.append(Visit(layer, place, lineup, plan, fresh))
            yield visits

    def _all_plans(self) -> tuple[Plans, ...]:
        return self.plans, *self.own.values()

    def _lineups(self, key: Key) -> dict[Lineup, Seating]:
        """Each lineup that a layer can have, with one seating that gives it."""
        if not self.own:  # then only a loop cares who sits where, as it must come full circle
            place = self.game.place(key) if self.game.loop_of(key) else self.game.opening
            return {(): place.seating}
        return {self.lineup(seating): seating for seating in self.game.seatings(key)}


class Visit(NamedTuple):
    """A layer as it is played under one lineup."""

    layer: Layer
    place: Place
    lineup: Lineup
    plan: Plan
    fresh: Sequence[range]  # runs of slots whose mix is neither inherited nor a sparse default


def layers_in(stage: Sequence[Visit]) -> int:
    return len({visit.layer.key for visit in stage})


class Lazy(Mapping[Key, T], Generic[T]):
    """Something for every layer, worked out only when it is asked for."""

    def __init__(self, game: Game, compute: Callable[[Key], T]) -> None:
        self.game, self.compute = game, compute

    def __getitem__(self, key: Key) -> T:
        return self.compute(key)

    def __iter__(self) -> Iterator[Key]:
        return iter(self.game.layers())

    def __len__(self) -> int:
        return self.game.count


def changed_runs(old: Plan, new: Plan, twins: int) -> list[range]:
    """The slots where two plans differ, as ranges.

    The first `twins` slots all have the same options. Neighbours among them that change in the same
    way share one range, so that the change is checked and stored only once.
    """
    changed = [*compress(count(), map(ne, old, new)), *range(len(old), len(new))]
    joinable = changed[: bisect_left(changed, twins)]
    before, after = (map(plan.__getitem__, joinable) for plan in (old or new, new))
    offsets = map(sub, joinable, count())  # the same for slots with no gap between them
    runs, done = [], 0
    for _, run in groupby(zip(before, after, offsets)):
        first, done = changed[done], done + len(list(run))
        runs.append(range(first, changed[done - 1] + 1))
    return runs + [range(slot, slot + 1) for slot in changed[done:]]
