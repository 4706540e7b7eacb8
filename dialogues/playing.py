"""A sitting against the computer, with the cost of each of the user's moves."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from analysis.dealer import Dealer, Moment
from analysis.explain import explain
from analysis.learning.adapting import Adapter
from analysis.learning.observations import Observation, ObservedRound, observe
from analysis.replies import worth_at
from analysis.searched import finding_at, is_clearly_worse, rounded
from model.layer import Decision, Mix, Option, Place, Values
from model.numbers import ZERO, Q
from model.sparse import copy_of
from model.strategy import Strategy
from proofs import evaluator
from verify import TOLERANCE

# Against people our figures rest on an assumption, so a smaller cost than this is no mistake.
SLACK = Q(1, 200)


class PricedMove(NamedTuple):
    place: Place
    decision: Decision
    option: Option
    best: Option
    cost: Q


class Sitting(NamedTuple):
    now: Moment | None = None  # None between games
    games: int = 0  # that are finished
    score: Q = ZERO
    moves: tuple[PricedMove, ...] = ()
    counted: int = 0  # how many of the moves were in finished games
    round: ObservedRound = ()  # so far, as the user sees it
    evidence: Mapping[int, tuple[Observation, ...]] = {}  # all that each adapter has seen
    departed: int | None = None  # an adapter who has left the equilibrium in this round


class RoundOver(NamedTuple):
    round: ObservedRound
    departed: int | None  # told only now, as it would give the computer's move away


class LayerBegun(NamedTuple):
    place: Place


class GameOver(NamedTuple):
    won: Q
    is_out: bool  # whether the others play on
    had_choice: bool


Happened = Moment | RoundOver | LayerBegun | GameOver


class Opposition:
    def __init__(
        self,
        strategy: Strategy,
        bests: Values | None,
        player: int,
        adapters: Mapping[int, Adapter],
        random: Random,
        coach: Strategy | None = None,
    ) -> None:
        """The user is `player`. `bests` are the layers' values to whoever replies best.

        There are none for a search, whose own findings then price the moves. A `coach` gives the
        hints in place of the strategy, and moves are priced against its own.
        """
        self.game, self.strategy, self.bests = strategy.game, strategy, bests
        self.player, self.adapters, self.coach = player, adapters, coach
        players = range(len(self.game.players))
        agents = [adapters[who].mix if who in adapters else self.mix for who in players]
        self.dealer = Dealer(self.game, agents, random, player)

    def mix(self, place: Place, decision: Decision) -> Mix:
        """Looked up each time, as `new_game` replaces the strategy."""
        return self.strategy.mix(place, decision)

    @property
    def guide(self) -> Strategy:
        return self.coach or self.strategy

    def hint(self, place: Place, decision: Decision) -> Mix:
        return self.guide.mix(place, decision)

    def due(self, sitting: Sitting) -> tuple[Place, Decision] | None:
        decision = sitting.now and self.dealer.due(sitting.now)
        return (sitting.now.ahead[0], decision) if sitting.now and decision else None

    def new_game(self, sitting: Sitting) -> Sitting:
        self.strategy = self.strategy.anew(self.dealer.random)
        return sitting._replace(now=self.dealer.opening())

    def go_on(
        self, sitting: Sitting, move: Option | None = None
    ) -> Iterator[tuple[Sitting, Happened | None]]:
        """Each state with its news, from the user's move to their next or to the game's end."""
        self.catch_up(sitting)
        if move is not None and (due := self.due(sitting)):
            sitting = sitting._replace(moves=(*sitting.moves, self.priced(*due, move)))
        for now in self.dealer.deal(sitting.now, move):
            sitting = sitting._replace(now=now, departed=self.departure(now, sitting.departed))
            yield sitting, now if now.onward != now.place or self.has_choice(now) else None
            if not now.onward:
                continue
            self.catch_up(sitting := self.observing(sitting, now))
            if sitting.round and (now.is_over or self.game.starts_round(now.onward.layer)):
                news = RoundOver(sitting.round, sitting.departed)
                yield (sitting := sitting._replace(round=(), departed=None)), news
            if now.is_over or self.game.is_out(now.onward, self.player):
                yield self.ended(sitting, now)
                return
            yield sitting, LayerBegun(now.onward)

    def ended(self, sitting: Sitting, now: Moment) -> tuple[Sitting, GameOver]:
        won, moves = now.won[self.player], len(sitting.moves)
        after = sitting._replace(
            now=None, games=sitting.games + 1, score=sitting.score + won, counted=moves
        )
        return after, GameOver(won, not now.is_over, had_choice=moves > sitting.counted)

    def has_choice(self, moment: Moment) -> bool:
        slots = moment.layer.slots(moment.place.seat_of(self.player))
        return any(moment.layer.options(slot)[1:] for slot in slots)

    # Learning

    def catch_up(self, sitting: Sitting) -> None:
        for who, adapter in self.adapters.items():
            adapter.learner.catch_up(sitting.evidence.get(who, ()))

    def observing(self, sitting: Sitting, now: Moment) -> Sitting:
        if not self.game.is_listed:  # the record names decisions, and is only read against a list
            return sitting
        game, place, evidence = self.game, now.place, dict(sitting.evidence)
        for who in self.adapters.keys() & place.seating:
            evidence[who] = *evidence.get(who, ()), observe(game, place, now.past, who)
        names = tuple(map(self.name_on_record, place.seating))
        seen = observe(game, place, now.past, self.player)._replace(players=names)
        return sitting._replace(round=(*sitting.round, seen), evidence=evidence)

    def name_on_record(self, player: int) -> str:
        """What the computer does in a friend's seat says nothing about that friend."""
        name = self.game.players[player]
        return f"computer as {name}" if self.game.has_people and player != self.player else name

    def departure(self, now: Moment, so_far: int | None) -> int | None:
        step = now.layer.step(now.past[:-1]) if self.adapters and now.past else None
        if not isinstance(step, Decision):
            return so_far
        adapter = self.adapters.get(who := now.place.seating[now.layer.seat(step.slot)])
        return who if adapter and adapter.departs(now.place, step) else so_far

    # Costs

    def priced(self, place: Place, decision: Decision, option: Option) -> PricedMove:
        if self.bests is None:
            found = finding_at(self.guide, place, decision, option)
            best, prospects = max(found.mix, key=found.mix.__getitem__), found.prospects
            is_worse = prospects and is_clearly_worse(prospects[option], prospects[best])
            cost = rounded(prospects[best].mean - prospects[option].mean) if is_worse else ZERO
            return PricedMove(place, decision, option, best, cost)
        if self.coach:
            (best,), payoffs = self.hint(place, decision), explain(self.coach, decision).payoffs
            cost = payoffs[best] - payoffs[option] if payoffs else ZERO
            return PricedMove(place, decision, option, best, cost if cost > SLACK else ZERO)
        payoffs, mix = self.payoffs(place, decision, self.bests), self.strategy.mix(place, decision)
        most, best = max(payoffs.values()), max(mix, key=payoffs.__getitem__)  # the usual, on a tie
        if most - payoffs[best] > TOLERANCE:
            best = max(payoffs, key=payoffs.__getitem__)
        cost = most - payoffs[option]
        return PricedMove(place, decision, option, best, cost if cost > TOLERANCE else ZERO)

    def payoffs(self, place: Place, decision: Decision, bests: Values) -> dict[Option, Q]:
        """What each option brings if it is chosen this once, and play is at its best from then on.

        An adapting computer can lead where its starting strategy never does. There the options are
        weighed against what it really plays.
        """
        layer = self.game.layer(decision.layer)
        seat, plan = layer.seat(decision.slot), copy_of(self.strategy.plan(place))
        worth = worth_at(self.strategy, bests, place, seat)

        def weighed() -> dict[Option, Q]:
            weighing = evaluator(layer, plan, seat, worth, once=True)
            return weighing.choice(decision.slot, best=True).payoffs

        if payoffs := weighed():
            return payoffs
        for slot in range(layer.size):
            if adapter := self.adapters.get(place.seating[layer.seat(slot)]):
                plan[slot] = adapter.mix(place, Decision(layer.key, slot))
        return weighed()

    def account(self, sitting: Sitting) -> dict[str, Q | None]:
        """The score, split into what best play expects, the user's mistakes, and luck."""
        if self.bests is None:
            return {"par": None, "skill": None, "luck": None, "score": sitting.score}
        par = sitting.games * self.bests[self.game.start][self.player]
        skill = -sum((move.cost for move in sitting.moves[: sitting.counted]), ZERO)
        luck = sitting.score - par - skill
        return {"par": par, "skill": skill, "luck": luck, "score": sitting.score}
