"""Loading Terminal Maneuvers: its fuel, its rounds and its table of hit chances."""

from games.maneuvers.game import MOST_FUEL, MOST_ROUNDS, Maneuvers, usual_table
from model.errors import Illegal
from model.game import Game, Opener
from model.words import Setting, Words, counting, one_of, spelled, switch

SETTINGS = {
    "fuel": counting("fuel", "the missile's fuel at the start (7)", 0, MOST_FUEL),
    "rounds": counting("rounds", "how many rounds it must survive (5)", 1, MOST_ROUNDS),
    "table": Setting("a CSV of hit chances by burn and round", None),
}
LAYOUT = {
    "header": switch("header", "whether the table's first row is a heading"),
    "down": one_of("down", "what the table's rows are", {"burns": "burns", "rounds": "rounds"}),
}


def load_maneuvers(words: Words, open: Opener) -> Game:
    words.accept("maneuvers", "the rest of the name")
    given = words.settings(SETTINGS)
    layout = words.settings(LAYOUT if "table" in given else {})
    words.end()
    fuel = given.get("fuel", 7)
    if "table" not in given:
        return Maneuvers(fuel, usual_table(given.get("rounds", 5)))

    from games.maneuvers.hit_tables import hits_from, read_hits

    with open(given["table"]).read_by(lambda text: read_hits(text, **layout)) as source:
        table = hits_from(source.table)
    if given.get("rounds", len(table)) != len(table):
        raise Illegal(f"{source.name} has {len(table)} rounds; drop rounds= or change the table")
    return Maneuvers(fuel, table, source, *spelled(layout))
