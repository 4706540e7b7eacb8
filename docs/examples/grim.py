"""The prisoner's dilemma, played again with chance d. One defection means war."""

from fractions import Fraction

from games.form import Pay

options = {"d": Fraction(3, 5)}
PAYS = {"CC": (3, 3), "CD": (0, 5), "DC": (5, 0), "DD": (1, 1)}


def start():
    return "peace"


def moves(state):
    return ["C", "D"], ["C", "D"]


def outcome(state, row, column):
    pays, d = PAYS[row + column], options["d"]
    onward = state if row + column == "CC" else "war"
    return [(Pay(*pays, then=onward), d), (Pay(*pays), 1 - d)]
