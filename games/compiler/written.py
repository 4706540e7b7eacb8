"""A game that was compiled from a class of rules."""

from typing import Any

from games.compiler.layers import Sightings
from games.compiler.narrator import change_by_parts, own_words
from games.compiler.states import States
from games.form import Rules
from games.tree.game import TreeGame
from model.layer import Decision, Key, Past
from model.tree import Fork


class Written(TreeGame):
    # A game from a save has neither.
    form: Rules[Any] | None
    states: States | None = None

    def spelling(self, word: str) -> str:
        return self.form.spelling(word) if self.form else word

    def situation(self, decision: Decision) -> str:
        seat, seen, _ = self.layer(decision.layer).decisions[decision.slot]
        text = None
        if self.states and (given := self.states.views_as_given):
            view = given[self.states.views.index(seen)]
            text = own_words(self.states.book, "view_in_words", view, seat)
        return super().situation(decision) if text is None else text

    def told(self, key: Key, past: Past, seat: int) -> str | None:
        fork = self.layer(key).node(past[:-1])
        if not (isinstance(fork, Fork) and isinstance(fork.sights, Sightings)):
            return None
        space, state = fork.sights.unfolding.states, fork.sights.state
        steps = state, fork.sights.target(fork.events.index(past[-1]))
        before, after = (space.facts.views_at(each)[seat] for each in steps)
        if self.states and (given := space.views_as_given):
            text = own_words(self.states.book, "event_in_words", given[before], given[after], seat)
            if text is not None:
                return text
        if fork.slot is not None or not self.part_names:
            return None
        return change_by_parts(self.part_names[seat], space.views[before], space.views[after])
