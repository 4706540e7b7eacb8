"""Mia's layers, decisions and options as people type and say them."""

import re

from games.mia.rules import MiaRules, circles
from mia import PASS_UP, TRUST, X0, Asked, Claiming, Leg, Lives, Position, rotated
from model.errors import Illegal, Invalid, cite, listing
from model.layer import Decision, Event, Key, Option
from model.limits import Need
from model.numerals import counted, percent, whole
from model.wording import Wording
from model.words import Offers, Setting, Words, counting, lookup, quote


def spelled_score(lives: Lives) -> str:
    return f" lives={':'.join(map(str, lives))}" if lives else ""


def leg_in_words(leg: Leg) -> str:
    return counted(leg.passes, "pass", "passes") + f" ({leg.ups} raised)" * bool(leg.ups)


class MiaWords(MiaRules, Wording):
    def value(self, index: int) -> str:
        return "x0" if index == X0 else self.dice.name(index)

    def said(self, bid: int) -> str:
        round = self.round(self.start.lives)
        claim = self.dice.name(round.claim(bid))
        return f"{claim} blind" if round.blind(bid) else claim

    def label(self, key: Key) -> str:
        previous, lives, repeated = Position.of(key)
        return (
            quote(self.value(previous)) + (" repeated" if repeated else "") + spelled_score(lives)
        )

    def address(self, decision: Decision) -> str:
        layer, slot = self.layer(decision.layer), decision.slot
        round, previous = layer.round, quote(self.value(layer.previous))
        repeated = " repeated" if layer.key.repeated else ""
        if slot in layer.rolls:
            return f"n {previous} {quote(self.value(slot))}{repeated}{spelled_score(round.lives)}"
        bid, (passes, ups), roll = layer.asked(slot)
        claim = quote(self.value(round.claim(bid))) + (" blind" if round.blind(bid) else "")
        passed = f" passes={passes}" * bool(passes) + f" raised={ups}" * bool(ups)
        passed += "" if roll is None else f" roll={quote(self.value(roll))}"
        score = spelled_score(rotated(round.lives, passes + 1))
        return f"c {previous} {claim}{repeated}{passed}{score}"

    def question(self, decision: Decision, you: bool = False) -> str:
        layer, slot = self.layer(decision.layer), decision.slot
        after = f"After {'a repeated ' if layer.key.repeated else ''}{self.value(layer.previous)}"
        after = "With no claim yet" if layer.previous == X0 else after
        score = ""
        if lives := rotated(layer.round.lives, layer.seat(slot)):
            score = f" (lives: mine {lives[0]}, theirs {listing(map(str, lives[1:]), 'and')})"
        if slot in layer.rolls:
            return f"{after} I rolled {self.value(slot)}{score}. What do I claim?"
        bid, leg, roll = layer.asked(slot)
        if roll is not None:
            mine = "blind" if layer.round.blind(bid) else self.value(roll)
            claim = self.value(layer.round.claim(bid))
            return f"{after} I rolled {mine}, and the cup comes back as {claim}{score}. Do I call?"
        passed = f" after {leg_in_words(leg)}" if leg.passes else ""
        return f"{after} they claim {self.said(bid)}{passed}{score}. Do I call?"

    def read_layer(self, words: Words) -> Position:
        previous = self._read_previous(words.maybe(self._previous_claims(words)) or "x0")
        return Position(previous, self.read_lives(words), self._read_repeated(words, previous))

    def read_decision(self, words: Words) -> Decision:
        kind = words.choose("decision", {"n": "what do I claim?", "c": "do I call?"})
        word = words.take("the previous claim (x0 if none)", self._previous_claims(words))
        layer = self.layer(Position(previous := self._read_previous(word), self.start.lives))
        if kind == "n":
            word = words.take("the roll (as in n x0 43)", self.offers(words.stub, layer.rolls))
            roll, lives = self.dice.read(word), self.read_lives(words)
            return Decision(Position(previous, lives, self._read_repeated(words, previous)), roll)
        claims = range(layer.lowest, self.dice.size)
        word = words.take("their claim (as in c x0 61)", self.offers(words.stub, claims))
        self.read_claim(layer, word)
        if not self.house.reroll and "blind" in map(str.casefold, words.rest):
            raise Illegal("no claim is blind in this game; load it with reroll=yes")
        given = words.settings(self._passing_settings(words))
        passes = given.get("passes", 0)
        lives = self.read_lives(words)
        blind = self.house.reroll and words.accept("blind", "they rolled again and did not look")
        key = Position(previous, rotated(lives, -1 - passes), self._read_repeated(words, previous))
        layer = self.layer(key)
        bid = layer.round.bid(self.read_claim(layer, word), blind)
        asked = Asked(bid, Leg(passes, given.get("raised", 0)), given.get("roll"))
        self._check_passes(layer, asked)
        return layer.answering(*asked)

    def _passing_settings(self, words: Words) -> dict[str, Setting]:
        if not self.house.passing:
            if any(word.casefold().startswith("passes=") for word in words.rest):
                raise Illegal("nobody passes in this game; load it with pass=same or pass=higher")
            return {}
        most = len(self.players) - 1
        raised = {"raised": counting("raised", "how many passers raised the claim (0)", 0, most)}
        return {
            "passes": counting("passes", "how often the cup has been passed on (0)", 0, most),
            **(raised if self.house.passing == "either" else {}),
            "roll": Setting("my roll, if the cup has come back to me", self.dice.read),
        }

    def _check_passes(self, layer: Claiming, asked: Asked) -> None:
        (bid, leg, roll), passes, lap = asked, asked.leg.passes, layer.round.circle - 1
        if passes > lap:
            raise Illegal(
                f"the cup is back with the roller at passes={lap}; give no more than that"
            )
        if leg.ups > passes:
            raise Illegal(f"only a passer raises the claim; write passes={leg.ups} or more")
        if bid not in layer.standing(leg):
            raise Illegal(
                f"{self.said(bid)} cannot stand after {leg_in_words(leg)} here; "
                "name the claim as it is now, or fewer passes"
            )
        if roll is not None and passes < lap:
            raise Illegal(f"only the roller knows the roll; drop roll=, or write passes={lap}")
        if roll is None and passes == lap and not layer.round.blind(bid):
            raise Illegal("the cup is back with the roller; add what they rolled, as roll=VALUE")

    def offers(self, stub: str, values: range) -> Offers:
        for value in self.dice.starting(stub, values):
            chance = percent(self.dice.reaches(value))
            yield self.dice.name(value), f"{chance} of rolls are this or higher"

    def _previous_claims(self, words: Words) -> Offers:
        yield "x0", "no claim yet"
        yield from self.offers(words.stub, range(self.dice.top))

    def _read_previous(self, word: str) -> int:
        previous = X0 if word.casefold() == "x0" else self.dice.read(word)
        if previous == self.dice.top:
            raise Illegal(f"nobody rolls after {self.value(previous)}; name a lower previous claim")
        return previous

    def _read_repeated(self, words: Words, previous: int) -> bool:
        possible = self.house.repeat == "once" and previous != X0
        return possible and words.accept("repeated", "the previous claim was itself a repeat")

    def read_claim(self, layer: Claiming, word: str) -> int:
        claim = self.dice.read(word)
        if claim < layer.lowest:
            raise Illegal(
                f"{self.value(claim)} cannot follow {self.value(layer.previous)}; "
                f"the lowest legal claim is {self.value(layer.lowest)}"
            )
        return claim

    def read_lives(self, words: Words) -> Lives:
        """The score, with the lives of whoever decides first."""
        if not self.house.lives:
            if any(word.casefold().startswith("lives=") for word in words.rest):
                self.check_match()
            return None
        scores = (
            self.scores()[::-1]
            if words.probing and self.affords(Need.SOLVING)
            else [self.start.lives]
        )
        examples = (spelled_score(score).removeprefix(" lives=") for score in scores)
        setting = Setting("my lives, then theirs in playing order", self._read_score, examples)
        lives: Lives = words.settings({"lives": setting}).get("lives", self.start.lives)
        return lives

    def _read_score(self, text: str) -> Lives:
        most, parts = self.house.lives or 0, text.split(":")
        if len(self.players) > 2:
            parts = [part for part in parts if part != "0"]
        if len(parts) not in circles(self.house):
            raise Invalid(
                f"{cite(text)} is not a score; write mine, then theirs in playing order, "
                f"as in{spelled_score(self.start.lives)}"
            )
        return tuple(whole(part, "lives", 1, most) for part in parts)

    def name(self, option: Option) -> str:
        if isinstance(option, str):
            return option
        round = self.round(self.start.lives)
        claim = self.dice.name(round.claim(option))
        return f"reroll:{claim}" if round.blind(option) else claim

    def spoken(self, decision: Decision, option: Option) -> str:
        if isinstance(option, int):
            return self.said(option)
        if option == PASS_UP:
            return "pass up"
        return "give up" if option == TRUST and self.is_top(decision) else option

    def is_top(self, decision: Decision) -> bool:
        """Whether it is the answer to the top claim."""
        layer, slot = self.layer(decision.layer), decision.slot
        return slot not in layer.rolls and layer.round.claim(layer.asked(slot).bid) == self.dice.top

    def read_option(self, decision: Decision, word: str) -> Option:
        layer = self.layer(decision.layer)
        if decision.slot in layer.rolls:
            return self.read_bid(layer, word)
        answers = {str(answer): answer for answer in layer.options(decision.slot)}
        if self.spoken(decision, TRUST) != TRUST:
            answers |= dict.fromkeys(("give up", "give-up"), TRUST)
        if PASS_UP in answers:
            answers |= dict.fromkeys(("pass up", "raise"), PASS_UP)
        return lookup("answer", word, answers)

    def read_bid(self, layer: Claiming, word: str) -> int:
        claim = re.sub("^reroll:| blind$", "", word, flags=re.IGNORECASE)
        blind = claim != word and self.dice.find(word) is None
        if blind:
            self.check_reroll()
        return layer.round.bid(self.read_claim(layer, claim if blind else word), blind)

    def check_match(self) -> None:
        if not self.house.lives:
            raise Illegal("this game is one round, not a match; load it with lives=N")

    def check_reroll(self) -> None:
        if not self.house.reroll:
            raise Illegal("this game has no second roll; load it with reroll=yes")

    def event(self, key: Key, event: Event) -> str:
        return self.dice.name(event)
