"""Loading Mia: which dice, and which house rules."""

from collections.abc import Callable

from games.bluff import SEATS, Mia
from games.dice import MOST_EQUAL, Dice, Equal, TwoDice, read_dice
from mia import Rules
from model.errors import Illegal, TooLarge, located
from model.game import Game, Recipe, Source
from model.numbers import ONE, whole
from model.words import Words, counting, one_of, spell, switch

MOST_STAKE = 1_000
MOST_LIVES = 10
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
    return build(TwoDice(ranking), rules, "mia", f"ranking={ranking}")


def load_equal(words: Words, read: Callable[[str], Source]) -> Game:
    if words.rest and words.rest[0].casefold().startswith("n="):
        words.rest[0] = words.rest[0][2:]
    n = whole(words.take("N, the number of values,"), "N", 1, MOST_EQUAL)
    rules = read_rules(words)
    game = build(Equal(n), rules, "equal", f"n={n}")
    game.dials = {"n": ONE, **game.dials}
    return game


def load_dice(words: Words, read: Callable[[str], Source]) -> Game:
    path = words.path()
    rules = read_rules(words)
    source = read(path)
    with located(source.name):
        dice = read_dice(source)
    return build(dice, rules, "dice", source.name, source=source)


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


def spelled(rules: Rules) -> list[str]:
    """The rules as the options that set them."""
    options = {name: getattr(rules, name.replace("-", "_")) for name in HOUSE_RULES}
    if not rules.lives:
        del options["lives"], options["opener"]
    return [f"{name}={spell(value)}" for name, value in options.items()]


def build(dice: Dice, rules: Rules, *words: str, source: Source | None = None) -> Mia:
    size = dice.size * (rules.lives or 1)
    if not rules.standard and size > MOST_HOUSE_RULED:
        raise TooLarge(
            f"these house rules allow {MOST_HOUSE_RULED} values{' × lives' * bool(rules.lives)}, "
            f"not {size:,}; use fewer, or no option but wrong-call"
        )
    usual = {*spelled(Rules()), "opener=loser"}
    title = " ".join([dice.title, *(word for word in spelled(rules) if word not in usual)])
    return Mia(title, dice, rules, Recipe((*words, *spelled(rules)), source))
