"""Values and best replies in a loop: a stage whose layers lead to each other.

With the strategy fixed, play is a Markov chain, and its values solve a linear system. For one
player who deviates it is a Markov decision problem, which policy iteration solves: value the
policy, switch wherever another choice is strictly better, and repeat.

That alone can be fooled. Say I may pay 1 to end the game, or wait, and I pay. Then waiting once and
paying is worth -1 too, so nothing looks better; but waiting for ever is worth 0. So wherever the
player can keep the game going by themselves, they get the further choice to take the payoff of
endless play at once.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from algebra.chains import Step, chain_values, one_step
from model.errors import Illegal, cite
from model.game import Game
from model.layer import Cyclic, Lottery, Outcome, Payoffs, Place, Plan, Seating, Values, Worth
from model.numbers import ONE, ZERO, Q
from model.value_table import Lineup, ValueTable, for_lineup, worth_to
from proofs import evaluator
from proofs.evaluator import Evaluator


class Loop:
    """A loop under fixed plans, as a Markov chain whose states are its places, numbered from 0.

    Figures are by player, since players may change seats.
    """

    def __init__(
        self,
        game: Game,
        places: Iterable[Place],
        plan: Callable[[Place], Plan],
        lineup: Callable[[Seating], Lineup] = lambda _: (),
        full: bool = False,
    ) -> None:
        self.game, self.full, self.places = game, full, list(places)
        self.numbers = {place: at for at, place in enumerate(self.places)}
        self.layers = [game.layer(place.layer) for place in self.places]
        keys = set(game.loop_of(self.places[0].layer))
        for place, layer in zip(self.places, self.layers) if game.seats_move else ():
            is_cycle = isinstance(layer, Cyclic) and not full
            for outcome in filter(None, [layer.again]) if is_cycle else layer.outcomes():
                if outcome.layer in keys and (onward := place.after(outcome)) not in self.numbers:
                    self.numbers[onward] = len(self.places)
                    self.places.append(onward)
                    self.layers.append(game.layer(onward.layer))
        self.plans = [list(plan(place)) for place in self.places]
        self.lineups = [lineup(place.seating) for place in self.places]
        self.endless = self.places[0].by_player(game.endless_payoffs(self.places[0].layer))

    def by_seat(self, at: int, by_player: Sequence[Q]) -> Payoffs:
        seating = self.places[at].seating
        return (*[by_player[who] for who in seating], *[ZERO] * (len(by_player) - len(seating)))

    def onward(self, at: int, outcome: Outcome) -> int | None:
        """The place that an outcome leads to, unless it leaves the loop."""
        return self.numbers.get(self.places[at].after(outcome))

    def step(self, at: int, plan: Plan, later: Values) -> Step:
        return self.step_by(at, self.layers[at].flow(plan), later)

    def step_by(self, at: int, lottery: Lottery, later: Values) -> Step:
        chances: dict[int, Q] = {}
        gains, later = [ZERO] * len(self.endless), for_lineup(later, self.lineups[at])
        for outcome, chance in lottery.items():
            if (to := self.onward(at, outcome)) is not None:
                chances[to] = chances[to] + chance if to in chances else chance
                paid = outcome.payoffs
            elif outcome.over or not isinstance(later, ValueTable):
                paid = outcome.worths(later)
            else:
                paid = outcome.worths(later.after(outcome))
            gains = [a + chance * b for a, b in zip(gains, paid)] if paid else gains
        return Step(chances, self.places[at].by_player(gains) if self.game.seats_move else gains)

    def values(self, later: Values) -> list[Sequence[Q]]:
        """Each place's values if all follow their plans, and the later stages are worth `later`."""
        steps = [self.step(at, plan, later) for at, plan in enumerate(self.plans)]
        return self.solved(steps, self.endless)

    def solved(self, steps: Sequence[Step], endless: Sequence[Q]) -> list[Sequence[Q]]:
        values, closed = chain_values(steps, endless)
        for at, paid in closed.items():
            if any(paid):
                where = cite(self.game.label(self.places[at].layer))
                raise Illegal(f"payments at {where} can add up without end; add a chance to stop")
        assert all(list(one_step(step, values)) == list(x) for step, x in zip(steps, values))
        return values


