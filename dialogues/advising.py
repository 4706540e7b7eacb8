"""Advice during a real game.

A follower turns what the user reports into states of the game, and knows when a move is due.
States never change, so taking something back is just returning to an earlier one.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from analysis.explain import explain
from analysis.learning.adapting import Adapter
from analysis.learning.observations import ObservedRound
from dialogues.follower import Follower
from dialogues.news import Advised, Aside, Awaited, News
from dialogues.seating import Notes, SeatedFollower
from model.errors import Illegal
from model.layer import Decision, Option, Place, drawn
from model.strategy import Strategy
from model.words import Words


class Snapshot(NamedTuple):
    state: Any = None  # the follower's
    news: tuple[News, ...] = ()  # of the step that led here
    moves: tuple[tuple[Decision, Option], ...] = ()  # the user's own
    rounds: tuple[ObservedRound, ...] = ((),)  # the last is under way
    advice: Advised | None = None  # the latest
    overruled: bool = False  # whether the user has left our advice in this layer
    before_move: "Snapshot | None" = None  # if the user's move was the last thing to happen
    before_line: "Snapshot | None" = None  # what `undo` returns to
    draws: Mapping[tuple[int, Decision], Option] = {}  # kept by `undo`, so that no move is redrawn


class Adviser(NamedTuple):
    follower: Follower[Any]
    strategy: Strategy
    random: Random
    is_plain: bool = True  # whether the advice is the strategy itself, and no reply to anyone
    adapter: Adapter | None = None
    earlier: Sequence[ObservedRound] = ()  # that the adapter learns from as well

    def begin(self, joining: Any = None) -> Snapshot:
        return self.advance(self.after(Snapshot(), self.follower.begin, joining))

    def resume(self, notes: Notes) -> Snapshot:
        assert isinstance(self.follower, SeatedFollower)
        return self.advance(self.after(Snapshot(), self.follower.read_back, notes))

    def awaited(self, now: Snapshot) -> Awaited:
        return self.follower.awaited(now.state)

    def hear(self, before: Snapshot, words: Words) -> Snapshot:
        follower = self.follower
        reports, remarks, _ = follower.step(follower.read, before.state, words)
        now = before._replace(news=tuple(remarks), before_line=before)
        for at, report in enumerate(reports):
            if at:
                follower.check_follows(now.state, reports[at - 1], report)
            now = self.advance(self.after(now, follower.heard, now.state, report))
        return now

    def undo(self, now: Snapshot) -> Snapshot:
        if not now.before_line:
            raise Illegal(
                "there is nothing to take back since this began or was resumed; type what happened"
            )
        return now.before_line._replace(news=(Aside("Taken back."),), draws=now.draws)

    def before_the_last(self, now: Snapshot) -> Snapshot:
        """Without the last of several moves that were advised in a row."""
        if not (now.before_move and now.before_move.before_move):
            raise Illegal("there is no earlier move since your last report; drop 'earlier'")
        return now.before_move._replace(draws=now.draws)

    def last_decision(self, now: Snapshot) -> Decision:
        if now.before_move is None:
            raise Illegal("your move was not the last thing to happen; 'undo' goes back to it")
        return now.moves[-1][0]

    def instead(self, now: Snapshot, option: Option) -> Snapshot:
        """The user has made another move than the one advised."""
        decision = self.last_decision(now)
        assert now.before_move
        noted = Aside(f"Noted: {self.follower.game.spoken(decision, option)}.")
        before = now.before_move._replace(news=(noted,), overruled=True, draws=now.draws)
        return self.advance(self.moved(before, decision, option))

    def after(self, now: Snapshot, hook: Callable[..., Any], *arguments: object) -> Snapshot:
        """One of the follower's steps, with its observations moved into the rounds."""
        state, news, noted = self.follower.step(hook, *arguments)
        rounds, overruled = list(now.rounds), now.overruled
        for observation in noted:
            if observation:
                rounds[-1] += (observation._replace(advised=not (self.is_plain or overruled)),)
            elif rounds[-1]:
                rounds.append(())
            overruled = False
        now = now._replace(state=state, news=(*now.news, *news), rounds=tuple(rounds))
        return now._replace(overruled=overruled, before_move=None)

    def advance(self, now: Snapshot) -> Snapshot:
        """Advise for as long as a move is due."""
        while due := self.follower.due(now.state):
            advice, turn = self.advise(now, *due), (len(now.moves), due[1])
            news = *now.news, *self.follower.introduce(advice.decision), advice
            now = now._replace(news=news, advice=advice, draws={**now.draws, turn: advice.move})
            now = self.moved(now, advice.decision, advice.move)
        return now

    def moved(self, now: Snapshot, decision: Decision, option: Option) -> Snapshot:
        moved = self.after(now, self.follower.moved, now.state, option)
        return moved._replace(moves=(*now.moves, (decision, option)), before_move=now)

    def advise(self, now: Snapshot, place: Place, decision: Decision) -> Advised:
        if adapter := self.adapter:
            adapter.learner.catch_up([*chain(*self.earlier, *now.rounds)])
            mix = (response := adapter.response()).mix(place, decision)
            why = partial(response.explanation, place, decision)
        else:
            mix = self.strategy.mix(place, decision)
            why = partial(explain, self.strategy, decision, place)
        move = now.draws.get((len(now.moves), decision))
        move = move if move is not None and move in mix else drawn(mix, self.random)
        is_adapted = adapter is not None and adapter.departs(place, decision)
        return Advised(place, decision, move, mix, is_adapted, why)
