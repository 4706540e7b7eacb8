"""Play through one stage, as a Markov chain over the places that it comes to."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from functools import cache

from algebra.chains import Step, Vector, chain_values, one_step
from games.loops import components
from model.layer import Lottery, Outcome, Payoffs, Place, Plan
from model.numbers import ONE, ZERO, Q, total
from model.rules import GameRules
from model.sparse import copy_of

Planner = Callable[[Place], Plan]  # the plan that is followed at a place
Exit = tuple[Place, Outcome]
HUB = 8  # ways back to a place


class Passage:
    """Play begins at one place, or at several with their chances.

    `chances[a][b]` is the chance to step from `places[a]` to `places[b]`, and most steps go to a
    later place. `visits` has the expected number of visits to each; it means nothing for places
    that play circles among for ever.
    """

    def __init__(self, game: GameRules, plan: Planner, start: Place | Mapping[Place, Q]) -> None:
        starts = {start: ONE} if isinstance(start, Place) else start
        inside = set(game.loop_of(next(iter(starts)).layer))

        @cache
        def flow(place: Place) -> Lottery:
            return game.layer(place.layer).flow(copy_of(plan(place)))

        @cache
        def onward(place: Place) -> dict[Outcome, Place]:
            return {to: place.after(to) for to in flow(place) if to.layer in inside}

        self._groups = list(components(starts, lambda place: onward(place).values()))
        self.places = [place for group in self._groups for place in group][::-1]
        self._numbers = {place: at for at, place in enumerate(self.places)}
        self.starts = [starts.get(place, ZERO) for place in self.places]
        self.chances: list[dict[int, Q]] = [{} for _ in self.places]
        self.ways_out: list[tuple[int, Outcome, Q]] = []
        self.payments: list[tuple[int, Payoffs, Q]] = []  # on the ways that stay inside
        for at, (place, chances) in enumerate(zip(self.places, self.chances)):
            staying = onward(place)
            for outcome, chance in flow(place).items():
                if outcome not in staying:
                    self.ways_out.append((at, outcome, chance))
                    continue
                to = self._numbers[staying[outcome]]
                chances[to] = chances[to] + chance if to in chances else chance
                if outcome.payoffs:
                    self.payments.append((at, outcome.payoffs, chance))
        visits, closed = self._visits_from([[chance] for chance in self.starts])
        self.visits: list[Q] = [times for (times,) in visits]
        self.may_never_end, self._closed = bool(closed), closed

    def _visits_from(self, starts: Sequence[Vector]) -> tuple[list[Vector], Container[int]]:
        """By place, for several ways to begin at once; and a place of each group never left."""
        # A place that many lead back to is eliminated last, or they would all get into each row.
        ways_back = Counter(to for at, row in enumerate(self.chances) for to in row if to < at)
        order = sorted(range(len(self.places)), key=lambda at: ways_back[at] > HUB)
        rank = {at: number for number, at in enumerate(order)}
        sources: list[dict[int, Q]] = [{} for _ in self.places]
        for at, chances in enumerate(self.chances):
            for to, chance in chances.items():
                sources[to][rank[at]] = chance
        steps = [Step(sources[at], starts[at]) for at in order]
        visits, closed = chain_values(steps, [ZERO] * len(starts[0]))
        return [visits[rank[at]] for at in range(len(order))], {order[at] for at in closed}

    def exits(self) -> dict[Exit, Q]:
        """The chance to leave by each way."""
        return {(self.places[at], to): self.visits[at] * chance for at, to, chance in self.ways_out}

    def chance_to_meet(self, wanted: Container[Place]) -> Q:
        last = len(self.places) - 1  # backwards, so that most steps lead to an earlier one
        steps = [
            Step({}, [ONE])
            if place in wanted
            else Step({last - to: p for to, p in chances.items()}, [ZERO])
            for place, chances in zip(self.places, self.chances)
        ]
        found = chain_values(steps[::-1], [ZERO])[0][::-1]
        return total(start * chance for start, (chance,) in zip(self.starts, found))

    def meetings(self) -> dict[Place, Q]:
        """The chance to meet each place: its visits, over those that a first visit leads to."""
        pairs = zip(self.places, self.visits, self._visits_once_there())
        met = {place: visits and visits / again for place, visits, again in pairs}
        for group in self._groups if self.may_never_end else ():
            if any(self._numbers[place] in self._closed for place in group):
                met |= dict.fromkeys(group, self.chance_to_meet(set(group)))
        return met

    def _visits_once_there(self) -> list[Q]:
        """Play can only come round by a step to an earlier place, and those *returns* are few.

        So we find the visits from each return, and the chance of each to be the next one met.
        """
        steps = enumerate(self.chances)
        returns = sorted({to for at, chances in steps for to in chances if to < at})
        units: list[Vector] = [[Q(at == to) for to in returns] for at in range(len(self.places))]
        visits, _ = self._visits_from(units)
        nearest, found = list(units), []  # by place, the chance of each return to be met first
        for at in reversed(range(len(self.places))):
            chances = dict(self.chances[at])
            leaves = 1 - chances.pop(at, ZERO) or ONE
            ahead = one_step(Step(chances, [ZERO] * len(returns)), nearest)
            found.append((1 + total(a * b for a, b in zip(ahead, visits[at]))) / leaves)
            if not any(units[at]):
                nearest[at] = [chance / leaves for chance in ahead]
        return found[::-1]