class BestReply:
    """One player's best reply in a loop: its `plans` and its `values`, by place.

    The search starts from the loop's own plans, whose `values` are passed in. A choice is only
    changed for one that gains more than `noise`.
    """

    def __init__(
        self, loop: Loop, player: int, later: Values, values: Sequence[Sequence[Q]], noise: Q = ZERO
    ) -> None:
        self.loop, self.player, self.later, self.noise = loop, player, later, noise
        self.values, self.plans = [each[player] for each in values], list[Plan](loop.plans)
        self.seats = [place.seat_of(player) for place in loop.places]
        self.own = [at for at, layer in enumerate(loop.layers) if layer.slots(self.seats[at])]
        self.stopped: set[int] = set()  # where the payoff of endless play is taken
        while self.improve() or self.stop():
            self.evaluate()
        for at in self.stopped:
            self.plans[at] = self.best_plan(
                at, self.evaluator_at(at, self.staying(at, self.stalls))
            )

    def evaluator_at(self, at: int, worth: Worth) -> Evaluator:
        loop = self.loop
        return evaluator(
            loop.layers[at], self.plans[at], self.seats[at], worth, full=loop.full, once=True
        )

    def worth(self, at: int) -> Worth:
        seat = self.seats[at]
        outside = worth_to(seat, for_lineup(self.later, self.loop.lineups[at]))

        def worth(outcome: Outcome) -> Q:
            if (to := self.loop.onward(at, outcome)) is None:
                return outside(outcome)
            return self.values[to] + outcome.payoffs[seat] if outcome.payoffs else self.values[to]

        return worth

    def best_plan(self, at: int, found: Evaluator) -> Plan:
        plan = list(self.plans[at])
        for slot in self.loop.layers[at].slots(self.seats[at]):
            if payoffs := found.choice(slot, best=True).payoffs:
                best = max(payoffs, key=payoffs.__getitem__)
                if any(payoffs[option] < payoffs[best] for option in plan[slot]):
                    plan[slot] = {best: ONE}
        return plan

    def improve(self) -> bool:
        has_changed = False
        for at in self.own:
            found = self.evaluator_at(at, self.worth(at))
            if found.best_value() > self.values[at] + self.noise:
                self.plans[at], has_changed = self.best_plan(at, found), True
                self.stopped.discard(at)
        return has_changed

    def stop(self) -> bool:
        """Switch to endless play wherever the player can force it and gains; say if any did."""
        enough = self.loop.endless[self.player] - self.noise
        worse = {at for at, value in enumerate(self.values) if value < enough}
        switching = worse & self.stalls if worse else set()  # `stalls` is slow to work out
        self.stopped |= switching
        return bool(switching)

    @cached_property
    def stalls(self) -> set[int]:
        """The places from which the player can make sure that play stays in the loop, unpaid."""
        inside, size = set(range(len(self.plans))), 0
        while size != len(inside):
            size = len(inside)
            for at in sorted(inside):
                if self.evaluator_at(at, self.staying(at, inside)).best_value() < 0:
                    inside.remove(at)
        return inside

    def staying(self, at: int, inside: set[int]) -> Worth:
        """A worth of 0 for an outcome that stays `inside` and pays nothing, and -1 for the rest."""
        return lambda to: (
            ZERO if self.loop.onward(at, to) in inside and not any(to.payoffs) else -ONE
        )

    def evaluate(self) -> None:
        endless, steps = [self.loop.endless[self.player]], []
        for at, plan in enumerate(self.plans):
            chances, gains = self.loop.step(at, plan, self.later)
            steps.append(
                Step({}, endless) if at in self.stopped else Step(chances, [gains[self.player]])
            )
        self.values = [value for (value,) in self.loop.solved(steps, endless)]
