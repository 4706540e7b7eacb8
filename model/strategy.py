"""A strategy: a mix for every decision of a game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, count
from operator import ne
from typing import Any, Generic, TypeVar

from model.errors import Illegal, cite
from model.game import Game, Rule
from model.layer import Decision, Key, Layer, Mix, Option, Plan, Values
from model.numbers import ONE, Q, decimal, probability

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

    def walk(self) -> Iterator[tuple[Layer, Plan, Sequence[int]]]:
        """Every layer, last to first, with its plan and the slots unlike those of `layer.like`.

        Each of those mixes is checked on the way; the others were checked in the like layer.
        """
        recent: dict[Key, Plan] = {}
        for stage in self.game.stages():
            for key in stage:
                layer = self.game.layer(key)
                plan = list(self.plans.get(key, ()))
                if len(plan) != layer.size:
                    raise Illegal(f"layer {cite(self.game.label(key))} lacks some of its decisions")
                fresh = differences(recent.pop(layer.like, ()), plan)
                recent[key] = plan
                last: tuple[Mix, Sequence[Option]] | None = None
                for slot in fresh:
                    if (this := (plan[slot], layer.options(slot))) != last:
                        check_mix(self.game, Decision(key, slot), *this)
                        last = this
                yield layer, plan, fresh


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


def differences(old: Plan, new: Plan) -> Sequence[int]:
    added = range(len(old), len(new))
    return [*compress(count(), map(ne, old, new)), *added] if old else added


def check_mix(game: Game, decision: Decision, mix: Mix, options: Sequence[Option]) -> None:
    """Refuse anything but an exact distribution over legal options."""
    rest = ONE
    for option, chance in mix.items():
        if option not in options or type(chance) is not Q or chance < 0:
            fault = f"has the probability {chance!r}" if option in options else "is not legal"
            raise Illegal(f"at '{game.address(decision)}' the option {cite(option)} {fault}")
        rest -= chance
    if rest:
        found = str(1 - rest) if len(str(rest)) < 30 else f"about {decimal(1 - rest, 10)}"
        raise Illegal(
            f"the probabilities at '{game.address(decision)}' sum to {found}; make them sum to 1"
        )


def read_mix(game: Game, decision: Decision, chances: Iterable[tuple[Any, object]]) -> Mix:
    mix: dict[Option, Q] = {}
    for name, chance in chances:
        option = game.read_option(decision, str(name))
        if option in mix:
            raise Illegal(f"the option {cite(name)} is given twice; keep one")
        mix[option] = probability(chance)
    check_mix(game, decision, mix, game.layer(decision.layer).options(decision.slot))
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
