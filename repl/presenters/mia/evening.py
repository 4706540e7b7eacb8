"""Following Mia at a real table: who has how many lives, who holds the cup, and what was said."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from analysis.observations import observed
from games.mia.game import Mia
from games.mia.rules import circles
from mia import CALL, TRUST, X0, Claiming, Position
from model.errors import Illegal
from model.layer import Decision, Option, Outcome, Place
from model.numbers import ONE
from model.words import Words
from repl.layout import Block, bold, dim
from repl.presenters.following import Follower
from repl.presenters.mia.presenter import MiaPresenter
from repl.presenters.mia.reports import (
    LIE,
    NEW,
    PASS,
    TRUE,
    LastTwo,
    Line,
    Listed,
    Loss,
    Opens,
    Report,
    Score,
    Value,
    Word,
)


class Cup(NamedTuple):
    """The state of a round. Players are numbered as at the start."""

    lives: tuple[int, ...]  # by player; all 1 without a match
    roller: int = 0
    previous: int = X0
    repeated: bool = False
    roll: int | None = None  # the user's own
    bid: int | None = None
    called: bool = False
    sure: bool = True  # whether the claim was really made after the previous one, by the roller

    def circle(self) -> list[int]:
        """Those who are in, from the roller on."""
        around = ((self.roller + step) % len(self.lives) for step in range(len(self.lives)))
        return [player for player in around if self.lives[player]]

    @property
    def responder(self) -> int:
        return self.circle()[1]


class EveningFollower(Follower[Cup]):
    game: Mia
    presenter: MiaPresenter
    help = (
        "Type claims, your roll, call or trust; several fit on a line, and a claim means that the "
        "one before was trusted. Just two claims are the last two before your turn. After a call, "
        "type the dice, true or lie. At any time: NAME CLAIM, NAME lost [2] [to NAME], NAME opens, "
        "NAME out, lives 3:1:2 (yours first), pass (the cup went on unseen), new (round), "
        "instead MOVE, undo, seat PLAYER, done. The start of a name will do."
    )

    def place(self, cup: Cup) -> Place:
        circle = cup.circle()
        lives = tuple(cup.lives[player] for player in circle) if self.game.house.lives else None
        return Place(Position(cup.previous, lives, cup.repeated), tuple(circle))

    def layer(self, cup: Cup) -> Claiming:
        return self.game.layer(self.place(cup).layer)

    def name(self, player: int) -> str:
        return "you" if player == self.player else self.game.players[player]

    def begin(self, joining: Any = None) -> Cup:
        self.announce_game()
        cup = Cup((self.game.house.lives or 1,) * len(self.game.players))
        return self.heard(cup, joining) if joining else self.open_round(cup.lives, 0)

    def open_round(self, lives: tuple[int, ...], opener: int) -> Cup:
        cup = Cup(lives, Cup(lives, opener).circle()[0])
        self.noted.append(None)
        if self.game.house.lives:
            opens = "you open" if cup.roller == self.player else f"{self.name(cup.roller)} opens"
            score = self.presenter.score(lives, self.player)
            self.news.append(bold(f"{score}; {opens}" if self.presenter.is_table else score))
        return cup

    def note(self, cup: Cup, *then: str, outcome: Outcome | None = None) -> None:
        if (
            cup.sure
            and cup.bid is not None
            and (cup.roll is not None) == (cup.roller == self.player)
        ):
            roll = () if cup.roll is None else (self.game.value(cup.roll),)
            seen = *roll, self.game.name(cup.bid), *then
            self.noted.append(observed(self.game, self.place(cup), self.player, seen, outcome))

    def shown(self, cup: Cup, roll: int) -> Cup:
        assert cup.bid is not None
        self.note(cup, CALL, self.game.value(roll))
        return self.arrive(cup, self.layer(cup).called(cup.bid, roll))

    def arrive(self, cup: Cup, outcome: Outcome) -> Cup:
        place = self.place(cup)
        if outcome.over:
            self.news.append(self.presenter.result(outcome.payoffs[place.seat_of(self.player)]))
            return self.begin()
        place = place.after(outcome)
        if self.player not in place.seating:
            self.news.append("You are out.")
            return self.begin()
        previous, _, repeated = self.game.layer(place.layer).key
        if previous == X0:
            return self.open_round(self.presenter.lives(place), place.seating[0])
        return Cup(cup.lives, place.seating[0], previous, repeated)

    # The user's own moves

    def introduce(self, decision: Decision) -> list[Block]:
        return []

    def due(self, state: Cup) -> tuple[Place, Decision] | None:
        place = self.place(state)
        if state.bid is None:
            return None if state.roll is None else (place, Decision(place.layer, state.roll))
        if state.called or state.responder != self.player:
            return None
        return place, self.layer(state).answering(state.bid)

    def moved(self, state: Cup, option: Option) -> Cup:
        if isinstance(option, str):
            return self.answered(state, option)
        if self.layer(state).round.blind(option):
            self.news.append("Roll again, and claim it without looking.")
        elif self.layer(state).round.claim(option) < (state.roll or 0):
            self.news.append(dim("That is below your roll, so it is true if called."))
        return state._replace(bid=option)

    def answered(self, cup: Cup, answer: str) -> Cup:
        if cup.bid is None or cup.called:
            raise Illegal(f"there is no claim to answer; type {self.awaited(cup)}")
        layer = self.layer(cup)
        if answer == TRUST:
            self.note(cup, TRUST)
            return self.arrive(cup, layer.endings(cup.bid).trusted)
        if cup.roll is not None and not layer.round.blind(cup.bid):
            return self.shown(cup, cup.roll)
        if self.game.house.lives or self.curious:
            return cup._replace(called=True)
        self.note(cup, CALL)
        self.news.append("The round is over.")  # who lost changes nothing that follows
        return self.begin()

    # Reports

    def prompt(self, state: Cup) -> str:
        if state.called:
            return "the dice show"
        if state.bid is not None:
            return f"{self.game.players[state.responder]} says"
        return "your roll" if state.roller == self.player else f"{self.name(state.roller)} claims"

    def awaited(self, cup: Cup) -> str:
        if cup.called:
            return "what the dice show, true or lie"
        return "your roll" if cup.roller == self.player else f"what {self.name(cup.roller)} claims"

    def offers(self, cup: Cup, stub: str) -> Iterator[tuple[str, str]]:
        layer = self.layer(cup)
        lowest = layer.lowest if cup.bid is None else layer.round.claim(cup.bid) + 1
        if cup.called:
            yield from ((word, "the claim was") for word in (TRUE, LIE))
        elif cup.bid is not None:
            answers = (self.game.spoken(layer.answering(cup.bid), each) for each in (CALL, TRUST))
            yield from ((answer, "what they did") for answer in answers)
        dice = cup.called or (cup.bid is None and cup.roller == self.player)
        yield from self.game.offers(stub, layer.rolls[0 if dice else lowest :])
        if stub:
            yield from ((name, "what they did") for name in self.game.players)
            yield from (("lives", "correct the score"), (PASS, "unseen"), (NEW, "round"))

    def read(self, state: Cup, words: Words) -> Sequence[Report]:
        words.offer(self.offers(state, words.stub))
        typed, words.rest = [words.take("what happened"), *words.rest], []
        words.offer((word, "what else happened") for word in (CALL, TRUST, "lost", "opens"))
        words.end()
        reports = Line(self.game, self.player, typed).reports()
        values = [each for each in reports if isinstance(each, Value) and each.by is None]
        if len(reports) == len(values) == 2 and not state.called:
            claimer = state.roller if state.bid is None else state.responder
            ahead = Cup(state.lives, claimer).circle().index(self.player)  # claims before my turn
            if ahead > 2:
                return [LastTwo(*values)]
            restated = state.bid is not None and values[0].value == self.layer(state).round.claim(
                state.bid
            )
            if ahead == 1 and restated:
                return values[1:]
        return reports

    def heard(self, state: Cup, report: Report) -> Cup:
        match report:
            case Value(by=None):
                return self.next_value(state, report)
            case Value(by=int(player)):
                return self.claimed(self.cup_with(state, player), report)
            case LastTwo(before, last):
                *_, earlier, later = Cup(state.lives, self.player).circle()
                self.news.append(
                    dim(f"Taken as the claims of {self.name(earlier)} and {self.name(later)}.")
                )
                return self.next_value(self.claimed(self.cup_with(state, earlier), before), last)
            case Word(meaning, by):
                return self.said(state, meaning, by)
            case Loss():
                return self.lost(state, report)
            case Opens(player):
                return self.open_round(state.lives, self.still_in(state, player))
            case Listed(lives):
                return self.scored(state, self.named(state, lives))
        assert isinstance(report, Score)
        return self.scored(state, report)

    def next_value(self, cup: Cup, value: Value) -> Cup:
        if cup.called:
            return self.shown(cup, value.value)
        if cup.bid is not None:
            return self.claimed(self.cup_with(cup, cup.responder), value)
        return (
            cup._replace(roll=value.value)
            if cup.roller == self.player
            else self.claimed(cup, value)
        )

    def claimed(self, cup: Cup, value: Value) -> Cup:
        layer = self.layer(cup)
        claim = self.game.read_claim(layer, self.game.value(value.value))
        return cup._replace(bid=layer.round.bid(claim, value.blind))

    def cup_with(self, cup: Cup, player: int) -> Cup:
        """The cup has come to a player, so every claim on the way was trusted."""
        if cup.called:
            raise Illegal(f"the call is not settled yet; type {self.awaited(cup)}")
        if cup.bid is not None:
            if self.layer(cup).round.claim(cup.bid) == self.game.dice.top:
                raise Illegal(
                    f"nothing beats {self.game.value(self.game.dice.top)}; type call or give up"
                )
            cup = self.answered(cup, TRUST)
        sure = self.still_in(cup, player) == cup.roller
        return Cup(cup.lives, player, cup.previous, cup.repeated, sure=sure)

    def still_in(self, cup: Cup, player: int) -> int:
        if not cup.lives[player]:
            name = self.game.players[player]
            raise Illegal(f"{name} is out; if not, correct that with 'lives {name}=1'")
        return player

    def said(self, cup: Cup, meaning: str, by: int | None) -> Cup:
        if meaning == NEW:
            return self.open_round(cup.lives, cup.roller if by is None else self.still_in(cup, by))
        if meaning == PASS:
            return self.passed(cup)
        if (
            by is not None
            and meaning in (CALL, TRUST)
            and cup.bid is not None
            and by != cup.responder
        ):
            raise Illegal(
                f"that claim is for {self.name(cup.responder)} to answer; "
                "name the claims in between, or just say who lost"
            )
        if meaning in (CALL, TRUST):
            return self.answered(cup, meaning)
        if cup.bid is None:
            raise Illegal(f"there is no claim to be {meaning}; type {self.awaited(cup)}")
        endings = self.layer(cup).endings(cup.bid)
        outcome = endings.true if meaning == TRUE else endings.false
        self.note(cup, CALL, outcome=outcome)
        return self.arrive(cup, outcome)

    def passed(self, cup: Cup) -> Cup:
        """The cup goes on unseen: the same claim stands, as if whoever passed had just made it."""
        if cup.called or (cup.bid is None and cup.previous == X0):
            raise Illegal(f"there is no claim to pass on; type {self.awaited(cup)}")
        self.news.append(
            dim("The rules here have no passing, so this counts as a claim of their own.")
        )
        if cup.bid is not None:
            return cup._replace(roller=cup.responder, roll=None, sure=False)
        return Cup(
            cup.lives,
            cup.roller,
            cup.previous - 1,
            bid=self.layer(cup).round.bid(cup.previous),
            sure=False,
        )

    def lost(self, cup: Cup, loss: Loss) -> Cup:
        circle, (player, stake, winner) = cup.circle(), loss
        loser = circle.index(self.still_in(cup, player))
        if winner is not None and (winner == player or not cup.lives[winner]):
            raise Illegal("the winner must be another player who is in; name them after 'to'")
        if (
            winner is None
            and self.game.house.opener == "winner"
            and circle[2:]
            and (cup.bid is None or loser > 1)
        ):
            raise Illegal(
                f"the winner opens, so say who won: '{self.game.players[player]} lost to NAME'"
            )
        seat = int(loser == 0) if winner is None else circle.index(winner)
        return self.arrive(cup, self.layer(cup).round.loses(loser, stake, seat))

    def named(self, cup: Cup, lives: Sequence[int]) -> Score:
        """A list names everyone, or those who are in."""
        everyone = Cup((1,) * len(cup.lives), self.player).circle()
        circle = Cup(cup.lives, self.player).circle()
        if len(lives) not in (len(everyone), len(circle)):
            raise Illegal(
                f"that lists {len(lives)} players; list all {len(everyone)}, with 0 for anyone out"
            )
        return Score(dict(zip(circle if len(lives) == len(circle) else everyone, lives)))

    def scored(self, cup: Cup, score: Score) -> Cup:
        """The round goes on, unless other players are in now."""
        if not self.game.house.lives:
            raise Illegal("this game is one round, not a match; load it with lives=N")
        lives = tuple(score.lives.get(player, old) for player, old in enumerate(cup.lives))
        if not lives[self.player] or sum(map(bool, lives)) not in circles(self.game.house):
            self.news.append(self.presenter.result(ONE) if lives[self.player] else "You are out.")
            return self.begin()
        if list(map(bool, lives)) != list(map(bool, cup.lives)) or cup == Cup(
            cup.lives, cup.roller
        ):
            return self.open_round(lives, cup.roller)
        self.news.append(bold(self.presenter.score(lives, self.player)))
        return cup._replace(lives=lives)
