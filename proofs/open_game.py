"""A quick proof that a strategy is an equilibrium of a game in turns in which all is seen.

It works on the game's states, a loop at a time, without making a layer of each. Two things must
hold in every loop. No single move pays its player more than the strategy. And nobody can keep the
game going for ever from a state that is worth less to them than endless play.

Where either fails, this gives no figures; `proofs.loop` then finds the best replies.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from math import inf

from algebra.sweeps import Equation, Scaled, exact_values
from games.compiler.facts import CHANCE, PAYING
from games.compiler.open_game import OpenGame
from model.layer import Decision, Key, Option, Payoffs
from model.mixes import check_mix
from model.numbers import Q, common_denominator, digits, nearest
from model.progress import track
from model.strategy import Plans
from model.value_table import ValueTable

MOST_KEPT = 32  # loops whose values are at hand; those of the others are worked out again


class Confirmation:
    """Values stay exact up to `most_digits`. From then on each loop's are cut to `1/grid`."""

    def __init__(self, game: OpenGame, plans: Plans, grid: int, most_digits: float = inf) -> None:
        self.game, self.facts, self.arrays = game, game.space.facts, game.arrays
        self.plans, self.grid, self.most_digits = plans, grid, most_digits
        self.endless = game.endless_payoffs(game.start)
        self.cuts = 0  # how many loops had their values cut
        self.entries = Entries(game)
        self.values = LayerValues(self)
        self.solved = lru_cache(MOST_KEPT)(self._solved)
        self._chances = cache(lambda kind: whole_weights(self.facts.kinds[kind].numbers))
        self._mixes: dict[object, tuple[list[int], Sequence[int], int]] = {}

    def flaws(self) -> Iterator[dict[Decision, Option]]:
        """For a loop that fails, the better moves; none if only stalling is better.

        That loop is then checked again, in case the plans have changed. So this only comes to an
        end for an equilibrium.
        """
        for component in track(range(self.arrays.count), "Verifying", self.arrays.count):
            while (better := self.flaw_in(component)) is not None:
                yield better
                self.solved.cache_clear()
            self.keep_entries(component)

    def equation(self, state: int) -> Equation:
        actor, onward = self.facts.actors[state], self.facts.onward(state)
        if actor == CHANCE:
            return Equation(state, onward, *self._chances(self.facts.kind_of[state]))
        if actor == PAYING:  # what it pays counts as one more way out, numbered ~state
            return Equation(state, (*onward, ~state), (1, 1), 1)
        (mix,) = self.plans[label := self.game.labels[state]]
        if (key := (self.facts.kind_of[state], *mix.items())) not in self._mixes:
            check_mix(self.game, self.game.layer(label), 0, mix)
            moves, used = self.facts.kind(state).moves, {m: p for m, p in mix.items() if p}
            self._mixes[key] = [*map(moves.index, used)], *whole_weights([*used.values()])
        branches, weights, whole = self._mixes[key]
        return Equation(state, [onward[branch] for branch in branches], weights, whole)

    def _solved(self, component: int) -> list[Scaled]:
        """By player."""
        equations = list(map(self.equation, self.arrays.members(component)))
        return exact_values(equations, self.entries, self.endless)

    def flaw_in(self, component: int) -> dict[Decision, Option] | None:
        states, by_player = self.arrays.members(component), self.solved(component)
        better: dict[Decision, Option] = {}
        for state in states:
            if (player := self.facts.actors[state]) >= 0:
                values, common = by_player[player]
                pays = [
                    values[later] if later in values else self.entries[later][player] * common
                    for later in self.facts.onward(state)
                ]
                if (most := max(pays)) > values[state]:
                    move = self.facts.kind(state).moves[pays.index(most)]
                    better[Decision(self.game.labels[state], 0)] = move
        if better:
            return better
        for player, (values, common) in enumerate(by_player):
            endless = self.endless[player] * common
            if min(map(values.__getitem__, states)) < endless and any(
                values[state] < endless for state in self.stalls(states, player)
            ):
                return {}
        return None

    def stalls(self, states: Sequence[int], player: int) -> set[int]:
        """The states from which the player can make sure that play stays among them for ever."""
        inside, size, actors = set(states), 0, self.facts.actors
        ways = {
            state: self.facts.onward(state)
            if actors[state] in (player, PAYING)
            else self.equation(state).onward
            for state in states
        }
        while size != len(inside):
            size = len(inside)
            for state, onward in ways.items():
                if not (any if actors[state] == player else all)(map(inside.__contains__, onward)):
                    inside.discard(state)
        return inside

    def keep_entries(self, component: int) -> None:
        is_entry = self.arrays.is_entry
        found = {s: self.exact_values(s) for s in self.arrays.members(component) if is_entry[s]}
        figures = [figure for figures in found.values() for figure in figures]
        if max(map(digits, figures), default=0) > self.most_digits:
            self.cuts += 1
            self.most_digits = min(self.most_digits, digits(Q(1, self.grid)))
            found = {s: tuple(nearest(x, self.grid) for x in xs) for s, xs in found.items()}
        self.entries.update(found)

    def exact_values(self, state: int) -> Payoffs:
        by_player = self.solved(int(self.arrays.component[state]))
        return tuple([Q(values[state], common) for values, common in by_player])


def whole_weights(chances: Sequence[Q]) -> tuple[Sequence[int], int]:
    weights, whole = common_denominator(chances)
    return weights, int(whole)


class Entries(dict[int, Sequence[Q]]):
    """The values of the states at which play enters a loop, or ends; and at ~state, a payment."""

    def __init__(self, game: OpenGame) -> None:
        self.facts = game.space.facts

    def __missing__(self, state: int) -> Sequence[Q]:
        kind = self.facts.kind(max(state, ~state))
        assert kind.actor == PAYING and (state < 0 or not kind.ways)
        return kind.numbers


class LayerValues(Mapping[Key, Payoffs], ValueTable):  # type: ignore[misc,metaclass]
    """Each layer's values, which are only put into fractions when they are asked for."""

    def __init__(self, proof: Confirmation) -> None:
        ValueTable.__init__(self)  # type: ignore[arg-type]
        self.proof, self.states = proof, proof.game.by_key.states
        self._values = lru_cache(100_000)(proof.exact_values)

    def __getitem__(self, key: Key) -> Payoffs:
        state = self.states[key]
        return tuple(self.proof.entries.get(state) or self._values(state))

    def __iter__(self) -> Iterator[Key]:
        return iter(self.states)

    def __len__(self) -> int:
        return len(self.states)
