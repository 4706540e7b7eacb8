"""Mia as a game: its layers in order, and the words in which people speak of it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

from games.dice import Dice
from mia import CALLS, TRUST, TRUSTS, X0, Claiming, Lives, Position, Round, Rules
from model.errors import Illegal, Invalid, TooLarge, cite
from model.game import Chart, Game, Habit, Recipe
from model.layer import Decision, Key, Mix, Option
from model.numbers import HALF, ONE, ZERO, percent, whole
from model.words import Offers, Setting, Words, lookup, quote

SEATS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
MOST_WRITTEN_OUT = 2_000  # values, for work on every decision
MOST_TRIED_OUT = 300  # values, for work on every option of every decision


class Mia(Game):
    def __init__(self, title: str, dice: Dice, rules: Rules, recipe: Recipe) -> None:
        self.title, self.dice, self.house, self.recipe = title, dice, rules, recipe
        self.players = SEATS[: rules.players]
        self.chances = bool(rules.lives)
        self.endless = HALF if rules.lives else ZERO
        self.dials = dict.fromkeys(("give-up", "wrong-call", "caught", "lives", "players"), ONE)
        scores: list[Lives] = [None]
        if rules.lives:
            scores = [
                *sorted(product(range(1, rules.lives + 1), range(1, rules.lives + 1)), key=sum)
            ]
        self.rounds = {lives: Round(dice, rules, lives) for lives in scores}
        self.start = Position(X0, scores[-1])
        self.count = len(scores) * dice.size

    def stages(self) -> Iterator[Sequence[Key]]:
        for lives in self.rounds:
            if lives and lives[0] < lives[1]:
                continue  # a round passes back and forth, so it is walked with its mirror image
            sides = dict.fromkeys([lives, lives and (lives[1], lives[0])])
            for previous in range(self.dice.top - 1, X0 - 1, -1):
                keys = [Position(previous, side) for side in sides]
                if self.house.repeat and previous != X0:
                    yield keys
                else:
                    yield from ([key] for key in keys)

    def layer(self, key: Key) -> Claiming:
        return Claiming(self.rounds[key.lives], key.previous)

    def afford(self, doing: str, *, every_option: bool = False) -> None:
        most = MOST_TRIED_OUT if every_option else MOST_WRITTEN_OUT
        if self.dice.size > most:
            raise TooLarge(
                f"{doing} is limited to {most:,} values and this game has {self.dice.size:,}; "
                "load a smaller one, or ask with 'action'"
            )

    def rules(self) -> list[str]:
        house, top = self.house, self.dice.name(self.dice.top)
        above = "at least as high as" if house.repeat else "above"
        rules = [
            self.dice.summary(),
            f"The roller looks in secret and claims a value {above} the previous claim. The next "
            "player calls or trusts, and whoever trusts becomes the roller.",
            "A called claim is true if the roll is at least as high. Then the caller loses 1, "
            "otherwise the claimer does, and the round ends.",
            f"{top} cannot be beaten, so trusting it is giving up, which loses {house.give_up}. "
            f"Calling it loses {house.wrong_call} if it is true; if it is false the claimer "
            f"loses {house.caught}.",
        ]
        if house.repeat:
            rules.append(f"A round that never ends {'is a draw' if house.lives else 'pays 0'}.")
        if house.reroll:
            rules.append(
                "After looking, the roller may roll once more and must then claim without looking. "
                "The opponent knows of the second roll; nobody sees its dice."
            )
        if house.lives:
            rules.append(
                f"Each player has {house.lives} {'life' if house.lives == 1 else 'lives'} and pays "
                f"stakes in lives; whoever reaches 0 loses the match. A round's {house.opener} "
                "opens the next one."
            )
        elif house.players > 2:
            rules.append(
                f"{house.players} players sit in a circle, and the others share the loser's "
                "stake equally."
            )
        else:
            rules.append("What one player loses the other wins.")
        return rules

    def chart(self) -> Chart:
        if not self.recipe.source:
            return []
        return [["value", "chance"], *zip(self.dice.names, self.dice.P_d)]

    # Layers and decisions as they are typed

    def value(self, index: int) -> str:
        return "x0" if index == X0 else self.dice.name(index)

    def label(self, key: Key) -> str:
        return quote(self.value(key.previous)) + self._score(key)

    def address(self, decision: Decision) -> str:
        key, slot = decision
        previous, round = quote(self.value(key.previous)), self.rounds[key.lives]
        if slot < self.dice.size:
            return f"n {previous} {quote(self.value(slot))}{self._score(key)}"
        bid = round.slot(slot)
        claim = quote(self.value(round.claim(bid))) + " blind" * round.blind(bid)
        swapped = Position(key.previous, key.lives and key.lives[::-1])  # the asker's lives lead
        return f"c {previous} {claim}{self._score(swapped)}"

    def _score(self, key: Position) -> str:
        return f" lives={key.lives[0]}:{key.lives[1]}" if key.lives else ""

    def question(self, decision: Decision) -> str:
        key, slot = decision
        after = "With no claim yet" if key.previous == X0 else f"After {self.value(key.previous)}"
        round, lives = self.rounds[key.lives], key.lives
        if slot < self.dice.size:
            score = f" (lives: mine {lives[0]}, theirs {lives[1]})" if lives else ""
            return f"{after} I rolled {self.value(slot)}{score}. What do I claim?"
        bid = round.slot(slot)
        score = f" (lives: mine {lives[1]}, theirs {lives[0]})" if lives else ""
        claim = self.value(round.claim(bid)) + " blind" * round.blind(bid)
        return f"{after} they claim {claim}{score}. Do I call?"

    def read_layer(self, words: Words) -> Key:
        word = words.maybe(self._previous_claims(words))
        return Position(self._read_previous(word or "x0"), self._read_lives(words))

    def read_decision(self, words: Words) -> Decision:
        kind = words.choose("decision", {"n": "what do I claim?", "c": "do I call?"})
        word = words.take("the previous claim (x0 if none)", self._previous_claims(words))
        layer = self.layer(Position(self._read_previous(word), self.start.lives))
        if kind == "n":
            roll = self.dice.read(
                words.take("the roll (as in n x0 43)", self.offers(words.stub, layer.rolls))
            )
            return Decision(Position(layer.previous, self._read_lives(words)), roll)
        claims = range(layer.lowest, self.dice.size)
        claim = self.read_claim(
            layer, words.take("their claim (as in c x0 61)", self.offers(words.stub, claims))
        )
        if not self.house.reroll and "blind" in map(str.casefold, words.rest):
            raise Illegal("no claim is blind in this game; load it with reroll=yes")
        lives = self._read_lives(words)
        blind = self.house.reroll and words.accept("blind", "they rolled again and did not look")
        key = Position(layer.previous, lives and (lives[1], lives[0]))
        return Decision(key, layer.round.slot(layer.round.bid(claim, blind)))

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

    def read_claim(self, layer: Claiming, word: str) -> int:
        claim = self.dice.read(word)
        if claim < layer.lowest:
            raise Illegal(
                f"{self.value(claim)} cannot follow {self.value(layer.previous)}; "
                f"the lowest legal claim is {self.value(layer.lowest)}"
            )
        return claim

    def _read_lives(self, words: Words) -> Lives:
        most = self.house.lives
        if not most:
            if any(word.casefold().startswith("lives=") for word in words.rest):
                raise Illegal("this game is one round, not a match; load it with lives=N")
            return None

        def read(text: str) -> Lives:
            if not (match := re.fullmatch(r"(.+):(.+)", text)):
                raise Invalid(f"{cite(text)} is not a score; write lives=MINE:THEIRS")
            return whole(match[1], "lives", 1, most), whole(match[2], "lives", 1, most)

        scores = (f"{lives[0]}:{lives[1]}" for lives in reversed(self.rounds) if lives)
        found = words.settings({"lives": Setting("my lives and theirs", read, scores)})
        lives: Lives = found.get("lives", (most, most))
        return lives

    def name(self, option: Option) -> str:
        if isinstance(option, str):
            return option
        round = self.rounds[self.start.lives]
        return "reroll:" * round.blind(option) + self.dice.name(round.claim(option))

    def spoken(self, decision: Decision, option: Option) -> str:
        round = self.rounds[decision.layer.lives]
        if isinstance(option, int) and round.blind(option):
            return f"{self.dice.name(round.claim(option))} blind"
        if option == TRUST and round.claim(round.slot(decision.slot)) == self.dice.top:
            return "give up"
        return self.name(option)

    def read_option(self, decision: Decision, word: str) -> Option:
        layer = self.layer(decision.layer)
        if decision.slot not in layer.rolls:
            answers = {"call": "call", "trust": TRUST}
            if self.spoken(decision, TRUST) != TRUST:
                answers |= dict.fromkeys(("give up", "give-up"), TRUST)
            return lookup("answer", word, answers)
        claim = re.sub("^reroll:| blind$", "", word, flags=re.IGNORECASE)
        blind = claim != word and self.dice.find(word) is None
        if blind and not self.house.reroll:
            raise Illegal("this game has no second roll; load it with reroll=yes")
        return layer.round.bid(self.read_claim(layer, claim if blind else word), blind)

    def event(self, key: Key, outcome: int) -> str:
        return self.dice.name(outcome)

    def habits(self) -> Mapping[str, Habit]:
        def answering(mix: Mix) -> Callable[[Decision], Mix | None]:
            return lambda decision: mix if decision.slot >= self.dice.size else None

        def honest(decision: Decision) -> Mix | None:
            layer = self.layer(decision.layer)
            if decision.slot not in layer.rolls:
                return None
            return {layer.round.bid(max(decision.slot, layer.lowest)): ONE}

        return {
            "always-calls": Habit("call every claim", lambda _: answering(CALLS)),
            "never-calls": Habit("trust every claim", lambda _: answering(TRUSTS)),
            "lies-only-when-forced": Habit(
                "claim the roll if it is high enough, else the lowest legal value", lambda _: honest
            ),
        }
