"""From the states of a game of functions to its layers, which are tables of simultaneous moves."""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter

from games.compiler.facts import PAYING
from games.compiler.states import States
from games.matrix.game import two_player_layer
from games.matrix.layer import MatrixLayer
from model.errors import Invalid, cite
from model.layer import Lottery, Outcome
from model.numbers import Q


class Tabulation:
    def __init__(self, states: States) -> None:
        self.facts, self.graph = states.facts, states.graph
        self.labels: dict[int, str] = {}  # of the states at which a round begins
        firsts: dict[str, int] = {}
        for state in self.facts.states_of(0):
            label = self.labels[state] = self.graph.states[state].label
            if (first := firsts.setdefault(label, state)) != state:
                one, other = (repr(self.graph.states[each].state)[:120] for each in (first, state))
                raise Invalid(
                    f"the states {one} and {other} are both called {cite(label)}; "
                    "tell them apart in label()"
                )

    def layers(self) -> list[MatrixLayer]:
        """Last to first, by the longest play that is left."""
        states = {label: state for state, label in self.labels.items()}
        layers, onward, waiting = dict[int, MatrixLayer](), dict[int, Sequence[int]](), [0]
        while waiting:
            if (state := waiting.pop()) not in layers:
                layers[state] = self.layer(state)
                later = (end.layer for cell in layers[state].cells for end in cell if not end.over)
                onward[state] = [states[str(label)] for label in dict.fromkeys(later)]
                waiting += onward[state]
        order = reversed(layers) if self.graph.loops else TopologicalSorter(onward).static_order()
        return [layers[state] for state in order]

    def layer(self, state: int) -> MatrixLayer:
        facts, picked = self.facts, self.facts.onward(state)
        moves = facts.kind(state).moves, facts.kind(picked[0]).moves
        rows = [[*map(self.lottery, facts.onward(row))] for row in picked]
        return two_player_layer(self.labels[state], moves, rows)

    def lottery(self, deal: int) -> Lottery:
        lottery: dict[Outcome, Q] = defaultdict(Q)
        for state, chance in zip(self.facts.onward(deal), self.facts.kind(deal).numbers):
            lottery[self.outcome(state)] += chance
        return dict(lottery)

    def outcome(self, state: int) -> Outcome:
        if self.facts.actors[state] != PAYING:
            return Outcome(self.labels[state])
        label = next(map(self.labels.get, self.facts.onward(state)), None)
        return Outcome(label, (), tuple(self.facts.kind(state).numbers))
