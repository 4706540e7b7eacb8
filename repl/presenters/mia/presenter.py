"""Mia's presenter."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from analysis.classroom.lesson import Lesson
from analysis.dealer import Moment
from analysis.explain import Explanation
from analysis.replies import worth_at
from dialogues.follower import Follower
from dialogues.mia.cup import score_line
from games.mia.game import Mia
from mia import (
    CALL,
    X0,
    Asked,
    Claiming,
    Leg,
    Position,
    bids_of,
    break_even,
    is_true,
    rotated,
)
from model.layer import Decision, Key, Layer, Place, Plan, Values
from model.limits import VALUES_WRITTEN, Need
from model.numbers import Q
from model.numerals import percent
from model.strategy import Strategy
from model.words import Words
from repl.display import Display
from repl.presenters.cards_and_dice import dice
from repl.presenters.explanation import payoff_table
from repl.presenters.mia import reasons
from repl.presenters.mia.crib import RoundCrib
from repl.presenters.mia.tables import answer_table, claim_table, stakes_table
from repl.presenters.plain import Presenter
from repl.presenters.strategy_table import Selection, whole_layer
from repl.result import Result
from repl.terminal.layout import Block, Table, dim
from verify import values_of

if TYPE_CHECKING:
    from analysis.coach import Coach
    from analysis.crib import Crib, Randomiser


class MiaPresenter(Presenter):
    game: Mia

    def hints(self) -> list[str]:
        return [*self.about_size(), *self.about_repeats()]

    def about_repeats(self) -> list[str]:
        if not self.game.has_limited_repeats:
            return []
        return ["In a circle a claim may only be repeated once in a row; repeat=yes lifts that."]

    def about_size(self) -> list[str]:
        if len(self.game.players) > 2 and not self.game.house.lives:
            return [
                "This is one round for shared stakes. A real table plays for lives: add lives=3."
            ]
        if not self.game.affords(Need.SOLVING):
            return [
                "That is too large to solve, but 'advise practical', 'play' and 'get rule' work."
            ]
        return []

    def read_selection(self, words: Words) -> Selection:
        key = self.game.read_layer(words)
        self.game.afford("showing a whole layer")
        return whole_layer(self.game, key)

    def strategy(self, display: Display, strategy: Strategy, selection: Selection) -> list[Block]:
        layer, plan = self.game.layer(selection.key), strategy.plans[selection.key]
        blocks: list[Block] = [claim_table(display, layer, dict(zip(layer.rolls, plan)))]
        for leg in layer.legs:
            if layer.standing(leg) and not layer.is_back(leg):
                blocks += ["", answer_table(display, layer, plan, leg)]
        if self.game.house.passing:
            words = f"passes={layer.round.circle - 1} roll=VALUE"
            blocks.append(dim(f"For a cup that comes back, add {words} to 'action c'."))
        return blocks

    def layers(self, display: Display, values: Values, reached: Mapping[Key, Q]) -> list[Block]:
        game = self.game
        if not game.house.lives:
            return [
                *super().layers(display, values, reached),
                dim(f"Here '{game.players[0]}' is whoever rolls now."),
            ]
        rows = []
        for key in (Position(X0, lives) for lives in reversed(game.scores())):
            lives = key.lives or ()
            chances = [
                *map(display.payoff, values[key][: len(lives)]),
                *[""] * (len(game.players) - len(lives)),
            ]
            rows.append([":".join(map(str, lives)), display.chance(reached[key]), *chances])
        seats = ["opener", "2nd", "3rd", *(f"{n}th" for n in range(4, 13))][: len(game.players)]
        return [
            f"The {game.prize} at the start of a round, in playing order",
            Table(("lives", "reached", *seats), rows),
        ]

    def explanation(
        self,
        display: Display,
        strategy: Strategy,
        decision: Decision,
        place: Place,
        found: Explanation,
    ) -> Result:
        if not found.odds:
            return super().explanation(display, strategy, decision, place, found)
        why = [*reasons.about_answer(found.odds), *found.reasons]
        mix = strategy.plan(place)[decision.slot]
        if found.payoffs:
            table = payoff_table(display, decision, mix, found.payoffs, strategy.rounded)
        else:
            table = stakes_table(display, decision, mix, found.odds)
        return Result({"why": why, **found.odds._asdict()}, [table, " ".join(why)])

    def reasons(
        self, strategy: Strategy, decision: Decision, place: Place, found: Explanation
    ) -> list[str]:
        layer = self.game.layer(decision.layer)
        if decision.slot not in layer.rolls:
            return list(found.reasons)
        return [*found.reasons, *reasons.about_claim(layer, strategy.plan(place), decision.slot)]

    def beliefs(self, decision: Decision, place: Place, plan: Plan) -> Mapping[str, Q]:
        return {}  # only the odds of a lie matter, and `reasons` gives those

    def in_brief(self, decision: Decision, found: Explanation) -> list[str]:
        brief = super().in_brief(decision, found)
        return [*reasons.about_answer(found.odds), *brief[1:]] if found.odds else brief

    def lesson(self, layer: Layer, strategy: Strategy) -> Lesson:
        if self.game.house.passing:  # then no one figure prices a bluff
            return super().lesson(layer, strategy)
        return reasons.lesson(self.game.layer(layer.key), strategy)

    def off_path(self, strategy: Strategy, decision: Decision, place: Place) -> str | None:
        """A remark if the claim to be answered, or just trusted, is never made.

        The claims before it are not checked.
        """
        layer = self.game.layer(decision.layer)
        who = "Perfect play" if strategy.is_as_solved else "This strategy"
        if decision.slot in layer.rolls:
            if self.is_led_to(strategy, layer, place):
                return None
            return f"{who} never claims {self.game.value(layer.previous)}."
        bid, leg, roll = layer.asked(decision.slot)
        if roll is not None or self.is_made(strategy, place, bid - layer.round.rise(leg)):
            return None
        worth = worth_at(strategy, values_of(strategy), place, leg.passes + 1)
        point = break_even(layer.stakes(bid, worth, leg.passes))
        rule = "" if point is None else f": call if more than {percent(point, 0)} of these are lies"
        return f"{who} never says that{rule}."

    def is_made(self, strategy: Strategy, place: Place, bid: int) -> bool:
        layer, plan = self.game.layer(place.layer), strategy.plan(place)
        if len(layer.rolls) > VALUES_WRITTEN.most:
            # A game this large only has its solved strategy, which makes the claims from the
            # threshold up. The threshold is the highest claim that is never called.
            return bid + 1 not in layer.bids or bool(layer.call(plan, bid + 1))
        weights = layer.round.domain.weights
        return any(weights[roll] and bids_of(plan[roll]).get(bid) for roll in layer.rolls)

    def is_led_to(self, strategy: Strategy, layer: Claiming, place: Place) -> bool:
        if layer.previous == X0 or self.game.house.passing:  # it may have come from any seat
            return True
        round, seating = layer.round, (place.seating[-1], *place.seating[:-1])
        last = layer.previous if round.rules.repeat else layer.previous - 1
        earlier = range(X0, last + 1) if len(layer.rolls) <= VALUES_WRITTEN.most else [X0]
        return any(
            self.is_made(strategy, Place(Position(before, rotated(round.lives, -1)), seating), bid)
            for before in earlier
            for bid in range(round.bid(layer.previous), round.bid(layer.previous + 1))
        )

    def afford_crib(self) -> None:
        self.game.afford("exporting", Need.OPTIONS)
        if not self.game.is_table:
            super().afford_crib()

    def crib(self, crib: "Crib", only: Key) -> Iterator[str]:
        game, keys = self.game, self.game.layers() if only is None else [only]
        scores = dict.fromkeys(Position.of(key).lives for key in keys)
        pages = [RoundCrib(crib, game, lives).sections() for lives in scores]
        return crib.written(pages)

    def crib_sheet(
        self,
        strategy: Strategy,
        randomiser: "Randomiser",
        coach: "Coach",
        only: Key,
        remarks: Sequence[str],
    ) -> tuple[Iterator[str], Result]:
        if not self.game.is_table:
            return super().crib_sheet(strategy, randomiser, coach, only, remarks)
        from repl.presenters.mia.evening_crib import evening_sheet

        score = None if only is None else Position.of(only).lives
        return evening_sheet(self.game, strategy, randomiser, coach, score, remarks)

    def narrate(self, moment: Moment, player: int) -> Iterator[Block]:
        place, game, layer = moment.place, self.game, self.game.layer(moment.layer.key)
        past, seat = moment.past, place.seat_of(player)
        seen = layer.sight(past, seat)
        if len(past) == 1 and seen:
            yield dice(game.dice.pips(seen[0]))
        elif len(past) == 2:
            blind = ", blind, after a second roll" if layer.round.blind(past[1]) else ""
            claim = game.value(layer.round.claim(past[1]))
            yield f"{self.does(place, 0, player, 'claim')} {claim}{blind}."
        if len(past) < 3:
            return
        answer = past[-1] if isinstance(past[-1], str) else CALL  # or else the blind dice are shown
        passes, _ = leg = Leg.after(past[:-1])
        bid, answerer = past[1] + layer.round.rise(leg), (passes + 1) % layer.round.circle
        if answer in layer.round.passings:
            claim = game.value(layer.round.claim(layer.passed(Asked(bid, leg), answer).bid))
            yield f"{self.does(place, answerer, player, 'pass')} it on unseen, as {claim}."
        elif answer == past[-1]:
            spoken = game.spoken(layer.answering(bid, leg), answer)
            yield f"{self.does(place, answerer, player, spoken)}."
        if moment.onward and answer == CALL:
            holds = is_true(layer.round.claim(bid), seen[-1])
            if seat != 0 or layer.round.blind(bid):
                yield dice(game.dice.pips(seen[-1]))
            verdict = "the claim holds" if holds else "a lie"
            loses = self.does(place, answerer if holds else passes, player, "lose")
            yield f"The roll was {game.value(seen[-1])}: {verdict}. {loses}."

    def concerned(self, place: Place, decision: Decision) -> Sequence[str]:
        """The roller, and whoever would answer the decider's claim."""
        seat, circle = self.game.layer(decision.layer).seat(decision.slot), place.seating
        return [self.game.players[who] for who in (circle[0], circle[(seat + 1) % len(circle)])]

    def new_round(self, place: Place, player: int) -> str | None:
        opens = self.game.house.lives and self.game.starts_round(place.layer)
        return score_line(self.game, self.game.lives_at(place), player) if opens else None

    def read_joining(self, words: Words, player: int) -> Any:
        from dialogues.mia.reports import read_score

        given = [word for word in words.rest if word.casefold().startswith("lives=")]
        words.offer([("lives=", "join a match at this score")] if self.game.house.lives else [])
        words.rest = [word for word in words.rest if word not in given[:1]]
        return read_score(self.game, player, [given[0].partition("=")[2]]) if given else None

    def follower(self, player: int) -> Follower[Any]:
        from dialogues.mia.evening import EveningFollower

        return EveningFollower(self.game, player)
