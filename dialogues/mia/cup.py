"""Mia at a real table: who has how many lives, who holds the cup, and how a round goes on."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from analysis.learning.observations import observed
from dialogues.news import Aside, Heading, News
from dialogues.seating import Notes, SeatedFollower
from formats.saves import field, texts
from games.mia.game import Mia
from mia import CALL, TRUST, X0, Asked, Claiming, Leg, Position
from model.errors import Illegal
from model.layer import Decision, Option, Outcome, Place
from model.numbers import ZERO


class Cup(NamedTuple):
    """The state of a round. Players are numbered as at the start."""

    lives: tuple[int, ...]  # by player; all 1 without a match
    roller: int = 0
    previous: int = X0
    repeated: bool = False
    roll: int | None = None  # the user's own
    bid: int | None = None  # as it stands
    passings: tuple[str, ...] = ()  # the passes since the roller's claim
    called: bool = False
    sure: bool = True  # False if claims were skipped or guessed; then the layer is not recorded
    gone: frozenset[int] = frozenset()  # those who have gone home

    def with_roller(self, player: int) -> "Cup":
        """A new round at the same score."""
        return Cup(self.lives, player, gone=self.gone)

    def circle(self) -> list[int]:
        """Those who are in, from the roller on."""
        around = ((self.roller + step) % len(self.lives) for step in range(len(self.lives)))
        return [player for player in around if self.lives[player]]

    @property
    def leg(self) -> Leg:
        return Leg.after(self.passings)

    @property
    def passes(self) -> int:
        return len(self.passings)

    @property
    def responder(self) -> int:
        return (self.circle() * 2)[self.passes + 1]

    @property
    def claimer(self) -> int:
        return self.circle()[self.passes]


class CupFollower(SeatedFollower[Cup]):
    game: Mia
    unit = "lives"

    @property
    def fresh(self) -> int:
        return self.game.house.lives or 1

    def place(self, cup: Cup) -> Place:
        circle = cup.circle()
        lives = tuple(cup.lives[player] for player in circle) if self.game.house.lives else None
        return Place(Position(cup.previous, lives, cup.repeated), tuple(circle))

    def layer(self, cup: Cup) -> Claiming:
        return self.game.layer(self.place(cup).layer)

    def name(self, player: int) -> str:
        return "you" if player == self.player else self.game.players[player]

    def begin(self, joining: Any = None) -> Cup:
        return self.next_game(frozenset(), joining)

    def next_game(self, gone: frozenset[int], joining: Any = None) -> Cup:
        self.announce_game()
        lives, players = self.game.house.lives or 1, range(len(self.game.players))
        cup = Cup(tuple(0 if player in gone else lives for player in players), gone=gone)
        return self.heard(cup, joining) if joining else self.open_round(cup, 0)

    def open_round(self, cup: Cup, opener: int) -> Cup:
        cup = cup.with_roller(cup.with_roller(opener).circle()[0])
        self.noted.append(None)
        if self.game.house.lives:
            opens = "you open" if cup.roller == self.player else f"{self.name(cup.roller)} opens"
            score = score_line(self.game, cup.lives, self.player)
            self.news.append(Heading(f"{score}; {opens}" if self.game.is_table else score))
        return cup

    def written_down(self, state: Cup) -> Notes:
        game, cup = self.game, state
        rise = self.layer(cup).round.rise(cup.leg)
        claim = [] if cup.bid is None else [game.name(cup.bid - rise)]
        return self.by_name(cup.lives, cup.gone) | {
            "circle": [game.players[who] for who in cup.circle()],
            "layer": game.label(Position(cup.previous, None, cup.repeated)),
            "roll": None if cup.roll is None else game.value(cup.roll),
            "said": [*claim, *cup.passings, *[CALL] * cup.called],
        }

    def read_back(self, notes: Notes) -> Cup:
        game = self.game
        circle = [*map(game.read_player, texts(notes.get("circle"), "circle"))]
        previous, _, repeated = Position.of(game.key(field(notes, "layer", str)))
        lives, gone = self.score_in(notes, self.fresh), self.players_in(notes, "gone")
        if not (circle and lives[circle[0]] and lives[self.player]) or sum(map(bool, lives)) < 2:
            raise Illegal("that is no score of a game under way; start anew with 'advise'")
        cup = Cup(lives, circle[0], previous, repeated, gone=gone)
        if notes.get("roll") is not None:
            cup = cup._replace(roll=game.dice.read(field(notes, "roll", str)))
        if not (said := texts(notes.get("said"), "said")) and cup == cup.with_roller(cup.roller):
            return self.open_round(cup, cup.roller)
        if game.house.lives:
            self.news.append(Heading(score_line(game, lives, self.player)))
        after = f" after {game.value(previous)}" * (previous != X0)
        if not said:
            self.news.append(Aside(f"The cup is with {self.name(cup.roller)}{after}."))
            return cup
        cup = cup._replace(bid=game.read_bid(self.layer(cup), said[0]), called=said[-1] == CALL)
        if cup.called and cup.circle() != circle:
            raise Illegal("the call is not settled yet; first type what the dice show")
        if cup.circle() == circle:
            for passing in filter(self.layer(cup).round.passings.__contains__, said):
                cup = self.answered(cup._replace(called=False), passing)._replace(called=cup.called)
        elif (leg := Leg.after(said)).passes:  # the last passer's claim counts as their own
            bid, passer = (cup.bid or 0) + self.layer(cup).round.rise(leg), circle[leg.passes]
            cup = cup._replace(roller=passer, roll=None, bid=bid, sure=False)
        called = f", and called by {self.name(cup.responder)}" * cup.called
        claim = game.said(cup.bid or 0)
        self.news.append(Aside(f"{claim} was claimed by {self.name(cup.claimer)}{after}{called}."))
        return cup

    def note(self, cup: Cup, *then: str, outcome: Outcome | None = None) -> None:
        roll_is_missing = cup.roller == self.player and cup.roll is None
        if cup.sure and cup.bid is not None and not roll_is_missing:
            roll = () if cup.roll is None else (self.game.value(cup.roll),)
            first = cup.bid - self.layer(cup).round.rise(cup.leg)
            seen = *roll, self.game.name(first), *cup.passings, *then
            self.noted.append(observed(self.game, self.place(cup), self.player, seen, outcome))

    def shown(self, cup: Cup, roll: int) -> Cup:
        assert cup.bid is not None
        self.note(cup, CALL, self.game.value(roll))
        return self.arrive(cup, self.layer(cup).called(cup.bid, roll, cup.passes))

    def arrive(self, cup: Cup, outcome: Outcome) -> Cup:
        place = self.place(cup)
        won, place = self.winnings(ZERO, place, outcome), place.after(outcome)
        if outcome.over or self.player not in place.seating:
            self.announce_end(won if outcome.over else None)
            return self.next_game(cup.gone)
        previous, _, repeated = self.game.layer(place.layer).key
        if previous == X0:
            return self.open_round(cup._replace(lives=self.game.lives_at(place)), place.seating[0])
        return Cup(cup.lives, place.seating[0], previous, repeated, gone=cup.gone)

    def introduce(self, decision: Decision) -> list[News]:
        return []

    def due(self, state: Cup) -> tuple[Place, Decision] | None:
        place = self.place(state)
        if state.bid is None:
            return None if state.roll is None else (place, Decision(place.layer, state.roll))
        if state.called or state.responder != self.player or self.lacks_roll(state):
            return None
        return place, self.layer(state).answering(state.bid, state.leg, state.roll)

    def lacks_roll(self, cup: Cup) -> bool:
        """Whether the cup has come back to the user, who only reported their claim."""
        if cup.bid is None or cup.called or self.layer(cup).round.blind(cup.bid):
            return False
        return cup.roll is None and cup.roller == cup.responder == self.player

    def moved(self, state: Cup, option: Option) -> Cup:
        if isinstance(option, str):
            return self.answered(state, option)
        if self.layer(state).round.blind(option):
            self.news.append("Roll again, and claim it without looking.")
        elif self.layer(state).round.claim(option) < (state.roll or 0):
            self.news.append(Aside("That is below your roll, so it is true if called."))
        return state._replace(bid=option)

    def answered(self, cup: Cup, answer: str) -> Cup:
        if cup.bid is None or cup.called:
            raise Illegal(f"there is no claim to answer; type {self.wanted(cup)}")
        layer = self.layer(cup)
        if answer not in (CALL, TRUST):
            if not self.game.may_pass(layer.answering(cup.bid, cup.leg)):
                why = (
                    "the cup is back with the roller"
                    if cup.responder == cup.roller
                    else "that is the top claim"
                )
                raise Illegal(f"{why}, so it cannot be passed on; type call or trust")
            bid = layer.passed(Asked(cup.bid, cup.leg), answer).bid
            return cup._replace(bid=bid, passings=(*cup.passings, answer))
        if answer == TRUST:
            self.note(cup, TRUST)
            return self.arrive(cup, layer.endings(cup.bid, cup.passes).trusted)
        if cup.roll is not None and not layer.round.blind(cup.bid):
            return self.shown(cup, cup.roll)
        if self.game.house.lives or self.curious:
            return cup._replace(called=True)
        self.note(cup, CALL)
        self.news.append("The round is over.")  # who lost changes nothing that follows
        return self.next_game(cup.gone)

    def wanted(self, cup: Cup) -> str:
        if cup.called:
            return "what the dice show, true or lie"
        return "your roll" if cup.roller == self.player else f"what {self.name(cup.roller)} claims"


def score_line(game: Mia, lives: Sequence[int], player: int) -> str:
    if len(lives) == 2:
        return f"Lives: yours {lives[player]}, theirs {lives[1 - player]}"
    names = ("you" if at == player else name for at, name in enumerate(game.players))
    return "Lives: " + ", ".join(f"{name} {count or 'out'}" for name, count in zip(names, lives))
