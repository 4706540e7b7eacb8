"""Following a game in which everyone moves at the same time."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from analysis.learning.observations import observed
from dialogues.follower import Follower, numbered, which_of
from dialogues.news import Awaited
from model.errors import listing
from model.layer import Decision, Key, Option, Outcome, Place, Simultaneous
from model.numbers import ZERO, Q

Cues = Mapping[str, Iterable[Outcome]]  # what a player may report, and where each report can lead


class Standing(NamedTuple):
    place: Place
    won: Q = ZERO
    move: Option | None = None  # the player's, once made
    outcomes: Sequence[Outcome] = ()  # those that fit the report, if several do
    others: tuple[Option, ...] = ()  # their moves, if the report named them


class AtOnceFollower(Follower[Standing]):
    def layer(self, key: Key) -> Simultaneous:
        layer = self.game.layer(key)
        assert isinstance(layer, Simultaneous)
        return layer

    def question(self, decision: Decision) -> str:
        """What the cues answer."""
        layer = self.layer(decision.layer)
        if layer.size <= 2:
            return "What did the other player choose?"
        others = (
            self.game.players[seat] for at, seat in enumerate(layer.actors) if at != decision.slot
        )
        return f"What did {listing(others, 'and')} choose? Name their moves in that order."

    def named_moves(self, decision: Decision) -> Mapping[str, tuple[Option, ...]]:
        """The others' moves, by the cue that reports them."""
        moves, slot = self.layer(decision.layer).moves, decision.slot
        profiles = product(*moves[:slot], *moves[slot + 1 :])
        return {" ".join(map(self.game.name, others)) or "go": others for others in profiles}

    def cues_after(self, decision: Decision, move: Option) -> Cues:
        layer, slot = self.layer(decision.layer), decision.slot
        return {
            cue: layer.lottery((*others[:slot], move, *others[slot:]))
            for cue, others in self.named_moves(decision).items()
        }

    def begin(self, joining: Any = None) -> Standing:
        self.announce_game()
        return Standing(self.game.opening)

    def decision(self, place: Place) -> Decision:
        actors = self.layer(place.layer).actors
        return Decision(place.layer, actors.index(place.seat_of(self.player)))

    def due(self, state: Standing) -> tuple[Place, Decision] | None:
        return (state.place, self.decision(state.place)) if state.move is None else None

    def moved(self, state: Standing, option: Option) -> Standing:
        return state._replace(move=option)

    def cues(self, state: Standing) -> Cues:
        if state.outcomes:
            return numbered([outcome] for outcome in state.outcomes)
        assert state.move is not None
        return self.cues_after(self.decision(state.place), state.move)

    def awaited(self, state: Standing) -> Awaited:
        if state.outcomes:
            return which_of(self.described(state.place.layer, to) for to in state.outcomes)
        question, cues = self.question(self.decision(state.place)), [*self.cues(state)]
        if not any(" " in cue for cue in cues):
            question += f" Type {listing(cues)}."
        return Awaited("advise", [question], cues)

    def described(self, key: Key, outcome: Outcome) -> str:
        event = self.game.event(key, outcome)
        label = "" if outcome.over else self.game.label(outcome.layer)
        return event if label in event else f"{event} ({label})"

    def heard(self, state: Standing, report: str) -> Standing:
        outcome, *others = outcomes = list(dict.fromkeys(self.cues(state)[report]))
        if not state.outcomes:
            named = self.named_moves(self.decision(state.place))
            state = state._replace(others=named.get(report, ()))
        if others:
            return state._replace(outcomes=outcomes)
        seen = str(state.move), *map(str, state.others)
        self.noted.append(observed(self.game, state.place, self.player, seen, outcome))
        won, place = self.winnings(state.won, state.place, outcome), state.place.after(outcome)
        if not outcome.over and self.game.layer(place.layer).slots(place.seat_of(self.player)):
            return Standing(place, won)
        self.announce_end(won if outcome.over else None)
        return self.begin()
