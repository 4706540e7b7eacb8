"""Who sits at a table: a number of players, or their names."""

from collections.abc import Sequence

from model.errors import Invalid, cite
from model.numerals import whole
from model.words import check_names

SEATS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)


def read_players(text: str, most: int = len(SEATS)) -> Sequence[str]:
    if "," not in text:
        return SEATS[: whole(text, "players", 2, most)]
    names = [name.strip() for name in text.split(",")]
    whole(str(len(names)), "the number of players", 2, most)
    check_names("player", names)
    if odd := next((name for name in names if set(name) & set("=:")), None):
        raise Invalid(f"the name {cite(odd)} has a = or : in it; choose another")
    return names
