"""Mia as a game to load: its house rules, its layers in order, and its words."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product

from games.dice import MOST_EQUAL, Dice, Equal, TwoDice, read_dice
from mia import CALLS, TRUST, TRUSTS, X0, Claiming, Lives, Position, Round, Rules
from model.errors import Illegal, Invalid, TooLarge, cite, located
from model.game import Chart, Game, Habit, Recipe, Source
from model.layer import Decision, Key, Mix, Option
from model.numbers import HALF, ONE, ZERO, percent, whole
from model.words import Offers, Setting, Words, counting, lookup, one_of, quote, switch

SEATS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
MOST_STAKE = 1_000
MOST_LIVES = 10
MOST_WRITTEN_OUT = 2_000  # values, for work on every decision
MOST_TRIED_OUT = 300  # values, for work on every option of every decision
MOST_HOUSE_RULED = 250  # values times lives, when the greedy shortcut does not hold

HOUSE_RULES = {
    "give-up": counting("give-up", "stake for giving up (1)", 1, MOST_STAKE),
    "wrong-call": counting("wrong-call", "stake for calling a true top claim (2)", 1, MOST_STAKE),
    "caught": counting("caught", "stake for a false top claim that is called (1)", 1, MOST_STAKE),
    "repeat": switch("repeat", "a claim may equal the previous one (no)"),
    "reroll": switch("reroll", "the roller may roll again and claim blind (no)"),
    "lives": counting("lives", "play a match with this many lives each", 1, MOST_LIVES),
    "opener": one_of(
        "opener", "who opens a match's next round (loser)", {"loser": "loser", "winner": "winner"}
    ),
    "players": counting("players", "seats in the circle (2)", 2, len(SEATS)),
}
RANKING = one_of(
    "ranking", "danish puts 31 just under 21", {"standard": "standard", "danish": "danish"}
)


def load_mia(words: Words, read: Callable[[str], Source]) -> Game:
    ranking = words.settings({"ranking": RANKING}).get("ranking", "standard")
    rules = read_rules(words)
    return Mia(TwoDice(ranking), rules, Recipe(("mia", f"ranking={ranking}")))


def load_equal(words: Words, read: Callable[[str], Source]) -> Game:
    if words.rest and words.rest[0].casefold().startswith("n="):
        words.rest[0] = words.rest[0][2:]
    n = whole(words.take("N, the number of values,"), "N", 1, MOST_EQUAL)
    rules = read_rules(words)
    game = Mia(Equal(n), rules, Recipe(("equal", f"n={n}")))
    game.dials = {"n": ONE, **game.dials}
    return game


def load_dice(words: Words, read: Callable[[str], Source]) -> Game:
    path = words.path()
    rules = read_rules(words)
    source = read(path)
    with located(source.name):
        dice = read_dice(source)
    return Mia(dice, rules, Recipe(("dice", source.name), source))


def read_rules(words: Words) -> Rules:
    given = words.settings(HOUSE_RULES)
    if words.rest and words.rest[0].casefold().startswith("ranking="):
        raise Illegal("ranking= orders two real dice; use it with 'load game mia'")
    words.end()
    rules = Rules(**{name.replace("-", "_"): value for name, value in given.items()})
    if "opener" in given and not rules.lives:
        raise Illegal("opener= says who opens the next round of a match; add lives=N")
    if rules.players > 2:
        for name in "repeat", "reroll", "lives":
            if given.get(name):
                raise Illegal(
                    f"{name}= is for two players only; drop it or players={rules.players}"
                )
    return rules


def spelled(rules: Rules) -> dict[str, str]:
    """The rules as the options that set them."""
    options = {name: getattr(rules, name.replace("-", "_")) for name in HOUSE_RULES}
    if not rules.lives:
        del options["lives"], options["opener"]
    return {
        name: "yes" if value is True else "no" if value is False else str(value)
        for name, value in options.items()
    }


class Mia(Game):
    def __init__(self, dice: Dice, rules: Rules, recipe: Recipe) -> None:
        size = dice.size * (rules.lives or 1)
        if not rules.standard and size > MOST_HOUSE_RULED:
            raise TooLarge(
                f"these house rules allow {MOST_HOUSE_RULED} values{' × lives' * bool(rules.lives)}"
                f", not {size:,}; use fewer, or no option but wrong-call"
            )
        self.dice, self.house = dice, rules
        options = [f"{name}={value}" for name, value in spelled(rules).items()]
        self.recipe = Recipe((*recipe.words, *options), recipe.source)
        usual = {f"{name}={value}" for name, value in spelled(Rules()).items()} | {"opener=loser"}
        unusual = [word for word in options if word not in usual]
        self.title = " ".join([dice.title, *{"ranking=danish"} & {*recipe.words}, *unusual])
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
            roll = self.dice.read(words.take("the roll", self.offers(words.stub, layer.rolls)))
            return Decision(Position(layer.previous, self._read_lives(words)), roll)
        claims = range(layer.lowest, self.dice.size)
        claim = self.read_claim(layer, words.take("their claim", self.offers(words.stub, claims)))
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
        blind = word.casefold().startswith("reroll:")
        if blind and not self.house.reroll:
            raise Illegal("this game has no second roll; load it with reroll=yes")
        return layer.round.bid(self.read_claim(layer, word[len("reroll:") * blind :]), blind)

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
