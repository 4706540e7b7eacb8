"""Loading Mia: which dice, which house rules, and who plays."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.mia.dice import MOST_EQUAL, Dice, Equal, TwoDice
from games.mia.game import Mia
from games.seats import SEATS, read_players
from mia import HouseRules
from model.errors import Illegal
from model.game import Game, Opener, Recipe, Source
from model.limits import VALUES_HOUSE_RULED, VALUES_PASSED
from model.numbers import ONE
from model.numerals import whole
from model.words import Setting, Words, counting, one_of, plain, spelled, switch

MOST_STAKE = 1_000
MOST_LIVES = 10


def read_lives(text: str) -> int | None:
    return None if text.casefold() == "none" else whole(text, "lives", 1, MOST_LIVES)


def among(name: str, about: str, *words: str) -> Setting:
    return one_of(name, about, {word: word for word in words})


HOUSE_RULES = {
    "give-up": counting("give-up", "stake for giving up (1)", 1, MOST_STAKE),
    "wrong-call": counting("wrong-call", "stake for calling a true top claim (2)", 1, MOST_STAKE),
    "caught": counting("caught", "stake for a false top claim that is called (1)", 1, MOST_STAKE),
    "repeat": one_of(
        "repeat",
        "a claim may equal the one before (no)",
        {"yes": True, "no": False, "once": "once"},
    ),
    "reroll": switch("reroll", "the roller may roll again and claim blind (no)"),
    "pass": one_of(
        "pass",
        "the cup may go on unseen, with the same claim, one up, or either (no)",
        {"no": None, "same": "same", "higher": "higher", "either": "either"},
    ),
    "lives": Setting("play a match with this many lives each (none)", read_lives),
    "opener": among(
        "opener", "who opens a match's next round (loser)", "loser", "winner", "caller", "next"
    ),
    "players": Setting("how many sit in the circle (2), or their names", read_players),
    "ending": among("ending", "when a match is over (last-standing)", "last-standing", "first-out"),
}
RANKING = among("ranking", "danish puts 31 just under 21", "standard", "danish")


def field_of(name: str) -> str:
    """The field of `HouseRules` that an option sets."""
    return "passing" if name == "pass" else name.replace("-", "_")


class House(NamedTuple):
    rules: HouseRules
    players: Sequence[str] = SEATS[:2]

    def options(self) -> list[str]:
        """As they are typed."""
        options = {name: getattr(self.rules, field_of(name)) for name in HOUSE_RULES}
        if not self.rules.passing:
            del options["pass"]
        if not self.rules.lives:
            del options["lives"], options["opener"], options["ending"]
        if tuple(self.players) != SEATS[: self.rules.players]:
            options["players"] = ",".join(self.players)
        return [
            word
            for word in spelled(options)
            if word not in ("opener=loser", "ending=last-standing")
        ]


def load_mia(words: Words, open: Opener) -> Game:
    ranking = words.settings({"ranking": RANKING}).get("ranking", "standard")
    return build(TwoDice(ranking), read_house(words), "mia", f"ranking={ranking}")


def load_meyer(words: Words, open: Opener) -> Game:
    ranking = words.settings({"ranking": RANKING}).get("ranking", "danish")
    is_asked = any(plain(word).startswith("repeat=") for word in words.rest)
    house = read_house(words, reroll=True, caught=2, repeat=True)
    game = build(TwoDice(ranking), house, "mia", f"ranking={ranking}")
    game.has_limited_repeats = house.rules.repeat == "once" and not is_asked
    return game


def load_equal(words: Words, open: Opener) -> Game:
    if words.rest and words.rest[0].casefold().startswith("n="):
        words.rest[0] = words.rest[0][2:]
    n = whole(words.take("N, the number of values,"), "N", 1, MOST_EQUAL)
    house = read_house(words)
    game = build(Equal(n), house, "equal", f"n={n}")
    game.dials = {"n": ONE, **game.dials}
    return game


def load_dice(words: Words, open: Opener) -> Game:
    from formats.sheets import HEADER
    from games.mia.dice_tables import dice_from, read_dice

    path, layout = words.path(), words.settings({"header": HEADER})
    house = read_house(words)
    with open(path).read_by(lambda text: read_dice(text, **layout)) as source:
        dice = dice_from(source.name, source.table)
    return build(dice, house, "dice", source.name, *spelled(layout), source=source)


def read_house(words: Words, **usual: Any) -> House:
    given = words.settings(HOUSE_RULES)
    if words.rest and words.rest[0].casefold().startswith("ranking="):
        raise Illegal("ranking= orders two real dice; use it with 'load game mia'")
    words.end()
    players = given.pop("players", SEATS[:2])
    options = usual | {field_of(name): value for name, value in given.items()}
    rules = HouseRules(**options, players=len(players))
    for name in "opener", "ending":
        if name in given and not rules.lives:
            raise Illegal(f"{name}= is a rule for a match; add lives=N")
    if rules.players > 2 and rules.repeat is True and "repeat" not in given:
        rules = rules._replace(repeat="once")
    return House(rules, players)


def build(dice: Dice, house: House, *words: str, source: Source | None = None) -> Mia:
    rules, options = house.rules, house.options()
    if not rules.standard:
        VALUES_HOUSE_RULED.check("a game with these house rules", dice.size * (rules.lives or 1))
    if rules.passing:
        VALUES_PASSED.check("pass=", dice.size)
    usual = {*House(HouseRules()).options()}
    title = " ".join([dice.title, *(word for word in options if word not in usual)])
    game = Mia(title, dice, rules, house.players, Recipe((*words, *options), source))
    game.has_people = tuple(house.players) != SEATS[: rules.players]
    return game
