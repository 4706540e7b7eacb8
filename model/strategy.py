"""A strategy: a mix for every decision of a game."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, count, groupby
from operator import ne, sub
from typing import Any, Generic, NamedTuple, TypeVar

from model.errors import Illegal, cite
from model.game import Game, Rule
from model.layer import Decision, Key, Layer, Mix, Option, Plan, Values
from model.numbers import ONE, ZERO, Q, decimal, digits, probability

T = TypeVar("T")


class Strategy:
    """Never changed in place, so layers and strategies are free to share their mixes."""

    def __init__(
        self,
        game: Game,
        plans: Mapping[Key, Plan],
        values: Values | None = None,
        *,
        rounded: bool = False,
        contested: Sequence[Key] = (),
    ) -> None:
        self.game = game
        self.plans = plans
        self.values = values  # if already known; the verifier never reads them
        self.rounded = rounded  # whether it stands in for an answer with too many digits
        self.contested = contested  # layers where the solver saw other pure equilibria

    def __getitem__(self, decision: Decision) -> Mix:
        return self.plans[decision.layer][decision.slot]

    def ask(self, address: str) -> dict[str, Q]:
        """The probabilities at a decision, by the names of its options."""
        return named(self.game, self[self.game.decision(address)])

    def set(self, address: str, chances: Mapping[Any, object]) -> "Strategy":
        """This strategy with other probabilities at one decision."""
        decision = self.game.decision(address)
        return self.replace({decision: read_mix(self.game, decision, chances.items())})

    def follow(self, rule: Rule) -> "Strategy":
        """This strategy with a rule applied at every decision."""
        self.game.afford("setting a habit", every_option=True)
        decisions = (
            Decision(key, slot)
            for key in self.game.layers()
            for slot in range(self.game.layer(key).size)
        )
        return self.replace({at: mix for at in decisions if (mix := rule(at))})

    def replace(self, mixes: Mapping[Decision, Mix]) -> "Strategy":
        self.game.afford("changing the strategy")
        plans = {key: list(self.plans[key]) for key in self.game.layers()}
        for (key, slot), mix in mixes.items():
            plans[key][slot] = mix
        return Strategy(self.game, plans, rounded=self.rounded)

    def walk(self) -> Iterator["Visit"]:
        """Every layer, last to first. Each mix is checked where it first appears."""
        recent: dict[Key, Plan] = {}
        for stage in self.game.stages():
            for key in stage:
                layer, plan = self.game.layer(key), list(self.plans.get(key, ()))
                if len(plan) != layer.size:
                    raise Illegal(f"layer {cite(self.game.label(key))} lacks some of its decisions")
                fresh = differences(recent.pop(layer.like, []), plan, layer.twins)
                recent[key] = plan
                for run in fresh:
                    check_mix(self.game, layer, run.start, plan[run.start])
                yield Visit(layer, plan, fresh)


class Visit(NamedTuple):
    layer: Layer
    plan: Plan
    fresh: Sequence[range]  # the slots that play otherwise than in `layer.like`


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


def differences(old: Plan, new: Plan, twins: int) -> list[range]:
    """The slots where two plans differ. Neighbouring twins that change alike form one run."""
    slots = [*compress(count(), map(ne, old, new)), *range(len(old), len(new))]
    runs, done = [], 0
    if joinable := slots[: bisect_left(slots, twins)]:
        mixes = (map(plan.__getitem__, joinable) for plan in (old or new, new))
        for _, run in groupby(zip(*mixes, map(sub, joinable, count()))):
            first, done = slots[done], done + len(list(run))
            runs.append(range(first, slots[done - 1] + 1))
    return runs + [range(slot, slot + 1) for slot in slots[done:]]


def check_mix(game: Game, layer: Layer, slot: int, mix: Mix) -> None:
    """Refuse anything but an exact distribution over legal options."""
    options, found, fault = layer.options(slot), ZERO, ""
    for option, chance in mix.items():
        if option not in options:
            fault = f"the option {cite(option)} is not legal; drop it"
        elif type(chance) is not Q or chance < ZERO:
            fault = f"{cite(chance)} is no exact probability; give a fraction from 0 to 1"
        else:
            found += chance
    if not fault and found != ONE:
        shown = str(found) if digits(found) < 15 else f"about {decimal(found, 10)}"
        fault = f"the probabilities sum to {shown}; make them sum to 1"
    if fault:
        raise Illegal(f"at '{game.address(Decision(layer.key, slot))}' {fault}")


def read_mix(game: Game, decision: Decision, chances: Iterable[tuple[Any, object]]) -> Mix:
    mix: dict[Option, Q] = {}
    for name, chance in chances:
        option = game.read_option(decision, str(name))
        if option in mix:
            raise Illegal(f"the option {cite(name)} is given twice; keep one")
        mix[option] = probability(chance)
    check_mix(game, game.layer(decision.layer), decision.slot, mix)
    return {option: chance for option, chance in mix.items() if chance}


def named(game: Game, mix: Mix) -> dict[str, Q]:
    return {game.name(option): chance for option, chance in mix.items() if chance}


def round_mix(mix: Mix, parts: int) -> Mix:
    """The mix in multiples of 1/parts, with the remainder on its largest entry."""
    shares = {option: round(chance * parts) for option, chance in mix.items()}
    while spare := parts - sum(shares.values()):
        largest = max(shares, key=lambda option: (shares[option], mix[option]))
        shares[largest] = max(0, shares[largest] + spare)
    return {option: Q(share, parts) for option, share in shares.items() if share}
