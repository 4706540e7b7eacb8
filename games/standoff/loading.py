"""Loading a standoff: who shoots how well, and how often."""

from math import inf
from string import ascii_uppercase

from games.standoff.at_once import Standoff
from games.standoff.turns import InTurns
from games.standoff.volley import MOST_PLAYERS, Shooter
from model.errors import Illegal, Invalid, TooLarge, cite, located
from model.game import Game, Opener
from model.numbers import digits
from model.numerals import probability, whole
from model.words import Words, check_names, switch

USUAL = "China=30%", "America=60%", "Germany=90%"
MOST_SHOTS = 50
LONGEST_RATE = 12  # digits of its denominator
SETTINGS = {
    "hold": switch("hold", "players may hold their fire (no)"),
    "turns": switch("turns", "players fire one after another (no)"),
}


def load_standoff(words: Words, open: Opener) -> Game:
    given = words.settings(SETTINGS)
    entries, words.rest = words.rest or [*USUAL], []
    words.end()
    if not 2 <= len(entries) <= MOST_PLAYERS:
        kind = Illegal if len(entries) < 2 else TooLarge
        raise kind(f"a standoff takes 2 to {MOST_PLAYERS} players, not {len(entries)}; try 30% 60%")
    shooters = list(map(read_shooter, entries, ascii_uppercase))
    names = [shooter.name for shooter in shooters]
    check_names("player", names, reserved=["nobody"])
    game = (InTurns if given.get("turns") else Standoff)(shooters, given.get("hold", False))
    game.has_people = not set(names) <= {*ascii_uppercase, *(each.split("=")[0] for each in USUAL)}
    return game


def read_shooter(word: str, letter: str) -> Shooter:
    name, named, aim = word.rpartition("=")
    rate, limited, shots = aim.partition(":")
    if set(name) & set(",:="):
        raise Invalid(f"the name {cite(name)} has a comma, colon or = in it; choose another")
    with located(f"player {cite(name if named else letter)}"):
        chance = probability(rate)
        if digits(chance) > LONGEST_RATE + 1:
            raise TooLarge(f"a rate may have {LONGEST_RATE} decimals; round it")
        ammunition = whole(shots, "shots", 0, MOST_SHOTS) if limited else inf
    return Shooter(name if named else letter, chance, ammunition)
